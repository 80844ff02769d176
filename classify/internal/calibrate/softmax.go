package calibrate

import "math"

// Cue is something about a text's scores that tells how far to trust them.
type Cue string

// The cues.
const (
	NoCue Cue = ""
	// TopScore suits one-against-the-rest models, where a low best score means that
	// no label fits.
	TopScore Cue = "top"
	// Spread, the logarithm of the scores' range, suits naive Bayes, whose scores
	// grow faster with a text's length than its evidence does.
	Spread Cue = "spread"
)

// Softmax is temperature scaling, with a temperature that may depend on the text:
//
//	p = softmax(β scores),  log β = Level + Slope × (cue, held between Low and High)
//
// It never changes the order of the labels. The zero Softmax has β = 1.
type Softmax struct {
	Level float64 `json:"level"`
	Cue   Cue     `json:"cue,omitzero"`
	Slope float64 `json:"slope,omitzero"`
	Low   float64 `json:"low,omitzero"`
	High  float64 `json:"high,omitzero"`
}

// Valid reports whether s gives probabilities for all finite scores.
func (s Softmax) Valid() bool {
	known := s.Cue == NoCue || s.Cue == TopScore || s.Cue == Spread
	return known && math.Abs(s.Level)+math.Abs(s.Slope)*max(math.Abs(s.Low), math.Abs(s.High)) < 200
}

func (c Cue) of(scores []float64, top float64) float64 {
	switch c {
	case TopScore:
		return top
	case Spread:
		bottom := top
		for _, score := range scores {
			if score < bottom {
				bottom = score
			}
		}
		return math.Log(top - bottom + 1)
	}
	return 0
}

func (s Softmax) sharpness(cue float64) float64 {
	return math.Exp(s.Level + s.Slope*max(s.Low, min(cue, s.High)))
}

// Odds sets odds[k] to label k's probability over that of the best label, which
// it returns with the sum of the odds. β is multiplied by trusted.
func (s Softmax) Odds(odds, scores []float64, trusted float64) (best int, sum float64) {
	best = Best(scores)
	top := scores[best]
	return best, expAll(odds, scores, top, trusted*s.sharpness(s.Cue.of(scores, top)))
}

// Best returns the position of the first of the highest scores.
func Best[F float32 | float64](scores []F) int {
	best, top := 0, scores[0]
	for k, score := range scores {
		if score > top {
			best, top = k, score
		}
	}
	return best
}

// Sample is the scores of a row, and its true label.
type Sample struct {
	Scores []float64
	Label  int32
	Doubt  float64
}

// FitSoftmax returns the Softmax with the cue of start that makes the labels most
// likely, and its mean log loss. With few samples it stays near start: firmness is the
// precision of a prior on its Level.
//
// A tilt is a number for each label, such as the logarithm of its frequency. The fit
// may add any multiple of up to two tilts to the scores. It adds those offsets to
// the samples, and returns them.
func FitSoftmax(start Softmax, firmness float64, samples []Sample, tilts ...[]float64) (fitted Softmax, offsets []float64, loss float64) {
	f := softmaxFit{samples: samples, tilts: tilts, cues: make([]float64, len(samples)), odds: make([]float64, len(samples[0].Scores))}
	low, high := math.Inf(1), math.Inf(-1)
	for i, sample := range samples {
		cue := start.Cue.of(sample.Scores, sample.Scores[Best(sample.Scores)])
		f.cues[i], low, high = cue, min(low, cue), max(high, cue)
		f.centre += cue / float64(len(samples))
	}
	precision := firmness
	if len(tilts) > 0 { // Offsets decide answers, so they are not left to make up for a Level that is held back.
		precision = leastFirmness
	}
	best, loss := minimize(parameters{start.Level}, parameters{precision, 8, 1, 1}, f.evaluate)
	if len(tilts) == 0 {
		start.Level, start.Slope, start.Low, start.High = best[0]-best[1]*f.centre, best[1], low, high
		return start, nil, loss / float64(len(samples))
	}
	// A model reads its cue from scores that have the offsets, so fit again to those.
	offsets = f.offsets(best)
	for _, sample := range samples {
		for k, offset := range offsets {
			sample.Scores[k] += offset
		}
	}
	start.Level += (best[0] - start.Level) * precision / firmness
	fitted, _, loss = FitSoftmax(start, firmness, samples)
	return fitted, offsets, loss
}

// softmaxFit has the parameters level, slope, and the multiple of each tilt.
type softmaxFit struct {
	samples []Sample
	tilts   [][]float64
	cues    []float64
	centre  float64
	odds    []float64
}

const firstTilt = 2

func (f *softmaxFit) offsets(at parameters) []float64 {
	offsets := make([]float64, len(f.odds))
	for t, tilt := range f.tilts {
		for k := range offsets {
			offsets[k] += at[firstTilt+t] * tilt[k]
		}
	}
	return offsets
}

// evaluate uses that the loss's gradient is each feature's mean under the softmax
// less its value at the true label, and its curvature is their covariance.
func (f *softmaxFit) evaluate(at parameters) (q quadratic) {
	offsets, gaps := f.offsets(at), make([]float64, len(f.odds))
	for i, sample := range f.samples {
		cue := f.cues[i] - f.centre
		beta := trust(sample.Doubt) * math.Exp(at[0]+at[1]*cue)
		for k, score := range sample.Scores {
			gaps[k] = score + offsets[k]
		}
		top := gaps[Best(gaps)]
		sum := expAll(f.odds, gaps, top, beta)
		for k := range gaps {
			gaps[k] -= top
		}
		meanGap, square := f.moments(gaps, gaps, sum)
		gap := gaps[sample.Label]
		q.add(math.Log(sum)-beta*gap, beta*(meanGap-gap), beta*beta*max(0, square-meanGap*meanGap), cue)

		var means parameters
		for t, tilt := range f.tilts {
			p := firstTilt + t
			mean, withGaps := f.moments(tilt, gaps, sum)
			covariance := beta * beta * (withGaps - mean*meanGap)
			means[t] = mean
			q.gradient[p] += beta * (mean - tilt[sample.Label])
			q.curvature[p][0] += covariance
			q.curvature[p][1] += covariance * cue
			for u, other := range f.tilts[:t+1] {
				_, product := f.moments(tilt, other, sum)
				q.curvature[p][firstTilt+u] += beta * beta * (product - mean*means[u])
			}
		}
	}
	return q
}

// moments returns the means of x and of x × y under the odds, whose sum is given.
func (f *softmaxFit) moments(x, y []float64, sum float64) (mean, product float64) {
	x, y = x[:len(f.odds)], y[:len(f.odds)]
	for k, odds := range f.odds {
		mean += odds * x[k]
		product += odds * x[k] * y[k]
	}
	return mean / sum, product / sum
}
