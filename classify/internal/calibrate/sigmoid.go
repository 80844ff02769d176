package calibrate

import (
	"math"
)

// Sigmoid decides on one label by itself: it has the probability
// 1/(1 + exp(−(Level + Slope × score))), and applies from Threshold up.
type Sigmoid struct {
	Level     float64 `json:"level"`
	Slope     float64 `json:"slope"`
	Threshold float64 `json:"threshold,omitzero"`
}

// Probability returns the probability of the label at a score.
func (s Sigmoid) Probability(score float64) float64 {
	return 1 / (1 + math.Exp(-s.Level-s.Slope*score))
}

// Outcome is a row's score for a label, and whether it has the label.
type Outcome struct {
	Score float32
	True  bool
}

// FitSigmoid returns the level and slope that make the outcomes most likely, and
// their mean log loss (Platt scaling). With few outcomes it stays near start.
func FitSigmoid(start Sigmoid, outcomes []Outcome) (fitted Sigmoid, loss float64) {
	best, loss := minimize(parameters{start.Level, start.Slope}, parameters{0.25, 0.25, 1, 1}, func(at parameters) (q quadratic) {
		// Multiplying likelihoods saves nearly every logarithm.
		likelihood, s := 1.0, Sigmoid{Level: at[0], Slope: at[1]}
		for _, o := range outcomes {
			p := s.Probability(float64(o.Score))
			miss := p
			if o.True {
				miss = p - 1
			}
			likelihood *= max(1-math.Abs(miss), 1e-16)
			if likelihood < 1e-200 {
				q.loss, likelihood = q.loss-math.Log(likelihood), 1
			}
			q.add(0, miss, p*(1-p), float64(o.Score))
		}
		q.loss -= math.Log(likelihood)
		return q
	})
	start.Level, start.Slope = best[0], max(best[1], 1e-3)
	return start, loss / float64(len(outcomes))
}
