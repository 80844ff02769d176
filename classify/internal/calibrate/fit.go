package calibrate

import (
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/internal/parallel"
)

// HeldOut is rows with their labels, and their scores from models that had not seen them.
type HeldOut struct {
	// Rows are those to learn from. One that is repeated counts that many times.
	Rows []int
	// Scores sets dst to a row's score for each label, and returns it.
	Scores func(dst []float64, row int) []float64
	// LabelsOf and Novelty are by row.
	LabelsOf [][]int32
	Novelty  []float32
	// Sizes has each label's number of examples in training. For exclusive labels,
	// Weights has how much one of those counted on average.
	Sizes, Weights []float64
	// Folds is the number of parts of cross-validation, or 1 for a single held-out sample.
	Folds int
}

func (h *HeldOut) labels() int { return len(h.Sizes) }

// Fit makes the held-out labels most likely, and chooses any thresholds. c must be as from New, but for Familiar.
func (c *Calibration) Fit(ctx context.Context, h *HeldOut, threads int) error {
	if !c.MultiLabel() {
		c.fitSoftmax(h, c.firmness(h))
		c.fitBest(h)
		return nil
	}
	return c.refitSigmoids(ctx, h, threads, func(s *Sigmoid, outcomes []Outcome) {
		*s, _ = FitSigmoid(*s, outcomes)
		s.FitThreshold(outcomes)
	})
}

// FitThresholds is the part of Fit that changes no probability.
func (c *Calibration) FitThresholds(ctx context.Context, h *HeldOut, threads int) error {
	if !c.MultiLabel() {
		return nil
	}
	return c.refitSigmoids(ctx, h, threads, (*Sigmoid).FitThreshold)
}

// Loss returns the log loss that the scores would have once calibrated, and leaves
// c as it is. It varies less by chance than accuracy does, so it is the better to choose by.
func (c *Calibration) Loss(h *HeldOut) (loss float64) {
	trial := *c
	trial.Familiar = nil // It has no bearing on which scores are better.
	if !c.MultiLabel() {
		return trial.fitSoftmax(h, leastFirmness)
	}
	for label, outcomes := range trial.outcomes(h) {
		_, labelLoss := FitSigmoid(c.Sigmoids[label], outcomes)
		loss += labelLoss
	}
	return loss
}

const leastFirmness = 2

// firmness keeps an SVM of a few dozen examples near the usual sharpness. Those are often
// all answered rightly by a small lead, and a text on another subject has such a lead too.
// It was chosen on tasks of 24 to 96 examples from seven sets, where it about doubles the
// off-topic texts that get under 0.7, for about 0.01 of Brier score on the real ones.
func (c *Calibration) firmness(h *HeldOut) float64 {
	if c.Scale != Margins {
		return leastFirmness
	}
	return leastFirmness + 800/float64(len(h.Rows))
}

func (c *Calibration) fitSoftmax(h *HeldOut, firmness float64) (loss float64) {
	tilts := h.tilts()
	if tilts != nil {
		c.Offsets = make([]float64, h.labels()) // until they are fitted, for softmaxDoubt
	}
	samples := h.sample(c.softmaxDoubt)
	switch {
	case c.Scale == LogLikelihoods:
		c.Softmax.Cue = Spread
	case h.labels() > 2:
		c.Softmax.Cue = TopScore
	case c.Scale == Margins && tilts != nil:
		c.Bend = new(FitBend(samples))
	}
	c.Softmax, c.Offsets, loss = FitSoftmax(c.Softmax, firmness, samples, tilts...)
	if c.Bend != nil && h.Folds > 1 {
		c.sharpen(h, samples)
	}
	return loss
}

// sharpen moves the log odds of two unequal labels a little further from their base
// rate: a tenth, with five folds. The final model has more of the rare label's
// examples than those that were calibrated had, which tells while they are few. On
// the tasks of TestRareLabels it raises the mean F1 from 0.428 to 0.448, and the log
// loss from 0.1477 to 0.1483.
func (c *Calibration) sharpen(h *HeldOut, samples []Sample) {
	const few = 300
	gain := 0.5 / float64(h.Folds) * min(1, few/slices.Min(h.Sizes))
	counts := [2]float64{1, 1}
	for _, s := range samples {
		counts[s.Label]++
	}
	c.Softmax.Level += math.Log1p(gain)
	c.Offsets[1] -= gain * math.Log(counts[1]/counts[0]) / math.Exp(c.Softmax.Level)
}

// sample returns the scores of evenly spaced rows, few enough to fit to quickly.
func (h *HeldOut) sample(doubt func(novelty float64) float64) []Sample {
	const mostScores, enoughRows = 1 << 20, 5000
	labels := h.labels()
	samples := make([]Sample, min(len(h.Rows), max(mostScores/labels, enoughRows)))
	scores := make([]float64, len(samples)*labels)
	for i := range samples {
		row := h.Rows[int64(i)*int64(len(h.Rows))/int64(len(samples))]
		samples[i] = Sample{Scores: h.Scores(scores[i*labels:][:labels], row), Label: h.LabelsOf[row][0], Doubt: doubt(float64(h.Novelty[row]))}
	}
	return samples
}

// tilts returns the ways in which the labels are unequal: the logarithms of their
// sizes, and of their weights. To fit a slight inequality would only add noise.
func (h *HeldOut) tilts() (tilts [][]float64) {
	const leastRatio = 1.5
	for _, amounts := range [][]float64{h.Sizes, h.Weights} {
		most := slices.Max(amounts)
		if most < leastRatio*slices.Min(amounts) {
			continue
		}
		tilt := make([]float64, len(amounts))
		for label, amount := range amounts {
			tilt[label] = math.Log(amount / most)
		}
		tilts = append(tilts, tilt)
	}
	return tilts
}

// refitSigmoids gives c new sigmoids, each a copy that fit has changed.
func (c *Calibration) refitSigmoids(ctx context.Context, h *HeldOut, threads int, fit func(*Sigmoid, []Outcome)) error {
	outcomes := c.outcomes(h)
	c.Sigmoids = slices.Clone(c.Sigmoids)
	return parallel.For(ctx, threads, len(outcomes), func(_, label int) error {
		fit(&c.Sigmoids[label], outcomes[label])
		return nil
	})
}

// outcomes returns, for each label, its sigmoid's input and its truth in each row.
func (c *Calibration) outcomes(h *HeldOut) [][]Outcome {
	outcomes := make([][]Outcome, h.labels())
	for label := range outcomes {
		outcomes[label] = make([]Outcome, len(h.Rows))
	}
	scores, inputs := make([]float64, h.labels()), make([]float64, h.labels())
	for i, row := range h.Rows {
		c.sigmoidInputs(inputs, h.Scores(scores, row), float64(h.Novelty[row]))
		for label, input := range inputs {
			outcomes[label][i].Score = float32(input)
		}
		for _, label := range h.LabelsOf[row] {
			outcomes[label][i].True = true
		}
	}
	return outcomes
}
