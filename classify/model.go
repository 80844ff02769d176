// Package classify trains text classifiers, and predicts and explains with them.
//
// Train with the zero Config chooses its own settings by cross-validation, which
// also calibrates the probabilities, estimates the accuracy and finds examples
// whose labels are probably wrong. Whatever the algorithm, a Model adds up one row
// of weights for each term of a text. With Config.Numeric it learns a number, such
// as a rating, in place of labels. No result depends on the number of threads.
package classify

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/classify/internal/bayes"
	"github.com/gramsift/gramsift/classify/internal/calibrate"
	"github.com/gramsift/gramsift/tfidf"
)

// Model gives texts labels or, if it is Numeric, numbers. It never changes, and is safe for concurrent use.
type Model struct {
	facts    facts
	features featurizer
	weights  weigher
	counts   *bayes.Counts // of a naive Bayes model, whose weights derive from them
	workers  *sync.Pool
}

// facts is all of a model but its terms and weights.
type facts struct {
	Config   Config   `json:"config"`
	Features string   `json:"features"` // their kind, which the first release left unsaid
	Labels   []string `json:"labels"`   // in order
	Examples int64    `json:"examples"`
	Recipe   string   `json:"recipe"`
	// Bias has a number for each column of the weights: one for each label, except
	// that a linear model of two exclusive labels has only the second's.
	Bias []float64 `json:"bias"`

	calibrate.Calibration // embedded, as the file has its fields beside these

	// Typical is the mean rarity of a held-out text's words, for naive Bayes with Familiar.
	Typical float64 `json:"typical,omitzero"`

	// Thresholds are those that were asked for, or chosen for a goal. In a multi-label
	// model they replace those of the Calibration.
	Thresholds map[string]float64 `json:"thresholds,omitempty"`
	Tuning     *Tuning            `json:"tuning,omitempty"`
	// NeverEmpty says that each example had a label, so a text gets at least its best.
	NeverEmpty bool `json:"never_empty,omitzero"`

	MinConfidence float64 `json:"min_confidence,omitzero"`
	// Confidences are evenly spaced quantiles of the best probability in cross-validation.
	Confidences []float32 `json:"confidences,omitempty"`
	Estimate    *Summary  `json:"estimate,omitempty"`
	// Line makes the model numeric. Its Labels are then the sides.
	Line           *calibrate.Line `json:"line,omitempty"`
	NumberEstimate *NumberScores   `json:"number_estimate,omitempty"`
	// Vectors, if not nil, says that training was given word vectors.
	Vectors *vectorFacts `json:"vectors,omitempty"`
	// FixedTerms says that Update may not add to the vocabulary.
	FixedTerms bool `json:"fixed_terms,omitzero"`

	cutoffs []float64 // Thresholds by label, noCutoff where there is none; nil without any
}

// weigher adds the weights of a vector's terms to scores.
type weigher interface {
	Add(scores []float64, terms []int32, values []float64)
}

// worker is the memory of one prediction.
type worker struct {
	encode       encoder
	scores, odds []float64
	vector       tfidf.Vector // of the last text
	novelty      float64
}

func newModel(f facts, features featurizer, weights weigher) *Model {
	labels := len(f.Labels)
	f.setThresholds(f.Thresholds)
	return &Model{facts: f, features: features, weights: weights, workers: &sync.Pool{New: func() any {
		return &worker{encode: features.newEncoder(), scores: make([]float64, labels), odds: make([]float64, labels)}
	}}}
}

// Prediction is what a Model makes of one label for a text.
type Prediction struct {
	Label string
	// Probability estimates how often the label is right for texts like this one.
	Probability float64
	// Score is the sum of the label's weights: an SVM's margin, the logit of logistic
	// regression, or the joint log likelihood of naive Bayes.
	Score float64
	// Accepted says that the model gives the text this label.
	Accepted bool
}

// Predict returns the most probable label that the model gives text; with thresholds
// that need not be the most probable of all. If it gives
// none, the Label is "": the text has no known term, and the Probability is 0, or
// the best label's Probability is too low. Once warm, Predict allocates nothing.
func (m *Model) Predict(text string) Prediction {
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	if !m.scoreLabels(w, text) {
		return Prediction{}
	}
	p := m.facts.best(w.scores, w.odds, w.novelty)
	if !p.Accepted {
		p.Label = ""
	}
	return p
}

// PredictAll returns the labels that the model gives text, most probable first.
// Only a multi-label model gives more than one.
func (m *Model) PredictAll(text string) []Prediction {
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	if !m.scoreLabels(w, text) {
		return nil
	}
	d := m.facts.decide(w.scores, w.odds, w.novelty)
	var accepted []Prediction
	for label := range d.Labels {
		if d.accepts(label) {
			accepted = append(accepted, d.prediction(label))
		}
	}
	slices.SortFunc(accepted, byRank)
	return accepted
}

// Rank returns up to n labels, most probable first, or none if text has no known term.
func (m *Model) Rank(text string, n int) []Prediction { return m.AppendRank(nil, text, n) }

