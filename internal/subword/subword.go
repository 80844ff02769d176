// Package subword is the classifier's built-in features: the words of a text, pairs
// of nearby words, and the character n-grams of each word.
//
// Each distinct word and pair of a text adds a fixed vector, weighed by IDF, and the
// sum is divided by the root of the sum of their squared lengths. Since a word's
// vector does not depend on its text, the weights of its n-grams are folded into
// the word's own after training. A prediction then adds one row for a known word
// in place of some twenty-five, and needs n-grams only for unknown words.
package subword

import (
	"iter"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
)

// These were chosen by cross-validation. Models depend on them.
const (
	minGram, maxGram = 2, 5
	maxGramBytes     = 48 // of a word; the rest has no n-grams

	// A word and a pair of neighbours have their IDF as value; these have less.
	gramValue   = 0.4
	gappedValue = 0.5

	// Words form a gapped pair up to this far apart, if texts are short.
	maxDistance   = 3
	shortTextSize = 80 // words, on average
)

// edge is the word, spelt "", that stands before and after every text in pairs.
const edge = 0

// gramBuffer has room for a padded word, and for a table to read past its end.
type gramBuffer [1 + maxGramBytes + 1 + 16]byte

// grams yields the n-grams of word with a space on each side. A single character has none.
func (b *gramBuffer) grams(word []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var starts [1 + maxGramBytes + 2]uint8
		n, size := 1, 0
		for size < len(word) {
			_, width := utf8.DecodeRune(word[size:])
			if size+width > maxGramBytes {
				break
			}
			starts[n] = uint8(1 + size)
			n, size = n+1, size+width
		}
		if n <= 2 {
			return
		}
		b[0], b[1+size] = ' ', ' '
		copy(b[1:], word[:size])
		starts[n], starts[n+1] = uint8(1+size), uint8(2+size)
		for first := range n {
			for end := first + minGram; end <= min(first+maxGram, n+1); end++ {
				if !yield(b[starts[first]:starts[end]]) {
					return
				}
			}
		}
	}
}

// spelling returns the term that a word stands for, or nil for a stop word.
func spelling(s *lex.Scanner, word lex.Word) []byte {
	if s.Filters() {
		return s.Filter(s.Text[word.Start:word.End])
	}
	return s.Text[word.Start:word.End]
}
