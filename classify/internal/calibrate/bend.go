package calibrate

import "math"

// Bend reshapes an SVM's score for the second of two labels, to asinh((score −
// Centre) / Width). The log odds rise fastest where the two labels meet, and a
// straight line fitted to the many texts of a common label is too flat there.
type Bend struct {
	Centre float64 `json:"centre"`
	Width  float64 `json:"width"`
}

// Valid reports whether b keeps scores finite.
func (b Bend) Valid() bool {
	return math.Abs(b.Centre) <= math.MaxFloat32 && b.Width >= leastWidth
}

const leastWidth = 0.1

// Apply sets dst to the bent pair of scores.
func (b Bend) Apply(dst, scores []float64) {
	bent := asinh((scores[1] - b.Centre) / b.Width)
	dst[0], dst[1] = -bent, bent
}

// FitBend centres a Bend between the two labels' mean scores, and applies it to the samples.
func FitBend(samples []Sample) Bend {
	const widthOfGap = 2.0 / 3
	var means, counts [2]float64
	for _, s := range samples {
		counts[s.Label]++
		means[s.Label] += (s.Scores[1] - means[s.Label]) / counts[s.Label]
	}
	b := Bend{(means[0] + means[1]) / 2, max(widthOfGap*(means[1]-means[0]), leastWidth)}
	for _, s := range samples {
		b.Apply(s.Scores, s.Scores)
	}
	return b
}

// asinh is twice as fast as math.Asinh, as it keeps no relative precision near 0.
func asinh(x float64) float64 {
	return math.Copysign(math.Log(math.Abs(x)+math.Sqrt(float64(x*x)+1)), x)
}
