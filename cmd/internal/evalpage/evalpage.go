// Package evalpage writes an evaluation as one HTML page that needs no other file.
package evalpage

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

//go:embed page.html
var source string

// Page is what the page shows.
type Page struct {
	*engine.Scores
	Data string // what the texts are called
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

// some is the start of a list, and how much of it is cut.
type some[T any] struct {
	Items []T
	More  int
}

func firstOf[T any](items []T, n int) some[T] {
	return some[T]{items[:min(n, len(items))], max(0, len(items)-n)}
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

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"percent": func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) },
		"decimal": func(x float64) string { return fmt.Sprintf("%.3f", x) },
		"points":  func(x float64) string { return fmt.Sprintf("%+.1f", 100*x) },
		"signed":  func(x float64) string { return fmt.Sprintf("%+.3f", x) },
		"cutoff":  spellThreshold,
		"label":   p.name, "labels": p.names, "wanted": p.side("only extra"), "given": p.side("only missed"),
		"verdict": Verdict, "ticks": ticks,
	}).Parse(source)
	if err != nil {
		return err
	}
	const pairsShown, labelsShown, mistakesShown = 15, 8, 50
	errors := p.Mistakes.Varied(p.Confusions, mistakesShown)
	return page.Execute(w, struct {
		Page
		HeatMap                       heatMap
		Points                        []point
		TopPairs, TopMissed, TopExtra some[classify.Confusion]
		Sections                      []section
		Errors                        some[engine.Mistake]
	}{
		p, p.heatMap(), p.points(), firstOf(p.Pairs(), pairsShown), firstOf(p.Missed(), labelsShown), firstOf(p.Extra(), labelsShown),
		p.sections(), some[engine.Mistake]{errors, p.Mistakes.Len() - len(errors)},
	})
}

type heatMap struct {
	Columns []string
	Rows    []heatRow
	Partial bool
}

type heatRow struct {
	Label string
	Cells []heatCell
}

type heatCell struct {
	Got   string
	Count int
	Right bool
	Shade int // 0 to 5
}

// heatMap has a row and a column for each label, or for those most often confused.
func (p Page) heatMap() heatMap {
	const mostLabels, shades = 30, 5
	counts, support := map[[2]string]int{}, map[string]int{}
	var h heatMap
	var labels []string
	include := func(label string) {
		if label == "" || slices.Contains(labels, label) {
			return
		}
		h.Partial = len(labels) == mostLabels
		if !h.Partial {
			labels = append(labels, label)
		}
	}
	for _, c := range p.Confusions {
		counts[[2]string{c.Want, c.Got}] = c.Count
		include(c.Want)
		include(c.Got)
	}
	for _, l := range p.Labels {
		counts[[2]string{l.Label, l.Label}], support[l.Label] = l.Correct, l.Support
		include(l.Label)
	}
	if !h.Partial { // Otherwise the worst pairs come first, side by side.
		slices.Sort(labels)
	}
	h.Columns = slices.Clone(labels)
	if slices.ContainsFunc(p.Confusions, func(c classify.Confusion) bool { return c.Got == "" }) {
		h.Columns = append(h.Columns, "")
	}
	if slices.ContainsFunc(p.Confusions, func(c classify.Confusion) bool { return c.Want == "" }) {
		labels, support[""] = append(labels, ""), p.Examples
	}
	for _, want := range labels {
		row := heatRow{Label: want}
		for _, got := range h.Columns {
			count := counts[[2]string{want, got}]
			// The root lets the small shares off the diagonal show.
			shade := math.Ceil(shades * math.Sqrt(float64(count)/float64(max(support[want], count, 1))))
			row.Cells = append(row.Cells, heatCell{got, count, want == got, int(shade)})
		}
		if support[want] > 0 {
			h.Rows = append(h.Rows, row)
		}
	}
	return h
}

// The reliability plot is a square of this side, with its origin at the top left.
const plotSize = 300

type point struct {
	classify.Bin
	X, Y, Radius float64
}

type tick struct {
	X, Y float64
	Text string
}

func (p Page) points() []point {
	round := func(x float64) float64 { return math.Round(10*x) / 10 }
	points := make([]point, len(p.Reliability))
	for i, bin := range p.Reliability {
		radius := 2 + 12*math.Sqrt(float64(bin.Count)/float64(p.Examples))
		points[i] = point{bin, round(plotSize * bin.Probability), round(plotSize * (1 - bin.Accuracy)), round(radius)}
	}
	return points
}

func ticks() (ticks []tick) {
	for percent := 0.0; percent <= 100; percent += 25 {
		ticks = append(ticks, tick{plotSize * percent / 100, plotSize * (100 - percent) / 100, fmt.Sprint(percent, "%")})
	}
	return ticks
}
