package near

import (
	"math/bits"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/rank/internal/stops"
)

// signsOf returns the languages that a word is a sign of: those whose stop word it is,
// or the one with a stemmer that is written in its script.
func signsOf(word []byte) stops.Languages {
	switch first, _ := utf8.DecodeRune(word); {
	case first >= utf8.RuneSelf && unicode.Is(unicode.Arabic, first):
		return stops.Only("ar")
	case first >= utf8.RuneSelf && unicode.Is(unicode.Tamil, first):
		return stops.Only("ta")
	}
	return stops.Of(word)
}

// stemmers stems in any language, on one goroutine.
type stemmers [stops.MostLanguages]*lex.Scanner

var stemAnalyzers = sync.OnceValue(func() (all []func() *lex.Analyzer) {
	for _, code := range stops.Codes() {
		all = append(all, sync.OnceValue(func() *lex.Analyzer {
			analyzer, _ := lex.New(lex.Options{Version: rules, Stemmer: code}) // Each code is that of a stemmer.
			return analyzer
		}))
	}
	return all
})

// keys passes on, for each of the languages, the key of the word's stem in it.
func (s *stemmers) keys(key, word []byte, languages stops.Languages, visit func(key []byte)) {
	for ; languages != 0; languages &= languages - 1 {
		language := bits.TrailingZeros32(uint32(languages))
		if s[language] == nil {
			s[language] = stemAnalyzers()[language]().NewScanner()
		}
		key = append(append(key[:0], stops.Codes()[language]...), ' ')
		visit(append(key, s[language].Filter(word)...))
	}
}
