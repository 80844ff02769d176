package calibrate

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// Coverage is the share of texts whose number is meant to be within its interval.
const Coverage = 0.9

// Line turns a score into a number with an interval.
type Line struct {
	// The number is Level + Slope × score, held between Least and Most.
	Level float64 `json:"level"`
	Slope float64 `json:"slope"`
	Least float64 `json:"least"`
	Most  float64 `json:"most"`
	// Mean and Median are those of the examples, and Low to High has Coverage of them.
	Mean   float64 `json:"mean"`
	Median float64 `json:"median"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	// Bands ascend. Without any, every interval is at least Low to High.
	Bands []Band `json:"bands,omitempty"`
}

// Band is how far the truth lies from the numbers from From up, before they are held to
// the range. Errors are seldom alike throughout: five stars can only be too many.
type Band struct {
	From  float64 `json:"from"`
	Below float64 `json:"below"`
	Above float64 `json:"above"`
}

// Point is a row's held-out score and its true number.
type Point struct{ Score, Truth float64 }

// NewLine returns the Line for scores that are in standard deviations from the mean of truths.
// The sample has those about as often as weight says that each counts.
func NewLine(truths []float64, weight func(row int) float64, sample []float64) Line {
	sorted := slices.Sorted(slices.Values(sample))
	n := len(sorted)
	l := Line{Least: slices.Min(truths), Most: slices.Max(truths), Median: (sorted[(n-1)/2] + sorted[n/2]) / 2}
	var total, squares float64
	for row, truth := range truths {
		total += weight(row)
		l.Mean += (truth - l.Mean) * weight(row) / total
	}
	l.Mean = l.hold(l.Mean)
	for row, truth := range truths {
		squares += float64(weight(row) * (truth - l.Mean) * (truth - l.Mean))
	}
	l.Level, l.Slope = l.Mean, math.Sqrt(squares/total)
	l.Low, l.High = middle(sorted)
	return l
}

// middle returns the bounds that one more draw falls within with at least Coverage, as
// in conformal prediction. Of under 19 draws, they are the least and the most.
func middle(sorted []float64) (low, high float64) {
	outside := max(int(float64(len(sorted)+1)*(1-Coverage)/2+1e-9)-1, 0)
	return sorted[outside], sorted[len(sorted)-1-outside]
}

// Unheld returns the number for a score, before it is held to the range.
func (l *Line) Unheld(score float64) float64 { return l.Level + float64(l.Slope*score) }

func (l *Line) hold(number float64) float64 { return min(max(number, l.Least), l.Most) }

// Number returns the number for a score, and its interval. Doubt widens that to the one for any text.
func (l *Line) Number(score, doubt float64) (number, low, high float64) {
	unheld := l.Unheld(score)
	number = l.hold(unheld)
	low, high = l.Low, l.High
	for i, band := range l.Bands {
		if i == 0 || unheld >= band.From {
			low, high = number+band.Below, number+band.Above
		}
	}
	low, high = low+float64(doubt*min(l.Low-low, 0)), high+float64(doubt*max(l.High-high, 0))
	return number, l.hold(min(low, number)), l.hold(max(high, number))
}

// Fit sets the Level and Slope for the least squared error, and returns its mean. Ridge
// regression draws scores in too far or too little, and more so where they are held to the range.
func (l *Line) Fit(points []Point) (meanSquare float64) {
	start := *l
	meanSquare = l.meanSquare(points)
	const steps = 6 // of Gauss and Newton
	for range steps {
		next := l.refitted(points, &start)
		nextSquare := next.meanSquare(points)
		if !(nextSquare < meanSquare) {
			break
		}
		*l, meanSquare = next, nextSquare
	}
	return meanSquare
}

// refitted is least squares on the points that l does not hold to the range. With few, it stays near start.
func (l *Line) refitted(points []Point, start *Line) Line {
	const priorRows = 30
	var n, x, y, xx, xy float64
	for _, p := range points {
		if number := l.Unheld(p.Score); number == l.hold(number) {
			rest := p.Truth - start.Unheld(p.Score)
			n, x, y, xx, xy = n+1, x+p.Score, y+rest, xx+float64(p.Score*p.Score), xy+float64(p.Score*rest)
		}
	}
	xx *= 1 + priorRows/max(n, 1)
	n += priorRows
	next := *l
	change := max((float64(n*xy)-float64(x*y))/(float64(n*xx)-float64(x*x)+1e-12), -0.99*start.Slope)
	next.Level, next.Slope = start.Level+(y-float64(change*x))/n, start.Slope+change
	return next
}

func (l *Line) meanSquare(points []Point) (mean float64) {
	for _, p := range points {
		miss := p.Truth - l.hold(l.Unheld(p.Score))
		mean += miss * miss / float64(len(points))
	}
	return mean
}

// FitBands sets Bands from the errors of points, which it reorders.
func (l *Line) FitBands(points []Point) {
	const mostBands, fewestOfBand = 8, 200
	slices.SortFunc(points, func(a, b Point) int { return cmp.Compare(a.Score, b.Score) })
	l.Bands = make([]Band, min(max(len(points)/fewestOfBand, 1), mostBands))
	for i := range l.Bands {
		part := points[i*len(points)/len(l.Bands) : (i+1)*len(points)/len(l.Bands)]
		misses := make([]float64, len(part))
		for j, p := range part {
			misses[j] = p.Truth - l.hold(l.Unheld(p.Score))
		}
		slices.Sort(misses)
		l.Bands[i].From = l.Unheld(part[0].Score)
		l.Bands[i].Below, l.Bands[i].Above = middle(misses)
	}
}

// Verify returns an error unless l gives finite numbers.
func (l *Line) Verify() error {
	all := []float64{l.Level, l.Slope, l.Least, l.Most, l.Mean, l.Median, l.Low, l.High}
	for _, band := range l.Bands {
		all = append(all, band.Below, band.Above)
	}
	if l.Least >= l.Most || slices.ContainsFunc(all, func(x float64) bool { return math.Abs(x) > math.MaxFloat32 }) {
		return errors.New("bad line")
	}
	return nil
}
