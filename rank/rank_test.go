package rank_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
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

func documentsOf(texts ...string) (documents []rank.Document) {
	for _, text := range texts {
		documents = append(documents, rank.Document{Text: text})
	}
	return documents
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
		fitted := collect(t, rank.CollectionConfig{TFIDF: new(v.Config())}, documentsOf(texts...)...)
		applied := collect(t, rank.CollectionConfig{Vectorizer: v, Threads: 2}, documentsOf(texts...)...)
		for i, query := range randomTexts(2, 40) {
			n := i + 1
			var want []float64
			for document := range texts {
				if score := c.score(document, query); score > 0 {
					want = append(want, score)
				}
			}
			slices.Sort(want)
			slices.Reverse(want)
			hits := find(t, fitted, rank.Query{Text: query, Top: n})
			right := slices.EqualFunc(hits, want[:min(n, len(want))], func(hit rank.Result, score float64) bool {
				return math.Abs(hit.Score-score) < 1e-12 && math.Abs(c.score(hit.Number, query)-score) < 1e-12
			})
			if !right || !reflect.DeepEqual(find(t, applied, rank.Query{Text: query, Top: n}), hits) {
				t.Fatalf("%+v: the best %d for %q are %v, want scores %v", c.weighting, n, query, hits, want)
			}
		}
	}
}

func TestEqualScoresKeepTheCorpusOrder(t *testing.T) {
	c := collect(t, rank.CollectionConfig{TFIDF: &tfidf.Config{}}, documentsOf("b", "b", "b", "a", "a", "a")...)
	if hits := find(t, c, rank.Query{Text: "a b", Top: 1}); len(hits) != 1 || hits[0].Number != 0 {
		t.Errorf("got %v", hits)
	}
}

func wantBadOption(t *testing.T, option fault.Option, err error) {
	t.Helper()
	if bad, ok := errors.AsType[*fault.OptionError](err); !ok || bad.Option != option {
		t.Errorf("%s: got %v", option, err)
	}
}

func TestAnAnalysisKeepsBM25(t *testing.T) {
	texts, config := []string{"a b b ", "b c ", "c "}, rank.CollectionConfig{Analysis: analysis.Config{Stemmer: "en"}}
	c := collect(t, config, documentsOf(texts...)...)
	if hit := find(t, c, rank.Query{Text: "b"})[0]; math.Abs(hit.Score-bm25(texts, 0, "b")) > 1e-12 || c.Info().Config.Analysis.Stemmer != "en" {
		t.Errorf("got %+v from %+v", hit, c.Info())
	}
	config.TFIDF = &tfidf.Config{}
	_, err := rank.NewCollection(t.Context(), rank.Documents(documentsOf(texts...)), config)
	wantBadOption(t, "analysis", err)
}

func TestDroppingTheTextChangesNoScore(t *testing.T) {
	documents := documentsOf("the sun is bright", "the sky")
	c := reopened(t, collect(t, rank.CollectionConfig{DropText: true}, documents...))
	want := find(t, collect(t, rank.CollectionConfig{}, documents...), rank.Query{Text: "the sun"})
	want[0].Text, want[1].Text = "", ""
	if got := find(t, c, rank.Query{Text: "the sun"}); !reflect.DeepEqual(got, want) || bytes.Contains(saved(t, c), []byte("sun is")) {
		t.Errorf("got %+v, or the file has the text", got)
	}
	_, err := c.Search(rank.Query{Like: "1"})
	wantBadOption(t, "like", err)
	_, err = c.Search(rank.Query{Text: "sun", Excerpt: true})
	wantBadOption(t, "excerpt", err)
	_, err = c.Update(t.Context(), rank.Documents(documents), rank.UpdateConfig{})
	wantBadOption(t, "update", err)
}

func TestFindKeywordsWeighsSublinearTFByBM25IDF(t *testing.T) {
	texts := []string{"the the the bees bees", "the rain", "the harbour"}
	found, err := rank.FindKeywords(t.Context(), texts, rank.KeywordConfig{})
	must(t, err)
	bees, the := (1+math.Log(2))*math.Log(1+2.5/1.5), (1+math.Log(3))*math.Log(1+0.5/3.5)
	if got := found[0]; len(found) != 3 || got[0].Text != "bees" || math.Abs(got[0].Weight-bees/math.Hypot(bees, the)) > 1e-12 {
		t.Errorf("got %+v", found)
	}
	pairs := analysis.Config{Words: analysis.Range{Min: 2, Max: 2}}
	_, err = rank.FindKeywords(t.Context(), texts, rank.KeywordConfig{Analysis: pairs, Phrases: true})
	wantBadOption(t, "phrases", err)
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
