package tfidf_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func TestReadGivesWhatWasWritten(t *testing.T) {
	texts := awkwardTexts(200)
	for name, config := range variedConfigs() {
		config.Weighting = tfidf.Weighting{TF: tfidf.BM25TF, B: new(0.0)}
		v, rows := fit(t, config, texts...)
		loaded, err := tfidf.Read(bytes.NewReader(saved(t, v)))
		must(t, err)
		if !bytes.Equal(saved(t, loaded), saved(t, v)) {
			t.Errorf("%s: saving again gives other bytes", name)
		}
		for i, text := range texts {
			if !near(loaded.Transform(text), rows[i], 0) {
				t.Fatalf("%s: %q gives another vector", name, text)
			}
		}
	}
}

// The file is the classic preset with min-count 0, fitted to the two sentences about the sun.
func TestVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/vectorizer-v1.model")
	must(t, err)
	v, err := tfidf.Read(bytes.NewReader(data))
	must(t, err)
	if got := terms(v); !slices.Equal(got, []string{"sun", "sky", "bright", "see", "shine"}) {
		t.Errorf("the terms are %q", got)
	}
	wantDense(t, v.Transform("<b>Suns</b> and the SUN, <bright> brightness"), 2*math.Log(2./3), 0, math.Log(2./3), 0, 0)
}

var reviews = tfidf.Source{TextColumns: []string{"title", "body"}, Labels: []string{"good", "bad"}}

// The file is the zero Config, fitted to "the sun" and "the sky".
func TestVersion2StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/vectorizer-v2.model")
	must(t, err)
	v, err := tfidf.Read(bytes.NewReader(data))
	must(t, err)
	if !reflect.DeepEqual(v.Source(), reviews) {
		t.Errorf("the source is %+v", v.Source())
	}
	wantDense(t, v.Transform("sun"), 0, 1, 0)
}

func TestAVectorizerKeepsItsSource(t *testing.T) {
	plain, _ := fit(t, tfidf.Config{}, "the sun", "the sky")
	v := plain.WithSource(reviews)
	v.Source().Labels[0] = "changed"
	v, err := v.Reweigh(tfidf.Weighting{TF: tfidf.BinaryTF})
	must(t, err)
	v, err = v.Subset([]int32{1})
	must(t, err)
	v, err = tfidf.Read(bytes.NewReader(saved(t, v)))
	must(t, err)
	if !reflect.DeepEqual(v.Source(), reviews) || v.Source().Labels[0] != "good" || plain.Source().Labels != nil {
		t.Errorf("the sources are %+v and %+v", v.Source(), plain.Source())
	}
}

// sections are a file's contents, which build wraps in valid checksums.
type sections struct{ analyzer, config, corpus, terms, df string }

var validSections = sections{`{"version":1}`, `{}`, `{"documents":2,"occurrences":3}`, "\x00\x02ab\x01\x01c", "\x01\x02"}

func (s sections) build(tb testing.TB) *bytes.Buffer {
	tb.Helper()
	var data bytes.Buffer
	file := modelfile.NewWriter(&data, modelfile.Vectorizer, 1)
	file.Section("analyzer", []byte(s.analyzer))
	file.Section("config", []byte(s.config))
	file.Section("corpus", []byte(s.corpus))
	file.Section("terms", []byte(s.terms))
	file.Section("df", []byte(s.df))
	_, err := file.Finish()
	must(tb, err)
	return &data
}

