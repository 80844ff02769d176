package subword

import (
	"math/bits"
	"math/rand/v2"

	"github.com/gramsift/gramsift/internal/features"
)

// pair is two words in order, and whether others stand between them. It is never 0.
type pair uint64

func makePair(first, second int32, gapped bool) pair {
	p := 1<<63 | pair(first)<<32 | pair(second)<<1
	if gapped {
		p |= 1
	}
	return p
}

func (p pair) first() int32  { return int32(p << 1 >> 33) }
func (p pair) second() int32 { return int32(uint32(p) >> 1) }
func (p pair) gapped() bool  { return p&1 != 0 }

func (p pair) value() float64 {
	if p.gapped() {
		return gappedValue
	}
	return 1
}

// pairTable numbers pairs in the order they are added.
type pairTable struct {
	pairs []pair
	slots []pairSlot // a power of two, at most half full
	shift uint
	seed  uint64 // keeps chosen texts from colliding; no number depends on it
}

type pairSlot struct {
	pair pair
	id   int32
}

func newPairTable(pairs []pair) *pairTable {
	t := &pairTable{pairs: pairs, seed: rand.Uint64()}
	t.index()
	return t
}

func (t *pairTable) index() {
	size := bits.Len(uint(2*len(t.pairs) + 32))
	t.slots, t.shift = make([]pairSlot, 1<<size), uint(64-size)
	for id, p := range t.pairs {
		*t.slot(p) = pairSlot{p, int32(id)}
	}
}

func (t *pairTable) home(p pair) uint64 {
	high, low := bits.Mul64(uint64(p)^t.seed, 0x9E3779B97F4A7C15)
	return (high ^ low) * 0x9E3779B97F4A7C15 >> (t.shift & 63)
}

// slot returns the slot of p, or the empty one where it belongs.
func (t *pairTable) slot(p pair) *pairSlot {
	for i := t.home(p); ; i = (i + 1) & uint64(len(t.slots)-1) {
		if s := &t.slots[i]; s.pair == p || s.pair == 0 {
			return s
		}
	}
}

func (t *pairTable) find(p pair) int32 {
	if s := t.slot(p); s.pair != 0 {
		return s.id
	}
	return features.None
}

func (t *pairTable) add(p pair) int32 {
	s := t.slot(p)
	if s.pair != 0 {
		return s.id
	}
	id := int32(len(t.pairs))
	*s, t.pairs = pairSlot{p, id}, append(t.pairs, p)
	if 2*len(t.pairs) >= len(t.slots) {
		t.index()
	}
	return id
}
