package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/heap"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
)

// Train makes a classifier. It must be declared before it is used.
type Train struct {
	recipe
	rejection   Rejection
	vectors     string
	vectorWords int
	numeric     *bool // nil leaves it to the labels
	stream      bool
	epochs      int
}

// Declare implements [Settings].
func (t *Train) Declare(table *option.Table) {
	table.Add("numeric", option.Optional(&t.numeric, option.Switch), "learn a number, such as a rating, in place of labels (default if the labels are plainly continuous)")
	table.Add("vectors", option.Input(&t.vectors), "`FILE` of word vectors, as fastText, GloVe and word2vec publish them, to learn from few examples")
	table.Add("vector-words", option.Count(&t.vectorWords), "read only the first N words of --vectors (default 100000)")
	table.Add("stream", option.Switch(&t.stream), "train svm or logistic on hashed features, keeping the examples on disk")
	table.Add("epochs", option.Count(&t.epochs), "passes of --stream over the examples (default 5, falling to 1 for a million examples)")
	t.rejection.Declare(table)
	t.declare(table)
}

// Examples is what a classifier learns from. Nothing is read until the options are known to be right.
type Examples struct {
	All iter.Seq2[Example, error]
	// Grouped and Weighted say whether the examples have these.
	Grouped, Weighted bool
	// Columns, unless nil, is called after the first example, and names those that were read.
	Columns func() Columns
	// Validation, unless nil, is the examples to estimate on. It is read after the first of All.
	Validation iter.Seq2[Example, error]
	// Unlabelled, unless nil, is more texts to learn from. It is read after All.
	Unlabelled iter.Seq2[string, error]
	// Base, unless nil, is a naive Bayes model to add the examples to.
	Base *classify.Model
	// HeldOutFor, unless empty, is an option that needs the answers of cross-validation.
	HeldOutFor fault.Option
}

// Trained is a model, and what was found on the way.
type Trained struct {
	Model *classify.Model
	// Report and Examples are empty for a stream or an update.
	Report   *classify.Report
	Examples []Example
	// Validation is the scores on the examples of that name, less the Seen ones that were also trained on.
	Validation       *classify.Evaluation
	NumberValidation *classify.NumberScores // in its place, for a numeric model
	Seen             int
	// MayBeNumeric says that the labels are all numbers, and that nothing said whether to learn them as such.
	MayBeNumeric bool
	// HasFewExamples says so if unlabelled texts or vectors could have been given, and neither was.
	HasFewExamples bool
}

// ErrCannotUpdate is for a Base that is not naive Bayes.
var ErrCannotUpdate = errors.New("only naive Bayes can take more examples; train this model again on all of them")

// Run trains the model.
func (t *Train) Run(ctx context.Context, host Host, data Examples) (*Trained, error) {
	config, err := t.plan(host, data)
	if err != nil {
		return nil, err
	}
	config.Vectors, err = t.readVectors(ctx, host)
	if err != nil {
		return nil, err
	}
	all, stop, err := peek(data.All)
	defer stop()
	if err != nil {
		return nil, err
	}
	if data.Columns != nil {
		data.Columns().storeIn(&config)
	}
	later, err := readValidation(data.Validation)
	if err != nil {
		return nil, err
	}
	trained, err := t.learn(ctx, host, config, data.Base, all, later)
	if err != nil {
		return nil, err
	}
	if err := t.checkOutcome(trained, data); err != nil {
		return nil, err
	}
	trained.Model, err = t.withRejection(trained.Model)
	if err != nil {
		return nil, err
	}
	warnAboutTraining(host, trained)
	warnOfNoHelp(host, config, trained.Report)
	return trained, later.score(ctx, host, trained)
}

// plan returns the configuration, or refuses the options that cannot apply.
func (t *Train) plan(host Host, data Examples) (classify.Config, error) {
	config, err := t.config(host)
	if err != nil {
		return config, err
	}
	config.Numeric, config.Unlabelled = t.numeric != nil && *t.numeric, data.Unlabelled
	if data.Base == nil {
		config.Thresholds = t.rejection.Thresholds
	}
	withVectors := config
	if t.vectors != "" { // Reading them takes seconds, so first see whether any could apply.
		withVectors.Vectors = new(classify.Vectors)
	}
	err = cmp.Or(t.rejection.check(), t.checkNumeric(config), t.checkMethod(data), t.checkHeldOut(config, data), blameOptions(withVectors.Validate()))
	if err != nil {
		return config, err
	}
	return config, t.checkStream(config)
}

