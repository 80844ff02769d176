// Package rank finds the most telling terms of a document, and the documents
// that best match a query.
package rank

import (
	"slices"

	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/tfidf"
)

// Keyword is a term of a text, at its first occurrence.
type Keyword struct {
	Text       string // as it is written, text[Start:End]
	Term       string // as the analysis gives it, such as a stem
	Weight     float64
	Start, End int
}

// Keywords returns up to n of the terms of text that weigh most in v, heaviest
// first; of equal weights, the one in the lower column. Placeholders are left out.
func Keywords(v *tfidf.Vectorizer, text string, n int) []Keyword {
	vector := v.Transform(text)
	best := newTop(n)
	for i, column := range vector.Columns {
		if !lex.HasPlaceholder(v.Term(int(column))) {
			best.offer(scored{int(column), vector.Values[i]})
		}
	}
	chosen := best.sorted()
	places := make(map[int]int, len(chosen))
	for place, s := range chosen {
		places[s.id] = place
	}
	keywords := make([]Keyword, len(chosen))
	for span := range v.Analyzer().Spans(text) {
		if len(places) == 0 {
			break
		}
		column, _ := v.Column(span.Term)
		if place, ok := places[column]; ok && !lex.HasPlaceholder(span.Term) {
			keywords[place] = Keyword{text[span.Start:span.End], span.Term, chosen[place].score, span.Start, span.End}
			delete(places, column)
		}
	}
	return slices.DeleteFunc(keywords, func(k Keyword) bool { return k.Term == "" })
}
