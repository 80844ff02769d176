package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"sync"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/shuffle"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

// TrainStream fits an SVM or logistic regression to more examples than memory holds,
// by stochastic gradient descent on hashed features. It reads them once, in any
// order, into a temporary file of their size, and passes over that epochs times.
// With 0 epochs it chooses: from 5 for a small corpus to 1 for a million examples.
//
// Unless config.TFIDF says otherwise, the features are the sublinear TF-IDF of words
// and word bigrams. If HashColumns is zero, it is chosen to suit the corpus. Each
// column takes 8 bytes a label, in blocks of 16 labels. With a Cost of zero, the cost
// is a fixed one, and the features are scaled by naive Bayes.
//
// In place of cross-validation, a sample is held out at first, to calibrate the
// probabilities and to give Info its Estimate. Folds may be 1, to do without.
func TrainStream(ctx context.Context, examples iter.Seq2[Example, error], config Config, epochs int) (*Model, error) {
	if err := cmp.Or(config.Validate(), config.checkStreamable(epochs)); err != nil {
		return nil, err
	}
	s := &streamer{spool: &spool{deck: shuffle.New()}}
	defer s.deck.Close()
	if err := s.fill(ctx, examples, config.MaxLabels); err != nil {
		return nil, err
	}
	if err := config.checkLabels(s.labels); err != nil {
		return nil, err
	}
	s.plan(config, epochs)
	if err := s.fitVectorizer(ctx); err != nil {
		return nil, err
	}
	if err := s.learn(ctx); err != nil {
		return nil, err
	}
	if err := s.trainer.facts.Tuning.checkMet(); err != nil {
		return nil, err
	}
	model, _, err := s.takeWeights().fit(ctx, s.trainer.facts)
	return model, err
}

func (c Config) checkStreamable(epochs int) error {
	switch {
	case c.Algorithm.isBayes():
		return fault.BadOption(algorithmOption, "a stream trains svm or logistic; for naive Bayes on a large corpus, count it and train on the counts")
	case c.Numeric:
		return badOption(numericOption, "cannot apply to a stream; train in memory, on a sample if need be")
	case c.Vectors != nil:
		return badOption(vectorsOption, "cannot apply to a stream, whose terms are hashed; leave it out, as so many examples gain little from it")
	case c.Unlabelled != nil:
		return badOption(unlabelledOption, "cannot apply to a stream, whose terms are hashed; leave it out, as so many examples gain little from it")
	case c.Folds > 1:
		return fault.BadOption(foldsOption, "a stream is validated on one held-out sample; leave out %s, or give 1 for no validation", foldsOption)
	case epochs < 0:
		return notNegative(epochsOption, epochs)
	}
	if err := c.streamFeatures(1, 0).Validate(); err != nil {
		return fmt.Errorf("a stream hashes its terms: %w", err)
	}
	return nil
}

// streamFeatures returns the features for a model with width weights a column.
func (c Config) streamFeatures(width int, textBytes int64) tfidf.Config {
	features := c.vectorizer()
	if c.TFIDF == nil {
		features.Analysis = c.Analysis
		features.Analysis.Words = analysis.Range{Min: 1, Max: 2}
		features.Weighting = tfidf.Weighting{TF: tfidf.SublinearTF}
	}
	// The solver takes at most 256 MiB while that leaves enough columns, and a
	// corpus has no use for more columns than bytes.
	const allColumns, fewestColumns = 1 << 21, 1 << 16
	blocks := (width + linear.Width - 1) / linear.Width
	columns := min(int64(allColumns)>>bits.Len(uint(blocks-1)), int64(1)<<bits.Len64(uint64(textBytes)))
	features.HashColumns = cmp.Or(features.HashColumns, max(int(columns), fewestColumns))
	return features
}

