package evalpage

import (
	"math"
	"strings"
)

// topicMap has a disc for each topic, with the area of its size, and near those that are like it.
type topicMap struct {
	Left, Top, Width, Height float64
	Discs                    []disc
}

type disc struct {
	topicRow
	X, Y, Radius float64
	Lines        []string // of a phrase, beneath its number
}

const lineHeight = 12 // as in topics.html

// Baseline is that of the number, such that it and the lines are centred.
func (d disc) Baseline() int { return 4 - lineHeight*len(d.Lines)/2 }

// mapOf lays the discs out by stochastic gradient descent on their distances (Zheng, Pawar and
// Goodman 2018), and then draws them together until they touch.
func mapOf(rows []topicRow) (m topicMap) {
	const filled, leastRadius = 0.62, 11 // of the plot; enough for a number
	total := 0.0
	for _, row := range rows {
		total += float64(row.Size)
	}
	for i, row := range rows {
		const goldenAngle = 2.399963
		radius := max(leastRadius, plotSize*math.Sqrt(filled*float64(row.Size)/total/math.Pi))
		sin, cos := math.Sincos(goldenAngle * float64(i))
		away := plotSize / 2 * math.Sqrt(float64(i+1)/float64(len(rows)))
		m.Discs = append(m.Discs, disc{row, away * cos, away * sin, radius, linesFor(row, radius)})
	}
	const rounds, gap = 300, 2
	for round := range rounds {
		m.eachPair(func(a, b *disc, _ float64) (wanted, pull float64) {
			unlike := max(1-a.Likeness[b.Number-1], 0.05)
			return plotSize * unlike, min(1, math.Pow(0.985, float64(round))/(unlike*unlike))
		})
	}
	for round := range 2 * rounds {
		for i := 0; i < len(m.Discs) && round < rounds; i++ {
			m.Discs[i].X, m.Discs[i].Y = 0.99*m.Discs[i].X, 0.99*m.Discs[i].Y
		}
		m.eachPair(func(a, b *disc, distance float64) (wanted, pull float64) {
			return max(distance, a.Radius+b.Radius+gap), 1
		})
	}
	m.frame()
	return m
}

// eachPair moves every two discs by a share, the pull, towards the distance that is wanted.
func (m *topicMap) eachPair(want func(a, b *disc, distance float64) (wanted, pull float64)) {
	for i := range m.Discs {
		for j := range i {
			a, b := &m.Discs[i], &m.Discs[j]
			dx, dy := a.X-b.X, a.Y-b.Y
			distance := max(math.Hypot(dx, dy), 1e-9)
			wanted, pull := want(a, b, distance)
			step := pull * (wanted - distance) / distance / 2
			a.X, a.Y, b.X, b.Y = a.X+step*dx, a.Y+step*dy, b.X-step*dx, b.Y-step*dy
		}
	}
}

// frame rounds the discs' numbers, and finds their bounds.
func (m *topicMap) frame() {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i := range m.Discs {
		d := &m.Discs[i]
		d.X, d.Y, d.Radius = math.Round(d.X), math.Round(d.Y), math.Round(d.Radius)
		left, top = min(left, d.X-d.Radius-2), min(top, d.Y-d.Radius-2)
		right, bottom = max(right, d.X+d.Radius+2), max(bottom, d.Y+d.Radius+2)
	}
	m.Left, m.Top, m.Width, m.Height = left, top, right-left, bottom-top
}

// linesFor returns the first of a topic's best phrases that fits in its disc, on one line or two.
func linesFor(row topicRow, radius float64) []string {
	const best = 4
	for _, phrase := range firstOf(row.Phrases, best).Items {
		if widthOf(phrase) <= 1.8*radius {
			return []string{phrase}
		}
		// The last line lies low, where the disc is narrower.
		if first, rest, ok := strings.Cut(phrase, " "); ok && widthOf(first) <= 1.8*radius && math.Hypot(widthOf(rest)/2, 1.4*lineHeight) <= radius {
			return []string{first, rest}
		}
	}
	return nil
}

// widthOf is an estimate, as the reader's browser chooses the font.
func widthOf(text string) (width float64) {
	const letterWidth, wideFrom = 6.2, 0x2E80
	for _, r := range text {
		width += letterWidth
		if r >= wideFrom {
			width += letterWidth
		}
	}
	return width
}
