package model

import (
	"encoding/binary"
	"iter"

	"github.com/gramsift/gramsift/langid/internal/kernel"
)

// Grams holds every language's model of spelling: letter n-grams with back-off.
// A word's cost under such a model is a sum of one weight for each n-gram in it.
//
// An n-gram that many languages have gets a row, which includes the weights of
// its suffixes. The others get a list of weights.
type Grams struct {
	// Table is a hash table from an n-gram to a row's number or a list's place.
	Table []byte
	Rows  []byte
	// Starts holds, for each GroupBuckets buckets, the uint32 place in Weights
	// that their lists count from.
	Starts []byte
	// Weights holds pairs of bytes: a column, and a signed cost.
	Weights []byte
}

const (
	// MaxOrder is the length of the longest n-gram that a model can have.
	MaxOrder = 6
	// WordStart stands for the start of a word in n-grams.
	WordStart rune = 1
	// WordEnd stands for its end.
	WordEnd rune = 2

	// RowBias is added to the costs in Grams.Rows, as a few are below zero.
	RowBias = 4 * PerNat
	// MaxGramRows is the most rows that Grams can have.
	MaxGramRows = listFlag
	// MaxList is the most weights in a list.
	MaxList = 1<<lengthBits - 1

	// A list's value is listFlag, its offset from its group's start, and its length.
	listFlag     = 1 << 15
	lengthBits   = 5
	groupBuckets = 4
)

// Gram is an n-gram's place in a table, with either its row or its list.
type Gram struct {
	Bucket      int
	Fingerprint uint16
	Row         uint16
	List        []byte
}

// Pack makes a table of so many buckets from grams, which are in order of worth.
func (g *Grams) Pack(buckets int, grams iter.Seq[Gram]) {
	g.Table, g.Starts, g.Weights = make([]byte, buckets*kernel.BucketSize), nil, nil
	lists := make([][]byte, buckets*kernel.Slots)
	for gram := range grams {
		if i, ok := Insert(g.Table, gram.Bucket, Slot{gram.Fingerprint, max(1, gram.Row)}); ok {
			lists[gram.Bucket*kernel.Slots+i] = gram.List
		}
	}
	groupStart := 0
	for slot, list := range lists {
		if slot%(groupBuckets*kernel.Slots) == 0 {
			groupStart = len(g.Weights) / 2
			g.Starts = binary.LittleEndian.AppendUint32(g.Starts, uint32(groupStart))
		}
		if len(list) > 0 {
			offset := len(g.Weights)/2 - groupStart
			SetValue(g.Table, slot/kernel.Slots, slot%kernel.Slots, uint16(listFlag|offset<<lengthBits|len(list)/2))
			g.Weights = append(g.Weights, list...)
		}
	}
}

// Size returns the bytes that the tables take.
func (g *Grams) Size() int { return len(g.Table) + len(g.Rows) + len(g.Starts) + len(g.Weights) }

// list returns the weights that a value in a bucket stands for.
func (g *Grams) list(bucket int, value uint16) []byte {
	return g.listAt(g.listStart(bucket, value), value)
}

func (g *Grams) listStart(bucket int, value uint16) uint32 {
	group := binary.LittleEndian.Uint32(g.Starts[uint(bucket)/groupBuckets*4:])
	return 2 * (group + uint32(value&^listFlag>>lengthBits))
}

func (g *Grams) listAt(start uint32, value uint16) []byte {
	end := uint64(start) + 2*uint64(value&MaxList)
	if end > uint64(len(g.Weights)) {
		return nil
	}
	return g.Weights[start:end]
}
