// Package phrase finds the phrases of a text: runs of words between stop words and
// punctuation, weighed by their words.
package phrase

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/tfidf"
)

// Phrase is a phrase at its first occurrence.
type Phrase struct {
	Term       string // its words as the analysis gives them, between spaces
	Weight     float64
	Start, End int
}

// byLength is what a phrase of so many tokens makes of their summed weights. People
// who index documents mostly choose two or three words.
var byLength = [...]float64{1: 0.55, 2: 1, 3: 0.85, 4: 0.55}

const longest = len(byLength) - 1

// Find returns the distinct phrases of text, in order. In scripts without spaces they
// are among words, or if that is nil, those that the text itself shows.
func Find(v *tfidf.Vectorizer, text string, words Words) []Phrase {
	if lex.Of(v.Analyzer()).Words.Min != 1 {
		return nil
	}
	f := finder{v: v, vector: v.Transform(text), placeOf: map[string]int{}}
	tokens := tokenize(lex.Of(v.Analyzer()), text)
	tokens = joinNumbers(tokens, markStops(v, tokens))
	f.addUnspaced(tokens, words)
	for len(tokens) > 0 {
		n := runLength(tokens)
		f.addRun(tokens[:n])
		tokens = tokens[max(n, 1):]
	}
	f.addJoinedNames()
	for i := range f.phrases {
		f.phrases[i].Weight *= 1 + math.Log(f.counts[i])/2
	}
	slices.SortStableFunc(f.phrases, func(a, b Phrase) int { return cmp.Compare(a.Start, b.Start) })
	// A phrase gains by coming early, as in a title.
	const early = 6 // the place at which half of that gain is left
	for i := range f.phrases {
		f.phrases[i].Weight *= 1 + early/float64(early+i)
	}
	return slices.DeleteFunc(f.phrases, func(p Phrase) bool { return p.Weight == 0 })
}

// runLength returns how many of the first tokens have nothing but spaces between them, and are no stop words.
func runLength(tokens []token) (n int) {
	for n < len(tokens) && !tokens[n].isStop && !tokens[n].unspaced && (n == 0 || tokens[n].follows) {
		n++
	}
	return n
}

type finder struct {
	v      *tfidf.Vectorizer
	vector tfidf.Vector

	joinedNames []token
	phrases     []Phrase
	counts      []float64
	placeOf     map[string]int
}

func (f *finder) addRun(run []token) {
	// A run that is too long for a phrase is cut from its end, where an English head noun is.
	var pieces [][]token
	for len(run) > 0 {
		from := len(run) - 1
		if !run[from].cannotEnd {
			from = 0
			if len(run) > longest {
				from = len(run) - (longest - 1)
			}
			pieces = append(pieces, run[from:])
		}
		run = run[:from]
	}
	for _, piece := range slices.Backward(pieces) {
		f.addPhrase(piece)
		for _, t := range piece {
			if t.words > 1 && t.isCapital {
				f.joinedNames = append(f.joinedNames, t)
			}
		}
	}
}

// addJoinedNames adds, by itself, a joined term with a capital that is in
// several phrases: F-16, from "F-16 landed" and "F-16 overnight".
func (f *finder) addJoinedNames() {
	phrases := map[string]int{}
	for _, t := range f.joinedNames {
		phrases[termOf([]token{t})]++
	}
	for i := range f.joinedNames {
		if name := f.joinedNames[i : i+1]; phrases[termOf(name)] > 1 {
			f.addPhrase(name)
		}
	}
}

func termOf(tokens []token) string {
	var terms []string
	for _, t := range tokens {
		terms = append(terms, t.terms...)
	}
	return strings.Join(terms, " ")
}

// addPhrase weighs a token as its heaviest word. A joined name that stands alone counts as two.
func (f *finder) addPhrase(tokens []token) {
	weight := 0.0
	for _, t := range tokens {
		heaviest := 0.0
		for _, term := range t.terms {
			heaviest = max(heaviest, f.weightOf(term))
		}
		weight += heaviest
	}
	if len(tokens) == 1 && tokens[0].words > 1 && tokens[0].isCapital {
		weight *= 2 / byLength[1]
	}
	f.add(termOf(tokens), weight*byLength[len(tokens)], tokens)
}

func (f *finder) weightOf(term string) float64 {
	if column, ok := f.v.Column(term); ok {
		return math.Abs(f.vector.At(column))
	}
	return 0
}

func (f *finder) add(term string, weight float64, tokens []token) {
	place, seen := f.placeOf[term]
	if !seen {
		place = len(f.phrases)
		f.placeOf[term] = place
		f.phrases, f.counts = append(f.phrases, Phrase{Term: term, Weight: weight}), append(f.counts, 0)
	}
	if p := &f.phrases[place]; !seen || tokens[0].start < p.Start {
		p.Start, p.End = tokens[0].start, tokens[len(tokens)-1].end
	}
	f.counts[place]++
}

// Set is phrases of which none lies inside another. The zero Set is empty.
type Set struct {
	whole, parts map[string]bool
}

// AddIfApart adds the phrase with a term, unless it lies inside one of s or has one inside it.
func (s *Set) AddIfApart(term string) bool {
	if s.whole == nil {
		s.whole, s.parts = map[string]bool{}, map[string]bool{}
	}
	parts := partsOf(term)
	if s.parts[term] || slices.ContainsFunc(parts, func(part string) bool { return s.whole[part] }) {
		return false
	}
	s.whole[term] = true
	for _, part := range parts {
		s.parts[part] = true
	}
	return true
}

// No word of a script without spaces has more characters.
const longestUnspaced = 64

// partsOf returns every stretch of a term's words, or of its characters in a script without spaces.
func partsOf(term string) (parts []string) {
	if IsUnspaced(term) && !strings.Contains(term, " ") && utf8.RuneCountInString(term) <= longestUnspaced {
		for start := range term {
			for size := range term[start:] {
				parts = append(parts, term[start:start+size])
			}
			parts = append(parts, term[start:])
		}
		return parts
	}
	for rest, more := term, true; more; _, rest, more = strings.Cut(rest, " ") {
		for end := range len(rest) + 1 {
			if end == len(rest) || rest[end] == ' ' {
				parts = append(parts, rest[:end])
			}
		}
	}
	return parts
}
