package subword

import (
	"github.com/gramsift/gramsift/classify/internal/digest"
	"github.com/gramsift/gramsift/classify/internal/rarity"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// speller finds what a Vocabulary has for one word at a time.
type speller struct {
	*Vocabulary
	shapes shaper
	key    digest.Key
	cutter gramCutter
}

// find returns the number of a word or of what stands in for it, or None.
func (s *speller) find(word []byte) int32 {
	if id := s.words.Find(word); id != vocab.None {
		return id
	}
	id, _ := s.standIn(word)
	return id
}

// standIn is for a word that is not listed. It returns the number of its shape or its
// digest, or else None, with the word or the shape that is unknown.
func (s *speller) standIn(word []byte) (id int32, unknown []byte) {
	if s.settings.Edition == 0 {
		return vocab.None, word
	}
	if formOf(word) != ordinary {
		word = s.shapes.of(word)
		if id := s.words.Find(word); id != vocab.None {
			return id, word
		}
	}
	s.key = digest.Of(word)
	return s.words.Find(s.key[:]), word
}

// cut returns the places of an unknown word's n-grams in s.cutter.
func (s *speller) cut(unknown []byte) []lex.Word {
	if s.settings.Edition == 0 || rarity.Applies(unknown) {
		return s.cutter.cut(unknown)
	}
	return s.cutter.cutShape(unknown)
}