func TestReadChecksTheContents(t *testing.T) {
	v, err := tfidf.Read(validSections.build(t))
	must(t, err)
	if !slices.Equal(terms(v), []string{"ab", "ac"}) || v.DF(1) != 2 {
		t.Errorf("the terms are %q", terms(v))
	}
	for name, damage := range map[string]func(*sections){
		"long n-grams":      func(s *sections) { s.config = `{"analysis":{"words":{"min":1,"max":99999}}}` },
		"many columns":      func(s *sections) { s.config = `{"hash_columns":2000000000}` },
		"no version":        func(s *sections) { s.analyzer = `{}` },
		"no documents":      func(s *sections) { s.corpus = `{}` },
		"no terms":          func(s *sections) { s.terms, s.df = "", "" },
		"long term":         func(s *sections) { s.terms = "\x00\xff\xff\xff\x7fab" },
		"long shared start": func(s *sections) { s.terms = "\x00\x02ab\x03\x01c" },
		"not UTF-8":         func(s *sections) { s.terms = "\x00\x02ab\x00\x02\xffc" },
		"df above N":        func(s *sections) { s.df = "\x01\x03" },
		"extra df":          func(s *sections) { s.df = "\x01\x01\x01" },
	} {
		s := validSections
		damage(&s)
		if _, err := tfidf.Read(s.build(t)); !errors.Is(err, fault.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	s := validSections
	s.analyzer = `{"version":999}`
	if _, err := tfidf.Read(s.build(t)); !errors.Is(err, fault.ErrNewer) {
		t.Errorf("a newer analyzer gives %v", err)
	}
}

func FuzzRead(f *testing.F) {
	configs := variedConfigs()
	configs["rare options"] = tfidf.Config{Weighting: tfidf.Weighting{TF: tfidf.BM25TF, K1: new(2.0), LogBase: 2}}
	pattern := tfidf.Sklearn()
	pattern.Analysis.Split, pattern.Analysis.TokenPattern, pattern.Analysis.Stemmer = "", `\b[^\W_]+\b`, "fr"
	configs["pattern"] = pattern
	for _, config := range configs {
		config.Analysis.StopWords = config.Analysis.StopWords[:min(3, len(config.Analysis.StopWords))]
		v, _ := fit(f, config, "the sun", "sun 我们")
		file, err := modelfile.Parse(saved(f, v), modelfile.Vectorizer, 2)
		must(f, err)
		section := func(name string) string {
			data, err := file.Section(name)
			must(f, err)
			return string(data)
		}
		f.Add(section("config"), section("corpus"), section("terms"), section("df"), "<p>The Sun&amp; a@b.c $1.5 l'été 我们😡")
	}
	f.Fuzz(func(t *testing.T, config, corpus, terms, df, text string) {
		v, err := tfidf.Read(sections{validSections.analyzer, config, corpus, terms, df}.build(t))
		if err != nil {
			return
		}
		vector := v.Transform(text)
		if !slices.IsSorted(vector.Columns) || slices.ContainsFunc(vector.Values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
			t.Errorf("the vector is %v", vector)
		}
		for span := range v.Analyzer().Spans(text) {
			if span.Start < 0 || span.End < span.Start || span.End > len(text) {
				t.Fatalf("the span %+v is outside the text", span)
			}
		}
		useColumns(t, v, text)
		_, err = tfidf.Read(bytes.NewReader(saved(t, v)))
		must(t, err)
	})
}

// useColumns calls all that takes a term or a column, and all of package rank.
func useColumns(t *testing.T, v *tfidf.Vectorizer, text string) {
	t.Helper()
	for _, term := range append(v.Analyzer().Terms(text), text, "char:"+text, "\xff"+text) {
		column, ok := v.Column(term)
		if !ok {
			continue
		}
		if spelt := v.Term(column); spelt != "" && spelt != term || v.DF(column) > v.Documents() || math.IsNaN(v.IDF(column)) {
			t.Errorf("%q has the column of %q, with df %d and IDF %v", term, spelt, v.DF(column), v.IDF(column))
		}
		if subset, err := v.Subset([]int32{int32(column)}); err == nil {
			subset.Transform(text)
		}
	}
	rank.Keywords(v, text, 3)
	index, err := rank.NewCollection(t.Context(), rank.Documents([]rank.Document{{Text: text}, {Text: "sun"}}), rank.CollectionConfig{Vectorizer: v})
	must(t, err)
	_, err = index.Search(rank.Query{Text: text})
	must(t, err)
}
