package classify

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// Update returns a naive Bayes model that has also learnt from more examples, which
// may have new labels. The calibration and the thresholds stay as they were.
//
// If the features need nothing of the corpus, as the built-in ones and LetterNGrams
// do not, new terms are learnt too, and the scores are those of training on all the
// examples at once. With an IDF, BM25, pruning or a fixed vocabulary, the terms and
// their IDF stay as they were.
func (m *Model) Update(ctx context.Context, examples iter.Seq2[Example, error]) (*Model, error) {
	old, hasVectorizer := m.features.(tfidfFeatures)
	if m.counts == nil || !hasVectorizer {
		return nil, errors.New("only naive Bayes can take more examples; train this model again on all of them")
	}
	data, err := collect(ctx, examples, m.facts.Labels, min(len(m.facts.Labels)+defaultMaxLabels, weights.MaxWidth))
	switch {
	case err != nil:
		return nil, err
	case data.multiLabel && !m.MultiLabel():
		return nil, errors.New("the model has one label for a text, and some of the examples have none or several; train a new model")
	case m.MultiLabel() && len(data.labels) > len(m.facts.Labels):
		return nil, errors.New("a multi-label model has no threshold for a new label; train a new model")
	}
	vectorizer, columnOf := old.vectorizer, func(column int) int { return column }
	if m.learnsTerms(vectorizer) {
		vectorizer, err = withTermsOf(ctx, old.vectorizer, data.texts)
		if err != nil {
			return nil, err
		}
		columnOf = func(column int) int {
			return int(vocab.Of(vectorizer).Find(vocab.Of(old.vectorizer).Keys.Key(int32(column))))
		}
	}

	f := m.facts
	f.Labels, f.Examples, f.Estimate, f.Tuning = data.labels, f.Examples+int64(len(data.texts)), nil, nil
	counts, labelOf := bayes.NewCounts(len(f.Labels), vectorizer.Len()), make([]int32, len(m.facts.Labels))
	for i, label := range m.facts.Labels {
		position, _ := f.labelIndex(label)
		labelOf[i], counts.Documents[position] = int32(position), m.counts.Documents[i]
	}
	f.Calibration = f.Widened(len(f.Labels), labelOf)
	for column, cells := range m.counts.Terms {
		term := int32(columnOf(column))
		for _, cell := range cells {
			counts.Add(term, labelOf[cell.Label], cell.Count)
		}
	}
	var vector tfidf.Vector
	for row, text := range data.texts {
		vectorizer.TransformInto(&vector, text)
		for _, label := range data.labelsOf[row] {
			counts.AddDocument(label, vector.Columns, vector.Values, data.weight(row))
		}
	}
	return fitBayesModel(ctx, f, vectorizer, counts)
}

func (m *Model) learnsTerms(vectorizer *tfidf.Vectorizer) bool {
	c := vectorizer.Config()
	prunes := c.MinCount > 1 || c.MinDF > 1 || c.MaxDF > 0 || c.MinDFShare > 0 || c.MaxDFShare > 0 || c.MaxFeatures > 0
	return c.Weighting.IDF == tfidf.NoIDF && c.Weighting.TF != tfidf.BM25TF && !prunes && c.HashColumns == 0 && !m.facts.FixedTerms
}

// withTermsOf returns a vectorizer with the terms of v and of texts. Its document
// frequencies, which weigh nothing here, are those of texts alone.
func withTermsOf(ctx context.Context, v *tfidf.Vectorizer, texts []string) (*tfidf.Vectorizer, error) {
	config := v.Config()
	added, err := tfidf.Fit(ctx, tfidf.Texts(texts), config)
	if errors.Is(err, tfidf.ErrNoTerms) {
		return v, nil
	} else if err != nil {
		return nil, err
	}
	var keys [][]byte
	for _, space := range []*vocab.Space{vocab.Of(v), vocab.Of(added)} {
		for column := range int32(space.Columns) {
			keys = append(keys, space.Keys.Key(column))
		}
	}
	slices.SortFunc(keys, bytes.Compare)
	config.Order = ""
	for _, key := range slices.CompactFunc(keys, bytes.Equal) {
		config.Vocabulary = append(config.Vocabulary, lex.Spell(key))
	}
	return tfidf.Fit(ctx, tfidf.Texts(texts), config)
}
