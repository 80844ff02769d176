package evalpage

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

//go:embed page.html
var source string

// Page is the report on a classifier or a detector.
type Page struct {
	*engine.Scores
	Data     string // what the texts are called
	InPython bool   // whether its advice is in keyword arguments, in place of flags
}

// Verdict says in words what an interval shows.
func Verdict(d classify.Difference) string {
	switch {
	case d.Low > 0:
		return "the second is better"
	case d.High < 0:
		return "the first is better"
	}
	return "no clear difference"
}

// Pairs returns the confusions. In multi-label data, a text that only missed labels
// or only got extra ones was not taken for anything else.
func (p Page) Pairs() []classify.Confusion {
	return slices.DeleteFunc(slices.Clone(p.Confusions), func(c classify.Confusion) bool { return p.MultiLabel && (c.Want == "" || c.Got == "") })
}

// Missed counts, for multi-label data, the texts that missed each label.
func (p Page) Missed() []classify.Confusion {
	return p.countLabels(func(l classify.LabelScores) classify.Confusion {
		return classify.Confusion{Want: l.Label, Count: l.Support - l.Correct}
	})
}

// Extra counts, for multi-label data, the texts that wrongly got each label.
func (p Page) Extra() []classify.Confusion {
	return p.countLabels(func(l classify.LabelScores) classify.Confusion {
		return classify.Confusion{Got: l.Label, Count: l.Predicted - l.Correct}
	})
}

func (p Page) countLabels(count func(classify.LabelScores) classify.Confusion) (counts []classify.Confusion) {
	for _, l := range p.Labels {
		if c := count(l); c.Count > 0 && p.MultiLabel {
			counts = append(counts, c)
		}
	}
	slices.SortStableFunc(counts, func(a, b classify.Confusion) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}

// name returns a label as people know it.
func (p Page) name(label string) string {
	if name := p.Names[label]; name != "" {
		return name + " (" + label + ")"
	}
	return cmp.Or(label, p.NoLabel)
}

// side names one side of a confusion. In multi-label data the empty one is no label.
func (p Page) side(empty string) func(label string) string {
	return func(label string) string {
		if label == "" && p.MultiLabel {
			return empty
		}
		return p.name(label)
	}
}

func (p Page) names(labels []string) string {
	if len(labels) == 0 {
		return p.side("no label")("")
	}
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = p.name(label)
	}
	return strings.Join(names, ", ")
}

// spellProbability does not round one to 0 or 1, which a threshold may be close to.
func spellProbability(p float64) string {
	switch {
	case p < 0.001:
		return "below 0.001"
	case p > 0.999:
		return "above 0.999"
	}
	return fmt.Sprintf("%.3f", p)
}

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	const pairsShown, labelsShown, mistakesShown = 15, 8, 50
	mistakes := p.Mistakes.Varied(p.Confusions, mistakesShown)
	return render(w, p.Model+" on "+p.Data, source, template.FuncMap{
		"points": func(x float64) string { return fmt.Sprintf("%+.1f", 100*x) },
		"signed": func(x float64) string { return fmt.Sprintf("%+.3f", x) },
		"exact":  Exact, "about": about, "probability": spellProbability, "verdict": Verdict,
		"label": p.name, "labels": p.names, "wanted": p.side("(none missed)"), "given": p.side("(none in its place)"),
	}, struct {
		Page
		HeatMap                       heatMap
		Points                        []point
		TopPairs, TopMissed, TopExtra some[classify.Confusion]
		TopThresholds                 some[string]
		Sections                      []section
		Errors                        some[engine.Mistake]
	}{
		p, p.heatMap(), p.points(), firstOf(p.Pairs(), pairsShown), firstOf(p.Missed(), labelsShown), firstOf(p.Extra(), labelsShown),
		firstOf(slices.Sorted(maps.Keys(p.ChosenThresholds())), labelsShown),
		p.sections(), some[engine.Mistake]{mistakes, p.Mistakes.Len() - len(mistakes)},
	})
}

// point is one of the reliability plot.
type point struct {
	classify.Bin
	X, Y, Radius float64
}

func (p Page) points() []point {
	points := make([]point, len(p.Reliability))
	for i, bin := range p.Reliability {
		radius := 2 + math.Round(120*math.Sqrt(float64(bin.Count)/float64(p.Examples)))/10
		points[i] = point{bin, across(bin.Probability), across(1 - bin.Accuracy), radius}
	}
	return points
}