// streamer is the state of one call of TrainStream.
type streamer struct {
	*spool
	trainer *trainer // for its facts, progress and calibration

	width, epochs int
	heldOutOf     int64   // one text in this many is held out, or none if 0
	passes        float64 // in all, for progress
	labelWeights  []float64

	vectorizer *tfidf.Vectorizer
	meanNorm   float64 // the mean of a vector's squared length
	solver     linear.SGD
	energy     []float64 // as tfidfSource needs it
}

// These suit vectors of length 1. They were chosen on held-out parts of four
// training sets, where accuracy is flat around them.
const (
	svmCost, svmRate           = 2.0, 1.0
	logisticCost, logisticRate = 50.0, 16.0
	interceptShare, plainShare = 0.3, 0.5
)

const (
	// A sample of this size gives the accuracy to within a point.
	mostHeldOut = 10_000
	// Above this share, the sample is worth training again from the start for.
	smallShare = 1.0 / 50
)

func (s *streamer) plan(config Config, epochs int) {
	const enoughSteps, mostEpochs, fewestToHoldOut = 1_000_000, 5, 200
	s.width = linearWidth(len(s.labels), s.multiLabel)
	s.epochs = cmp.Or(epochs, int(min((enoughSteps+s.examples-1)/s.examples, mostEpochs)))
	sampleShare, passesOfFit := min(1, sampleBytes/float64(s.textBytes)), float64(s.epochs)
	if config.Cost == 0 {
		passesOfFit += sampleShare
	}
	s.passes = sampleShare + passesOfFit
	if config.Folds != 1 && s.examples >= fewestToHoldOut {
		s.heldOutOf = max(10, s.examples/mostHeldOut)
		if s.retrains(config) {
			s.passes += passesOfFit
		}
	}
	features := config.streamFeatures(s.width, s.textBytes)
	config.TFIDF, config.Analysis = &features, analysis.Config{}
	s.labelWeights = config.labelWeights(s.labels, s.sizes)
	s.trainer = &trainer{dataset: &s.dataset, config: config, facts: newFacts(config, s.labels, s.examples, s.multiLabel)}
	s.trainer.facts.NeverEmpty = s.multiLabel && s.neverEmpty
}

// retrains reports whether the model that is validated is a separate one. One that is pruned cannot learn on.
func (s *streamer) retrains(config Config) bool {
	return 1/float64(s.heldOutOf) > smallShare || config.MaxSize > 0
}

// advance notes that some examples of a pass are done.
func (s *streamer) advance(examples int) {
	s.trainer.advance(float64(examples)/float64(s.examples)/s.passes, true)
}

func (s *streamer) fitVectorizer(ctx context.Context) (err error) {
	const sampled, reportEvery = 1000, 100
	texts := func(yield func(string, error) bool) {
		read := 0
		for example, err := range s.sample(everything) {
			read++
			if read%reportEvery == 0 {
				s.advance(reportEvery)
			}
			if !yield(example.text, err) {
				return
			}
		}
	}
	s.vectorizer, err = tfidf.Fit(ctx, texts, *s.trainer.config.TFIDF)
	if err != nil {
		return err
	}
	nonZero := 0.0
	for example, err := range s.deal(0, everything) {
		if err != nil {
			return err
		}
		if vector := s.vectorizer.Transform(example.text); len(vector.Columns) > 0 {
			nonZero++
			s.meanNorm += (vector.Dot(vector) - s.meanNorm) / nonZero
		}
		if nonZero == sampled {
			break
		}
	}
	if nonZero == 0 {
		return errors.New("the texts have no terms; check that they are the texts, and any stop words or token pattern")
	}
	return nil
}

// intercept is the value of the last column, which every row has.
func (s *streamer) intercept() float32 {
	if s.trainer.config.Cost != 0 {
		return 1 // as in Train, so that a cost means the same
	}
	return float32(interceptShare * math.Sqrt(s.meanNorm))
}

