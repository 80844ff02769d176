package noise

import "math/bits"

// Repeats remembers the words of a text. It may forget some of a long one.
type Repeats struct {
	// With one mark to a slot, two words of a repeated sentence would often push each other
	// out, and so count every time.
	marks [1024][2]uint64
	// salt differs for each text, which spares clearing the marks.
	salt uint64
}

// Reset starts on another text.
func (r *Repeats) Reset() { r.salt++ }

// IsNew reports whether a word is met for the first time.
func (r *Repeats) IsNew(hash uint64) bool {
	slot, mark := &r.marks[hash>>32%uint64(len(r.marks))], hash+r.salt
	if slot[0] == mark || slot[1] == mark {
		return false
	}
	slot[0], slot[1] = mark, slot[0]
	return true
}

// SeemsRepetitive reports whether few words make up much of a batch. It counts
// distinct hashes only roughly, as ordinary text must get past it quickly.
func SeemsRepetitive(hashes []uint64) bool {
	// Prose sets more of the 64 bits than this: 57 for a full batch, where a table of 90 names sets 48.
	enoughDistinct := max(32, 16+len(hashes)/7)
	var seen uint64
	for _, hash := range hashes {
		seen |= 1 << (hash % 64)
	}
	distinct := bits.OnesCount64(seen)
	return distinct < enoughDistinct && 3*distinct < 2*len(hashes)
}

// IsEcho reports whether the i-th word is one of the two before it again.
func IsEcho(hashes []uint64, i int) bool {
	return i >= 2 && (hashes[i] == hashes[i-1] || hashes[i] == hashes[i-2])
}