// withMethods adds to names the switches that choose another way to learn, if they are on.
func (t *Train) withMethods(names ...string) []string {
	if t.stream {
		names = append(names, "stream")
	}
	if t.numeric != nil && *t.numeric {
		names = append(names, "numeric")
	}
	return names
}

func (t *Train) checkNumeric(config classify.Config) error {
	if !config.Numeric {
		return nil
	}
	forLabels := []string{"min-confidence", "reject-rate", "max-labels", "algorithm"}
	if t.stream {
		forLabels = append(forLabels, "stream")
	}
	return refuseBeside(t.table, numericOption, "which learns no labels; leave one of them out", forLabels...)
}

// settleNumeric makes config numeric, if that was left open and the examples are plainly so.
func (t *Train) settleNumeric(config *classify.Config, examples []Example) error {
	if t.numeric != nil {
		return nil
	}
	if labels := soleLabels(examples); !areContinuous(labels) {
		if areMostlyUnique(labels, len(examples)) {
			return fault.BadOption(numericOption, "%d examples have %d different numbers for labels; give %s to learn an amount, or set it to false if they are codes", len(examples), len(labels), numericOption)
		}
		return nil
	}
	config.Numeric = true
	if err := cmp.Or(t.checkNumeric(*config), config.Validate()); err != nil {
		return badOption(numericOption, "is taken as given, as the labels are continuous, unless you set it to false; %w", err)
	}
	return nil
}

func (t *Train) checkMethod(data Examples) error {
	const stream, update = fault.Option("stream"), fault.Option("update")
	switch {
	case t.epochs != 0 && !t.stream:
		return badOption("epochs", "applies only with %s", stream)
	case t.vectorWords != 0 && t.vectors == "":
		return badOption("vector-words", "applies only with %s", fault.Option("vectors"))
	case t.stream && data.Weighted:
		return badOption("weight-column", "cannot apply with %s; leave one of them out", stream)
	case t.stream && t.vectors != "":
		return badOption("vectors", "cannot apply with %s; leave one of them out", stream)
	case data.Base == nil:
		return nil
	case data.Unlabelled != nil:
		return badOption("unlabelled", "cannot apply with %s; leave one of them out", update)
	case t.given.MaxLabels != 0:
		return badOption("max-labels", "cannot apply with %s, which takes up to 2000 new labels", update)
	}
	return refuseBeside(t.table, update, "whose model holds its own settings; leave one of them out", t.withMethods(append(t.shaping(), "vectors")...)...)
}

// checkStream starts a stream, to hear what it says of the options before it reads.
func (t *Train) checkStream(config classify.Config) error {
	if !t.stream {
		return nil
	}
	errRead := errors.New("it reads")
	_, err := classify.TrainStream(context.Background(), func(yield func(classify.Example, error) bool) { yield(classify.Example{}, errRead) }, config, t.epochs)
	if errors.Is(err, errRead) {
		return nil
	}
	return blameOptions(err)
}

// checkHeldOut refuses what needs cross-validation, if there will be none.
func (t *Train) checkHeldOut(config classify.Config, data Examples) error {
	needs := data.HeldOutFor
	if data.Grouped {
		needs = "group-column"
	}
	if t.rejects() && config.Folds == 1 {
		needs = "reject-rate"
	}
	switch {
	case needs == "":
	case config.Folds == 1:
		return badOption(needs, "needs cross-validation, which %s 1 leaves out", fault.Option("folds"))
	case data.Base != nil:
		return badOption(needs, "needs cross-validation, which %s leaves out", fault.Option("update"))
	case t.stream:
		return badOption(needs, "needs cross-validation, which %s leaves out", fault.Option("stream"))
	}
	return nil
}

func (t *Train) rejects() bool { return t.rejection.RejectRate != nil && *t.rejection.RejectRate > 0 }

func (t *Train) readVectors(ctx context.Context, host Host) (vectors *classify.Vectors, _ error) {
	if t.vectors == "" {
		return nil, nil
	}
	err := host.Unpack(t.vectors, func(r io.Reader) (err error) {
		vectors, err = classify.ReadVectors(ctx, r, t.vectorWords)
		return err
	})
	return vectors, err
}