// learn leaves the solver with the weights of all the examples, and the facts calibrated.
func (s *streamer) learn(ctx context.Context) error {
	config := s.trainer.config
	cost, rate, name := svmCost, svmRate, "SVM"
	if config.Algorithm == Logistic {
		cost, rate, name = logisticCost, logisticRate, "logistic regression"
		s.solver.Loss, s.solver.Exclusive = linear.Logistic, s.width > 1 && !s.multiLabel
	}
	if config.Cost == 0 {
		name += " scaled by naive Bayes"
	}
	cost, rate = cmp.Or(config.Cost, cost/s.meanNorm), rate/s.meanNorm
	// A low cost would otherwise decay the weights so fast that early rows were forgotten.
	const mostDecay = 10
	rate = min(rate, 2*mostDecay*cost/float64(s.epochs))
	s.solver.Decay = 1 / (cost * float64(s.examples))
	s.trainer.facts.Recipe = fmt.Sprintf("%s (cost %.3g), streamed (epochs %d)", name, cost, s.epochs)

	if s.heldOutOf == 0 {
		if err := config.needsNoValidation(tooFewExamples); err != nil {
			return err
		}
		return s.fit(ctx, everything, rate)
	}
	heldOut := oneIn(s.heldOutOf)
	if err := s.fit(ctx, heldOut.others, rate); err != nil {
		return err
	}
	if err := s.validate(ctx, heldOut); err != nil {
		return err
	}
	if s.retrains(config) {
		return s.fit(ctx, everything, rate)
	}
	const lateShare = 0.1 // More would undo the calm of the last steps.
	return s.descend(ctx, 1, heldOut, lateShare*rate, 0, s.examples/s.heldOutOf)
}

// fit starts from nothing, with a rate that falls evenly to zero.
func (s *streamer) fit(ctx context.Context, chosen selection, rate float64) error {
	s.solver.Reset(s.vectorizer.Len()+1, s.width)
	s.energy = make([]float64, s.vectorizer.Len()+1)
	if s.trainer.config.Cost == 0 {
		targets := make([]float32, s.width)
		err := s.eachRow(ctx, s.sample(chosen), func(row []linear.Entry, labels []int32) {
			s.setTargets(targets, labels)
			s.solver.Survey(row, targets)
		})
		if err != nil {
			return err
		}
		s.solver.ScaleByBayes(plainShare)
	}
	rateAfter := func(epochs int) float64 { return rate * float64(s.epochs-epochs) / float64(s.epochs) }
	for epoch := range s.epochs {
		clear(s.energy)
		if err := s.descend(ctx, 1+epoch, chosen, rateAfter(epoch), rateAfter(epoch+1), s.examples); err != nil {
			return err
		}
	}
	return nil
}

// descend is one pass, in which the rate goes from first to last over the given number of rows.
func (s *streamer) descend(ctx context.Context, seed int, chosen selection, first, last float64, rows int64) error {
	targets, done := make([]float32, s.width), 0.0
	return s.eachRow(ctx, s.deal(seed, chosen), func(row []linear.Entry, labels []int32) {
		s.setTargets(targets, labels)
		s.solver.Step(row, targets, first+float64((last-first)*min(done/float64(rows), 1)))
		for _, e := range row {
			s.energy[e.Column] += float64(e.Value * e.Value)
		}
		done++
	})
}

// setTargets weighs labels as Train does.
func (s *streamer) setTargets(targets []float32, labels []int32) {
	against := float32(-1)
	if !s.multiLabel {
		against = float32(-s.labelWeights[labels[0]])
	}
	for model := range targets {
		targets[model] = against
	}
	for _, label := range labels {
		// Of two exclusive labels, only the second has a model.
		if model := int(label) - (len(s.labels) - s.width); model >= 0 {
			targets[model] = float32(s.labelWeights[label])
		}
	}
}

