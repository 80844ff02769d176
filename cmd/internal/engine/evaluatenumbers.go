package engine

import (
	"context"
	"iter"

	"github.com/gramsift/gramsift/classify"
)

// NumberTrial is what an evaluation of a numeric model found.
type NumberTrial struct {
	Model string
	*classify.NumberScores
	Examples []Example
	Answers  []classify.Number
	// Decimals is how many suit the numbers.
	Decimals int
}

// Numbers scores a numeric model.
func (e *Evaluate) Numbers(ctx context.Context, named NamedModel, trials iter.Seq2[Trial, error]) (*NumberTrial, error) {
	if e.Languages != nil {
		return nil, badOption("languages", "applies only to a detector")
	}
	model, err := e.Configure(named.Classifier)
	if err != nil {
		return nil, err
	}
	found := &NumberTrial{Model: named.Name, Decimals: DecimalsOf(model)}
	for trial, err := range trials {
		if err != nil {
			return nil, err
		}
		found.Examples = append(found.Examples, trial.Example)
	}
	if len(found.Examples) == 0 {
		return nil, ErrNoExamples
	}
	found.NumberScores, found.Answers, err = model.EvaluateNumbers(ctx, inLibrary(found.Examples, true))
	return found, err
}
