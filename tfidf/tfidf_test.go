package tfidf_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/tfidf"
)

var (
	sun       = []string{"The sun in the sky is bright.", "We can see the shining sun, the bright sun."}
	rawCounts = tfidf.Weighting{IDF: tfidf.NoIDF, Norm: tfidf.NoNorm}
	mixed     = analysis.Config{Words: lengths(1, 2), Chars: lengths(2, 3)}
)

func fit(tb testing.TB, config tfidf.Config, texts ...string) (*tfidf.Vectorizer, []tfidf.Vector) {
	tb.Helper()
	v, rows, err := tfidf.FitTransform(tb.Context(), tfidf.Texts(texts), config)
	must(tb, err)
	return v, rows
}

func saved(tb testing.TB, v *tfidf.Vectorizer) []byte {
	tb.Helper()
	var file bytes.Buffer
	_, err := v.WriteTo(&file)
	must(tb, err)
	return file.Bytes()
}

func wantDense(t *testing.T, got tfidf.Vector, want ...float64) {
	t.Helper()
	dense := got.Dense(len(want))
	if !slices.EqualFunc(dense, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-12 }) || slices.Contains(got.Values, 0) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestClassicMatchesTheArticle(t *testing.T) {
	config := tfidf.Classic()
	if v, _ := fit(t, config, sun...); !slices.Equal(terms(v), []string{"sun"}) {
		t.Errorf("the terms that occur three times are %q", terms(v))
	}
	config.MinCount = 0
	v, rows := fit(t, config, sun...)
	if got := strings.Join(terms(v), " "); got != "sun sky bright see shine" {
		t.Errorf("the terms are %q", got)
	}
	wantDense(t, rows[0], -0.405465108108164, 0, -0.405465108108164, 0, 0)
	wantDense(t, rows[1], -0.810930216216329, 0, -0.405465108108164, 0, 0)

	config.Weighting.Norm = tfidf.L2
	_, rows = fit(t, config, sun...)
	wantDense(t, rows[0], -0.707106781186547, 0, -0.707106781186547, 0, 0)
	wantDense(t, rows[1], -0.894427190999916, 0, -0.447213595499958, 0, 0)

	config.Weighting.Norm, config.Weighting.LogBase = tfidf.NoNorm, 10
	_, rows = fit(t, config, slices.Concat(slices.Repeat([]string{"cat cat"}, 20), make([]string, 80))...)
	if got := rows[0].At(0); math.Abs(got-1.35556) > 5e-6 {
		t.Errorf("with base 10 the weight is %v, want 1.35556", got)
	}
}

func TestWeightingFormulas(t *testing.T) {
	// Of 3 documents with a mean length of 2, a is in two and b in one. The first has length 4.
	texts := []string{"a a a b", "a c", ""}
	ln := math.Log
	for _, c := range []struct {
		weighting tfidf.Weighting
		a, b      float64
	}{
		{tfidf.Weighting{TF: tfidf.BM25TF}, ln(1.6) * 3 * 2.2 / (3 + 1.2*1.75), ln(8./3) * 2.2 / (1 + 1.2*1.75)},
		{tfidf.Weighting{TF: tfidf.BM25TF, IDF: tfidf.NoIDF, K1: new(2.0), B: new(0.0)}, 9. / 5, 1},
		{tfidf.Weighting{TF: tfidf.SublinearTF, IDF: tfidf.PlainIDF, Norm: tfidf.NoNorm, LogBase: 3}, 2 * (2 - ln(2)/ln(3)), 2},
		{tfidf.Weighting{IDF: tfidf.ClassicIDF, Norm: tfidf.L1}, 0, 1},
	} {
		_, rows := fit(t, tfidf.Config{Weighting: c.weighting}, texts...)
		wantDense(t, rows[0], c.a, c.b, 0)
		wantDense(t, rows[2], 0, 0, 0)
	}

	// One word and four characters, which are one space twice, x and y.
	config := tfidf.Config{Analysis: analysis.Config{Words: lengths(1, 1), Chars: lengths(1, 1)}, Weighting: tfidf.Weighting{Norm: tfidf.L1, Balance: true}}
	_, rows := fit(t, config, "xy")
	wantDense(t, rows[0], 0.5, 0.25, 0.125, 0.125)
}

func TestMaxFeaturesBreaksTiesByTerm(t *testing.T) {
	v, _ := fit(t, tfidf.Config{MaxFeatures: 3, Order: tfidf.ByAppearance}, "d c z b", "z")
	if got := strings.Join(terms(v), " "); got != "c z b" {
		t.Errorf("the terms are %q", got)
	}
}

