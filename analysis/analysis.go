// Package analysis turns text into terms: it normalises the text, splits it into
// words, drops stop words, stems, and forms word and character n-grams.
//
// Time and memory are linear in the length of the text. Bytes that are not UTF-8
// are read as U+FFFD.
package analysis

import (
	"iter"
	"sync"

	"github.com/gramsift/gramsift/internal/lex"
)

// Analyzer turns text into terms. It is safe for concurrent use.
type Analyzer struct {
	handle
	scanners sync.Pool
}

type handle = lex.Handle

// New returns an Analyzer, or an error if an option is wrong or cannot apply.
func New(config Config) (*Analyzer, error) {
	config.StopWords = append([]string(nil), config.StopWords...) // An empty list gives the same terms as none.
	options, err := config.options()
	if err != nil {
		return nil, err
	}
	engine, err := lex.New(options)
	if err != nil {
		return nil, err
	}
	a := &Analyzer{handle: lex.NewHandle(engine)}
	a.scanners.New = func() any { return engine.NewScanner() }
	return a, nil
}

// Terms returns the terms of text, with repeats. Word n-grams come first, in the
// order in which they end.
func (a *Analyzer) Terms(text string) []string {
	s := a.scan(text, false)
	defer a.scanners.Put(s)
	var terms []string
	s.Terms(func(key []byte, _, _ int) { terms = append(terms, lex.Spell(key)) })
	return terms
}

// Span is one occurrence of a term: text[Start:End] is what it was made from.
// That is empty only for a character n-gram that is all padding.
type Span struct {
	Term       string
	Start, End int
}

// Spans yields the same terms as Terms, each with its place in text.
func (a *Analyzer) Spans(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		s := a.scan(text, true)
		more := true
		s.Terms(func(key []byte, start, end int) {
			if more {
				start, end = s.Origin(start, end)
				more = yield(Span{lex.Spell(key), min(start, end), end})
			}
		})
		a.scanners.Put(s)
	}
}

func (a *Analyzer) scan(text string, trackOrigin bool) *lex.Scanner {
	s := a.scanners.Get().(*lex.Scanner)
	s.TrackOrigin = trackOrigin
	s.Reset(text)
	return s
}
