package classify

import (
	"cmp"
	"math"
	"slices"
)

// Curve is the precision and recall of one label at a range of thresholds.
type Curve struct {
	Label string `json:"label"`
	// Points start from the highest threshold. There are at most 101, closest together where
	// the recall is near 1, and among them is that of the best F1. There are none if no
	// threshold finds a text of the label.
	Points []CurvePoint `json:"points"`
}

// CurvePoint is the scores that a label has at Threshold, which is a short decimal above 0.
type CurvePoint struct {
	Threshold float64 `json:"threshold"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
}

// rankings tallies, for each label, the probabilities above zero that it was given.
type rankings map[string]*ranking

type ranking struct {
	ties    []tie
	settled int // the number of ties after they were last merged
}

// tie is the texts with one probability, of which hits have the label.
type tie struct {
	probability float64
	texts, hits uint32
}

// exactTies is how many probabilities a label keeps before they are rounded, so that
// memory does not grow with the texts.
const exactTies = 1 << 14

func (all rankings) add(p Prediction, want []string) {
	r := all[p.Label]
	if r == nil {
		r = new(ranking)
		all[p.Label] = r
	}
	t := tie{probability: min(p.Probability, 1), texts: 1}
	if slices.Contains(want, p.Label) {
		t.hits = 1
	}
	r.ties = append(r.ties, t)
	if len(r.ties) > r.settled+exactTies {
		r.ties = merged(rounded(r.ties))
		r.settled = len(r.ties)
	}
}

// byName returns a copy of the ties, under the labels that they count for.
func (all rankings) byName(nameOf func(label string) string) map[string][]tie {
	ties := map[string][]tie{}
	for label, r := range all {
		ties[nameOf(label)] = append(ties[nameOf(label)], r.ties...)
	}
	return ties
}

const mostDecimals = 12

// rounded keeps three digits of each probability's distance from 0 or 1. It rounds down,
// so a rounded probability, taken as a threshold, parts the texts as it parts the ties.
func rounded(ties []tie) []tie {
	for i, t := range ties {
		decimals := 2 - math.Floor(math.Log10(min(t.probability, 1-t.probability)))
		ties[i].probability = roundDown(t.probability, int(min(decimals, mostDecimals)))
	}
	return ties
}

// roundDown returns the greatest number of so many decimals that is not above p.
func roundDown(p float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	nearest := math.Round(p * scale)
	if nearest/scale > p {
		nearest--
	}
	return nearest / scale
}

// shorten drops decimals from a rounded probability, for as long as it stays above floor.
func shorten(p, floor float64) float64 {
	for decimals := 1; decimals < mostDecimals; decimals++ {
		if short := roundDown(p, decimals); short > floor {
			return short
		}
	}
	return p
}

// merged sorts ties from the most probable, and joins equal ones.
func merged(ties []tie) []tie {
	slices.SortFunc(ties, func(a, b tie) int { return cmp.Compare(b.probability, a.probability) })
	kept := ties[:0]
	for _, t := range ties {
		if last := len(kept) - 1; last >= 0 && kept[last].probability == t.probability {
			kept[last].texts += t.texts
			kept[last].hits += t.hits
		} else {
			kept = append(kept, t)
		}
	}
	return kept
}

// averagePrecision is the sum of each gain in recall times the precision there, for a
// label that support of all the examples have. It overwrites ties.
func averagePrecision(ties []tie, support, examples int) (average float64) {
	given, hits := 0, 0
	for _, t := range merged(ties) {
		given, hits = given+int(t.texts), hits+int(t.hits)
		average += ratio(int(t.hits), support) * ratio(hits, given)
	}
	return average + ratio(support-hits, support)*ratio(support, examples) // those of probability 0
}

// curveOf returns the points for a label that support texts have. No threshold need be
// below least. It overwrites ties.
func curveOf(ties []tie, support int, least float64) []CurvePoint {
	const steps = 100
	points := []CurvePoint{}
	given, hits, lastStep, lastF1 := 0, 0, -1, 0.0
	ties = merged(rounded(ties))
	for i, t := range ties {
		given, hits = given+int(t.texts), hits+int(t.hits)
		step, f1 := int(steps*math.Sqrt(ratio(support-hits, support))), ratio(2*hits, given+support)
		if t.hits == 0 || t.probability == 0 || step == lastStep && f1 <= lastF1 {
			continue
		}
		if step == lastStep {
			points = points[:len(points)-1]
		}
		floor := least
		if i+1 < len(ties) {
			floor = max(least, ties[i+1].probability)
		}
		points = append(points, CurvePoint{shorten(t.probability, floor), ratio(hits, given), ratio(hits, support)})
		lastStep, lastF1 = step, f1
	}
	return points
}
