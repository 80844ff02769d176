package classify

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
	"github.com/gramsift/gramsift/internal/synonym"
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
	// Curves has one for each label that some text has, if there were probabilities
	// to draw them from. AveragePrecision is then the mean over those labels.
	Curves           []Curve `json:"curves,omitempty"`
	AveragePrecision float64 `json:"average_precision,omitzero"`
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
	// AveragePrecision says how well the label's probability ranks its texts above the
	// others, if it has a Curve. No threshold changes it.
	AveragePrecision float64 `json:"average_precision,omitzero"`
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

// Answer is the labels that a text was given, the most probable first.
type Answer struct {
	Labels []string `json:"labels"`
	// Probability is that of the first, or of the best label that was not given.
	Probability float64 `json:"probability"`
}

const reliabilityBins = 15

// Evaluator tallies the answers of any classifier. The zero Evaluator is empty. It
// is for one goroutine at a time.
type Evaluator struct {
	// DataLabelsOnly leaves the labels that no text has out of Labels and MacroF1. It
	// suits a model with far more labels than the data, such as a language detector.
	DataLabelsOnly bool
	// Model, unless nil, is the one that gives the probabilities. Each point of Curves is
	// then what Model.WithThresholds gives, under its MinConfidence and other thresholds.
	Model *Model

	synonyms
	rankings                   rankings
	inReach                    rankings // if Model bars some: those that a threshold could give
	examples, correct, unknown int
	labels                     map[string]*LabelScores
	confusions                 map[[2]string]int
	bins                       [reliabilityBins]Bin // with sums in place of means
}

type synonyms = synonym.Table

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

// AddProbabilities gives the probabilities of labels for the text that Add was given,
// for Curves. Labels that are not among them have 0.
func (e *Evaluator) AddProbabilities(want []string, probabilities []Prediction) {
	if e.rankings == nil {
		e.rankings = rankings{}
		if e.Model != nil && e.Model.facts.barsSome() {
			e.inReach = rankings{}
		}
	}
	var rival Prediction
	if e.inReach != nil {
		rival = e.Model.facts.bestPassing(probabilities)
	}
	for _, p := range probabilities {
		if !(p.Probability > 0) {
			continue
		}
		e.rankings.add(p, want)
		if e.inReach != nil && p.Probability >= e.Model.facts.MinConfidence && !outranks(rival, p) {
			e.inReach.add(p, want)
		}
	}
}

// barsSome reports whether a label that reaches its threshold may still not be given.
func (f *facts) barsSome() bool { return f.MinConfidence > 0 || f.cutoffs != nil && !f.MultiLabel() }

// bestPassing returns the exclusive label that takes a text by its threshold, or the zero Prediction.
func (f *facts) bestPassing(probabilities []Prediction) (best Prediction) {
	if f.cutoffs == nil || f.MultiLabel() {
		return best
	}
	for _, p := range probabilities {
		if threshold, has := f.Thresholds[p.Label]; has && p.Probability >= threshold && outranks(p, best) {
			best = p
		}
	}
	return best
}

// outranks is the order in which decision.choose takes labels of one standing.
func outranks(a, b Prediction) bool {
	return a.Probability > b.Probability || a.Probability == b.Probability && a.Label < b.Label
}

func (e *Evaluator) nameOf(answer string) string { return synonym.LabelOf(e.synonyms, answer) }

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
	v.AccuracyLow, v.AccuracyHigh = calibrate.Wilson(e.correct, e.examples, z95)

	e.scoreLabels(v)
	e.drawCurves(v)

	confusions := map[[2]string]int{}
	for pair, count := range e.confusions {
		confusions[[2]string{pair[0], e.nameOf(pair[1])}] += count
	}
	for pair, count := range confusions {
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

func (e *Evaluator) scoreLabels(v *Evaluation) {
	predicted, names := map[string]int{}, map[string]bool{}
	for label, s := range e.labels {
		if s.Support > 0 {
			names[label] = true
		}
		if s.Predicted > 0 {
			predicted[e.nameOf(label)] += s.Predicted
			names[e.nameOf(label)] = true
		}
	}
	var correct, attempts int
	for _, label := range slices.Sorted(maps.Keys(names)) {
		s := *cmp.Or(e.labels[label], &LabelScores{Label: label})
		s.Predicted = predicted[label]
		s.Precision, s.Recall, s.F1 = ratio(s.Correct, s.Predicted), ratio(s.Correct, s.Support), ratio(2*s.Correct, s.Predicted+s.Support)
		correct, attempts = correct+s.Correct, attempts+s.Predicted+s.Support
		if s.Support > 0 || !e.DataLabelsOnly {
			v.Labels = append(v.Labels, s)
			v.MacroF1 += s.F1
		}
	}
	v.MacroF1, v.MicroF1 = v.MacroF1/float64(max(1, len(v.Labels))), ratio(2*correct, attempts)
}

func (e *Evaluator) drawCurves(v *Evaluation) {
	ranked := e.rankings.byName(e.nameOf)
	reached, least := ranked, 0.0
	if e.inReach != nil {
		reached, least = e.inReach.byName(e.nameOf), e.Model.facts.MinConfidence
	}
	for i := range v.Labels {
		if l := &v.Labels[i]; l.Support > 0 && e.rankings != nil {
			l.AveragePrecision = averagePrecision(slices.Clone(ranked[l.Label]), l.Support, e.examples)
			v.Curves = append(v.Curves, Curve{l.Label, curveOf(reached[l.Label], l.Support, least)})
			v.AveragePrecision += l.AveragePrecision
		}
	}
	v.AveragePrecision /= float64(max(1, len(v.Curves)))
}

// scoresOf returns a label's scores, which are zeros if it was neither wanted nor given.
func (v *Evaluation) scoresOf(label string) LabelScores {
	at, found := slices.BinarySearchFunc(v.Labels, label, func(s LabelScores, label string) int { return cmp.Compare(s.Label, label) })
	if !found {
		return LabelScores{Label: label}
	}
	return v.Labels[at]
}

// Evaluate scores the model on examples that it was not trained on. It uses one core.
func (m *Model) Evaluate(ctx context.Context, examples iter.Seq2[Example, error]) (*Evaluation, error) {
	if m.Numeric() {
		return nil, errNumeric
	}
	evaluator := Evaluator{Model: m}
	var all []Prediction
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	for example, err := range examples {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		want, err := example.labels()
		if err != nil {
			return nil, fmt.Errorf("example %d %w", evaluator.examples+1, err)
		}
		want, all = slices.Compact(slices.Sorted(slices.Values(want))), all[:0]
		var answer Answer
		if m.score(w, example.Text) {
			d := m.facts.decide(w.scores, w.odds, w.novelty)
			answer, all = d.answer(), d.appendAll(all)
		}
		evaluator.Add(want, answer.Labels, answer.Probability)
		evaluator.AddProbabilities(want, all)
	}
	return evaluator.Evaluation(), nil
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// z95 is how many standard errors a 95% interval spans each way.
const z95 = 1.959963984540054
