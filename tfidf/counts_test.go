package tfidf_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/tfidf"
)

// manyTerms has enough terms for FitCounts to prune several times on the way.
func manyTerms() []string {
	random, texts := rand.New(rand.NewPCG(5, 6)), make([]string, 1500)
	for i := range texts {
		var text strings.Builder
		for range 60 {
			fmt.Fprintf(&text, "w%xing ", random.IntN(1+random.IntN(20000)))
		}
		texts[i] = text.String()
	}
	return texts
}

func countInHalves(t *testing.T, texts []string, config tfidf.Config) []byte {
	t.Helper()
	var first, second, whole bytes.Buffer
	must(t, tfidf.Count(t.Context(), &first, tfidf.Texts(texts[:len(texts)/2]), config))
	must(t, tfidf.Count(t.Context(), &second, tfidf.Texts(texts[len(texts)/2:]), config))
	must(t, tfidf.MergeCounts(t.Context(), &whole, &first, &second))
	return whole.Bytes()
}

func TestCountsGiveTheModelOfOnePass(t *testing.T) {
	texts := manyTerms()
	terms := analysis.Config{Words: lengths(1, 2), Chars: lengths(3, 3), Stemmer: "en"}
	for _, configs := range [][]tfidf.Config{
		{
			{Order: tfidf.ByAppearance, MinDF: 2},
			{},
			{MaxFeatures: 30000, MaxDFShare: 0.01},
			{MaxFeatures: 900, Weighting: tfidf.Weighting{TF: tfidf.BinaryTF}, Order: tfidf.ByAppearance},
			{MinCount: 3, Weighting: tfidf.Weighting{TF: tfidf.BM25TF}},
			{Vocabulary: []string{"w1", "absent", "char:ing"}},
		},
		{{HashColumns: 5000}},
	} {
		configs[0].Analysis = terms
		file := countInHalves(t, texts, configs[0])
		for _, config := range configs {
			config.Analysis = terms
			got, err := tfidf.FitCounts(t.Context(), bytes.NewReader(file), config)
			must(t, err)
			want, err := tfidf.Fit(t.Context(), tfidf.Texts(texts), config)
			must(t, err)
			if !bytes.Equal(saved(t, got), saved(t, want)) {
				t.Errorf("%+v differs from one pass", config)
			}
		}
	}
}

func TestFitCountsLimitsOnlyTheTermsKept(t *testing.T) {
	config := tfidf.Config{Analysis: analysis.Config{Words: lengths(1, 2)}, MaxVocabulary: 100}
	file := countInHalves(t, manyTerms(), config)
	if _, err := tfidf.FitCounts(t.Context(), bytes.NewReader(file), config); !strings.Contains(fmt.Sprint(err), "max-vocabulary") {
		t.Errorf("too many terms give %v", err)
	}
	config.MaxFeatures = 100
	_, err := tfidf.FitCounts(t.Context(), bytes.NewReader(file), config)
	must(t, err)
	config.MinDF = 5000
	if _, err := tfidf.FitCounts(t.Context(), bytes.NewReader(file), config); !errors.Is(err, tfidf.ErrNoTerms) {
		t.Errorf("pruning all gives %v", err)
	}
}

func TestFitCountsNamesTheSettingThatDiffers(t *testing.T) {
	file := countInHalves(t, sun, tfidf.Config{})
	for want, config := range map[string]tfidf.Config{
		`split: default in the counts, "sklearn" asked for`: tfidf.Sklearn(),
		"hash-columns":        {HashColumns: 8},
		"order-of-appearance": {Order: tfidf.ByAppearance},
		"<nil>":               {Analysis: analysis.Config{Words: lengths(1, 1), Split: analysis.SplitWords}},
	} {
		if _, err := tfidf.FitCounts(t.Context(), bytes.NewReader(file), config); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func ExampleMergeCounts() {
	ctx := context.Background()
	var monday, tuesday, both bytes.Buffer
	err := errors.Join(
		tfidf.Count(ctx, &monday, tfidf.Texts([]string{"the sun is bright", "the sky is blue"}), tfidf.Config{}),
		tfidf.Count(ctx, &tuesday, tfidf.Texts([]string{"the sun sets"}), tfidf.Config{}),
		tfidf.MergeCounts(ctx, &both, &monday, &tuesday),
	)
	if err != nil {
		log.Fatal(err)
	}
	v, err := tfidf.FitCounts(ctx, &both, tfidf.Config{MinDF: 2})
	if err != nil {
		log.Fatal(err)
	}
	for column := range v.Len() {
		fmt.Println(v.Term(column), v.DF(column))
	}
	// Output:
	// is 2
	// sun 2
	// the 3
}
