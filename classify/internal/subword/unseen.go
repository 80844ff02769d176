package subword

import (
	"github.com/gramsift/gramsift/internal/vocab"
)

// CountUnseen returns how many of a text's words v lacks, and how many there are.
func (v *Vocabulary) CountUnseen(text string) (unseen, total int) {
	s := speller{Vocabulary: v}
	return v.analyzer.CountUnseen(text, func(word []byte) bool { return s.find(word) != vocab.None })
}