// AppendRank appends what Rank returns to dst, and allocates nothing else.
func (m *Model) AppendRank(dst []Prediction, text string, n int) []Prediction {
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	if n < 1 || !m.scoreLabels(w, text) {
		return dst
	}
	d := m.facts.decide(w.scores, w.odds, w.novelty)
	return d.appendTop(dst, n)
}

// AppendProbabilities appends a Prediction for each of Labels, in their order, or
// none if text has no known term. It allocates nothing else.
func (m *Model) AppendProbabilities(dst []Prediction, text string) []Prediction {
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	if !m.scoreLabels(w, text) {
		return dst
	}
	d := m.facts.decide(w.scores, w.odds, w.novelty)
	return d.appendAll(dst)
}

func (m *Model) scoreLabels(w *worker, text string) bool { return !m.Numeric() && m.score(w, text) }

// score sets w.scores, and reports whether text has a known term.
func (m *Model) score(w *worker, text string) bool {
	terms, values, novelty := w.encode(text)
	w.vector, w.novelty = tfidf.Vector{Columns: terms, Values: values}, novelty
	m.weights.Add(w.scores[:copy(w.scores, m.facts.Bias)], terms, values)
	if len(m.facts.Bias) < len(w.scores) {
		w.scores[0], w.scores[1] = -w.scores[0], w.scores[0]
	}
	return len(terms) > 0
}

// Labels returns the labels that the model knows, in order.
func (m *Model) Labels() []string {
	if m.Numeric() {
		return nil
	}
	return slices.Clone(m.facts.Labels)
}

// MultiLabel reports whether the model decides on each label by itself, so that a
// text may have several and their probabilities need not add up to 1.
func (m *Model) MultiLabel() bool { return m.facts.MultiLabel() }

// WithMinConfidence returns a Model that gives no label below the given probability.
func (m *Model) WithMinConfidence(probability float64) (*Model, error) {
	if m.Numeric() {
		return nil, notForNumbers(minConfidenceOption)
	}
	if !(probability >= 0 && probability <= 1) {
		return nil, badOption(minConfidenceOption, "must be from 0 to 1")
	}
	strict := *m
	strict.facts.MinConfidence = probability
	return &strict, nil
}

// WithRejectRate is WithMinConfidence at the probability that the given share of
// the examples fell short of in cross-validation.
func (m *Model) WithRejectRate(share float64) (*Model, error) {
	quantiles := m.facts.Confidences
	switch {
	case m.Numeric():
		return nil, notForNumbers(rejectRateOption)
	case !(share >= 0 && share < 1):
		return nil, badOption(rejectRateOption, "must be a share from 0 to below 1, such as 0.05")
	case len(quantiles) < 2:
		return nil, badOption(rejectRateOption, "needs a model that was cross-validated; give %s in its place", minConfidenceOption)
	case share == 0:
		return m.WithMinConfidence(0)
	}
	place := share * float64(len(quantiles)-1)
	low := min(int(place), len(quantiles)-2)
	return m.WithMinConfidence(float64(quantiles[low]) + (place-float64(low))*float64(quantiles[low+1]-quantiles[low]))
}

// Info describes a Model.
type Info struct {
	// Config is what the model was trained with, but for limits, Threads and any fixed vocabulary.
	Config Config
	// Recipe says in words what was learnt, with the settings that training chose.
	Recipe   string
	Examples int64
	Terms    int
	// MinConfidence is the least probability of a label that the model gives.
	MinConfidence float64
	// Thresholds has the probability at which a label is given. A multi-label model
	// has one for each label.
	Thresholds map[string]float64
	// Tuning is what the thresholds did in cross-validation, or nil if none was
	// asked for in training, or they have since been changed.
	Tuning *Tuning
	// Estimate is how cross-validation scored, with no MinConfidence.
	// It is nil if there was none.
	Estimate *Summary
	// NumberEstimate takes its place for a numeric model, whose examples' values went from Least to Most.
	NumberEstimate *NumberScores
	Least, Most    float64
}

// Info describes m.
func (m *Model) Info() Info {
	f := &m.facts
	info := Info{Config: f.Config.stored(), Recipe: f.Recipe, Examples: f.Examples, Terms: m.features.len(), MinConfidence: f.MinConfidence}
	info.Thresholds = f.allThresholds()
	if f.Tuning != nil {
		info.Tuning = new(*f.Tuning)
		info.Tuning.Labels = slices.Clone(f.Tuning.Labels)
	}
	if f.Estimate != nil {
		info.Estimate = new(*f.Estimate)
	}
	if f.Line != nil {
		info.Least, info.Most = f.Line.Least, f.Line.Most
	}
	if f.NumberEstimate != nil {
		info.NumberEstimate = new(*f.NumberEstimate)
	}
	return info
}

// labelIndex returns a label's position, and whether it has one.
func (f *facts) labelIndex(label string) (int, bool) {
	return slices.BinarySearchFunc(f.Labels, label, cmp.Compare)
}
