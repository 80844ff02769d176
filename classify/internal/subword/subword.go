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
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
)

// These were chosen by cross-validation. Models depend on them.
const (
	minGram, maxGram = 2, 5
	maxGramBytes     = 48  // of a word; the rest has no n-grams
	maxWordBytes     = 256 // A longer word is known only by its n-grams.

	// A word and a pair of neighbours have their IDF as value; these have less.
	gramValue   = 0.4
	gappedValue = 0.5

	// Words form a gapped pair up to this far apart, if texts are short.
	maxDistance   = 3
	shortTextSize = 80 // words, on average

	// A model spells a term only if so many distinct texts have it.
	fewestHolders = 2
)

// edge is the word, spelt "", that stands before and after every text in pairs.
const edge = 0

// gramCutter finds the n-grams of one word at a time.
type gramCutter struct {
	// padded is the word with a space on each side, and room for a table to read past its end.
	padded [1 + maxGramBytes + 1 + 16]byte
	places [(maxGram - minGram + 1) * (maxGramBytes + 1)]lex.Word
	shapes shaper
}

// cutShape is cut, except that a number has the n-grams of its shape, each once.
func (c *gramCutter) cutShape(word []byte) []lex.Word {
	word = c.shapes.of(word)
	if string(word) == hashShape {
		return nil
	}
	places := c.cut(word)
	if len(places) == 0 || word[0] != digitShape {
		return places
	}
	distinct := places[:0]
	for _, place := range places {
		if !slices.ContainsFunc(distinct, func(other lex.Word) bool { return bytes.Equal(c.gram(other), c.gram(place)) }) {
			distinct = append(distinct, place)
		}
	}
	return distinct
}

// cut returns the places of a word's n-grams in c.padded. A single character has none.
func (c *gramCutter) cut(word []byte) []lex.Word {
	var starts [1 + maxGramBytes + 2]int
	n, size := 1, 0
	for size < len(word) {
		_, width := utf8.DecodeRune(word[size:])
		if size+width > maxGramBytes {
			break
		}
		starts[n] = 1 + size
		n, size = n+1, size+width
	}
	if n <= 2 {
		return nil
	}
	c.padded[0], c.padded[1+size] = ' ', ' '
	copy(c.padded[1:], word[:size])
	starts[n], starts[n+1] = 1+size, 2+size
	places := c.places[:0]
	for first := range n {
		for end := first + minGram; end <= min(first+maxGram, n+1); end++ {
			places = append(places, lex.Word{Start: starts[first], End: starts[end]})
		}
	}
	return places
}

func (c *gramCutter) gram(place lex.Word) []byte { return c.padded[place.Start:place.End] }

// spelling returns the term that a word stands for, or nil for a stop word.
func spelling(s *lex.Scanner, word lex.Word) []byte {
	if s.Filters() {
		return s.Filter(s.Text[word.Start:word.End])
	}
	return s.Text[word.Start:word.End]
}
