package features

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"

	"github.com/gramsift/gramsift/internal/lex"
)

// None is the id of a key that a Table lacks.
const None int32 = -1

// Table numbers byte strings from 0, in the order they are added. Most terms fit
// in their slot, so finding one costs one memory access. Keys with 16 bytes of
// capacity, as package lex gives them, are the quickest. Find is safe for
// concurrent use while nothing is added.
type Table struct {
	Keys
	slots []slot // a power of two, at most half full
	shift uint
	// Random seeds keep chosen texts from colliding. No id depends on them.
	seeds    [2]uint64
	longSeed maphash.Seed
}

// A short key is its bytes and length. A long key is a hash, which Keys confirms.
type slot struct {
	head uint64
	tail uint32 // 0 in an empty slot
	id   int32
}

const (
	maxShortKey = 11
	longKey     = 0xFF << 24
)

// shortMasks has the bits of head and tail that a key of each length fills.
var shortMasks = [maxShortKey + 1]struct {
	head uint64
	tail uint32
}{
	{0, 0}, {1<<8 - 1, 0}, {1<<16 - 1, 0}, {1<<24 - 1, 0}, {1<<32 - 1, 0}, {1<<40 - 1, 0}, {1<<48 - 1, 0},
	{1<<56 - 1, 0}, {1<<64 - 1, 0}, {1<<64 - 1, 1<<8 - 1}, {1<<64 - 1, 1<<16 - 1}, {1<<64 - 1, 1<<24 - 1},
}

// NewTable returns an empty Table.
func NewTable() *Table { return Index(Keys{}) }

// Index returns a Table of keys. A key that repeats is found under its first id.
func Index(keys Keys) *Table {
	t := &Table{Keys: keys, seeds: [2]uint64{rand.Uint64(), rand.Uint64()}, longSeed: maphash.MakeSeed()}
	t.resize(max(64, 1<<bits.Len(uint(2*keys.Len()))))
	for id := range int32(keys.Len()) {
		key := keys.Key(id)
		head, tail := t.digest(key)
		if s := t.probe(key, head, tail); s.tail == 0 {
			*s = slot{head, tail, id}
		}
	}
	return t
}

// Find returns the id of key, or None.
func (t *Table) Find(key []byte) int32 { return t.lookUp(key, 0) }

// Add returns the id of key, which is Len()-1 if it is new, or None if the Table is full.
func (t *Table) Add(key []byte) int32 { return t.lookUp(key, maxKeyBytes) }

// lookUp adds a missing key while there are fewer than limit.
func (t *Table) lookUp(key []byte, limit int) int32 {
	head, tail := t.digest(key)
	return t.settle(key, head, tail, limit)
}

func (t *Table) settle(key []byte, head uint64, tail uint32, limit int) int32 {
	s := t.probe(key, head, tail)
	if s.tail != 0 {
		return s.id
	}
	if t.Len() >= limit || !t.Append(key) {
		return None
	}
	id := int32(t.Len() - 1)
	*s = slot{head, tail, id}
	if 2*t.Len() > len(t.slots) {
		t.resize(2 * len(t.slots))
	}
	return id
}

// lookUpAll is lookUp for a batch. Its loops are short and have no branch that
// depends on a slot, so the processor fetches many slots at once.
func (t *Table) lookUpAll(ids []int32, text []byte, words []lex.Word, limit int, b *lookUpBuffer) {
	wanted, homes := b.wanted[:len(words)], b.homes[:len(words)]
	long := 0
	for i, w := range words {
		var head uint64
		var tail uint32
		if length := w.End - w.Start; length <= maxShortKey && w.Start+16 <= cap(text) {
			head, tail = shortDigest((*[16]byte)(text[w.Start:w.Start+16]), length)
		} else {
			head, tail = t.digest(text[w.Start:w.End])
			b.long[uint8(long)] = uint8(i)
			long++
		}
		wanted[i], homes[i] = slot{head: head, tail: tail}, uint32(t.home(head, tail))
	}
	ids, slots := ids[:len(words)], t.slots
	for i, home := range homes {
		s := &slots[home]
		ids[i] = s.id | -int32(oneIf(s.head^wanted[i].head|uint64(s.tail^wanted[i].tail) != 0))
	}
	for _, i := range b.long[:long] {
		if ids[i] != None && !bytes.Equal(t.Key(ids[i]), text[words[i].Start:words[i].End]) {
			ids[i] = None
		}
	}
	n := 0
	for i, id := range ids {
		b.missed[uint8(n)] = uint8(i)
		n += int(uint32(id) >> 31)
	}
	for _, i := range b.missed[:n] {
		ids[i] = t.settle(text[words[i].Start:words[i].End], wanted[i].head, wanted[i].tail, limit)
	}
}

type lookUpBuffer struct {
	wanted       [lex.BatchSize]slot
	homes        [lex.BatchSize]uint32
	long, missed [lex.BatchSize]uint8
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (t *Table) digest(key []byte) (head uint64, tail uint32) {
	switch {
	case len(key) > maxShortKey:
		return maphash.Bytes(t.longSeed, key), longKey
	case cap(key) >= 16:
		return shortDigest((*[16]byte)(key[:16]), len(key))
	}
	var padded [16]byte
	copy(padded[:], key)
	return shortDigest(&padded, len(key))
}

func shortDigest(key *[16]byte, length int) (head uint64, tail uint32) {
	mask := &shortMasks[length]
	return binary.LittleEndian.Uint64(key[:]) & mask.head, binary.LittleEndian.Uint32(key[8:])&mask.tail | uint32(length+1)<<24
}

func (t *Table) home(head uint64, tail uint32) uint64 {
	high, low := bits.Mul64(head^t.seeds[0], uint64(tail)^t.seeds[1])
	return (high ^ low) * 0x9E3779B97F4A7C15 >> (t.shift & 63)
}

// probe returns the key's slot, or the empty one where it belongs.
func (t *Table) probe(key []byte, head uint64, tail uint32) *slot {
	for i := t.home(head, tail); ; i = (i + 1) & uint64(len(t.slots)-1) {
		s := &t.slots[i]
		if s.tail == 0 || s.head == head && s.tail == tail && (tail != longKey || bytes.Equal(t.Key(s.id), key)) {
			return s
		}
	}
}

func (t *Table) resize(size int) {
	old := t.slots
	t.slots, t.shift = make([]slot, size), uint(bits.LeadingZeros64(uint64(size-1)))
	for _, s := range old {
		if s.tail == 0 {
			continue
		}
		i := t.home(s.head, s.tail)
		for t.slots[i].tail != 0 {
			i = (i + 1) & uint64(size-1)
		}
		t.slots[i] = s
	}
}

// Clear empties the table and keeps its memory.
func (t *Table) Clear() {
	t.data, t.ends = t.data[:0], t.ends[:0]
	clear(t.slots)
}

// addKeys is lookUp for every key of a list.
func (t *Table) addKeys(keys *Keys, limit int) []int32 {
	ids := make([]int32, keys.Len())
	var batch [lex.BatchSize]lex.Word
	var buffer lookUpBuffer
	start := 0
	for done := 0; done < len(ids); done += len(batch) {
		words := batch[:min(len(batch), len(ids)-done)]
		for i := range words {
			words[i] = lex.Word{Start: start, End: int(keys.ends[done+i])}
			start = words[i].End
		}
		t.lookUpAll(ids[done:], keys.data, words, limit, &buffer)
	}
	return ids
}
