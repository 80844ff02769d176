package classify

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/subword"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/tfidf"
)

// design is the examples as a solver sees them, and the way back to a model.
type design struct {
	matrix *linear.Matrix // column 0 is the intercept
	// folding has a row for each term, whose product with the solver's weights is the term's weight.
	folding   *linear.Matrix
	intercept float32
	// costScale adapts the costs that suit vectors of length 1.
	costScale float64
	source    termSource
	dense     []*denseColumns
	spread    *spreader // nil unless labels may be spread over unlabelled texts
}

// termSource is all the terms of a corpus, from which a model keeps some.
type termSource struct {
	reach []float32 // as in package weights
	// keep returns features with about the wanted terms, which ascend. It also
	// returns those terms, and what their weights must be multiplied by.
	// With squeeze, it may give up exactness for size.
	keep func(wanted []int32, squeeze bool) (f featurizer, terms []int32, gain float64, err error)
}

func (t *trainer) newDesign(ctx context.Context) (d *design, err error) {
	if t.config.hasSubwords() {
		d, err = t.subwordDesign(ctx)
	} else {
		d, err = t.tfidfDesign(ctx)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (t *trainer) subwordDesign(ctx context.Context) (*design, error) {
	analyzer, err := analysis.New(t.config.words())
	if err != nil {
		return nil, err
	}
	corpus, err := subword.NewCorpus(ctx, lex.Of(analyzer), t.texts, t.isCopy, cmp.Or(t.config.MaxVocabulary, defaultMaxVocabulary))
	if err != nil {
		return nil, err
	}
	if corpus.Words() == 0 {
		return nil, errors.New("the texts have no words; check that they are the texts, and any stop words or token pattern")
	}
	t.novelty = corpus.Novelty(t.families)
	d := &design{folding: corpus.Folding(), intercept: 0.3, costScale: 1}
	d.source = termSource{corpus.Reach(), func(wanted []int32, _ bool) (featurizer, []int32, float64, error) {
		vocabulary, terms := corpus.Select(wanted)
		return subwordFeatures{vocabulary}, terms, 1, nil
	}}
	const mostPlain = 1 << 23 // Unpacking takes a little time, so it must save much memory.
	d.matrix, err = corpus.Matrix(ctx, d.intercept, mostPlain, t.config.threads())
	if err == nil && t.config.Vectors != nil {
		err = t.addVectors(ctx, d, corpus)
	}
	if err != nil {
		return nil, err
	}
	var pileReach []float32
	if t.pile.helps() {
		pileReach, err = t.addPile(ctx, d, corpus)
		if err != nil {
			return nil, err
		}
		if !t.pile.helps() { // Its terms are in the corpus by now.
			return t.subwordDesign(ctx)
		}
	}
	if len(d.dense) > 0 {
		t.novelty, d.source.reach = corpus.Novelty(t.families), slices.Clone(corpus.Reach())
		for term := range d.source.reach {
			d.source.reach[term] *= float32(max(1, textsToCome/float64(len(t.texts))))
		}
		for term, reach := range pileReach {
			d.source.reach[term] = max(d.source.reach[term], reach)
		}
	}
	corpus.Settle()
	return d, nil
}

func (t *trainer) tfidfDesign(ctx context.Context) (*design, error) {
	vectorizer, vectors, err := tfidf.FitTransform(ctx, tfidf.Texts(t.texts), t.config.vectorizer())
	if err != nil {
		return nil, err
	}
	size := len(vectors)
	for _, vector := range vectors {
		size += len(vector.Columns)
	}
	d := &design{
		matrix:    &linear.Matrix{Entries: make([]linear.Entry, 0, size), Columns: 1 + vectorizer.Len()},
		folding:   &linear.Matrix{},
		intercept: 1,
	}
	energy, total := make([]float32, vectorizer.Len()), 0.0
	for _, vector := range vectors {
		d.matrix.Entries = append(d.matrix.Entries, linear.Entry{Value: d.intercept})
		for i, column := range vector.Columns {
			value := float32(vector.Values[i])
			d.matrix.Entries = append(d.matrix.Entries, linear.Entry{Column: uint32(column) + 1, Value: value})
			energy[column] += value * value
			total += float64(value * value)
		}
		d.matrix.EndRow()
	}
	d.costScale = float64(len(vectors)) / cmp.Or(total, 1)
	d.folding.Entries = d.matrix.Compact()[1:]
	d.folding.Columns = d.matrix.Columns
	for term := range d.folding.Entries {
		d.folding.Ends = append(d.folding.Ends, term+1)
	}
	d.source = tfidfSource(vectorizer, energy)
	return d, nil
}

// linearWidth returns the number of weights for a term. Of two exclusive labels,
// the first has the negative of the second's score.
func linearWidth(labels int, multiLabel bool) int {
	if labels == 2 && !multiLabel {
		return 1
	}
	return labels
}
