package calibrate

import (
	"cmp"
	"math"
	"slices"
)

// Cut is what a threshold does: Given outcomes reach it, and Hits of those are true.
type Cut struct {
	Threshold   float64
	Given, Hits int
}

// Cuts returns, from the highest down, a threshold just below each score: halfway
// to the next. It reorders outcomes.
func Cuts(outcomes []Outcome) (cuts []Cut) {
	slices.SortFunc(outcomes, func(a, b Outcome) int { return cmp.Compare(b.Score, a.Score) })
	hits := 0
	for i, o := range outcomes {
		if o.True {
			hits++
		}
		if i+1 == len(outcomes) {
			cuts = append(cuts, Cut{float64(o.Score), i + 1, hits})
		} else if next := outcomes[i+1].Score; next != o.Score {
			cuts = append(cuts, Cut{(float64(o.Score) + float64(next)) / 2, i + 1, hits})
		}
	}
	return cuts
}

// ForF1 returns the threshold for the best F1, given the number of true outcomes,
// for cuts whose thresholds are probabilities.
//
// For calibrated probabilities that threshold is half the best F1 (Lipton et al.
// 2014). The F1 is far less noisy than the place where it is reached, so the
// threshold is the mean of the two estimates.
func ForF1(cuts []Cut, positives int) float64 {
	threshold, _ := bestF1(cuts, positives)
	return threshold
}

func bestF1(cuts []Cut, positives int) (threshold, best float64) {
	threshold = 0.5
	for _, cut := range cuts {
		if f1 := 2 * float64(cut.Hits) / float64(positives+cut.Given); f1 > best {
			threshold, best = (f1/2+cut.Threshold)/2, f1
		}
	}
	return threshold, best
}

// FitThreshold sets the threshold for the best F1 on outcomes, which it reorders.
//
// Where a label is hardly ever found, that is close to 0, and gives it to most texts for
// a few chance hits. So it is drawn towards a sound threshold, which counts as one hit, and
// may give the label to only a few more texts than have it. These were chosen on samples
// of three sets, from 200 rows up, and checked on the whole of goemotions.
func (s *Sigmoid) FitThreshold(outcomes []Outcome) {
	const sound, mostGiven = 0.25, 1.3
	cuts := Cuts(outcomes)
	for i := range cuts {
		cuts[i].Threshold = s.Probability(cuts[i].Threshold)
	}
	positives := cuts[len(cuts)-1].Hits
	threshold, f1 := bestF1(cuts, positives)
	hits := f1 * float64(positives)
	s.Threshold = (float64(hits*threshold) + sound) / (hits + 1)
	if at := slices.IndexFunc(cuts, func(c Cut) bool { return float64(c.Given) >= mostGiven*float64(positives) }); at >= 0 {
		s.Threshold = max(s.Threshold, cuts[at].Threshold)
	}
}

// A threshold that just meets a target on held-out rows would miss it on half of
// all new data. So the target must be met with one standard error to spare, or
// failing that, with none.
var margins = [...]float64{1, 0}

// ForPrecision returns the lowest cut that has the target's precision, and whether
// it has a margin. If none has it, it returns the most precise.
func ForPrecision(cuts []Cut, target float64) (chosen Cut, hasMargin bool) {
	atLeast := func(c Cut, z float64) float64 {
		low, _ := Wilson(c.Hits, c.Given, z)
		return low
	}
	for _, z := range margins {
		for _, cut := range slices.Backward(cuts) {
			if atLeast(cut, z) >= target {
				return cut, z > 0
			}
		}
	}
	return slices.MaxFunc(cuts, func(a, b Cut) int { return cmp.Compare(atLeast(a, 0), atLeast(b, 0)) }), false
}

// ForRecall returns the highest cut that has the target's recall, and whether it
// has a margin. If none has it, it returns the highest with the most recall.
func ForRecall(cuts []Cut, positives int, target float64) (chosen Cut, hasMargin bool) {
	for _, z := range margins {
		for _, cut := range cuts {
			if low, _ := Wilson(cut.Hits, positives, z); low >= target {
				return cut, z > 0
			}
		}
	}
	return slices.MaxFunc(cuts, func(a, b Cut) int { return cmp.Compare(a.Hits, b.Hits) }), false
}

// Wilson returns the score interval of a proportion, z standard errors each way.
func Wilson(part, whole int, z float64) (low, high float64) {
	n := float64(whole)
	p := float64(part) / max(n, 1)
	centre, radius := float64(part)+z*z/2, z*math.Sqrt(n*p*(1-p)+z*z/4)
	return max(0, (centre-radius)/(n+z*z)), min(1, (centre+radius)/(n+z*z))
}
