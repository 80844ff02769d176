package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
	"github.com/gramsift/gramsift/fault"
)

// A numeric model has one weight a term, as a model of two labels has. So its examples
// are given two, for the sides of their mean. Those spread high and low values evenly over
// the folds, and tell naive Bayes which terms to favour.
var sides = []string{"down", "up"}

const lower, higher = 0, 1

func (c Config) checkNumeric() error {
	if !c.Numeric {
		return nil
	}
	for _, other := range []struct {
		option  fault.Option
		isGiven bool
	}{
		{algorithmOption, cmp.Or(c.Algorithm, SVM) != SVM},
		{classWeightOption, c.BalanceClasses || len(c.ClassWeights) > 0},
		{thresholdOption, len(c.Thresholds) > 0},
		{targetPrecisionOption, len(c.TargetPrecision) > 0},
		{targetRecallOption, len(c.TargetRecall) > 0},
		{optimizeOption, c.Optimize != ""},
		{calibrateOption, c.Uncalibrated},
	} {
		if other.isGiven {
			return notForNumbers(other.option)
		}
	}
	return nil
}

func notForNumbers(option fault.Option) error {
	return badOption(option, "applies to labels, and cannot when a number is predicted; leave it out")
}

func (e Example) checkNumeric() error {
	const largest = 1e30
	switch {
	case e.Label != "" || e.Labels != nil:
		return errors.New("has a label, where a numeric model needs a Value")
	case !(math.Abs(e.Value) <= largest):
		return fmt.Errorf("has the value %g; give one from %g to %g", e.Value, -largest, largest)
	}
	return e.checkWeight()
}

// collectNumbers is collect for examples with values.
func collectNumbers(ctx context.Context, examples iter.Seq2[Example, error]) (*dataset, error) {
	d := &dataset{groups: map[string][]int{}, labels: sides, sizes: make([]float64, len(sides))}
	for example, err := range examples {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if err := example.checkNumeric(); err != nil {
			return nil, fmt.Errorf("example %d %w", len(d.texts)+1, err)
		}
		d.add(example)
		d.values = append(d.values, example.Value)
	}
	d.dropEqualWeights()
	if err := checkEnough(int64(len(d.texts)), d.labels); err != nil {
		return nil, err
	}
	line := calibrate.NewLine(d.values, d.weight, d.weighted(d.values))
	if line.Slope == 0 {
		return nil, fmt.Errorf("the only value is %g; there must be at least two to learn from", line.Mean)
	}
	d.line = &line
	for _, value := range d.values {
		side := int32(lower)
		if value > line.Mean {
			side = higher
		}
		d.labelsOf, d.targets = append(d.labelsOf, []int32{side}), append(d.targets, float32((value-line.Mean)/line.Slope))
		d.sizes[side]++
	}
	return d, nil
}

// weighted repeats or skips the rows' values in proportion to their weights.
func (d *dataset) weighted(values []float64) []float64 {
	if d.weights == nil {
		return values
	}
	return resample(values, d.weights)
}

func (b blend) points(t *trainer, rows []int) []calibrate.Point {
	points, scores := make([]calibrate.Point, len(rows)), make([]float64, len(sides))
	for i, row := range rows {
		points[i] = calibrate.Point{Score: b.scores(scores, row)[higher], Truth: t.values[row]}
	}
	return points
}

// numericLoss is the log loss of normal errors, less a constant.
func (t *trainer) numericLoss(b blend, rows []int) float64 {
	line := *t.line
	return math.Log(line.Fit(b.points(t, rows))) / 2
}

// validateNumbers is validate for a numeric model.
func (t *trainer) validateNumbers(b blend, rows []int) {
	line, points := *t.line, b.points(t, rows)
	line.Fit(points)
	line.FitBands(points)
	t.facts.Line, t.report.Numbers = &line, nil
	scores := make([]float64, len(sides))
	for row, fold := range t.foldOf {
		number := t.facts.number(b.scores(scores, row)[higher], float64(t.novelty[row]), t.isBlankRow(row))
		t.report.Numbers, t.report.FoldOf = append(t.report.Numbers, number), append(t.report.FoldOf, int(fold))
	}
	t.facts.NumberEstimate = scoreNumbers(&line, t.values, t.report.Numbers)
}
