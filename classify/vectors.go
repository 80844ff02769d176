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

// checkBeyondExamples is for the two options that give the built-in features word vectors.
func (c Config) checkBeyondExamples() error {
	option := vectorsOption
	if c.Vectors == nil {
		option = unlabelledOption
	}
	switch {
	case c.Vectors == nil && c.Unlabelled == nil:
		return nil
	case c.Algorithm.isBayes():
		return badOption(option, "applies to svm and logistic; naive Bayes can only count")
	case c.TFIDF != nil:
		return badOption(option, "adds to the built-in features; leave out the options for n-grams, pruning and weighting that replace them")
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

func (f *vectorFacts) used() int {
	if f == nil || f.Weight == 0 {
		return 0
	}
	return f.Words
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

// denseColumns are some of the last columns of a design: the sum of the vectors of a text's
// distinct terms, divided by the same norm as its other features. So the weights of
// these columns fold into one row for each term, whether or not a text had it.
type denseColumns struct {
	vectors [][]float32
	places  []int32 // of each term among vectors, or vocab.None, as for any beyond its end
	first   int     // column
	scale   float32
}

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
	sums := dense.sums(corpus, len(t.texts))
	if sums.meanLength == 0 {
		return badOption(vectorsOption, "has none of the words of the texts; give vectors of their language")
	}
	if t.facts.Vectors == nil { // Otherwise it was chosen on all the rows, of which these are a part.
		// With few rows, chance would often turn down the vectors, just where they help most.
		const evidence = 3
		weight, err := t.weighVectors(ctx, d, sums, []float64{2, 0.7, 0}, evidence)
		if err != nil {
			return err
		}
		t.facts.Vectors = &vectorFacts{len(table.Words), len(table.Vectors[0]), weight}
	}
	if weight := t.facts.Vectors.Weight; weight > 0 {
		corpus.Adopt(lexicon, d.folding)
		d.addDense(dense, sums, weight)
	}
	return nil
}

// textsToCome is how many texts a model with vectors is pruned for. Pruning keeps what would
// matter in as many new texts as there were examples. From a few examples, that
// would be none of the unseen words, for which vectors are given.
const textsToCome = 30000

// denseSums are the dense part of each text, before scale.
type denseSums struct {
	rows       [][]float32
	meanLength float64
}

func (s denseSums) scale(weight float64) float32 { return float32(weight / cmp.Or(s.meanLength, 1)) }

func (d *design) addDense(columns *denseColumns, sums denseSums, weight float64) {
	columns.first, columns.scale = d.matrix.Columns, sums.scale(weight)
	d.matrix, d.dense = d.matrix.WithDense(sums.rows, columns.scale), append(d.dense, columns)
}

func (d *denseColumns) place(term int) int32 {
	if term >= len(d.places) {
		return vocab.None
	}
	return d.places[term]
}

func (d *denseColumns) sums(corpus *subword.Corpus, texts int) (s denseSums) {
	for text := range texts {
		sum := make([]float32, len(d.vectors[0]))
		terms, scale := corpus.TermsOf(text)
		for _, term := range terms {
			if place := d.place(int(term)); place != vocab.None {
				factor := scale * wordvec.Weight(place)
				for j, x := range d.vectors[place] {
					sum[j] += float32(factor * x)
				}
			}
		}
		squares := 0.0
		for _, x := range sum {
			squares += float64(x) * float64(x)
		}
		s.rows, s.meanLength = append(s.rows, sum), s.meanLength+math.Sqrt(squares)/float64(texts)
	}
	return s
}

// fold adds to row what a term's vector makes of the solved weights.
func (d *denseColumns) fold(row *linear.Lanes, term int, solved []linear.Lanes, spare *linear.DenseRow) {
	place := d.place(term)
	if place == vocab.None {
		return
	}
	var product linear.Lanes
	spare.Set(d.vectors[place])
	spare.Dot(&product, solved[d.first:])
	factor := d.scale * wordvec.Weight(place)
	for l := range row {
		row[l] += float32(factor * product[l])
	}
}

// weighVectors returns the one of the weights at which held-out rows have the least loss. It
// is the first, unless another saves so much evidence in the loss over all rows.
func (t *trainer) weighVectors(ctx context.Context, d *design, sums denseSums, weights []float64, evidence float64) (float64, error) {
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
			weighted.matrix = d.matrix.WithDense(sums.rows, sums.scale(weight))
		}
		if err := t.newLearner(&weighted, width).holdOut(ctx, t.settings(d)[:1], 0, trial, scores, 0.05); err != nil {
			return 0, err
		}
		losses[i] = t.loss(scores, rows)
	}
	losses[0] -= evidence / float64(len(rows))
	return weights[slices.Index(losses, slices.Min(losses))], nil
}
