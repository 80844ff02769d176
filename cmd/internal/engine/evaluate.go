package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/kind"
)

// Evaluate scores a classifier or a detector, or compares two of a kind.
type Evaluate struct {
	Rejection
	Languages []string
	Threads   int
	// OnDifference, unless nil, is told each text that two models answer differently.
	OnDifference func(Example, Difference) error
}

// Declare implements [Settings].
func (e *Evaluate) Declare(t *option.Table) {
	e.Rejection.Declare(t)
	t.Add("languages", option.Tags(&e.Languages).NotEmpty(), "let a detector answer only these `TAGS`")
	DeclareThreads(t, &e.Threads)
}

// NamedModel is a model, and what messages and reports call it.
type NamedModel struct {
	Name string
	*Model
	// Thresholds are for a detector, by its own tags, each in place of MinConfidence.
	Thresholds map[string]float64
}

// Trial is an example to score. Two models may have been trained on different columns,
// so the last one reads LastText.
type Trial struct {
	Example
	LastText string
}

// Scores is what an evaluation found. Of two models, the details are the second's.
type Scores struct {
	Model string
	// NoLabel is the word for an answer of no label.
	NoLabel    string
	MultiLabel bool
	// Names has what to call labels that are language tags. It is nil for a classifier.
	Names map[string]string
	// Asked is the options of the run. Thresholds and MinConfidence also have the model's own.
	Asked         Evaluate
	Thresholds    map[string]float64
	MinConfidence float64
	// FallsBack says that a multi-label model gave its best label to a text that reached no threshold.
	FallsBack bool
	// CannotGive has the labels of the data that are not the model's.
	CannotGive map[string]bool
	// Unlabelled counts the texts that should get no label, and RightlyUnlabelled those that got none.
	Unlabelled, RightlyUnlabelled int
	*classify.Evaluation
	Mistakes *Mistakes

	FirstModel  string
	Comparison  *classify.Comparison
	Differences []Difference // the first few
}

// Difference is a text that two models answer differently.
type Difference struct {
	Quote
	First  classify.Answer `json:"first"`
	Second classify.Answer `json:"second"`
	Right  string          `json:"right"` // first, second or neither
}

// ErrNoExamples is for an evaluation of nothing.
var ErrNoExamples = errors.New("there are no examples to score")

// Run scores one or two models.
func (e *Evaluate) Run(ctx context.Context, host Host, models []NamedModel, trials iter.Seq2[Trial, error]) (*Scores, error) {
	subjects, err := e.subjects(models)
	if err != nil {
		return nil, err
	}
	t := newTally(subjects, e.OnDifference)
	const batchBytes, bytesOfRow, bytesOfPrediction = 128 << 10, 64, 40
	rowBytes := bytesOfRow + bytesOfPrediction*subjects[len(subjects)-1].width
	batches := parallel.Batches(trials, batchBytes, func(trial Trial) int { return len(trial.Text) + rowBytes })
	newWorker := func() func([]Trial) ([]answered, error) {
		return func(trials []Trial) ([]answered, error) { return t.answer(trials), nil }
	}
	if err := parallel.Map(ctx, e.Threads, batches, newWorker, t.add); err != nil {
		return nil, err
	}
	scores := t.scores()
	scores.Asked = *e
	if scores.Examples == 0 {
		return nil, ErrNoExamples
	}
	allKnow := func(label string) bool {
		return !slices.ContainsFunc(subjects, func(s *subject) bool { return !s.knows(label) })
	}
	warnAboutForeignLabels(host, allKnow, scores.Labels)
	return scores, nil
}

func (e *Evaluate) subjects(models []NamedModel) (subjects []*subject, err error) {
	if len(models) > 2 {
		return nil, fault.BadOption("model", "eval scores one %s or compares two, and %d were given", fault.Option("model"), len(models))
	}
	subjects = make([]*subject, len(models))
	for i, m := range models {
		switch {
		case m.Detector != nil:
			subjects[i], err = e.detectorSubject(m)
		case m.Numeric():
			err = fault.BadOption("model", "a model of numbers cannot be compared with another; score each by itself")
		case m.Classifier != nil:
			subjects[i], err = e.classifierSubject(m.Name, m.Classifier)
		default:
			err = fmt.Errorf("%s: %w: its kind is %q, and %q or %q is needed", m.Name, fault.ErrWrongKind, m.Kind(), kind.Classifier, kind.Detector)
		}
		if err != nil {
			return nil, err
		}
	}
	if models[0].Kind() != models[len(models)-1].Kind() {
		return nil, fault.BadOption("model", "a classifier cannot be compared with a detector; score each by itself")
	}
	return subjects, nil
}
