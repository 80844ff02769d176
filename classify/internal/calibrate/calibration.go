// Package calibrate turns scores into probabilities that mean what they say. It
// learns from the scores that rows got from models which had not seen them.
package calibrate

import (
	"errors"
	"math"
	"slices"
)

// Scale is what a model's scores are.
type Scale int

// The scales, of an SVM, of logistic regression and of naive Bayes.
const (
	Margins Scale = iota
	Logits
	LogLikelihoods
)

// Calibration is all that lies between a model's scores and its probabilities. Its
// fields are exported for the model's file alone, and what they refer to never changes.
type Calibration struct {
	Scale Scale `json:"-"`

	// A multi-label model has a sigmoid for each label, and others have the softmax.
	Softmax  Softmax   `json:"softmax,omitzero"`
	Sigmoids []Sigmoid `json:"sigmoids,omitempty"`
	// Best, if not nil, gives the best label's probability from the text's sureness.
	// The softmax then shares out the rest.
	Best *Sigmoid `json:"best,omitempty"`
	// Offsets, if not nil, are added to the scores before the softmax and Best see
	// them. Before that, a pair of scores may pass through Bend.
	Offsets []float64 `json:"offsets,omitempty"`
	Bend    *Bend     `json:"bend,omitempty"`
	// Familiar, if not nil, turns a text's novelty into doubt, which lowers its confidence.
	Familiar *Familiar `json:"familiar,omitempty"`
}

// New returns the algorithm's own probabilities, from which Fit starts.
func New(scale Scale, labels int, examples int64, multiLabel bool) Calibration {
	// Margins have no probabilities of their own. These are about what Fit tends to find,
	// which is less where there is little to learn from.
	const few = 20
	evidence := float64(examples) / (float64(examples) + few)
	sharpness, pairSharpness := 5*evidence, 2*evidence
	c := Calibration{Scale: scale}
	switch {
	case multiLabel:
		sigmoid := Sigmoid{Slope: 1, Threshold: 0.5}
		if scale == Margins {
			sigmoid.Slope = 2 * pairSharpness
		}
		c.Sigmoids = slices.Repeat([]Sigmoid{sigmoid}, labels)
	case scale == Margins && labels == 2:
		c.Softmax.Level = math.Log(pairSharpness)
	case scale == Margins:
		c.Softmax.Level = math.Log(sharpness)
	case scale == Logits && labels == 2:
		c.Softmax.Level = math.Log(0.5) // The scores are the logit and its negative.
	}
	return c
}

// MultiLabel reports whether each label has a probability by itself, and a Threshold.
func (c *Calibration) MultiLabel() bool { return c.Sigmoids != nil }

// Threshold returns the probability from which a multi-label model gives a label.
func (c *Calibration) Threshold(label int) float64 { return c.Sigmoids[label].Threshold }

// Probabilities sets odds so that each label's probability is its odds over total,
// which saves dividing those that nobody reads. Of exclusive labels, it also returns
// the most probable. The novelty is how unfamiliar the text's words are.
func (c *Calibration) Probabilities(odds, scores []float64, novelty float64) (best int, total float64) {
	if c.MultiLabel() {
		c.sigmoidInputs(odds, scores, novelty)
		for label, sigmoid := range c.Sigmoids {
			odds[label] = sigmoid.Probability(odds[label])
		}
		return 0, 1
	}
	shifted, trusted := c.shift(odds, scores), trust(c.softmaxDoubt(novelty))
	if c.Best == nil {
		return c.Softmax.Odds(odds, shifted, trusted)
	}
	_, p := c.bestProbability(shifted, novelty)
	best, _ = c.Softmax.Odds(odds, shifted, trusted)
	return best, giveBest(odds, best, p)
}

// Shortcut returns the most probable label and its probability, if those can be known
// without the other labels'. It overwrites scratch, which is as long as scores.
func (c *Calibration) Shortcut(scratch, scores []float64, novelty float64) (best int, p float64, ok bool) {
	if c.Best == nil {
		return 0, 0, false
	}
	best, p = c.bestProbability(c.shift(scratch, scores), novelty)
	return best, p, p >= 0.5
}

// Lead returns how far the best of exclusive labels is ahead of the next, as the
// softmax sees their scores. It overwrites scratch.
func (c *Calibration) Lead(scratch, scores []float64) float64 {
	l := leadOf(c.shift(scratch, scores))
	return l.top - l.second
}

// shift returns the scores as the softmax sees them, in dst if that differs.
func (c *Calibration) shift(dst, scores []float64) []float64 {
	if c.Offsets == nil {
		return scores
	}
	if c.Bend != nil {
		c.Bend.Apply(dst, scores)
		scores = dst
	}
	dst, scores = dst[:len(c.Offsets)], scores[:len(c.Offsets)]
	for label, offset := range c.Offsets {
		dst[label] = scores[label] + offset
	}
	return dst
}

// sigmoidInputs sets dst to what a label's log odds are about in proportion to.
func (c *Calibration) sigmoidInputs(dst, scores []float64, novelty float64) {
	switch c.Scale {
	case Logits:
		copy(dst, scores)
	case Margins:
		// Under the squared hinge loss it is the probability that rises evenly from a
		// score of -1, so its logarithm is steepest there.
		const bend = 4
		atZero := asinh(bend)
		for label, score := range scores {
			dst[label] = asinh(bend*(score+1)) - atZero
		}
	case LogLikelihoods:
		// These fall, and spread, with a text's length.
		top := slices.Max(scores)
		damping := math.Sqrt(top - slices.Min(scores) + 1)
		for label, score := range scores {
			dst[label] = (score - top) / damping
		}
	}
	// Lower odds lose a text its labels, where a softmax only grows less sure. So mild doubt is spared.
	const doubtWeight = 1.5
	if doubt := c.Familiar.Doubt(novelty); doubt > 0 {
		for label := range dst {
			dst[label] -= float64(doubtWeight * doubt * doubt * doubt)
		}
	}
}

// Widened returns c for more exclusive labels, among which its own have the given
// positions. A new label is treated as an average one.
func (c *Calibration) Widened(labels int, positions []int32) Calibration {
	widened := *c
	if c.Offsets == nil {
		return widened
	}
	sum := 0.0
	for _, offset := range c.Offsets {
		sum += offset
	}
	widened.Offsets = slices.Repeat([]float64{sum / float64(len(c.Offsets))}, labels)
	for label, offset := range c.Offsets {
		widened.Offsets[positions[label]] = offset
	}
	return widened
}

// Verify returns an error unless c gives probabilities for all finite scores of so many labels.
func (c *Calibration) Verify(labels int) error {
	huge := func(x float64) bool { return math.Abs(x) > math.MaxFloat32 }
	steep := func(s Sigmoid) bool { return huge(s.Level) || huge(s.Slope) }
	switch {
	case !c.Softmax.Valid():
		return errors.New("bad softmax")
	case !c.Familiar.Valid():
		return errors.New("bad range of novelty")
	case c.MultiLabel() && len(c.Sigmoids) != labels, slices.ContainsFunc(c.Sigmoids, steep):
		return errors.New("bad sigmoids")
	case c.Best != nil && (c.MultiLabel() || steep(*c.Best)):
		return errors.New("bad sigmoid of the best label")
	case c.Offsets != nil && (c.MultiLabel() || len(c.Offsets) != labels), slices.ContainsFunc(c.Offsets, huge):
		return errors.New("bad offsets")
	case c.Bend != nil && (c.MultiLabel() || labels != 2 || c.Scale != Margins || !c.Bend.Valid()):
		return errors.New("bad bend")
	}
	return nil
}
