package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
)

// UnknownLabel stands for the label of a text that the model gives none.
const UnknownLabel = "unknown"

// Predict asks for each text's label, or number. docs/classifier-reference.md and docs/numbers.md list the fields.
type Predict struct {
	Top     int // candidates to list, if above 0
	Explain bool
	// ExplainLabel is a label to explain in place of the best. It implies Explain.
	ExplainLabel string
	// Probabilities adds a field for each label. It is for tables, as Top serves JSON better.
	Probabilities bool
	// NullLabel gives null in place of UnknownLabel, for a front end whose labels have types.
	NullLabel bool
	Rejection
}

// Declare implements [Settings].
func (p *Predict) Declare(t *option.Table) {
	t.Add("top", option.Count(&p.Top), "list the N most probable labels")
	t.Add("explain", option.Switch(&p.Explain), "show the words that pushed for and against the label")
	t.Add("explain-label", option.Text(&p.ExplainLabel).NotEmpty(), "explain this `LABEL` in place of the best")
	if t.FrontEnd == option.Flags || t.FrontEnd == option.Python {
		t.Add("probabilities", option.Switch(&p.Probabilities), "add a column probability_LABEL for each label")
	}
	p.Rejection.Declare(t)
}

// Rejection says which label a classifier gives, and when it answers UnknownLabel.
// Its zero value leaves that to the model.
type Rejection struct {
	MinConfidence *float64
	RejectRate    *float64
	Thresholds    map[string]float64
}

// Declare implements [Settings].
func (r *Rejection) Declare(t *option.Table) {
	rate := func(target *float64) option.Value {
		return option.NumberIf(target, "a share from 0 to below 1, such as 0.05", func(x float64) bool { return x >= 0 && x < 1 })
	}
	t.Add("min-confidence", option.Optional(&r.MinConfidence, option.Probability), "answer unknown below this `PROBABILITY`")
	t.Add("reject-rate", option.Optional(&r.RejectRate, rate), "answer unknown to about this `SHARE` of valid texts, the least certain, such as 0.05")
	t.Add("threshold", option.ProbabilityByLabel(&r.Thresholds), "give LABEL when its probability is at least P, and never otherwise; repeatable").Key = "thresholds"
}

func (r *Rejection) check() error {
	if r.MinConfidence != nil && r.RejectRate != nil {
		return fault.BadOption("reject-rate", "give %s or %s, not both", fault.Option("min-confidence"), fault.Option("reject-rate"))
	}
	return nil
}

// Configure returns the model with the thresholds that r gives.
func (r *Rejection) Configure(model *classify.Model) (*classify.Model, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	model, err := model.WithThresholds(r.Thresholds)
	switch {
	case err != nil:
		return nil, err
	case r.MinConfidence != nil:
		return model.WithMinConfidence(*r.MinConfidence)
	case r.RejectRate != nil:
		return model.WithRejectRate(*r.RejectRate)
	}
	return model, nil
}

// Explains reports whether each result has an explanation.
func (p *Predict) Explains() bool { return p.Explain || p.ExplainLabel != "" }

// Needs implements [Request].
func (*Predict) Needs() kind.Kind { return kind.Classifier }

func (p *Predict) prepare(m *Model) (Job, error) {
	model, err := p.Configure(m.Classifier)
	if err != nil {
		return nil, err
	}
	if model.Numeric() {
		return p.prepareNumbers(model)
	}
	if p.ExplainLabel != "" && !slices.Contains(model.Labels(), p.ExplainLabel) {
		return nil, fault.BadOption("explain-label", "the model has no label %.100q for %s", p.ExplainLabel, fault.Option("explain-label"))
	}
	shared := predictor{Predict: p, observer: m.Observe, model: model, labels: model.Labels(), wanted: max(p.Top, 1)}
	if len(model.Info().Thresholds) > 0 { // The answer may be anywhere in the ranking.
		shared.wanted = math.MaxInt
	}
	for _, label := range shared.labels {
		shared.columns = append(shared.columns, "probability_"+label)
	}
	return func() Worker { return oneByOne(new(shared).write) }, nil
}

// predictor answers one text at a time.
type predictor struct {
	*Predict
	observer
	model           *classify.Model
	labels, columns []string
	wanted          int // how many labels to rank
	ranked          []classify.Prediction
}

func (w *predictor) write(text string, r *result.Result) {
	w.writeLabels(text, r)
	if w.Probabilities {
		w.writeProbabilities(text, r)
	}
}

func (w *predictor) writeProbabilities(text string, r *result.Result) {
	w.ranked = w.model.AppendProbabilities(w.ranked[:0], text)
	for i, label := range w.labels {
		probability := 0.0
		if len(w.ranked) > 0 {
			probability = w.ranked[i].Probability
		}
		r.Show(result.InText)
		r.String("label", label)
		r.Show(result.Everywhere)
		r.Probability(w.columns[i], probability)
	}
}

func (w *predictor) writeLabels(text string, r *result.Result) {
	multiLabel := w.model.MultiLabel()
	if w.Top == 0 && !w.Explains() && !multiLabel {
		best := w.model.Predict(text)
		w.hear(labelOf(best), best.Probability)
		w.writeAnswer(r, best)
		return
	}
	w.ranked = w.model.AppendRank(w.ranked[:0], text, w.wanted)
	var best classify.Prediction
	if len(w.ranked) > 0 {
		best = w.ranked[max(0, slices.IndexFunc(w.ranked, func(p classify.Prediction) bool { return p.Accepted }))]
	}
	w.hear(labelOf(best), best.Probability)
	for _, p := range w.ranked {
		if p.Accepted && p != best {
			w.hear(p.Label, p.Probability)
		}
	}

	// A line of text starts with the answer, and does not repeat it at once.
	if best.Accepted && (w.Top > 0 && best == w.ranked[0] || multiLabel) {
		r.Show(result.InJSON)
	}
	w.writeAnswer(r, best)
	if multiLabel {
		w.writeAccepted(r)
	}
	if w.Top > 0 {
		w.writeCandidates(r)
	}
	if w.Explains() {
		w.writeExplanation(r, text, cmp.Or(w.ExplainLabel, best.Label))
	}
	r.Show(result.Everywhere)
}

func labelOf(p classify.Prediction) string {
	if !p.Accepted {
		return UnknownLabel
	}
	return p.Label
}

func (w *predictor) writeAnswer(r *result.Result, p classify.Prediction) {
	if w.NullLabel && !p.Accepted {
		r.Null("label")
	} else {
		r.String("label", labelOf(p))
	}
	r.Probability("probability", p.Probability)
}

func (w *predictor) writeAccepted(r *result.Result) {
	r.Show(result.InJSON)
	r.List("labels")
	for _, p := range w.ranked {
		if p.Accepted {
			r.String("", p.Label)
		}
	}
	r.End()
	r.List("probabilities")
	for _, p := range w.ranked {
		if p.Accepted {
			r.Probability("", p.Probability)
		}
	}
	r.End()
	r.Show(result.InText)
	for _, p := range w.ranked {
		if p.Accepted && w.Top == 0 {
			w.writeAnswer(r, p)
		}
	}
}

func (w *predictor) writeCandidates(r *result.Result) {
	r.Show(result.Everywhere)
	r.List("candidates")
	for _, p := range w.ranked[:min(w.Top, len(w.ranked))] {
		r.Object("")
		r.String("label", p.Label)
		r.Probability("probability", p.Probability)
		r.Show(result.InJSON)
		r.Float("score", p.Score)
		r.Show(result.Everywhere)
		r.End()
	}
	r.End()
}
