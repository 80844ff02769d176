package classify

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/subword"
	"github.com/gramsift/gramsift/classify/internal/wordvec"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Vectors are word vectors: for each word, numbers that are alike for words of like
// meaning. They never change, and can serve many calls of Train at once.
type Vectors struct{ table *wordvec.Table }

// ReadVectors reads the text format of word2vec, GloVe and fastText: a word and its
// numbers on each line, the commonest words first, with or without a header line. It
// undoes gzip and bzip2; for zip or Zstandard, wrap r in their readers.
// It stops after maxWords, or 100,000 if that is zero.
func ReadVectors(ctx context.Context, r io.Reader, maxWords int) (*Vectors, error) {
	const defaultMaxWords = 100_000
	if err := notNegative(vectorWordsOption, maxWords); err != nil {
		return nil, err
	}
	table, err := wordvec.Read(ctx, r, cmp.Or(maxWords, defaultMaxWords))
	if err != nil {
		return nil, err
	}
	if err := table.Whiten(ctx); err != nil {
		return nil, err
	}
	return &Vectors{table}, nil
}

func (c Config) checkVectors() error {
	switch {
	case c.Vectors == nil:
		return nil
	case c.Algorithm.isBayes():
		return badOption(vectorsOption, "applies to svm and logistic; naive Bayes can only count")
	case c.TFIDF != nil:
		return badOption(vectorsOption, "adds to the built-in features; leave out the options for n-grams, pruning and weighting that replace them")
	}
	return nil
}

// vectorFacts is what a model remembers of its word vectors.
type vectorFacts struct {
	Words      int `json:"words"`
	Dimensions int `json:"dimensions"`
	// Weight is the mean length of a text's dense part, where its other features have 1.
	Weight float64 `json:"weight"`
}

// describe continues a recipe.
func (f *vectorFacts) describe() string {
	switch {
	case f == nil:
		return ""
	case f.Weight == 0:
		return ", without the word vectors, which did not help"
	}
	return fmt.Sprintf(", with vectors of %d words (weight %g)", f.Words, f.Weight)
}

// denseColumns are the last columns of a design: the sum of the vectors of a text's
// distinct words, divided by the same norm as its other features. So the weights of
// these columns fold into one row for each word, whether or not a text had it.
type denseColumns struct {
	vectors [][]float32
	places  []int32 // of each term among vectors, or vocab.None
	scale   float32
}

// wordWeight is how much the word at a place counts: about its IDF, by Zipf's law.
func wordWeight(place int32) float32 { return float32(math.Log(float64(place) + 2)) }

// addVectors gives d the columns of the word vectors, if they help.
func (t *trainer) addVectors(ctx context.Context, d *design, corpus *subword.Corpus) error {
	table := t.config.Vectors.table
	if table == nil {
		return badOption(vectorsOption, "must come from ReadVectors")
	}
	lexicon := corpus.Match(table.Words, func(place int) bool {
		return !slices.ContainsFunc(table.Vectors[place], func(x float32) bool { return x != 0 })
	})
	dense := &denseColumns{vectors: table.Vectors, places: lexicon.Places}
	sums, meanLength := dense.sums(corpus, len(t.texts))
	if meanLength == 0 {
		return badOption(vectorsOption, "has none of the words of the texts; give vectors of their language")
	}
	weight, err := t.weighVectors(ctx, d, func(weight float64) *linear.Matrix {
		return d.matrix.WithDense(sums, float32(weight/meanLength))
	})
	t.facts.Vectors = &vectorFacts{len(table.Words), len(sums[0]), weight}
	if weight == 0 || err != nil {
		return err
	}
	dense.scale = float32(weight / meanLength)
	corpus.Adopt(lexicon, d.folding)
	d.matrix, d.dense, t.novelty = d.matrix.WithDense(sums, dense.scale), dense, corpus.Novelty(t.families)

	// Pruning keeps what would matter in as many new texts as there were examples. From
	// a few examples, that would be none of the unseen words, for which vectors are given.
	const textsToCome = 30000
	d.source.reach = slices.Clone(corpus.Reach())
	for term := range d.source.reach {
		d.source.reach[term] *= float32(max(1, textsToCome/float64(len(t.texts))))
	}
	return nil
}

// sums returns the dense part of each text, before scale, and their mean length.
func (d *denseColumns) sums(corpus *subword.Corpus, texts int) (sums [][]float32, meanLength float64) {
	sums = make([][]float32, texts)
	for text := range sums {
		sum := make([]float32, len(d.vectors[0]))
		for word, scale := range corpus.WordsOf(text) {
			if place := d.places[word]; place != vocab.None {
				factor := scale * wordWeight(place)
				for j, x := range d.vectors[place] {
					sum[j] += float32(factor * x)
				}
			}
		}
		squares := 0.0
		for _, x := range sum {
			squares += float64(x) * float64(x)
		}
		sums[text], meanLength = sum, meanLength+math.Sqrt(squares)/float64(texts)
	}
	return sums, meanLength
}

// fold adds to row what a term's vector makes of the solved weights. A nil d has no vectors.
func (d *denseColumns) fold(row *linear.Lanes, term int, solved []linear.Lanes, spare *linear.DenseRow) {
	if d == nil || d.places[term] == vocab.None {
		return
	}
	place := d.places[term]
	var product linear.Lanes
	spare.Set(d.vectors[place])
	spare.Dot(&product, solved[len(solved)-len(d.vectors[place]):])
	factor := d.scale * wordWeight(place)
	for l := range row {
		row[l] += float32(factor * product[l])
	}
}

// weighVectors returns the weight of the vectors at which held-out rows have the least loss.
func (t *trainer) weighVectors(ctx context.Context, d *design, matrixAt func(weight float64) *linear.Matrix) (float64, error) {
	weights := []float64{2, 0.7, 0}
	// evidence is the loss over all rows that another weight must save. With few rows,
	// chance would often turn down the vectors, just where they help most.
	const evidence = 3
	if chosen := t.facts.Vectors; chosen != nil { // on all the rows, of which these are a part
		return chosen.Weight, nil
	}
	if t.foldOf == nil {
		return weights[0], nil
	}
	width := linearWidth(len(t.labels), t.multiLabel)
	trial := t.foldsToChoose(width)
	if width > manyLabels {
		t, trial = t.onSample()
		width = len(t.labels)
	}
	rows, losses := t.calibrationRows(trial), make([]float64, len(weights))
	for i, weight := range weights {
		weighted, scores := *d, []heldOut{newHeldOut(len(t.texts), width)}
		if weight > 0 {
			weighted.matrix = matrixAt(weight)
		}
		if err := t.newLearner(&weighted, width).holdOut(ctx, t.settings(d)[:1], 0, trial, scores, 0.05); err != nil {
			return 0, err
		}
		losses[i] = t.loss(scores, rows)
	}
	losses[0] -= evidence / float64(len(rows))
	return weights[slices.Index(losses, slices.Min(losses))], nil
}
