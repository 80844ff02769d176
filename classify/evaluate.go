package classify

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Summary is the main scores of an Evaluation, each a fraction.
type Summary struct {
	// Accuracy is the share of texts that got exactly their labels.
	Accuracy float64 `json:"accuracy"`
	// AccuracyLow and AccuracyHigh are its 95% confidence interval (Wilson's).
	AccuracyLow  float64 `json:"accuracy_low"`
	AccuracyHigh float64 `json:"accuracy_high"`
	// MacroF1 is the mean F1 of the labels that were wanted or given; MicroF1 pools them.
	MacroF1 float64 `json:"macro_f1"`
	MicroF1 float64 `json:"micro_f1"`
	// ECE, the expected calibration error, is how far the probability of the first
	// label given is from the share that is right, on average over 15 equal ranges.
	ECE float64 `json:"ece"`
}

// Evaluation compares answers with the truth.
type Evaluation struct {
	Examples int `json:"examples"`
	// Unknown is the number of texts that were given no label.
	Unknown int `json:"unknown"`
	Summary
	// Labels are in order.
	Labels []LabelScores `json:"labels"`
	// Confusions start with the most frequent.
	Confusions []Confusion `json:"confusions"`
	// Reliability has the ranges of probability that occurred, from the lowest.
	Reliability []Bin `json:"reliability"`
}

// LabelScores are the scores of one label. A ratio of 0 to 0 counts as 0.
type LabelScores struct {
	Label     string  `json:"label"`
	Support   int     `json:"support"`   // texts that have the label
	Predicted int     `json:"predicted"` // texts that were given it
	Correct   int     `json:"correct"`   // texts of both kinds
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Confusion counts the texts that missed the label Want, and wrongly got Got. Either
// is "" for the texts with no such label.
type Confusion struct {
	Want  string `json:"want"`
	Got   string `json:"got"`
	Count int    `json:"count"`
}

// Bin is the answers in one range of probability.
type Bin struct {
	Count       int     `json:"count"`
	Probability float64 `json:"probability"` // the mean
	Accuracy    float64 `json:"accuracy"`
}

const reliabilityBins = 15

// Evaluator tallies the answers of any classifier. The zero Evaluator is empty. It
// is for one goroutine at a time.
type Evaluator struct {
	examples, correct, unknown int
	labels                     map[string]*LabelScores
	confusions                 map[[2]string]int
	bins                       [reliabilityBins]Bin // with sums in place of means
}

// Add counts a text that has the labels want, and was given the labels got, the first
// of them with a probability. Neither list repeats a label, and either may be empty.
func (e *Evaluator) Add(want, got []string, probability float64) {
	if e.labels == nil {
		e.labels, e.confusions = map[string]*LabelScores{}, map[[2]string]int{}
	}
	e.examples++
	var missed, extra []string
	for _, label := range want {
		e.label(label).Support++
		if !slices.Contains(got, label) {
			missed = append(missed, label)
		}
	}
	for _, label := range got {
		e.label(label).Predicted++
		if slices.Contains(want, label) {
			e.label(label).Correct++
		} else {
			extra = append(extra, label)
		}
	}
	if missed == nil && extra == nil {
		e.correct++
	} else {
		e.confuse(missed, extra)
	}

	if len(got) == 0 {
		e.unknown++
		return
	}
	if !(probability > 0) {
		probability = 0
	}
	probability = min(probability, 1)
	bin := &e.bins[min(int(probability*reliabilityBins), reliabilityBins-1)]
	bin.Count++
	bin.Probability += probability
	if slices.Contains(want, got[0]) {
		bin.Accuracy++
	}
}

func (e *Evaluator) label(label string) *LabelScores {
	scores := e.labels[label]
	if scores == nil {
		scores = &LabelScores{Label: label}
		e.labels[label] = scores
	}
	return scores
}

func (e *Evaluator) confuse(missed, extra []string) {
	if missed == nil {
		missed = []string{""}
	} else if extra == nil {
		extra = []string{""}
	}
	for _, want := range missed {
		for _, got := range extra {
			e.confusions[[2]string{want, got}]++
		}
	}
}

// Evaluation returns the scores so far.
func (e *Evaluator) Evaluation() *Evaluation {
	v := &Evaluation{Examples: e.examples, Unknown: e.unknown, Labels: []LabelScores{}, Confusions: []Confusion{}, Reliability: []Bin{}}
	v.Accuracy = ratio(e.correct, e.examples)
	v.AccuracyLow, v.AccuracyHigh = wilson(v.Accuracy, float64(e.examples))

	var correct, attempts int
	for _, label := range slices.Sorted(maps.Keys(e.labels)) {
		s := *e.labels[label]
		s.Precision, s.Recall, s.F1 = ratio(s.Correct, s.Predicted), ratio(s.Correct, s.Support), ratio(2*s.Correct, s.Predicted+s.Support)
		v.Labels = append(v.Labels, s)
		v.MacroF1 += s.F1
		correct, attempts = correct+s.Correct, attempts+s.Predicted+s.Support
	}
	v.MacroF1, v.MicroF1 = v.MacroF1/float64(max(1, len(e.labels))), ratio(2*correct, attempts)

	for pair, count := range e.confusions {
		v.Confusions = append(v.Confusions, Confusion{pair[0], pair[1], count})
	}
	slices.SortFunc(v.Confusions, func(a, b Confusion) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Want, b.Want), cmp.Compare(a.Got, b.Got))
	})

	for _, bin := range e.bins {
		if n := float64(bin.Count); n > 0 {
			v.ECE += math.Abs(bin.Probability-bin.Accuracy) / float64(e.examples-e.unknown)
			v.Reliability = append(v.Reliability, Bin{bin.Count, bin.Probability / n, bin.Accuracy / n})
		}
	}
	return v
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// wilson returns the 95% score interval of a proportion p of n.
func wilson(p, n float64) (low, high float64) {
	const z = 1.959963984540054
	centre, radius := n*p+z*z/2, z*math.Sqrt(n*p*(1-p)+z*z/4)
	return max(0, (centre-radius)/(n+z*z)), min(1, (centre+radius)/(n+z*z))
}
