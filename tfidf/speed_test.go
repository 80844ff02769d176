package tfidf_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/tfidf"
)

func newsgroups(tb testing.TB, parts ...string) []string {
	tb.Helper()
	var texts []string
	for _, part := range parts {
		for line := range bytes.Lines(testenv.ReadShared(tb, "data/classify/20ng/"+part+".jsonl.zst")) {
			var record struct{ Text string }
			if err := json.Unmarshal(line, &record); err != nil {
				tb.Fatal(err)
			}
			texts = append(texts, record.Text)
		}
	}
	return texts
}

func BenchmarkFitTransform(b *testing.B) {
	texts := newsgroups(b, "train")
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	stemmed := analysis.Sklearn()
	stemmed.Stemmer = "en"
	for _, c := range []struct {
		name   string
		config tfidf.Config
	}{
		{"sklearn", tfidf.Sklearn()},
		{"stemmed", tfidf.Config{Analysis: stemmed}},
		{"default", tfidf.Config{}},
		{"classic", tfidf.Classic()},
		{"bigrams", tfidf.Config{Analysis: analysis.Config{Words: analysis.Range{Min: 1, Max: 2}}}},
		{"chars", tfidf.Config{Analysis: analysis.Config{Chars: analysis.Range{Min: 2, Max: 5}}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := tfidf.FitTransform(b.Context(), tfidf.Texts(texts), c.config); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