func variedConfigs() map[string]tfidf.Config {
	classicPairs := analysis.Classic()
	classicPairs.Words = lengths(1, 2)
	return map[string]tfidf.Config{
		"default":       {Order: tfidf.ByAppearance},
		"classic":       {Analysis: analysis.Classic(), Order: tfidf.ByAppearance},
		"classic pairs": {Analysis: classicPairs, Order: tfidf.ByAppearance},
		"mixed":         {Analysis: mixed, MinDF: 2},
		"hashed":        {Analysis: mixed, HashColumns: 101},
		"across":        {Analysis: analysis.Config{Chars: lengths(3, 3), CharsIn: analysis.InText}, Order: tfidf.ByAppearance},
	}
}

// Counting has caches, queues and fast paths, and Analyzer.Terms has none.
func TestCountsAreThoseOfTheAnalyzer(t *testing.T) {
	texts := append(awkwardTexts(300), strings.Join(awkwardTexts(300), " "), "plain ASCII, running and runs")
	for name, config := range variedConfigs() {
		config.Weighting = rawCounts
		v, rows := fit(t, config, texts...)
		appeared := 0
		for i, text := range texts {
			want := make([]float64, v.Len())
			for _, term := range v.Analyzer().Terms(text) {
				column, ok := v.Column(term)
				if config.Order == tfidf.ByAppearance && (!ok || column > appeared) {
					t.Fatalf("%s: %q has column %d after %d terms", name, term, column, appeared)
				}
				appeared = max(appeared, column+1)
				if ok {
					want[column]++
				}
			}
			if !slices.Equal(rows[i].Dense(v.Len()), want) || !slices.IsSorted(rows[i].Columns) || !near(v.Transform(text), rows[i], 0) {
				t.Fatalf("%s: wrong counts for %q", name, text)
			}
		}
	}
}

