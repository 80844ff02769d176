package lex

import (
	"slices"

	"github.com/blevesearch/snowballstem"
)

// keySlack is the spare capacity behind buffers of terms, which lets a hash
// table load a short term as whole machine words.
const keySlack = 16

// BatchSize is the most words that a Scanner hands over at once.
const BatchSize = 256

// Word is a stretch of Scanner.Text.
type Word struct {
	Start, End int
	// Joined marks a character of a script without spaces that directly follows another.
	Joined bool
}

// Scanner analyses one text at a time, on one goroutine.
type Scanner struct {
	*Analyzer

	// Text is the normalised text. It is valid UTF-8, and lasts until Reset.
	Text []byte
	// TrackOrigin, set before Reset, enables Origin.
	TrackOrigin bool

	stages    []stage
	onlyASCII bool
	clusters  map[string]string
	stemmer   snowballstem.Env
	stem      []byte
	matcher   matcher
	padded    []byte

	batch   [BatchSize]Word
	batched int
	receive func([]Word)
}

type stage struct {
	run func(*rewriter)
	rewriter
}

// NewScanner returns a Scanner for a.
func (a *Analyzer) NewScanner() *Scanner {
	s := &Scanner{Analyzer: a}
	add := func(wanted bool, run func(*rewriter)) {
		if wanted {
			s.stages = append(s.stages, stage{run: run})
		}
	}
	add(a.StripHTML, s.stripHTML)
	add(a.isTurkish && !a.KeepCase && !a.OnlyASCII, s.lowerTurkishI)
	add(true, s.normalize)
	add(a.URLs || a.Emails || a.Names, s.replaceAddresses)
	add(a.Numbers || a.Currency, s.replaceAmounts)
	add(a.OnlyAlphanum, s.keepAlphanumerics)
	add(a.ZeroDigits, s.zeroDigits)
	add(a.CharUnit == WholeText, s.squeezeSpace)
	return s
}

// Reset normalises text into s.Text.
func (s *Scanner) Reset(text string) {
	for i := range s.stages {
		stage := &s.stages[i]
		stage.reset(text, s.TrackOrigin)
		stage.run(&stage.rewriter)
		s.Text = stage.finish()
		text = view(s.Text)
	}
}

// MayJoin is false if no word of s.Text is Joined.
func (s *Scanner) MayJoin() bool { return !s.onlyASCII && s.Split == SplitStandard }

// Origin returns the part of the original text that became s.Text[start:end].
func (s *Scanner) Origin(start, end int) (int, int) {
	for i := range slices.Backward(s.stages) {
		start, end = s.stages[i].origin(start, end)
	}
	return start, end
}

// Words passes the words of s.Text to receive, in batches that it must not keep.
func (s *Scanner) Words(receive func([]Word)) {
	s.receive = receive
	if s.pattern != nil {
		s.splitByPattern()
	} else {
		s.split(s.wordRule)
	}
	s.flush()
}

// CharUnits is like Words, for the stretches that character n-grams stay inside.
func (s *Scanner) CharUnits(receive func([]Word)) {
	s.receive = receive
	switch s.CharUnit {
	case Words:
		s.Words(receive)
	case Fields:
		s.split(s.fieldRule)
	case WholeText:
		s.emit(Word{End: len(s.Text)})
	}
	s.flush()
}

func (s *Scanner) emit(w Word) {
	s.batch[s.batched] = w
	s.batched++
	if s.batched == BatchSize {
		s.flush()
	}
}

func (s *Scanner) flush() {
	if n := s.batched; n > 0 {
		s.batched = 0
		s.receive(s.batch[:n])
	}
}

// Filter returns a word's stem, which lasts until the next call, or nil for a stop word.
func (s *Scanner) Filter(word []byte) []byte {
	if s.stopWords[string(word)] {
		return nil
	}
	if s.stemProgram == nil || len(word) > maxStemmedBytes {
		return word
	}
	return s.stemProgram(s, word)
}
