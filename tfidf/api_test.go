package tfidf_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

func TestErrorsNameTheirOption(t *testing.T) {
	for _, c := range []struct {
		option  fault.Option
		isLimit bool
		config  tfidf.Config
	}{
		{"max-vocabulary", true, tfidf.Config{MaxVocabulary: 1}},
		{"max-ngram-length", true, tfidf.Config{Analysis: analysis.Config{Words: analysis.Range{Min: 1, Max: 99}}}},
		{"min-df", false, tfidf.Config{MinDF: 9}},
		{"max-df", false, tfidf.Config{MaxDF: -1}},
		{"norm", false, tfidf.Config{Weighting: tfidf.Weighting{Norm: "l3"}}},
		{"stem", false, tfidf.Config{Analysis: analysis.Config{Stemmer: "xx"}}},
		{"token-pattern", false, tfidf.Config{Analysis: analysis.Config{TokenPattern: "("}}},
		{"analysis-version", false, tfidf.Config{Analysis: analysis.Config{Version: 99}}},
	} {
		_, err := tfidf.Fit(t.Context(), tfidf.Texts([]string{"the sun"}), c.config)
		if bad, ok := errors.AsType[*fault.OptionError](err); !ok || bad.Option != c.option || errors.Is(err, fault.ErrLimit) != c.isLimit {
			t.Errorf("%s: got %v", c.option, err)
		}
	}
}

func TestOddTermsHaveNoColumn(t *testing.T) {
	one := analysis.Range{Min: 1, Max: 1}
	for _, config := range []tfidf.Config{
		{Analysis: analysis.Config{Words: one, Chars: one}},
		{Analysis: analysis.Config{Words: one, Chars: one}, HashColumns: 8},
		{HashColumns: 8},
	} {
		v, _ := fit(t, config, "a")
		for _, term := range []string{"", "\xff", "\xffa", "a\xc3", "char:\xff"} {
			if column, ok := v.Column(term); ok {
				t.Errorf("%+v: %q has column %d", config, term, column)
			}
		}
	}
}

func TestTransformAllEqualsFitTransform(t *testing.T) {
	texts := awkwardTexts(3000)
	v, want := fit(t, tfidf.Config{}, texts...)
	got, err := v.TransformAll(t.Context(), tfidf.Texts(texts), 3)
	must(t, err)
	if !slices.EqualFunc(got, want, func(a, b tfidf.Vector) bool { return near(a, b, 0) }) {
		t.Error("the vectors differ")
	}
}

func TestVectorsBeyondTheLimitAreNotKept(t *testing.T) {
	texts := slices.Repeat(sun, 20_000)
	want, wantRows := fit(t, tfidf.Config{}, texts...)
	// A text has 6.5 distinct terms on average, and so takes 126 bytes.
	for maxBytes, kept := range map[int][]tfidf.Vector{0: nil, 125 * len(texts): nil, 126 * len(texts): wantRows} {
		config := tfidf.Config{Threads: 3}
		vocab.LimitRows(&config, maxBytes)
		v, rows, err := tfidf.FitTransform(t.Context(), tfidf.Texts(texts), config)
		must(t, err)
		if !bytes.Equal(saved(t, v), saved(t, want)) || !reflect.DeepEqual(rows, kept) {
			t.Errorf("within %d bytes, %d rows are kept, or the vectorizer differs", maxBytes, len(rows))
		}
	}
}
