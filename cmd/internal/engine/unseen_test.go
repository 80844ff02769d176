package engine

import (
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/langid/small"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func TestCountUnseen(t *testing.T) {
	examples := []classify.Example{{Text: "the good films", Label: "yes"}, {Text: "awful plot", Label: "no"}}
	classifier := func(config classify.Config) *Model {
		model, _, err := classify.Train(t.Context(), classify.Examples(examples), config)
		return &Model{Classifier: must(model, err)}
	}
	vectorizer := func(config tfidf.Config) *Model {
		return &Model{Vectorizer: must(tfidf.Fit(t.Context(), tfidf.Texts([]string{examples[0].Text, examples[1].Text}), config))}
	}
	index := func(config tfidf.Config) *Model {
		documents := rank.Documents([]rank.Document{{Text: examples[0].Text}, {Text: examples[1].Text}})
		return &Model{Index: must(rank.NewCollection(t.Context(), documents, rank.CollectionConfig{TFIDF: &config}))}
	}
	stemmed := analysis.Config{Stemmer: "en", StopWords: []string{"the"}}
	const text = "The awful film awful zebra"
	for name, test := range map[string]struct {
		model         *Model
		text          string
		unseen, total int
	}{
		"classifier":         {classifier(classify.Config{}), text, 2, 5},
		"stemmed classifier": {classifier(classify.Config{Analysis: stemmed}), text, 1, 4},
		"naive Bayes":        {classifier(classify.Config{Algorithm: classify.NaiveBayes}), text, 2, 5},
		"stemmed":            {vectorizer(tfidf.Config{Analysis: stemmed}), text, 1, 4},
		"hashed":             {vectorizer(tfidf.Config{HashColumns: 1 << 16}), text, 2, 5},
		"fixed terms":        {vectorizer(tfidf.Config{Vocabulary: []string{"awful", "zebra"}}), text, 3, 5},
		"words and pairs":    {vectorizer(tfidf.Config{Analysis: analysis.Config{Words: analysis.Range{Min: 1, Max: 2}}}), text, 2, 5},
		"only pairs":         {vectorizer(tfidf.Config{Analysis: analysis.Config{Words: analysis.Range{Min: 2, Max: 2}}}), "awful plot good", 1, 2},
		"index":              {index(tfidf.Config{Analysis: stemmed}), text, 1, 4},
		"hashed index":       {index(tfidf.Config{HashColumns: 1 << 16}), text, 2, 5},
		"no words":           {vectorizer(tfidf.Config{}), " ", 0, 0},
		"detector":           {&Model{Detector: small.Detector()}, "the xqzzvk house 12 это", 1, 4},
		"unknown script":     {&Model{Detector: must(small.Detector().Cut("en", "fr"))}, "the house 𐌰𐌱𐌲", 1, 3},
	} {
		if unseen, total := test.model.CountUnseen(test.text); unseen != test.unseen || total != test.total {
			t.Errorf("%s: %d of %d, want %d of %d", name, unseen, total, test.unseen, test.total)
		}
	}
}
