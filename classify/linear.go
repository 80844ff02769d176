package classify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/internal/parallel"
)

// setting is one way to fit a linear model.
type setting struct {
	cost  float64
	bayes bool // NB-SVM
}

// learner runs a solver. The share is how much of the training a call stands for.
type learner interface {
	// holdOut sets scores[i], for the rows of the folds from first to before last,
	// to what settings[i] makes of them when trained on the other folds.
	holdOut(ctx context.Context, settings []setting, first, last int, scores []heldOut, share float64) error
	// fit trains on the rows outside a fold, which may be noFold, and passes the mean of the settings' weights to take,
	// linear.Width labels at a time and from any goroutine.
	fit(ctx context.Context, settings []setting, fold int, take func(block int, weights []linear.Lanes), share float64) error
}

// settings returns those to choose from, starting with the one to use unvalidated.
func (t *trainer) settings(d *design) []setting {
	if t.config.Cost != 0 {
		return []setting{{cost: t.config.Cost}}
	}
	settings := []setting{{2, false}, {0.5, false}, {1, true}, {0.25, true}}
	if t.config.Algorithm == Logistic {
		settings = []setting{{cost: 50}, {cost: 8}}
	}
	if t.config.Numeric {
		settings = []setting{{0.5, false}, {2, false}, {0.125, false}, {1, true}, {0.25, true}, {0.06, true}}
	}
	for i := range settings {
		settings[i].cost *= d.costScale
		if t.weights != nil {
			settings[i].cost /= mean(t.weights) // so that their unit does not matter
		}
	}
	return settings
}

func (t *trainer) trainLinear(ctx context.Context) (*Model, error) {
	const designShare = 0.1
	d, err := t.newDesign(ctx)
	if err != nil {
		return nil, err
	}
	t.advance(designShare, true)
	t.resetCalibration()
	width := linearWidth(len(t.labels), t.multiLabel)
	l := t.newLearner(d, width)
	chosen, pending, err := t.crossValidate(ctx, d, l, width)
	if err != nil {
		return nil, err
	}
	t.facts.Recipe = t.describe(chosen)
	build, err := t.fitLinear(ctx, d, l, chosen)
	if err != nil {
		return nil, err
	}
	if pending != nil {
		if err := t.validate(ctx, blend{*pending}); err != nil {
			return nil, err
		}
	}
	return t.finish(ctx, build, func(part *trainer) (builder, error) {
		d, err := part.newDesign(ctx)
		if err != nil {
			return nil, err
		}
		return part.fitLinear(ctx, d, part.newLearner(d, width), chosen)
	})
}

// fitLinear trains on all the rows, and uses up d.
func (t *trainer) fitLinear(ctx context.Context, d *design, l learner, chosen []setting) (builder, error) {
	bias := make([]float64, linearWidth(len(t.labels), t.multiLabel))
	cells := make([]weights.Batches, (len(bias)+linear.Width-1)/linear.Width)
	if d.spread != nil {
		var err error
		d.spread.final, err = t.spreadLabels(ctx, d, l, chosen, noFold)
		if err != nil {
			return nil, err
		}
	}
	err := l.fit(ctx, chosen, noFold, func(block int, solved []linear.Lanes) {
		cells[block] = d.unfold(solved, block*linear.Width, bias)
	}, 1-t.done)
	if err != nil {
		return nil, err
	}
	d.matrix, d.folding, d.spread = nil, nil, nil // so that what follows can have their memory
	return linearBuilder(d.source, bias, cells), nil
}

// unfold returns the terms' weights for the labels from first on, but for those of
// next to no worth, and sets their bias.
func (d *design) unfold(solved []linear.Lanes, first int, bias []float64) (cells weights.Batches) {
	lanes := min(linear.Width, len(bias)-first)
	for l := range lanes {
		bias[first+l] = float64(solved[0][l] * d.intercept)
	}
	least := float32(basePrice)
	if len(bias) <= manyLabels { // Only then are many rows full, with room for lesser weights.
		least /= 8
	}
	var row linear.Lanes
	var spare linear.DenseRow
	for term, reach := range d.source.reach {
		d.termWeights(&row, term, solved, &spare)
		d.spread.addFinal(&row, term, first/linear.Width)
		for l, weight := range row[:lanes] {
			if weight*weight*reach > least {
				cells.Add(weights.Cell{Term: int32(term), Label: int32(first + l), Weight: weight})
			}
		}
	}
	return cells
}

