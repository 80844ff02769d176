package features

import (
	"bytes"

	"github.com/gramsift/gramsift/internal/lex"
)

// lookUpAll is lookUp for a batch. Its loops are short and have no branch that
// depends on a slot, so the processor fetches many slots at once.
func (t *Table) lookUpAll(ids []int32, text []byte, words []lex.Word, limit int, b *lookUpBuffer) {
	key := func(i uint8) []byte { return text[words[i].Start:words[i].End] }
	long := b.digestShort(text, words)
	for _, i := range long {
		b.wanted[i].head, b.wanted[i].tail = t.digest(key(i))
	}
	t.tryHomes(ids[:len(words)], b)
	for _, i := range long {
		if ids[i] != None && !bytes.Equal(t.Key(ids[i]), key(i)) {
			ids[i] = None
		}
	}
	for _, i := range b.misses(ids[:len(words)]) {
		ids[i] = t.settle(key(i), b.wanted[i].head, b.wanted[i].tail, limit)
	}
}

// lookUpBuffer is indexed by a byte, which needs no bounds check.
type lookUpBuffer struct {
	wanted       [lex.BatchSize]slot
	homes        [lex.BatchSize]uint32
	long, missed [lex.BatchSize]uint8
}

// digestShort digests the words that it can without a call, and returns the others.
func (b *lookUpBuffer) digestShort(text []byte, words []lex.Word) []uint8 {
	n := 0
	for i := range words {
		start, length := words[i].Start, words[i].End-words[i].Start
		if start+16 > cap(text) {
			length = maxShortKey + 1
		} else {
			wanted := &b.wanted[uint8(i)]
			wanted.head, wanted.tail = shortDigest((*[16]byte)(text[start:start+16]), min(length, maxShortKey))
		}
		b.long[uint8(n)] = uint8(i)
		n += oneIf(length > maxShortKey)
	}
	return b.long[:n]
}

// tryHomes gives the id in each wanted key's first slot, or None if that holds another digest.
func (t *Table) tryHomes(ids []int32, b *lookUpBuffer) {
	wanted, homes, slots := b.wanted[:len(ids)], b.homes[:len(ids)], t.slots
	for i := range wanted {
		homes[i] = uint32(t.home(wanted[i].head, wanted[i].tail))
	}
	prefetch(slots, homes)
	for i, home := range homes {
		s := &slots[home]
		ids[i] = s.id | -int32(oneIf(s.head^wanted[i].head|uint64(s.tail^wanted[i].tail) != 0))
	}
}

func (b *lookUpBuffer) misses(ids []int32) []uint8 {
	n := 0
	for i, id := range ids {
		b.missed[uint8(n)] = uint8(i)
		n += oneIf(id == None)
	}
	return b.missed[:n]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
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