// Counts are kept in 8 and 16 bits until they outgrow them.
func TestLargeCounts(t *testing.T) {
	texts := slices.Repeat([]string{"b"}, 70_000)
	texts[1], texts[2] = strings.Repeat("a b ", 255)+strings.Repeat("c ", 256), strings.Repeat("a ", 140_000)
	v, rows := fit(t, tfidf.Config{Weighting: rawCounts}, texts...)
	wantDense(t, rows[1], 255, 255, 256)
	wantDense(t, rows[2], 140_000, 0, 0)
	if v.DF(0) != 2 || v.DF(1) != 69_999 {
		t.Errorf("a is in %d documents and b in %d", v.DF(0), v.DF(1))
	}
	for minCount, want := range map[int]int{70_253: 2, 70_254: 1, 140_255: 1} {
		if v, _ := fit(t, tfidf.Config{MinCount: minCount}, texts...); v.Len() != want {
			t.Errorf("%q occur at least %d times", terms(v), minCount)
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	texts := awkwardTexts(8000)
	for name, config := range variedConfigs() {
		t.Run(name, func(t *testing.T) {
			config.Threads = 1
			want, wantRows := fit(t, config, texts...)
			config.Threads = 5
			got, rows := fit(t, config, texts...)
			streamed, err := tfidf.Fit(t.Context(), tfidf.Texts(texts), config)
			must(t, err)
			if !bytes.Equal(saved(t, got), saved(t, want)) || !bytes.Equal(saved(t, streamed), saved(t, want)) || !reflect.DeepEqual(rows, wantRows) {
				t.Error("five threads differ from one")
			}
		})
	}
}

// This many distinct words overflow the caches, and make workers hand in their terms early.
func TestLargeVocabulary(t *testing.T) {
	const documents, wordsEach = 230, 10_000
	texts := make([]string, documents)
	for i := range texts {
		text := []byte("cats")
		for j := range wordsEach {
			text = strconv.AppendInt(append(text, ' '), int64(i*wordsEach+j), 10)
		}
		texts[i] = string(text)
	}
	v, rows := fit(t, tfidf.Config{Analysis: analysis.Config{Stemmer: "en"}, Order: tfidf.ByAppearance, Threads: 2}, texts...)
	if v.Len() != 1+documents*wordsEach || v.Term(0) != "cat" || v.DF(0) != documents {
		t.Fatalf("%d terms; %q is in %d documents", v.Len(), v.Term(0), v.DF(0))
	}
	for i, row := range rows {
		if last := int(row.Columns[wordsEach]); row.Columns[0] != 0 || last != (i+1)*wordsEach || v.Term(last) != strconv.Itoa(last-1) {
			t.Fatalf("row %d ends in column %d, which is %q", i, last, v.Term(last))
		}
	}
}

// The hashes are MurmurHash3's published test vectors for seed 0.
func TestHashIsPinned(t *testing.T) {
	const columns = 1_000_003
	v, _ := fit(t, tfidf.Config{HashColumns: columns}, "")
	halves, _ := fit(t, tfidf.Config{Analysis: mixed, HashColumns: 2 * columns}, "")
	for term, hash := range map[string]uint32{
		"test": 0xBA6BD213, "Hello, world!": 0xC0363E43, "The quick brown fox jumps over the lazy dog": 0x2E4FF723,
	} {
		want := int(math.Abs(float64(int32(hash)))) % columns
		if got, _ := v.Column(term); got != want {
			t.Errorf("%q has column %d, want %d", term, got, want)
		}
		word, _ := halves.Column(term)
		if chars, _ := halves.Column("char:" + term); word != want || chars != columns+want {
			t.Errorf("%q has column %d as a word and %d as characters, want %d in each half", term, word, chars, want)
		}
	}
}

func TestSubsetAndReweigh(t *testing.T) {
	v, _ := fit(t, tfidf.Config{Analysis: mixed, Weighting: rawCounts}, sun...)
	weighting := tfidf.Weighting{TF: tfidf.SublinearTF, Balance: true}
	_, want := fit(t, tfidf.Config{Analysis: mixed, Weighting: weighting}, sun...)
	v, err := v.Reweigh(weighting)
	must(t, err)
	if got := v.Transform(sun[1]); !near(got, want[1], 0) {
		t.Errorf("the new weighting gives %v, want %v", got, want[1])
	}

	columns := []int32{0, 3, int32(v.Len() - 1)}
	subset, err := v.Subset(columns)
	must(t, err)
	fixed, want := fit(t, tfidf.Config{Analysis: mixed, Weighting: weighting, Vocabulary: []string{v.Term(0), v.Term(3), v.Term(v.Len() - 1)}}, sun...)
	if !slices.Equal(terms(subset), terms(fixed)) || !near(subset.Transform(sun[1]), want[1], 0) {
		t.Errorf("the subset %q gives %v, want %v", terms(subset), subset.Transform(sun[1]), want[1])
	}
	if _, err := v.Subset([]int32{3, 3}); err == nil {
		t.Error("a subset may repeat a column")
	}
}

func TestEmptyVocabularyNamesItsCause(t *testing.T) {
	for want, config := range map[string]tfidf.Config{
		"min-count 9":   {MinCount: 9, MaxDF: 1},
		"min-df 3":      {MinCount: 2, MinDF: 3},
		"max-df 0.1":    {MaxDFShare: 0.1},
		"stop-words":    {Analysis: analysis.Config{StopWords: strings.Fields(sun[0] + " " + sun[1])}},
		"token-pattern": {Analysis: analysis.Config{TokenPattern: `\d`}},
		"too short":     {Analysis: analysis.Config{Words: lengths(12, 12)}},
		"lists no":      {Vocabulary: []string{}},
	} {
		if _, err := tfidf.Fit(t.Context(), tfidf.Texts(sun), config); !errors.Is(err, tfidf.ErrNoTerms) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want ErrNoTerms with %q", err, want)
		}
	}
}

func TestWrongConfigs(t *testing.T) {
	for want, config := range map[string]tfidf.Config{
		"negative":             {MinDF: -1},
		"from 0 to 1":          {MaxDFShare: math.NaN()},
		"above max-df":         {MinDF: 3, MaxDF: 2},
		"not both":             {Vocabulary: sun, HashColumns: 8},
		"cannot apply":         {HashColumns: 8, MinDF: 2},
		"twice":                {Vocabulary: []string{"a", "b", "a"}},
		"before them":          {Analysis: mixed, Vocabulary: []string{"char:ab", "b"}},
		"balance needs":        {Weighting: tfidf.Weighting{Balance: true}},
		"above 1":              {Weighting: tfidf.Weighting{LogBase: 1}},
		`need tf "bm25"`:       {Weighting: tfidf.Weighting{B: new(0.5)}},
		"choose from":          {Weighting: tfidf.Weighting{Norm: "l3"}},
		"raise max-vocabulary": {MaxVocabulary: 9},
	} {
		if _, err := tfidf.Fit(t.Context(), tfidf.Texts(sun), config); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	fit(t, tfidf.Config{MaxVocabulary: 10}, sun...)
}

func TestFitStopsAtAnError(t *testing.T) {
	broken := errors.New("broken")
	texts := func(yield func(string, error) bool) { _ = yield("fine", nil) && yield("", broken) }
	if _, err := tfidf.Fit(t.Context(), texts, tfidf.Config{}); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tfidf.Fit(ctx, tfidf.Texts(sun), tfidf.Config{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTransformIntoDoesNotAllocate(t *testing.T) {
	for name, config := range variedConfigs() {
		v, _ := fit(t, config, sun...)
		var vector tfidf.Vector
		// The race detector makes sync.Pool drop things at random, so take the best of several.
		fewest := math.Inf(1)
		for range 20 {
			fewest = min(fewest, testing.AllocsPerRun(1, func() { v.TransformInto(&vector, "The bright Café\u0301, 我们 see") }))
		}
		if fewest > 0 {
			t.Errorf("%s: %v allocations", name, fewest)
		}
	}
}
