package langid

import (
	"math/bits"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// repeats remembers the words of a text. It may forget some of a long one.
type repeats struct {
	marks [1024]uint64
	// salt differs for each text, which spares clearing the marks.
	salt uint64
}

func (r *repeats) reset() { r.salt++ }

// isNew reports whether a word is met for the first time.
func (r *repeats) isNew(hash uint64) bool {
	slot, mark := &r.marks[hash>>32%uint64(len(r.marks))], hash+r.salt
	isNew := *slot != mark
	*slot = mark
	return isNew
}

// seemsRepetitive reports whether few words make up much of a batch. It counts
// distinct hashes only roughly, as ordinary text must get past it quickly.
func seemsRepetitive(hashes []uint64) bool {
	const enoughDistinct, manyEchoes = 32, 6
	var seen uint64
	for _, hash := range hashes {
		seen |= 1 << (hash % 64)
	}
	distinct := bits.OnesCount64(seen)
	if distinct < enoughDistinct && 4*distinct < 3*len(hashes) {
		return true
	}
	if len(hashes)-distinct < manyEchoes {
		return false
	}
	echoes := 0
	for i := 2; i < len(hashes); i++ {
		echoes += count(hashes[i] == hashes[i-1]) | count(hashes[i] == hashes[i-2])
	}
	return echoes >= max(manyEchoes, len(hashes)/8)
}

// isEcho reports whether the i-th word is one of the two before it again.
func isEcho(hashes []uint64, i int) bool {
	return i >= 2 && (hashes[i] == hashes[i-1] || hashes[i] == hashes[i-2])
}

// dropRepeats has each word of a repetitive batch count once, so that none can
// outvote a sentence. A word's limit of 0 takes it out. It returns how many of those
// had a capital.
func (s *scorer) dropRepeats(id words.Script) (capitals int) {
	batch, dropped := s.scanner.Words(), 0
	for i, hash := range s.scanner.Hashes() {
		// Arithmetic spares a misprediction for each repeat.
		isDropped := count(batch[i].Script == id) &^ count(s.repeats.isNew(hash))
		s.limits[uint8(i)] &= uint8(isDropped - 1)
		dropped, capitals = dropped+isDropped, capitals+isDropped&count(batch[i].Capital)
	}
	s.wordCount -= dropped
	return capitals
}
