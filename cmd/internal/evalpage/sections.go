package evalpage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

// section is what a label's row opens to show.
type section struct {
	classify.LabelScores
	Threshold    float64
	HasThreshold bool
	// Missed is the label's texts that did not get it, and Extra the others that did.
	Missed, Extra errorsOfLabel

	Curve string // the points of a polyline
	Steps []step // a few points of it, to read a threshold from
	Now   step   // the answers as they were given
}

type errorsOfLabel struct {
	Count      int
	Confusions some[classify.Confusion]
	Examples   some[engine.Mistake]
}

type step struct {
	classify.CurvePoint
	X, Y float64
}

func stepAt(p classify.CurvePoint) step {
	return step{p, math.Round(plotSize * p.Recall), math.Round(plotSize * (1 - p.Precision))}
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
		s := section{LabelScores: l, Missed: p.errorsOf(byWant[l.Label], l.Support-l.Correct), Extra: p.errorsOf(byGot[l.Label], l.Predicted-l.Correct)}
		s.Threshold, s.HasThreshold = p.Thresholds[l.Label]
		s.Now = stepAt(classify.CurvePoint{Precision: l.Precision, Recall: l.Recall})
		s.draw(curves[l.Label])
		sections[i] = s
	}
	slices.SortStableFunc(sections, func(a, b section) int {
		return cmp.Or(cmp.Compare(min(b.Support, 1), min(a.Support, 1)), cmp.Compare(a.F1, b.F1))
	})
	return sections
}

func (p Page) errorsOf(confusions []classify.Confusion, count int) errorsOfLabel {
	const shown = 5
	examples := p.Mistakes.Varied(confusions, shown)
	return errorsOfLabel{count, firstOf(confusions, shown), some[engine.Mistake]{examples, count - len(examples)}}
}

// draw takes as Steps the first point in each tenth of the recall.
func (s *section) draw(points []classify.CurvePoint) {
	var line strings.Builder
	lastTenth := 0
	for _, point := range points {
		at := stepAt(point)
		fmt.Fprintf(&line, "%g,%g ", at.X, at.Y)
		if tenth := int(point.Recall*10 + 1e-9); tenth > lastTenth && point.Threshold > 0 {
			s.Steps, lastTenth = append(s.Steps, at), tenth
		}
	}
	s.Curve = line.String()
}

// spellThreshold keeps three digits of the distance from 0 or 1. It rounds down, so
// that the texts at the threshold still reach it.
func spellThreshold(p float64) string {
	const most = 12
	decimals := int(min(2-math.Floor(math.Log10(min(p, 1-p))), most))
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Floor(p*scale+1e-6)/scale, 'f', -1, 64)
}
