package evalpage

import (
	"math"
	"slices"
)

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

// heatMap has a row and a column for each label, or for those most often confused. The
// label "" is none. Answers that no text deserves come last, so the diagonal is straight.
func (p Page) heatMap() heatMap {
	const mostLabels, shades = 30, 5
	counts, support := map[[2]string]int{{"", ""}: p.RightlyUnlabelled}, map[string]int{"": p.Unlabelled}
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
	answersNone := p.RightlyUnlabelled > 0
	for _, c := range p.Confusions {
		counts[[2]string{c.Want, c.Got}] = c.Count
		include(c.Want)
		include(c.Got)
		answersNone = answersNone || c.Got == ""
		if c.Want == "" && p.MultiLabel { // Any text may get a label too many.
			support[""] = p.Examples
		}
	}
	for _, l := range p.Labels {
		counts[[2]string{l.Label, l.Label}], support[l.Label] = l.Correct, l.Support
		include(l.Label)
	}
	if !h.Partial { // Otherwise the worst pairs come first, side by side.
		slices.Sort(labels)
	}
	if answersNone || support[""] > 0 {
		labels = append(labels, "")
	}
	slices.SortStableFunc(labels, func(a, b string) int { return min(support[b], 1) - min(support[a], 1) })

	h.Columns = labels
	for _, want := range labels {
		row := heatRow{Label: want}
		for _, got := range labels {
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
