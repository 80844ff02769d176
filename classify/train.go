package classify

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
)

// Report is what training found out about the examples. Rows count them from 0.
type Report struct {
	// Folds is the number of parts for cross-validation, or 0 if there was none.
	Folds int
	// Estimate scores each example with a model that had not seen it. It is nil
	// without cross-validation, and so are Suspects.
	Estimate *Evaluation
	// Suspects are the examples that such a model gave another label, starting
	// with those whose own label is most probably wrong.
	Suspects []Suspect
	// Answers has what such a model gave each example, and FoldOf its part, from 0.
	Answers []Answer
	FoldOf  []int
	// Numbers takes the place of Answers for a numeric model, whose estimate is in its Info.
	Numbers []Number
	// LoneLabels are those of which cross-validation can say nothing, as all their
	// examples must stay in one part: mostly, there is just one. Estimate and Suspects
	// leave them out, and the LoneRows examples that have no other label.
	LoneLabels []string
	LoneRows   int
	// NearCopies is the number of further examples that were kept in the part of
	// another because their texts are nearly the same.
	NearCopies int
	// Duplicates is the number of examples whose text, but for case, an earlier one has.
	Duplicates int
	// Conflicts lists the rows of each text that has different labels in different rows.
	Conflicts [][]int
	// RareLabels have fewer than five examples, too few to learn from.
	RareLabels []string
	// Unlabelled is how many distinct texts of Config.Unlabelled the model learnt from. It is 0
	// if they would not have helped, as when they are on another subject.
	Unlabelled int
	// VectorWords is the same for the words of Config.Vectors.
	VectorWords int
	// Unconverged says that the solver stopped short of the optimum. A lower Cost
	// or a norm on the features helps it.
	Unconverged bool
}

// Suspect is an example whose label may be wrong.
type Suspect struct {
	Row int
	// Given is the example's label, or the least probable of several, or "" if it has none.
	Given     Prediction
	Suggested Prediction
}

const (
	fewestToValidate = 20 // distinct texts
	fewestOfLabel    = 5
)

// Train learns a Model from examples, which it holds in memory. It stops at the
// first error in them, and with an error that gives the best that can be had if a
// TargetPrecision or TargetRecall cannot be met.
func Train(ctx context.Context, examples iter.Seq2[Example, error], config Config) (*Model, *Report, error) {
	if err := config.Validate(); err != nil {
		return nil, nil, err
	}
	data, err := config.collect(ctx, examples)
	if err != nil {
		return nil, nil, err
	}
	t := newTrainer(data, config)
	if err := t.planFolds(ctx); err != nil {
		return nil, nil, err
	}
	if err := t.readPile(ctx); err != nil {
		return nil, nil, err
	}
	train := t.trainLinear
	if config.Algorithm.isBayes() {
		train = t.trainBayes
	}
	model, err := train(ctx)
	if err := cmp.Or(err, t.facts.Tuning.checkMet()); err != nil {
		return nil, nil, err
	}
	if config.Numeric { // The rest is about labels.
		r := t.report
		t.report = Report{Folds: r.Folds, Numbers: r.Numbers, FoldOf: r.FoldOf, NearCopies: r.NearCopies, Duplicates: r.Duplicates, Unconverged: r.Unconverged}
	}
	t.report.Unlabelled, t.report.VectorWords = t.pile.used(), t.facts.Vectors.used()
	return model, &t.report, nil
}

func (c Config) collect(ctx context.Context, examples iter.Seq2[Example, error]) (*dataset, error) {
	if c.Numeric {
		return collectNumbers(ctx, examples)
	}
	maxLabels := c.MaxLabels
	if maxLabels == 0 && cmp.Or(c.Algorithm, SVM) == SVM {
		maxLabels = defaultMaxSVMLabels
	}
	data, err := collect(ctx, examples, nil, maxLabels)
	if err != nil {
		return nil, err
	}
	return data, cmp.Or(c.checkLabels(data.labels), c.checkNotIdentifiers(data))
}

// trainer is the state of one call of Train.
type trainer struct {
	*dataset
	config   Config
	foldOf   []uint8     // nil without cross-validation
	families [][]int     // the rows that give each other away
	isCopy   []bool      // by row: an earlier one has its text
	isLone   []bool      // by label; nil if none is
	isBlank  []bool      // by row: its pruned model knew none of its terms; nil if none is
	novelty  []float32   // of each row, or zeros
	pile     *unlabelled // nil without Config.Unlabelled
	facts    facts
	report   Report

	mutex sync.Mutex // for report.Unconverged and done
	done  float64
}

func newTrainer(data *dataset, config Config) *trainer {
	t := &trainer{dataset: data, config: config, facts: newFacts(config, data.labels, int64(len(data.texts)), data.multiLabel)}
	t.facts.NeverEmpty = data.multiLabel && !slices.ContainsFunc(data.labelsOf, func(labels []int32) bool { return len(labels) == 0 })
	t.facts.Line = data.line
	t.novelty = make([]float32, len(data.texts))
	for label, size := range data.sizes {
		if size < fewestOfLabel {
			t.report.RareLabels = append(t.report.RareLabels, data.labels[label])
		}
	}
	return t
}

// newFacts returns the facts of an uncalibrated model, but for its Recipe and Bias.
// The labels must be in order.
func newFacts(config Config, labels []string, examples int64, multiLabel bool) facts {
	f := facts{Config: config.stored(), Features: config.featureKind(), Labels: labels, Examples: examples}
	f.setThresholds(f.Config.Thresholds)
	f.FixedTerms = config.TFIDF != nil && config.TFIDF.Vocabulary != nil
	f.Calibration = calibrate.New(f.Config.Algorithm.scale(), len(labels), examples, multiLabel)
	return f
}

// advance notes that a further share of the work is done.
func (t *trainer) advance(share float64, converged bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.report.Unconverged = t.report.Unconverged || !converged
	t.done = min(t.done+share, 1)
	if t.config.Progress != nil {
		t.config.Progress(t.done)
	}
}
