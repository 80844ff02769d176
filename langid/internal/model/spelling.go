package model

import (
	"bytes"
	"math"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// mostGrams is above a word's (MaxLetters + 1) × MaxOrder. As a power of two, it spares checks of bounds.
const mostGrams = 512

// Speller is the room for working out the cost of spellings.
type Speller struct {
	script                 *Script
	order, ends, gramCount int
	rowCount, listCount    int

	costs  [kernel.MaxWidth]uint16
	rows   [words.MaxLetters + 1]uint16
	padded [words.MaxLetters + 2]rune
	hashes [mostGrams]uint64
	values [mostGrams]uint16
	// lists holds the places in values of those that count, and starts their places in Weights.
	lists   [mostGrams]uint16
	starts  [mostGrams]uint32
	weights [64 * 2 * MaxList]byte
}

// Spell returns the cost of a spelling in each column of a script, and the
// number of rows in it, each of which adds RowBias. The costs are valid until
// the next call.
func (sp *Speller) Spell(m *Model, script *Script, letters []rune) (costs []uint16, rowCount int) {
	sp.Begin(m, script, letters)
	sp.LookUp()
	return sp.Sum(), sp.rowCount
}

// Begin is the first step of Spell, before LookUp and Sum. Each asks for the memory that the next will read.
func (sp *Speller) Begin(m *Model, script *Script, letters []rune) {
	sp.script, sp.order, sp.ends = script, m.Order, len(letters)+1
	sp.gramCount = hashGrams(sp.hashes[:], pad(sp.padded[:0], letters), m.Order)
	kernel.PrefetchBuckets(script.Grams.Table, sp.hashes[:sp.gramCount])
}

// LookUp finds, at each letter, the longest n-gram with a row and the lists of any longer ones.
func (sp *Speller) LookUp() {
	g := &sp.script.Grams
	kernel.Find(sp.values[:], g.Table, sp.hashes[:sp.gramCount])

	rows, lists := sp.choose()
	kernel.PrefetchRows(g.Rows, sp.script.Width(), sp.rows[:rows])

	buckets := Buckets(g.Table)
	for n, i := range sp.lists[:lists] {
		sp.starts[n] = g.listStart(kernel.Bucket(sp.hashes[i], buckets), sp.values[i])
	}
	kernel.PrefetchAt(g.Weights, sp.starts[:lists])
	sp.rowCount, sp.listCount = rows, lists
}

// choose fills rows and lists, and returns their lengths. Its conditions compile to
// moves: as branches, two a letter would be mispredicted.
//
//go:noinline
func (sp *Speller) choose() (rowCount, listCount int) {
	first := uint(0)
	for end := range sp.ends {
		next := first + uint(min(end+2, sp.order))
		earlierLists, row := listCount, int16(0)
		for ; first < next; first++ {
			value := int16(sp.values[first%mostGrams]) // below zero for a list
			sp.lists[uint(listCount)%mostGrams] = uint16(first)
			listCount -= int(value >> 15)
			if value > 0 {
				listCount, row = earlierLists, value
			}
		}
		sp.rows[rowCount] = uint16(row)
		if row != 0 {
			rowCount++
		}
	}
	return rowCount, listCount
}

var noLimits = bytes.Repeat([]byte{math.MaxUint8}, words.MaxLetters+1)

// Sum returns the costs.
func (sp *Speller) Sum() []uint16 {
	g, costs := &sp.script.Grams, sp.costs[:sp.script.Width()]
	sp.script = nil // so that a pool keeps no model alive
	kernel.SumRows(costs, kernel.Zeros, g.Rows, sp.rows[:sp.rowCount], noLimits)

	// Joining the lists, by copies of one size, spares a mispredicted end of each.
	const usual = 16
	joined := 0
	for n, i := range sp.lists[:sp.listCount] {
		if joined > len(sp.weights)-4*MaxList {
			sp.addWeights(joined)
			joined = 0
		}
		if list := g.listAt(sp.starts[n], sp.values[i]); len(list) <= usual && cap(list) >= usual {
			*(*[usual]byte)(sp.weights[joined:]) = [usual]byte(list[:usual])
			joined += len(list)
		} else {
			joined += copy(sp.weights[joined:], list)
		}
	}
	sp.addWeights(joined)
	return costs
}

func (sp *Speller) addWeights(size int) {
	const step = 8
	*(*[step]byte)(sp.weights[size:]) = [step]byte{} // which adds nothing
	for weights := sp.weights[:size+step-1]; len(weights) >= step; weights = weights[step:] {
		sp.costs[weights[0]] += uint16(int8(weights[1]))
		sp.costs[weights[2]] += uint16(int8(weights[3]))
		sp.costs[weights[4]] += uint16(int8(weights[5]))
		sp.costs[weights[6]] += uint16(int8(weights[7]))
	}
}

func pad(dst, letters []rune) []rune {
	return append(append(append(dst, WordStart), letters...), WordEnd)
}

// hashGrams fills hashes with the n-grams that end at each letter, the shortest first,
// and returns their number. A hash absorbs letters from last to first, so that it
// extends its suffix's hash.
//
//go:noinline
func hashGrams(hashes []uint64, padded []rune, order int) (count int) {
	const usualOrder = 5
	for end := 1; end < len(padded); end++ {
		if order == usualOrder && end >= usualOrder-1 { // as most do, in half the instructions
			letters, to := (*[usualOrder]rune)(padded[end-usualOrder+1:]), (*[usualOrder]uint64)(hashes[count:])
			to[0] = words.Absorb(words.Seed, uint64(letters[4]))
			to[1] = words.Absorb(to[0], uint64(letters[3]))
			to[2] = words.Absorb(to[1], uint64(letters[2]))
			to[3] = words.Absorb(to[2], uint64(letters[1]))
			to[4] = words.Absorb(to[3], uint64(letters[0]))
			count += usualOrder
			continue
		}
		hash := uint64(words.Seed)
		for i := end; i >= max(0, end-order+1); i-- {
			hash = words.Absorb(hash, uint64(padded[i]))
			hashes[count] = hash
			count++
		}
	}
	return count
}
