package subword

import (
	"math/bits"
	"math/rand/v2"

	"github.com/gramsift/gramsift/internal/pages"
)

// pair is two words in order, and whether others stand between them. It is never 0.
// No table has a pair with features.None.
type pair uint64

func makePair(first, second int32, gapped bool) pair {
	return 1<<63 | pair(uint32(first))<<32 | pair(uint32(second)<<1) | pair(oneIf(gapped))
}

// makePairs pairs each of seconds with the one of firsts in the same place.
func makePairs(dst []pair, firsts, seconds []int32, gapped bool) {
	dst, firsts = dst[:len(seconds)], firsts[:len(seconds)]
	for i, second := range seconds {
		dst[i] = makePair(firsts[i], second, gapped)
	}
}

func (p pair) first() int32  { return int32(p << 1 >> 33) }
func (p pair) second() int32 { return int32(uint32(p) >> 1) }
func (p pair) gapped() bool  { return p&1 != 0 }

// A pair that is hidden is kept as its digest, which is a number without the top bit.
func (p pair) isDigest() bool { return p>>63 == 0 }

// wholeDigest is the most bits that a digest has.
const wholeDigest = 63

// digest returns so many bits of a hash. Files depend on it.
func (p pair) digest(width int) pair {
	high, low := bits.Mul64(uint64(p), 0x9E3779B97F4A7C15)
	return pair((high ^ low) * 0x9E3779B97F4A7C15 >> ((64 - width) & 63))
}

func (p pair) value() float64 {
	if p.gapped() {
		return gappedValue
	}
	return 1
}

// pairTable numbers pairs in the order they are added. Most pairs that a text asks
// for are missing, so the slots are small enough to stay in cache and to say so alone.
//
// A pair's slot follows from its digest, so one look finds it whether it is hidden or not.
// The digest of a hidden pair is that of no other in the table.
type pairTable struct {
	pairs []pair
	// slots are a power of two, at most half full. Each is 0, or has a pair's id+1 in
	// the bits of mask and a part of its hash in the others.
	slots      []uint32
	mask       uint32
	digestBits int
	seed       uint64 // keeps chosen texts from colliding; no number depends on it
}

func newPairTable(pairs []pair, digestBits int) *pairTable {
	t := &pairTable{pairs: pairs, digestBits: digestBits, seed: rand.Uint64() | 1}
	t.index()
	return t
}

func (t *pairTable) index() {
	// While the slots stay in cache, more of them mean fewer second looks.
	const cachedSlots = 1 << 17
	room := max(2*len(t.pairs), min(8*len(t.pairs), cachedSlots))
	t.slots = pages.Make[uint32](1 << bits.Len(uint(room+32)))
	t.mask = uint32(len(t.slots) - 1)
	for id, p := range t.pairs {
		slot, tag := t.probe(p)
		*slot = tag | uint32(id+1)
	}
}

// hash gives a pair's first slot in the bits of mask, and its tag in the others.
func (t *pairTable) hash(digest pair) uint32 {
	return uint32(uint64(digest) * t.seed >> 32)
}

// probe returns the slot of p, or the empty one where it belongs, and its tag.
func (t *pairTable) probe(p pair) (slot *uint32, tag uint32) {
	digest := p
	if !p.isDigest() {
		digest = p.digest(t.digestBits)
	}
	at := t.hash(digest)
	for tag = at &^ t.mask; ; at++ {
		slot = &t.slots[at&t.mask]
		if *slot == 0 {
			return slot, tag
		}
		if *slot&^t.mask != tag {
			continue
		}
		if found := t.pairs[*slot&t.mask-1]; found == p || found == digest {
			return slot, tag
		}
	}
}

// find returns the id of p, or features.None.
func (t *pairTable) find(p pair) int32 {
	slot, _ := t.probe(p)
	return int32(*slot&t.mask) - 1
}

func (t *pairTable) add(p pair) int32 {
	slot, tag := t.probe(p)
	if *slot != 0 {
		return int32(*slot&t.mask) - 1
	}
	t.pairs = append(t.pairs, p)
	*slot = tag | uint32(len(t.pairs))
	if 2*len(t.pairs) >= len(t.slots) {
		t.index()
	}
	return int32(len(t.pairs) - 1)
}

const pairBatch = 256

// pairFinder looks up many pairs at once. Its loops have no branch that depends on
// the table, so their cache misses overlap.
type pairFinder struct {
	wanted, digests, found [pairBatch]pair
	hashes, slots          [pairBatch]uint32
	ids                    [pairBatch]int32
	likely, others         [pairBatch]uint8
}

// find returns the id, or features.None, of the first n of f.wanted.
func (f *pairFinder) find(t *pairTable, n int) []int32 {
	for i, p := range f.wanted[:n] {
		f.digests[i] = p.digest(t.digestBits)
		f.hashes[i] = t.hash(f.digests[i])
	}
	slots, mask := t.slots, t.mask
	for i, hash := range f.hashes[:n] {
		f.slots[i] = slots[hash&mask]
	}
	likely, others := 0, 0
	for i, slot := range f.slots[:n] {
		taken, tagged := oneIf(slot != 0), oneIf((slot^f.hashes[i])&^mask == 0)
		f.ids[i], f.likely[uint8(likely)], f.others[uint8(others)] = int32(slot&mask)-1, uint8(i), uint8(i)
		likely, others = likely+taken&tagged, others+taken&^tagged
	}
	pairs := t.pairs
	for _, i := range f.likely[:likely] {
		f.found[i] = pairs[f.ids[i]]
	}
	for _, i := range f.likely[:likely] {
		f.others[uint8(others)] = i
		others += oneIf(f.found[i] != f.wanted[i]) & oneIf(f.found[i] != f.digests[i])
	}
	for _, i := range f.others[:others] {
		f.ids[i] = t.find(f.wanted[i])
	}
	return f.ids[:n]
}
