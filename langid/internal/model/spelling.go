package model

import (
	"bytes"
	"math"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/words"
)

const mostGrams = (words.MaxLetters + 1) * MaxOrder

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
	lists   [mostGrams + 1]uint16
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

// Begin, LookUp and Sum are the steps of Spell. Each asks for the memory that the next will read.
func (sp *Speller) Begin(m *Model, script *Script, letters []rune) {
	sp.script, sp.order, sp.ends = script, m.Order, len(letters)+1
	sp.gramCount = hashGrams(sp.hashes[:], pad(sp.padded[:0], letters), m.Order)
	kernel.PrefetchBuckets(script.Grams.Table, sp.hashes[:sp.gramCount])
}

// LookUp finds, at each letter, the longest n-gram with a row and the lists of any longer ones.
func (sp *Speller) LookUp() {
	g := &sp.script.Grams
	kernel.Find(sp.values[:], g.Table, sp.hashes[:sp.gramCount])

	// Arithmetic stands in for branches, of which two a letter would be mispredicted.
	rows, lists, i := 0, 0, 0
	for end := range sp.ends {
		earlierLists, row := lists, 0
		for last := i + min(end+2, sp.order); i < last; i++ {
			value := int(sp.values[i])
			sp.lists[lists] = uint16(i)
			lists += value / listFlag
			isRow := int(int16(-value)&^int16(value)) >> 15 // all ones or none
			lists, row = lists^(lists^earlierLists)&isRow, row^(row^value)&isRow
		}
		sp.rows[rows] = uint16(row)
		rows += (row + math.MaxUint16) >> 16
	}
	kernel.PrefetchRows(g.Rows, sp.script.Width(), sp.rows[:rows])

	buckets := Buckets(g.Table)
	for n, i := range sp.lists[:lists] {
		sp.starts[n] = g.listStart(kernel.Bucket(sp.hashes[i], buckets), sp.values[i])
	}
	kernel.PrefetchAt(g.Weights, sp.starts[:lists])
	sp.rowCount, sp.listCount = rows, lists
}

var noLimits = bytes.Repeat([]byte{math.MaxUint8}, words.MaxLetters+1)

// Sum returns the costs.
func (sp *Speller) Sum() []uint16 {
	g, costs := &sp.script.Grams, sp.costs[:sp.script.Width()]
	sp.script = nil // so that a pool keeps no model alive
	clear(costs)
	kernel.AddRows(costs, g.Rows, sp.rows[:sp.rowCount], noLimits)

	// Joining the lists, by copies of one size, spares a mispredicted end of each.
	const usual = 16
	joined := 0
	for n, i := range sp.lists[:sp.listCount] {
		if joined > len(sp.weights)-2*MaxList {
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
	weights := sp.weights[:size]
	for i := 1; i < len(weights); i += 2 {
		sp.costs[weights[i-1]] += uint16(int8(weights[i]))
	}
}

func pad(dst, letters []rune) []rune {
	return append(append(append(dst, WordStart), letters...), WordEnd)
}

// hashGrams fills hashes with the n-grams that end at each letter, the shortest first,
// and returns their number. A hash absorbs letters from last to first, so that it
// extends its suffix's hash.
func hashGrams(hashes []uint64, padded []rune, order int) (count int) {
	for end := 1; end < len(padded); end++ {
		hash := uint64(words.Seed)
		for i := end; i >= max(0, end-order+1); i-- {
			hash = words.Absorb(hash, uint64(padded[i]))
			hashes[count] = hash
			count++
		}
	}
	return count
}
