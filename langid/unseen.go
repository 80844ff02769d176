package langid

import (
	"github.com/gramsift/gramsift/langid/internal/kernel"
)

// CountUnseen returns how many of a text's words the model does not list for its main
// languages, and how many words there are. A rise in that share says that texts have
// drifted from those it was trained on.
func (d *Detector) CountUnseen(text string) (unseen, total int) {
	w := getWorkspace()
	defer w.release()
	scanner := &w.scorer.batch.Scanner
	scanner.Reset(text)
	for scanner.Next() {
		hashes := scanner.Hashes()
		for i, word := range scanner.Words() {
			c := d.contestOf(word.Script)
			if word.Pair || c != nil && !c.HasTables() {
				continue
			}
			total++
			if c == nil || !c.lists(hashes[i]) {
				unseen++
			}
		}
	}
	return unseen, total
}

// lists reports whether a word's hash has a row.
func (s *script) lists(hash uint64) bool {
	var row [1]uint16
	kernel.Find(row[:], s.Words, []uint64{hash})
	return row[0] != 0
}
