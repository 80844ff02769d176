package classify

import (
	"context"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
)

// heldOut has each row's scores from a model that had not seen it.
type heldOut struct {
	values []float32
	width  int // as facts.Bias
}

func newHeldOut(rows, width int) heldOut { return heldOut{make([]float32, rows*width), width} }

func (h heldOut) row(row int) []float32 { return h.values[row*h.width:][:h.width] }

// blend is the mean of the scores of one or more models.
type blend []heldOut

// scores sets dst, which has an element for each label, and returns it.
func (b blend) scores(dst []float64, row int) []float64 {
	clear(dst)
	for _, part := range b {
		for label, score := range part.row(row) {
			dst[label] += float64(score) / float64(len(b))
		}
	}
	if b[0].width < len(dst) {
		dst[0], dst[1] = -dst[0], dst[0]
	}
	return dst
}

// forCalibration returns the held-out scores of some rows, as from calibrationRows.
func (t *trainer) forCalibration(b blend, rows []int) *calibrate.HeldOut {
	h := &calibrate.HeldOut{Rows: rows, Scores: b.scores, LabelsOf: t.labelsOf, Novelty: t.novelty, Sizes: t.sizes, Folds: t.report.Folds}
	if !t.multiLabel {
		h.Weights = t.meanWeights()
	}
	return h
}

// loss is what held-out scores are chosen by.
func (t *trainer) loss(b blend, rows []int) float64 {
	if t.config.Numeric {
		return t.numericLoss(b, rows)
	}
	return t.facts.Loss(t.forCalibration(b, rows))
}

// meanWeights returns how much an example of each exclusive label counts on average.
func (t *trainer) meanWeights() []float64 {
	means := t.config.labelWeights(t.labels, t.sizes)
	if t.weights == nil {
		return means
	}
	sums := make([]float64, len(t.labels))
	for row, weight := range t.weights {
		sums[t.labelsOf[row][0]] += weight
	}
	for label, sum := range sums {
		means[label] *= sum / t.sizes[label]
	}
	return means
}

// calibrationRows returns the rows of the first folds that can be judged. Where
// rows count unequally, it repeats or skips them in proportion to their weights.
func (t *trainer) calibrationRows(folds int) []int {
	var rows []int
	var weights []float64
	labelWeights := t.config.labelWeights(t.labels, t.sizes)
	for row, fold := range t.foldOf {
		if int(fold) >= folds || t.isLoneRow(row) || t.isBlankRow(row) {
			continue
		}
		weight := t.weight(row)
		if !t.multiLabel {
			weight *= labelWeights[t.labelsOf[row][0]]
		}
		rows, weights = append(rows, row), append(weights, weight)
	}
	return resample(rows, weights)
}

// resample repeats or skips items in proportion to their weights.
func resample[T any](items []T, weights []float64) (resampled []T) {
	average, owed := mean(weights), 0.5
	for i, item := range items {
		for owed += weights[i] / average; owed >= 1; owed-- {
			resampled = append(resampled, item)
		}
	}
	return resampled
}

// validate calibrates the model on the held-out scores of all rows, and reports on them.
// It replaces all that an earlier call found.
func (t *trainer) validate(ctx context.Context, b blend) error {
	rows := t.calibrationRows(t.report.Folds)
	if len(rows) == 0 {
		return badOption(maxSizeOption, "%d leaves the model no term that new texts have; raise it", t.config.MaxSize)
	}
	t.resetCalibration()
	t.facts.Confidences, t.report.Answers, t.report.FoldOf, t.report.Suspects = nil, nil, nil, nil
	if t.config.Numeric {
		t.validateNumbers(b, rows)
		return nil
	}
	fit := t.facts.Fit
	if t.config.Uncalibrated {
		fit = t.facts.FitThresholds
	}
	if err := fit(ctx, t.forCalibration(b, rows), t.config.Threads); err != nil {
		return err
	}
	if err := t.tune(ctx, b); err != nil {
		return err
	}
	t.assess(b)
	return nil
}

// resetCalibration gives the facts all that can be known without held-out scores.
func (t *trainer) resetCalibration() {
	t.facts.Calibration = calibrate.New(t.facts.Scale, len(t.labels), t.facts.Examples, t.multiLabel)
	if t.config.TFIDF == nil && !t.config.Uncalibrated {
		t.facts.Familiar = calibrate.NewFamiliar(t.novelty)
	}
}
