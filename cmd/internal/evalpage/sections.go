package evalpage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

// section is what a label's row opens to show.
type section struct {
	classify.LabelScores
	CannotBeGiven bool
	Threshold     float64
	HasThreshold  bool
	// Missed is the label's texts that did not get it, and Extra the others that did.
	Missed, Extra errorsOfLabel

	Curve   string   // the points of a polyline
	Choices []choice // with the present one among them
	Advice  *advice  // nil if no threshold improves on the present
}

type errorsOfLabel struct {
	Count      int
	Confusions some[classify.Confusion]
	Examples   some[engine.Mistake]
}

// sections returns one for each label, the weakest first.
func (p Page) sections() []section {
	byWant, byGot, curves := map[string][]classify.Confusion{}, map[string][]classify.Confusion{}, map[string][]classify.CurvePoint{}
	for _, c := range p.Confusions {
		byWant[c.Want], byGot[c.Got] = append(byWant[c.Want], c), append(byGot[c.Got], c)
	}
	for _, curve := range p.Curves {
		curves[curve.Label] = curve.Points
	}
	sections := make([]section, len(p.Labels))
	for i, l := range p.Labels {
		s := section{LabelScores: l, CannotBeGiven: p.CannotGive[l.Label], Curve: polyline(curves[l.Label]), Choices: choicesOf(l, curves[l.Label])}
		s.Missed, s.Extra = p.errorsOf(l.Label, byWant[l.Label], l.Support-l.Correct), p.errorsOf(l.Label, byGot[l.Label], l.Predicted-l.Correct)
		s.Threshold, s.HasThreshold = p.Thresholds[l.Label]
		if at := slices.IndexFunc(s.Choices, func(c choice) bool { return c.IsExample }); at >= 0 {
			s.Advice = p.advise(l.Label, s.Choices[at].Threshold)
		}
		sections[i] = s
	}
	slices.SortStableFunc(sections, func(a, b section) int {
		return cmp.Or(cmp.Compare(min(b.Support, 1), min(a.Support, 1)), cmp.Compare(a.F1, b.F1))
	})
	return sections
}

func (p Page) errorsOf(label string, confusions []classify.Confusion, count int) errorsOfLabel {
	const shown = 5
	examples := p.Mistakes.Varied(confusions, shown)
	if p.MultiLabel { // Each label is given or not by itself, so the others do not matter here.
		for i, m := range examples {
			examples[i].Disputed = []classify.Prediction{{Label: label, Probability: m.Probability(label)}}
		}
		wrongness := func(m engine.Mistake) float64 {
			if slices.Contains(m.Want, label) {
				return -m.Probability(label)
			}
			return m.Probability(label)
		}
		slices.SortStableFunc(examples, func(a, b engine.Mistake) int { return cmp.Compare(wrongness(b), wrongness(a)) })
	}
	return errorsOfLabel{count, firstOf(confusions, shown), some[engine.Mistake]{examples, count - len(examples)}}
}

func polyline(points []classify.CurvePoint) string {
	var line strings.Builder
	for _, p := range points {
		fmt.Fprintf(&line, "%g,%g ", across(p.Recall), across(1-p.Precision))
	}
	return line.String()
}
