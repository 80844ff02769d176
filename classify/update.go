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
	"github.com/gramsift/gramsift/internal/modelfile"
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
	if m.counts == nil {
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
	f := m.facts
	f.Labels, f.Examples, f.Estimate, f.Tuning = data.labels, f.Examples+int64(len(data.texts)), nil, nil
	f.Features = f.Config.featureKind()
	labelOf := make([]int32, len(m.facts.Labels))
	for i, label := range m.facts.Labels {
		position, _ := f.labelIndex(label)
		labelOf[i] = int32(position)
	}
	f.Calibration = f.Widened(len(f.Labels), labelOf)
	add := m.addToVectorizer
	if f.Features == phraseKind {
		add = m.addToPhrases
	}
	build, err := add(ctx, m.counts.Relabelled(len(f.Labels), labelOf), data)
	if err != nil {
		return nil, err
	}
	updated, _, err := build.fit(ctx, f)
	return updated, err
}

// addToPhrases is for the built-in features, which a model before format 4 has in a vectorizer.
func (m *Model) addToPhrases(ctx context.Context, counts *bayes.Counts, data *dataset) (builder, error) {
	var keys *vocab.Keys
	var analyzer *lex.Analyzer
	switch old := m.features.(type) {
	case phraseFeatures:
		keys, analyzer = &old.terms.Keys, old.analyzer
	case tfidfFeatures:
		keys, analyzer = &vocab.Of(old.vectorizer).Keys, vocab.Of(old.vectorizer).Analyzer
	}
	if keys.Len() != len(counts.Terms) {
		return nil, modelfile.Damaged("the features are not those of the config")
	}
	counter := newPhraseCounter(counts.Documents)
	for term, cells := range counts.Terms {
		counter.add(keys.Key(int32(term)), cells)
	}
	vectorizer, err := tfidf.Fit(ctx, tfidf.Texts(data.texts), m.facts.Config.vectorizer())
	switch {
	case errors.Is(err, tfidf.ErrNoTerms):
		data.addTo(counts, nil)
	case err != nil:
		return nil, err
	default:
		added := &bayes.Counts{Documents: counts.Documents, Terms: make([][]bayes.Cell, vectorizer.Len())}
		data.addTo(added, vectorizer)
		counter.addCorpus(vectorizer, added, data.copies())
	}
	return bayesBuilder(counter.result(analyzer)), nil
}

func (m *Model) addToVectorizer(ctx context.Context, counts *bayes.Counts, data *dataset) (_ builder, err error) {
	old := m.features.(tfidfFeatures).vectorizer
	vectorizer := old
	if m.learnsTerms(old) {
		vectorizer, err = withTermsOf(ctx, old, data.texts)
		if err != nil {
			return nil, err
		}
		terms := make([][]bayes.Cell, vectorizer.Len())
		for column, cells := range counts.Terms {
			terms[vocab.Of(vectorizer).Find(vocab.Of(old).Keys.Key(int32(column)))] = cells
		}
		counts.Terms = terms
	}
	data.addTo(counts, vectorizer)
	return bayesBuilder(tfidfFeatures{vectorizer}, counts), nil
}

// addTo counts the examples. With a nil vectorizer they have no terms.
func (d *dataset) addTo(counts *bayes.Counts, vectorizer *tfidf.Vectorizer) {
	var vector tfidf.Vector
	for row, text := range d.texts {
		if vectorizer != nil {
			vectorizer.TransformInto(&vector, text)
		}
		for _, label := range d.labelsOf[row] {
			counts.AddDocument(label, vector.Columns, vector.Values, d.weight(row))
		}
	}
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
