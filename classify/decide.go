package classify

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramsift/gramsift/internal/calibrate"
)

// decision is what a model makes of one text's scores.
type decision struct {
	*facts
	scores []float64
	odds   []float64 // a label's probability is its odds over their total
	total  float64
	choice int // the best label that is accepted, or else the best
}

// decide fills odds, which the decision keeps.
func (f *facts) decide(scores, odds []float64) decision {
	d := decision{facts: f, scores: scores, odds: odds, total: 1}
	if f.Sigmoids == nil {
		d.choice, d.total = f.Softmax.Odds(odds, scores)
		return d
	}
	f.sigmoidInputs(odds, scores)
	passed := -1
	for label, sigmoid := range f.Sigmoids {
		odds[label] = sigmoid.Probability(odds[label])
		if odds[label] >= sigmoid.Threshold && (passed < 0 || odds[label] > odds[passed]) {
			passed = label
		}
	}
	if d.choice = passed; passed < 0 {
		d.choice = calibrate.Best(odds)
	}
	return d
}

// sigmoidInputs sets dst to scores that mean the same for every text. Those of naive
// Bayes fall with a text's length, so they are measured from the best and damped.
func (f *facts) sigmoidInputs(dst, scores []float64) {
	copy(dst, scores)
	if !f.Config.Algorithm.isBayes() {
		return
	}
	top := slices.Max(scores)
	damping := math.Sqrt(top - slices.Min(scores) + 1)
	for label, score := range scores {
		dst[label] = (score - top) / damping
	}
}

func (d decision) probability(label int) float64 { return d.odds[label] / d.total }

func (d decision) accepts(label int) bool {
	p := d.probability(label)
	if d.Sigmoids == nil {
		return label == d.choice && p >= d.MinConfidence
	}
	return (p >= d.Sigmoids[label].Threshold || label == d.choice && d.NeverEmpty) && p >= d.MinConfidence
}

func (d decision) prediction(label int) Prediction {
	return Prediction{d.Labels[label], d.probability(label), d.scores[label], d.accepts(label)}
}

// appendTop appends the n most probable labels.
func (d decision) appendTop(dst []Prediction, n int) []Prediction {
	const few = 8
	start := len(dst)
	if n > few {
		for label := range d.Labels {
			dst = append(dst, d.prediction(label))
		}
		slices.SortFunc(dst[start:], byRank)
		return dst[:start+min(n, len(d.Labels))]
	}
	least := 0.0 // the odds that a label needs to be looked at
	for label, odds := range d.odds {
		if odds < least {
			continue
		}
		p := d.prediction(label)
		if len(dst) < start+n {
			dst = append(dst, p)
		} else if byRank(p, dst[len(dst)-1]) > 0 {
			continue
		}
		at := len(dst) - 1
		for ; at > start && byRank(p, dst[at-1]) < 0; at-- {
			dst[at] = dst[at-1]
		}
		if dst[at] = p; len(dst) == start+n {
			least = dst[len(dst)-1].Probability * d.total * (1 - 1e-9)
		}
	}
	return dst
}

func byRank(a, b Prediction) int {
	if order := cmp.Compare(b.Probability, a.Probability); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Label, b.Label))
}
