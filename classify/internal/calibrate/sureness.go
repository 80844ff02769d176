package calibrate

import (
	"slices"

	"github.com/gramsift/gramsift/classify/internal/weights"
)

// lead is the best label, with its score and the next.
type lead struct {
	label       int
	top, second float64
}

func leadOf(scores []float64) (l lead) {
	l.label, l.top, l.second = weights.Lead(scores)
	return l
}

// sureness rises with the chance that the best label is right. A softmax sees only
// how far that label leads. But among many labels, each trained against the rest, a
// text that belongs to none shows in a low best score. This gives up a little of the
// lead's worth to tell such texts apart.
func (c *Calibration) sureness(l lead, novelty float64) float64 {
	const secondWeight = 0.3
	doubt := novelty // as the first releases' models have it; others without Familiar have none
	if c.Familiar != nil {
		doubt = c.Familiar.Doubt(novelty)
	}
	return l.top - secondWeight*l.second - doubt
}

// fitBest calibrates the best label by its sureness, where that suits the model.
func (c *Calibration) fitBest(h *HeldOut) {
	const fewestLabels = 10
	if c.Scale != Margins || h.labels() < fewestLabels {
		return
	}
	outcomes, scores := make([]Outcome, len(h.Rows)), make([]float64, h.labels())
	for i, row := range h.Rows {
		l := leadOf(c.shift(scores, h.Scores(scores, row)))
		outcomes[i] = Outcome{Score: float32(c.sureness(l, float64(h.Novelty[row]))), True: slices.Contains(h.LabelsOf[row], int32(l.label))}
	}
	typical := Sigmoid{Level: 1.5, Slope: 4}
	fitted, _ := FitSigmoid(typical, outcomes)
	c.Best = &fitted
}

// bestProbability is what the sureness gives, except that a near tie is a toss-up.
func (c *Calibration) bestProbability(shifted []float64, novelty float64) (best int, p float64) {
	const tieSharpness = 30
	l := leadOf(shifted)
	tie := Sigmoid{Slope: tieSharpness}.Probability(l.top - l.second)
	return l.label, min(c.Best.Probability(c.sureness(l, novelty)), tie, 1-1e-12)
}

// giveBest gives the best label a probability of p, or as much more as keeps it
// first. It returns the new total of the odds.
func giveBest(odds []float64, best int, p float64) (total float64) {
	odds[best] = 0
	rest, second := 0.0, 0.0
	for _, other := range odds {
		rest, second = rest+other, max(second, other)
	}
	for label := range odds {
		odds[label] = odds[label] / rest * (1 - p)
	}
	if least := second / rest * (1 - p); p < least {
		odds[best] = least
		return least + 1 - p
	}
	odds[best] = p
	return 1
}
