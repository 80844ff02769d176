// Package stops tells a text's language by its stop words. That needs no model, and
// knows just the languages for which it matters: those with a list or a stemmer.
package stops

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/internal/lex"
)

// Languages is a set, with a bit for each of [Codes].
type Languages uint32

// MostLanguages is how many a set can hold.
const MostLanguages = 32

// English comes first, and so wins a tie.
const English Languages = 1

// Codes lists the languages that have a stemmer. It must not be changed.
var Codes = sync.OnceValue(func() []string {
	codes := []string{"en"}
	for _, language := range lex.Languages() {
		if language.Code != "en" {
			codes = append(codes, language.Code)
		}
	}
	return codes
})

// Only returns the set of the languages with the given codes.
func Only(codes ...string) (set Languages) {
	for _, code := range codes {
		if i := slices.Index(Codes(), code); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

// Codes is the inverse of Only.
func (set Languages) Codes() (codes []string) {
	for i, code := range Codes() {
		if set>>i&1 == 1 {
			codes = append(codes, code)
		}
	}
	return codes
}

var lists = sync.OnceValue(func() map[string]Languages {
	languagesOf := make(map[string]Languages, 2500)
	for i, code := range Codes() {
		words, _ := analysis.StopWords(code) // Some languages have no list.
		for _, word := range words {
			languagesOf[word] |= 1 << i
		}
	}
	return languagesOf
})

// Of returns the languages whose built-in list has a word, which is in lower case.
func Of[T string | []byte](word T) Languages { return lists()[string(word)] }

// Tally counts the words of a text. The zero Tally has none.
type Tally struct {
	words int
	hits  [MostLanguages]int32
}

// Add counts a word that is a sign of some languages, or of none.
func (t *Tally) Add(signs Languages) {
	t.words++
	for ; signs != 0; signs &= signs - 1 {
		t.hits[bits.TrailingZeros32(uint32(signs))]++
	}
}

// Best returns the languages that tie for most of the words, and whether they have as many as a text in one would.
func (t *Tally) Best() (languages Languages, fits bool) {
	const wordsPerStopWord = 8
	most := int32(0)
	languages = English
	for i, n := range &t.hits {
		if n > most {
			most, languages = n, 1<<i
		} else if n == most && n > 0 {
			languages |= 1 << i
		}
	}
	return languages, most > 0 && int(most)*wordsPerStopWord >= t.words
}

// First returns the first language of a set.
func (set Languages) First() Languages { return set & -set }
