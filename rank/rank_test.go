package rank_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func randomTexts(seed uint64, n int) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	texts := make([]string, n)
	for i := range texts {
		for range random.IntN(12) {
			texts[i] += string(rune('a'+random.IntN(1+random.IntN(26)))) + " "
		}
	}
	return texts
}

// bm25 is the textbook formula, for texts whose words are single letters.
func bm25(texts []string, document int, query string) float64 {
	n, score := float64(len(texts)), 0.0
	relativeLength := float64(len(texts[document])) * n / float64(len(strings.Join(texts, "")))
	for word := range strings.FieldsSeq(query) {
		df := 0.0
		for _, text := range texts {
			df += float64(min(1, strings.Count(text, word)))
		}
		tf := float64(strings.Count(texts[document], word))
		score += math.Log(1+(n-df+0.5)/(df+0.5)) * tf * 2.2 / (tf + 1.2*(0.25+0.75*relativeLength))
	}
	return score
}

func TestSearchEqualsScoringEveryDocument(t *testing.T) {
	texts := randomTexts(1, 100)
	unit, err := tfidf.Fit(t.Context(), tfidf.Texts(texts), tfidf.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		weighting tfidf.Weighting
		score     func(document int, query string) float64
	}{
		{tfidf.Weighting{TF: tfidf.BM25TF}, func(document int, query string) float64 { return bm25(texts, document, query) }},
		{tfidf.Weighting{Norm: tfidf.NoNorm}, func(document int, query string) float64 {
			return unit.Transform(texts[document]).Dot(unit.Transform(query))
		}},
	} {
		v, err := unit.Reweigh(c.weighting)
		if err != nil {
			t.Fatal(err)
		}
		fitted, fitErr := rank.NewIndex(t.Context(), tfidf.Texts(texts), v.Config())
		applied, err := rank.NewIndexWith(t.Context(), tfidf.Texts(texts), v, 2)
		if err := cmp.Or(fitErr, err); err != nil {
			t.Fatal(err)
		}
		for n, query := range randomTexts(2, 40) {
			var want []float64
			for document := range texts {
				if score := c.score(document, query); score > 0 {
					want = append(want, score)
				}
			}
			slices.Sort(want)
			slices.Reverse(want)
			hits := fitted.Search(query, n)
			right := slices.EqualFunc(hits, want[:min(n, len(want))], func(hit rank.Hit, score float64) bool {
				return math.Abs(hit.Score-score) < 1e-12 && math.Abs(c.score(hit.Document, query)-score) < 1e-12
			})
			if !right || !slices.Equal(applied.Search(query, n), hits) {
				t.Fatalf("%+v: the best %d for %q are %v, want scores %v", c.weighting, n, query, hits, want)
			}
		}
	}
}

func TestEqualScoresKeepTheCorpusOrder(t *testing.T) {
	index, err := rank.NewIndex(t.Context(), tfidf.Texts([]string{"b", "b", "b", "a", "a", "a"}), tfidf.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if hits := index.Search("a b", 1); len(hits) != 1 || hits[0].Document != 0 {
		t.Errorf("got %v", hits)
	}
}

func TestKeywordsAreAsWritten(t *testing.T) {
	text := "1 2 3 4 <b>Caf&eacute;s</b> cafés CAFÉS, Running and runs of rain"
	for _, columns := range []int{0, 1 << 16} {
		v, err := tfidf.Fit(t.Context(), tfidf.Texts([]string{text, "rain"}), tfidf.Config{Analysis: analysis.Classic(), HashColumns: columns})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, keyword := range rank.Keywords(v, text, 2) {
			got = append(got, keyword.Text, keyword.Term)
		}
		if want := []string{"Caf&eacute;s", "café", "Running", "run"}; !slices.Equal(got, want) {
			t.Errorf("with %d hash columns: got %q, want %q", columns, got, want)
		}
	}
}