// termWeights sets row to what the solved weights make of a term.
func (d *design) termWeights(row *linear.Lanes, term int, solved []linear.Lanes, spare *linear.DenseRow) {
	d.folding.Dot(row, term, solved)
	for _, dense := range d.dense {
		dense.fold(row, term, solved, spare)
	}
}

// crossValidate returns the settings whose blend does best, and validates the model
// with it. Or it leaves that to the caller, with the scores that l.fit will set.
func (t *trainer) crossValidate(ctx context.Context, d *design, l learner, width int) (chosen []setting, pending *heldOut, err error) {
	const share = 0.65
	var scores []heldOut
	tried := 0 // folds
	switch {
	case t.foldOf == nil:
		return t.settings(d)[:1], nil, nil
	case width <= manyLabels:
		tried = t.foldsToChoose(width)
		chosen, scores, err = t.tryOut(ctx, l, t.settings(d), width, tried, share*t.shareOfTrial(tried))
	default:
		chosen, err = t.chooseOnSample(ctx, d, t.settings(d))
		scores = []heldOut{newHeldOut(len(t.texts), width)} // Only an SVM blends.
		if svm, isBinary := l.(*binaryLearner); isBinary && t.config.Algorithm != Logistic {
			svm.nearScores = &scores[0]
			return chosen, svm.nearScores, err
		}
	}
	if err != nil {
		return nil, nil, err
	}
	if err := l.holdOut(ctx, chosen, tried, t.report.Folds, scores, share*(1-t.shareOfTrial(tried))); err != nil {
		return nil, nil, err
	}
	if err := t.holdOutSpread(ctx, d, l, chosen, scores); err != nil {
		return nil, nil, err
	}
	return chosen, nil, t.validate(ctx, scores)
}

// shareOfTrial is how much of cross-validation it is to try all settings on some folds.
func (t *trainer) shareOfTrial(folds int) float64 {
	return float64(2*folds) / float64(folds+t.report.Folds)
}

// foldsToChoose returns how many are enough to tell settings apart.
func (t *trainer) foldsToChoose(width int) int {
	const rowsToChoose = 2000
	folds, rows := t.report.Folds, len(t.texts)
	if width*folds <= 2*linear.Width { // A pass has lanes to spare.
		return folds
	}
	return min(folds, (rowsToChoose*folds+rows-1)/rows)
}

// tryOut returns the settings that do best on the first folds, with their scores there.
func (t *trainer) tryOut(ctx context.Context, l learner, settings []setting, width, folds int, share float64) ([]setting, []heldOut, error) {
	scores := make([]heldOut, len(settings))
	for i := range scores {
		scores[i] = newHeldOut(len(t.texts), width)
	}
	if err := l.holdOut(ctx, settings, 0, folds, scores, share); err != nil {
		return nil, nil, err
	}
	best, err := t.choose(ctx, settings, scores, t.calibrationRows(folds))
	return pick(settings, best), pick(scores, best), err
}

// choose returns the best setting, or pair of a plain and an NB-SVM setting.
func (t *trainer) choose(ctx context.Context, settings []setting, scores []heldOut, rows []int) ([]int, error) {
	var candidates [][]int
	for i, first := range settings {
		candidates = append(candidates, []int{i})
		for j, second := range settings {
			if !first.bayes && second.bayes {
				candidates = append(candidates, []int{i, j})
			}
		}
	}
	if len(candidates) == 1 {
		return candidates[0], nil
	}
	losses := make([]float64, len(candidates))
	err := parallel.For(ctx, t.config.threads(), len(candidates), func(_, i int) error {
		losses[i] = t.loss(pick(scores, candidates[i]), rows)
		return nil
	})
	return candidates[max(0, slices.Index(losses, slices.Min(losses)))], err
}

func pick[T any](items []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = items[position]
	}
	return picked
}

func (t *trainer) describe(settings []setting) string {
	var parts []string
	for _, s := range settings {
		name := "SVM"
		switch {
		case t.config.Numeric && s.bayes:
			name = "NB-ridge"
		case t.config.Numeric:
			name = "ridge regression"
		case s.bayes:
			name = "NB-SVM"
		case t.config.Algorithm == Logistic:
			name = "logistic regression"
		}
		parts = append(parts, fmt.Sprintf("%s (cost %.3g)", name, s.cost))
	}
	return strings.Join(parts, " blended with ") + t.facts.Vectors.describe() + t.pile.describe()
}