func (s *streamer) validate(ctx context.Context, chosen selection) error {
	t, scores := s.trainer, heldOut{width: s.width}
	err := s.eachRow(ctx, s.deal(0, chosen), func(row []linear.Entry, labels []int32) {
		if len(t.labelsOf) < 2*mostHeldOut { // One text may have any number of copies.
			t.labelsOf, scores.values = append(t.labelsOf, labels), append(scores.values, s.solver.Scores(row)...)
		}
	})
	if err != nil {
		return err
	}
	if len(t.labelsOf) == 0 {
		return t.config.needsNoValidation(tooFewExamples)
	}
	t.report.Folds, t.foldOf = 1, make([]uint8, len(t.labelsOf))
	t.novelty = make([]float32, len(t.labelsOf))
	if err := t.validate(ctx, blend{scores}); err != nil || t.config.MaxSize == 0 {
		return err
	}
	return s.validatePruned(ctx, chosen, scores)
}

// validatePruned replaces the scores by those of a model of MaxSize. It empties the solver.
func (s *streamer) validatePruned(ctx context.Context, chosen selection, scores heldOut) error {
	t, row := s.trainer, 0
	model, isPruned, err := s.takeWeights().fit(ctx, t.facts)
	if err != nil || !isPruned {
		return err
	}
	for example, err := range s.deal(0, chosen) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if row == len(t.labelsOf) {
			break
		}
		t.hear(model, example.text, row, scores)
		row++
	}
	return t.validate(ctx, blend{scores})
}

// eachRow makes rows on all threads, and visits them on one at a time, in order.
func (s *streamer) eachRow(ctx context.Context, examples iter.Seq2[spooled, error], visit func(row []linear.Entry, labels []int32)) error {
	type rows struct {
		linear.Matrix
		examples []spooled
	}
	const batchBytes, overhead = 64 << 10, 64
	batches := parallel.Batches(examples, batchBytes, func(e spooled) int { return len(e.text) + overhead })
	spare, intercept := sync.Pool{New: func() any { return new(rows) }}, s.intercept()
	newWorker := func() func([]spooled) (*rows, error) {
		var vector tfidf.Vector
		return func(examples []spooled) (*rows, error) {
			r := spare.Get().(*rows)
			r.Entries, r.Ends, r.examples = r.Entries[:0], r.Ends[:0], examples
			for _, example := range examples {
				s.vectorizer.TransformInto(&vector, example.text)
				for i, column := range vector.Columns {
					r.Entries = append(r.Entries, linear.Entry{Column: uint32(column), Value: float32(vector.Values[i])})
				}
				r.Entries = append(r.Entries, linear.Entry{Column: uint32(s.vectorizer.Len()), Value: intercept})
				r.EndRow()
			}
			return r, nil
		}
	}
	return parallel.Map(ctx, s.trainer.config.threads(), batches, newWorker, func(r *rows) error {
		for i, example := range r.examples {
			visit(r.Row(i), example.labels)
		}
		s.advance(len(r.examples))
		spare.Put(r)
		return nil
	})
}

// takeWeights empties the solver.
func (s *streamer) takeWeights() builder {
	columns := s.vectorizer.Len()
	energy := make([]float32, columns)
	for column := range energy {
		energy[column] = float32(s.energy[column])
	}
	source := tfidfSource(s.vectorizer, energy)
	var batches weights.Batches
	var bias []float64
	for first := 0; first < s.width; first += linear.Width {
		solved, lanes := s.solver.Take(first/linear.Width), min(linear.Width, s.width-first)
		for _, weight := range solved[columns][:lanes] {
			bias = append(bias, float64(weight*s.intercept()))
		}
		for column, reach := range source.reach {
			for l, weight := range solved[column][:lanes] {
				if float64(weight*weight*reach) > basePrice {
					batches.Add(weights.Cell{Term: int32(column), Label: int32(first + l), Weight: weight})
				}
			}
		}
	}
	return linearBuilder(source, bias, []weights.Batches{batches})
}
