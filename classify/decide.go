package classify

import (
	"cmp"
	"slices"
)

// decision is what a model makes of one text's scores.
type decision struct {
	*facts
	scores  []float64
	odds    []float64 // a label's probability is its odds over their total
	total   float64
	choice  int  // the best label that is accepted, or else the best
	isBlank bool // the text has no known term, and gets no label
}

// decide fills odds, which the decision keeps.
func (f *facts) decide(scores, odds []float64, novelty float64) decision {
	d := decision{facts: f, scores: scores, odds: odds}
	d.choice, d.total = f.Probabilities(odds, scores, novelty)
	if f.MultiLabel() || f.cutoffs != nil {
		d.choose()
	}
	return d
}

// choose takes the most probable label of the highest standing.
func (d *decision) choose() {
	highest := barred
	d.choice = 0
	for label, odds := range d.odds {
		if s := d.standing(label, odds/d.total); s > highest || s == highest && odds > d.odds[d.choice] {
			d.choice, highest = label, s
		}
	}
}

// best returns the prediction for the choice of decide, if it can without the softmax.
func (f *facts) best(scores, odds []float64, novelty float64) Prediction {
	if f.cutoffs == nil {
		if label, p, ok := f.Shortcut(odds, scores, novelty); ok {
			return Prediction{f.Labels[label], p, scores[label], p >= f.MinConfidence}
		}
	}
	d := f.decide(scores, odds, novelty)
	return d.prediction(d.choice)
}

func (d *decision) probability(label int) float64 { return d.odds[label] / d.total }

func (d *decision) accepts(label int) bool {
	p := d.probability(label)
	switch standing := d.standing(label, p); {
	case p < d.MinConfidence || standing == barred:
		return false
	case !d.MultiLabel():
		return label == d.choice
	default:
		return standing == passing || label == d.choice && d.NeverEmpty
	}
}

func (d *decision) prediction(label int) Prediction {
	return Prediction{d.Labels[label], d.probability(label), d.scores[label], d.accepts(label)}
}

func (d *decision) appendAll(dst []Prediction) []Prediction {
	for label := range d.Labels {
		dst = append(dst, d.prediction(label))
	}
	return dst
}

// appendTop appends the n most probable labels.
func (d *decision) appendTop(dst []Prediction, n int) []Prediction {
	const few = 8
	start := len(dst)
	if n > few {
		dst = d.appendAll(dst)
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
		dst[at] = p
		if len(dst) == start+n {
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
