// Package near finds the words of a vocabulary that may stand for those of a query:
// other forms of them, longer words that hold them, and the same but for a slip.
// docs/methods/search.md gives the method.
package near

import (
	"bytes"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
)

// Term is an occurrence of a term in a text.
type Term struct {
	Key        []byte // which lasts until the next term
	Start, End int    // in the normalised text
	// Spans says that it is made of terms that came before it, as wi-fi is.
	Spans bool
	// IsHump says that it is a short part of the identifier before it, as id is of getUserById.
	IsHump bool
}

// More linked words than this are an address or a path.
const mostLinked = 4

// Splitter finds the terms of texts, on one goroutine.
type Splitter struct {
	*lex.Scanner

	visit func(Term)
	humps map[string][]hump
	// The latest words that links join, or the latest characters of a script without spaces.
	linked     int
	start, end int
	characters [2]int // where the last two start, or -1
}

// NewSplitter returns a Splitter. The analyzer has the default settings.
func NewSplitter(analyzer *lex.Analyzer) *Splitter { return &Splitter{Scanner: analyzer.NewScanner()} }

// Split passes on the words of text. Those that hyphens, points or underscores link
// come both apart and as one. In scripts without spaces a word is a character, and
// neighbours come in pairs too, and in threes where the characters only spell sounds.
func (s *Splitter) Split(text string, visit func(Term)) {
	s.Reset(text)
	s.visit, s.linked, s.humps = visit, 0, findHumps(text)
	hasUnderscore := bytes.IndexByte(s.Text, '_') >= 0
	s.Words(func(words []lex.Word) {
		for _, word := range words {
			switch {
			case word.Joined:
				s.addCharacter(word)
			case hasUnderscore:
				s.addParts(word)
			default:
				s.add(word.Start, word.End)
			}
		}
	})
	s.endLinks()
}

func (s *Splitter) emit(start, end int, spans bool) {
	s.visit(Term{Key: s.Text[start:end], Start: start, End: end, Spans: spans})
}

func (s *Splitter) addParts(word lex.Word) {
	for part := range bytes.SplitSeq(s.Text[word.Start:word.End], []byte("_")) {
		if len(part) > 0 {
			s.add(word.Start, word.Start+len(part))
		}
		word.Start += len(part) + 1
	}
}

func (s *Splitter) add(start, end int) {
	if s.linked == 0 || s.Text[start-1] == ' ' || !s.links(start) {
		s.endLinks()
		s.start = start
	}
	s.linked++
	s.end, s.characters = end, [2]int{-1, start}
	s.emit(start, end, false)
	for _, h := range s.humps[string(s.Text[start:end])] {
		s.visit(Term{Key: s.Text[start+h.start : start+h.end], Start: start + h.start, End: start + h.end, IsHump: true})
	}
}

func (s *Splitter) links(start int) bool {
	gap, size := utf8.DecodeRune(s.Text[s.end:start])
	return s.end+size == start && isLink(gap) && !isUnspaced(s.Text[start:]) && !isUnspaced(s.Text[s.characters[1]:])
}

func isLink(r rune) bool { return r == '-' || r == '_' || r == '.' || r == '‐' }

func (s *Splitter) endLinks() {
	if 1 < s.linked && s.linked <= mostLinked {
		s.emit(s.start, s.end, true)
	}
	s.linked = 0
}

func (s *Splitter) addCharacter(word lex.Word) {
	s.emit(word.Start, word.End, false)
	s.emit(s.characters[1], word.End, true)
	if first := s.characters[0]; first >= 0 && !bytes.ContainsFunc(s.Text[first:word.End], isHan) {
		s.emit(first, word.End, true)
	}
	s.end, s.characters = word.End, [2]int{s.characters[1], word.Start}
}

func isHan(r rune) bool { return r >= 0x2E80 && unicode.Is(unicode.Han, r) }

func isUnspaced(word []byte) bool {
	r, _ := utf8.DecodeRune(word)
	return r >= utf8.RuneSelf && lex.IsUnspaced(r)
}

var plainAnalyzer = sync.OnceValue(func() *lex.Analyzer {
	analyzer, _ := lex.New(lex.Options{Version: rules, Normalize: true, StripAccents: true}) // Only a pattern, a stemmer or a stop word can be wrong.
	return analyzer
})

// rules is the version of package lex that a stored vocabulary was spelt by.
const rules = 2