func (t *Train) learn(ctx context.Context, host Host, config classify.Config, base *classify.Model, all iter.Seq2[Example, error], later *validation) (_ *Trained, err error) {
	trained := &Trained{Report: new(classify.Report)}
	examples := plain(all, func(e Example) { later.exclude(e.Text) })
	switch {
	case base != nil:
		trained.Model, err = t.update(ctx, base, examples)
	case t.stream:
		trained.Model, err = t.learnStream(ctx, host, config, examples)
	default:
		err = t.learnInMemory(ctx, host, config, all, later, trained)
	}
	if err != nil || t.numeric != nil || base != nil {
		return trained, err
	}
	if t.stream && !trained.Model.MultiLabel() && areContinuous(trained.Model.Labels()) {
		return nil, badOption("stream", "cannot learn a number, and the labels are continuous; leave it out, or set %s to false to learn them as labels", numericOption)
	}
	trained.MayBeNumeric = !trained.Model.MultiLabel() && couldBeNumbers(trained.Model.Labels())
	return trained, nil
}

func (t *Train) learnInMemory(ctx context.Context, host Host, config classify.Config, all iter.Seq2[Example, error], later *validation, trained *Trained) (err error) {
	defer heap.KeepTight()()
	for example, err := range all {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		later.exclude(example.Text)
		trained.Examples = append(trained.Examples, example)
	}
	if err := cmp.Or(later.checkUnseen(), t.settleNumeric(&config, trained.Examples)); err != nil {
		return err
	}
	defer showShare(host, "Training", &config.Progress)()
	trained.Model, trained.Report, err = classify.Train(ctx, inLibrary(trained.Examples, config.Numeric), config)
	if errors.Is(err, fault.ErrLimit) && t.numeric == nil && !config.Numeric && couldBeNumbers(soleLabels(trained.Examples)) {
		return fault.OverLimit(numericOption, "%w; to learn them as a number, give %s", err, numericOption)
	}
	trained.HasFewExamples = err == nil && hasFewExamples(trained.Model, config)
	return err
}

func (t *Train) update(ctx context.Context, base *classify.Model, examples iter.Seq2[classify.Example, error]) (*classify.Model, error) {
	if algorithm := base.Info().Config.Algorithm; algorithm != classify.NaiveBayes && algorithm != classify.ComplementNaiveBayes {
		return nil, ErrCannotUpdate
	}
	model, err := base.Update(ctx, examples)
	if err != nil {
		return nil, err
	}
	return model.WithThresholds(t.rejection.Thresholds)
}

func (t *Train) learnStream(ctx context.Context, host Host, config classify.Config, examples iter.Seq2[classify.Example, error]) (*classify.Model, error) {
	defer showShare(host, "Training", &config.Progress)()
	restore := func() {}
	defer func() { restore() }()
	// Reading makes much garbage and keeps little, so collecting often would slow it.
	thenTighten := func(yield func(classify.Example, error) bool) {
		examples(yield)
		restore = heap.KeepTight()
	}
	return classify.TrainStream(ctx, thenTighten, config, t.epochs)
}

// showShare sets progress to tell the host of a stage, and returns what ends that.
func showShare(host Host, stage string, progress *func(share float64)) (done func()) {
	const steps = 1000
	*progress = func(share float64) { host.Progress(stage, min(max(int(share*steps), 1), steps-1), steps) }
	return func() { host.Progress(stage, steps, steps) }
}

func hasFewExamples(model *classify.Model, config classify.Config) bool {
	const fewOfLabel, fewInAll = 100, 2000
	few := min(fewOfLabel*max(len(model.Labels()), 2), fewInAll)
	if config.Vectors != nil || config.Unlabelled != nil || model.Info().Examples >= int64(few) {
		return false
	}
	config.Vectors = new(classify.Vectors)
	return config.Validate() == nil
}

// checkOutcome refuses a model that does not do what was asked of it.
func (t *Train) checkOutcome(trained *Trained, data Examples) error {
	if n := len(trained.Examples); n > 0 && trained.Report.Folds == 0 {
		const tooFew = "needs cross-validation, which %d examples are too few for; "
		if data.HeldOutFor != "" {
			return badOption(data.HeldOutFor, tooFew+"leave it out", n)
		}
		if t.rejects() {
			return badOption("reject-rate", tooFew+"give %s in its place", n, fault.Option("min-confidence"))
		}
	}
	return nil
}

// withRejection gives a model the least confidence that was asked for. Training has taken the thresholds.
func (t *Train) withRejection(model *classify.Model) (*classify.Model, error) {
	rejection := t.rejection
	rejection.Thresholds = nil
	return rejection.Configure(model)
}
