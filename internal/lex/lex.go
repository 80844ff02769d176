// Package lex is the machinery of package analysis: it normalises text, splits
// it into words and forms n-grams, in reused buffers.
package lex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/fault"
)

// Version is the newest set of rules. It rises when the same options would give
// other terms, and the older rules stay, for the models that were made by them.
const Version = 2

// looseSpelling is the first version that parts 's from its word, respells letters such
// as ł with the accents, knows Turkish spelling, and takes scikit-learn's stop words as they stand.
const looseSpelling = 2

// trueBoundaries is the first version in which \b is part of a pattern, and no test of its matches.
const trueBoundaries = 2

// CharMark starts the key of a character n-gram where words are terms too. No
// UTF-8 text holds this byte, and it sorts last.
const CharMark = 0xFF

const charPrefix = "char:"

// Range is an inclusive range of n-gram lengths. The zero Range is empty.
type Range struct{ Min, Max int }

// Split is a rule for finding words.
type Split int

// The rules. Options.Pattern overrides them.
const (
	SplitStandard Split = iota
	SplitSklearn
	SplitSpace
)

// Unit is the stretch of text that a character n-gram stays inside.
type Unit int

// The units.
const (
	Fields Unit = iota
	Words
	WholeText
)

// Options is a checked analysis.Config, where each is described.
type Options struct {
	Version int

	StripHTML                              bool
	Numbers, URLs, Emails, Currency, Names bool

	Normalize, KeepCase      bool
	StripAccents, OnlyASCII  bool
	ZeroDigits, OnlyAlphanum bool

	Split                        Split
	KeepPunctuation, DropSymbols bool
	Pattern                      string

	StopWords []string
	Stemmer   string

	Words, Chars Range
	CharUnit     Unit
}

// Analyzer holds what Scanners share. It is safe for concurrent use.
type Analyzer struct {
	Options

	runes       runeTable
	wordRule    *splitRule
	fieldRule   *splitRule
	pattern     *pattern
	stopWords   map[string]bool
	stemProgram stemProgram
	isTurkish   bool
}

// New prepares an Analyzer.
func New(options Options) (*Analyzer, error) {
	a := &Analyzer{Options: options, fieldRule: spaceRule()}
	a.runes.options = &a.Options
	switch options.Split {
	case SplitStandard:
		a.wordRule = standardRule(options.KeepPunctuation)
	case SplitSklearn:
		a.wordRule = sklearnRule()
	case SplitSpace:
		a.wordRule = a.fieldRule
	}
	var err error
	if options.Pattern != "" {
		a.pattern, err = compilePattern(options.Pattern, options.Version)
		if err != nil {
			return nil, err
		}
	}
	if options.Stemmer != "" {
		if err := a.findStemmer(); err != nil {
			return nil, err
		}
	}
	if err := a.prepareStopWords(); err != nil {
		return nil, err
	}
	return a, nil
}

// prepareStopWords treats each stop word as text, so that it matches what the
// text's words become. In scikit-learn's analysis it stands as it is, as there.
func (a *Analyzer) prepareStopWords() error {
	a.stopWords = map[string]bool{}
	s := a.NewScanner()
	for _, entry := range a.StopWords {
		if strings.ContainsFunc(strings.TrimSpace(entry), unicode.IsSpace) {
			return fault.BadOption("stop-words", "the stop word %q is several words; list each by itself", entry)
		}
		if a.Version >= looseSpelling && !a.Normalize && (a.Split == SplitSklearn || a.pattern != nil) {
			a.stopWords[entry] = true
			continue
		}
		s.Reset(entry)
		s.Words(func(words []Word) {
			for _, w := range words {
				a.stopWords[string(s.Text[w.Start:w.End])] = true
			}
		})
	}
	return nil
}

// Filters reports whether Scanner.Filter can drop or change a word.
func (a *Analyzer) Filters() bool { return len(a.stopWords) > 0 || a.stemProgram != nil }

// Mixed reports whether both words and character n-grams are terms.
func (a *Analyzer) Mixed() bool { return a.Words.Max > 0 && a.Chars.Max > 0 }

// Spell returns the term that a key stands for.
func Spell(key []byte) string {
	if len(key) > 0 && key[0] == CharMark {
		return charPrefix + string(key[1:])
	}
	return string(key)
}

// CanSpell is false of a string that Spell never gives: an empty term, or one that is not UTF-8.
func (a *Analyzer) CanSpell(term string) bool {
	return term != "" && utf8.ValidString(term) && (term != charPrefix || !a.Mixed())
}

// Key is the inverse of Spell.
func (a *Analyzer) Key(term string) []byte {
	if gram, ok := strings.CutPrefix(term, charPrefix); ok && a.Mixed() {
		return append([]byte{CharMark}, gram...)
	}
	return []byte(term)
}

// Handle is embedded in a public type, so that this module's packages can reach
// the Analyzer behind it without adding to the type's API.
type Handle struct{ analyzer *Analyzer }

func (h Handle) lexAnalyzer() *Analyzer { return h.analyzer }

// NewHandle wraps a.
func NewHandle(a *Analyzer) Handle { return Handle{a} }

// Of returns the Analyzer behind an *analysis.Analyzer.
func Of(public interface{ lexAnalyzer() *Analyzer }) *Analyzer { return public.lexAnalyzer() }
