package calibrate

import "slices"

// Familiar is the range of a text's novelty over which a model goes from trusting its
// scores to knowing nothing. No example tells where that is, as none is foreign.
type Familiar struct {
	Usual   float64 `json:"usual"`
	Foreign float64 `json:"foreign"`
}

// NewFamiliar takes the novelty, from 0 to 1, that each training text has for the others.
//
// On each of eleven sets, nine in ten texts in other languages were at least about halfway
// from the median to 1. Where many real texts are too, as names are, the limit is beyond them.
func NewFamiliar(novelty []float32) *Familiar {
	sorted := slices.Sorted(slices.Values(novelty))
	usual, high := float64(sorted[len(sorted)/2]), float64(sorted[int64(len(sorted)-1)*9/10])
	const halfway, beyondHigh, narrowest = 0.5, 1.4, 0.01
	return &Familiar{usual, usual + max(halfway*(1-usual), beyondHigh*(high-usual), narrowest)}
}

// Doubt is 0 up to the usual novelty and 1 from the foreign. It rises as a cube, so that
// ordinary texts have next to none. A nil f has no doubts.
func (f *Familiar) Doubt(novelty float64) float64 {
	if f == nil {
		return 0
	}
	way := min(max((novelty-f.Usual)/(f.Foreign-f.Usual), 0), 1)
	return way * way * way
}

// Valid reports whether f, which may be nil, gives doubts from 0 to 1.
func (f *Familiar) Valid() bool {
	return f == nil || f.Usual >= 0 && f.Usual < f.Foreign && f.Foreign <= 3
}

// softmaxDoubt is the doubt that flattens a softmax. Of two unequal labels, that raises
// the rare one's probability, and so would take ordinary texts past a low threshold. There
// it is squared, which spares all but the most unfamiliar.
func (c *Calibration) softmaxDoubt(novelty float64) float64 {
	doubt := c.Familiar.Doubt(novelty)
	if len(c.Offsets) == 2 {
		return doubt * doubt
	}
	return doubt
}

// trust is what doubt leaves of a softmax's sharpness. The rest keeps the labels in order.
func trust(doubt float64) float64 { return 1 - float64(0.995*doubt) }
