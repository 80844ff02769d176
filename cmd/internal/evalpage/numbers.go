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
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

//go:embed numbers.html
var numbersSource string

// Numbers is the page for a model that predicts a number.
type Numbers struct {
	*engine.NumberTrial
	Data string
}

// outcome is a text with the model's number and the true one.
type outcome struct {
	engine.Quote
	classify.Number
	Truth float64
}

func (o outcome) miss() float64 { return math.Abs(o.Truth - o.Value) }

// Write writes a page that needs no other file.
func (p Numbers) Write(w io.Writer) error {
	outcomes := make([]outcome, len(p.Answers))
	for i, example := range p.Examples {
		truth, err := example.Value()
		if err != nil {
			return err
		}
		outcomes[i] = outcome{engine.Quote{Place: example.Place(), Text: example.Text}.Cut(), p.Answers[i], truth}
	}
	const missesShown = 50
	worstFirst := slices.SortedStableFunc(slices.Values(outcomes), func(a, b outcome) int { return cmp.Compare(b.miss(), a.miss()) })
	bands := bandsOf(outcomes)
	return render(w, p.Model+" on "+p.Data, numbersSource, template.FuncMap{
		"number": func(x float64) string { return strconv.FormatFloat(x, 'f', p.Decimals-1, 64) },
		"exact":  Exact,
	}, struct {
		Numbers
		Claimed float64
		Plot    scatter
		Bands   []band
		Misses  []outcome
	}{p, 100 * classify.Coverage, scatterOf(outcomes, bands), bands, firstOf(worstFirst, missesShown).Items})
}

// band is the texts that got about the same number. All but Texts are means.
type band struct {
	classify.Number
	Texts                 int
	Truth, Miss, Coverage float64
}

// bandsOf cuts the texts into groups of about one size, in order of the model's number.
func bandsOf(outcomes []outcome) []band {
	const most, fewestTexts = 10, 20
	sorted := slices.SortedStableFunc(slices.Values(outcomes), func(a, b outcome) int { return cmp.Compare(a.Value, b.Value) })
	count := max(1, min(most, len(sorted)/fewestTexts))
	var bands []band
	for i, start := 1, 0; start < len(sorted); i++ {
		end := max(start+1, i*len(sorted)/count)
		for end < len(sorted) && sorted[end].Value == sorted[end-1].Value { // Equal answers stay together.
			end++
		}
		if end-start >= fewestTexts || end == len(sorted) {
			bands, start = append(bands, meanOf(sorted[start:end])), end
		}
	}
	return bands
}

func meanOf(outcomes []outcome) band {
	b, n := band{Texts: len(outcomes)}, float64(len(outcomes))
	for _, o := range outcomes {
		b.Value, b.Low, b.High = b.Value+o.Value/n, b.Low+o.Low/n, b.High+o.High/n
		b.Truth, b.Miss = b.Truth+o.Truth/n, b.Miss+o.miss()/n
		if o.Low <= o.Truth && o.Truth <= o.High {
			b.Coverage += 1 / n
		}
	}
	return b
}

// scatter plots the true numbers against the model's. Texts that would overlap are one dot.
type scatter struct {
	Axes             axes
	Dots             []dot
	Means, Intervals string // the points of a polyline and of a polygon
	Beyond           int    // texts that are drawn at the edge
}

type dot struct {
	X, Y, Radius float64
	Texts        int
}

func scatterOf(outcomes []outcome, bands []band) (plot scatter) {
	const cells, smallest, largest = 50, 1.8, 11
	s := scaleFor(outcomes)
	plot.Axes = axes{axis{"The model's number", s.ticks()}, axis{"The true number", s.ticks()}}

	// A dot is at the mean of its texts, so whole numbers stay on their lines.
	sums, most := map[int]dot{}, 0
	for _, o := range outcomes {
		x, y := s.share(o.Value), s.share(o.Truth)
		cell := int(math.Round(x*cells))*(cells+1) + int(math.Round(y*cells))
		d := sums[cell]
		sums[cell], most = dot{X: d.X + x, Y: d.Y + y, Texts: d.Texts + 1}, max(most, d.Texts+1)
		if min(o.Value, o.Truth) < s.low || max(o.Value, o.Truth) > s.high {
			plot.Beyond++
		}
	}
	for _, cell := range slices.Sorted(maps.Keys(sums)) {
		d := sums[cell]
		n := float64(d.Texts)
		radius := max(smallest, math.Sqrt(n)*min(3, largest/math.Sqrt(float64(most))))
		plot.Dots = append(plot.Dots, dot{across(d.X / n), across(1 - d.Y/n), math.Round(10*radius) / 10, d.Texts})
	}

	var means, outline []string
	at := func(x, y float64) string { return fmt.Sprintf("%g,%g", across(s.share(x)), across(1-s.share(y))) }
	for _, b := range bands {
		means = append(means, at(b.Value, b.Truth))
		outline = append(slices.Insert(outline, 0, at(b.Value, b.Low)), at(b.Value, b.High))
	}
	if len(bands) > 1 {
		plot.Means, plot.Intervals = strings.Join(means, " "), strings.Join(outline, " ")
	}
	return plot
}

// scale is an axis from low to high, with a tick at each multiple of step.
type scale struct{ low, high, step float64 }

// scaleFor leaves out the furthest hundredth of the numbers, which could squeeze the rest into a corner.
func scaleFor(outcomes []outcome) scale {
	var all []float64
	for _, o := range outcomes {
		all = append(all, o.Value, o.Truth)
	}
	slices.Sort(all)
	spare := len(all) / 200
	low, high := all[spare], all[len(all)-1-spare]
	if margin := max(1, math.Abs(low)); high-low < 1e-9*math.Abs(low) || high == low {
		low, high = low-margin, high+margin
	}
	const mostSteps = 5
	step := math.Pow10(int(math.Floor(math.Log10((high - low) / mostSteps))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*factor) <= mostSteps || factor == 10 {
			step *= factor
			break
		}
	}
	return scale{step * math.Floor(low/step), step * math.Ceil(high/step), step}
}

func (s scale) share(x float64) float64 { return min(max((x-s.low)/(s.high-s.low), 0), 1) }

func (s scale) ticks() (ticks []tick) {
	for i := int64(math.Round(s.low / s.step)); i <= int64(math.Round(s.high/s.step)); i++ {
		at := float64(i) * s.step
		ticks = append(ticks, tick{across(s.share(at)), strconv.FormatFloat(at, 'g', 6, 64)})
	}
	return ticks
}
