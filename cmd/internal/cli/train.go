package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

type trainCommand struct {
	job engine.Train
	in  input

	output, suspects, predictions string
	update, validation, counts    string
	unlabelled                    []string
}

func newTrainCommand() command {
	return command{
		use:   "train [FILE...] -o MODEL",
		short: "Train a classifier on labelled texts",
		long: `Train a classifier on labelled texts. It needs no tuning: cross-validation chooses
the settings, calibrates the probabilities and estimates the accuracy. With
--numeric, or labels that are plainly continuous, it learns a number in their place.

Flags that say how to find words, such as --strip-html, --stop-words and --stem, adjust
the built-in features. A preset, or any flag for n-grams, pruning or weighting, replaces
them with the vectors that vectorize makes from the same flags.`,
		example: `  gramsift train tickets.csv -o tickets.model
  gramsift train tickets.csv -o tickets.model --suspects check.csv --max-size 1MB
  gramsift train tickets.csv -o tickets.model --target-recall billing=0.9
  gramsift train tickets.csv -o tickets.model --unlabelled inbox.csv
  gramsift train ratings.csv -o stars.model --label-column stars --numeric
  gramsift train languages.jsonl -o languages.model --preset letter-ngrams`,
		everyday: `output text-column label-column label-separator numeric group-column skip-unlabelled suspects predictions validation
			reject-rate target-precision target-recall class-weight max-size unlabelled vectors stream algorithm preset input-format encoding lenient`,
		action: new(trainCommand),
	}
}

func (c *trainCommand) Declare(t *option.Table) {
	declareOutput(t, &c.output, "`FILE` to write the model to").Required = true
	t.Add("suspects", option.Output(&c.suspects), "write the rows whose labels are probably wrong to `FILE` (.csv, .tsv, .jsonl, .parquet, .xlsx)")
	t.Add("predictions", option.Output(&c.predictions), "write every row's answer from cross-validation to `FILE`, in the same formats")
	t.Add("validation", option.Input(&c.validation), "estimate on the labelled texts of `FILE`, such as later ones, in place of cross-validation's estimate")
	t.Add("update", option.Input(&c.update), "add the examples to this naive Bayes `MODEL`, in place of starting anew")
	t.Add("counts", option.Input(&c.counts), "build naive Bayes from the `FILE` that count or merge wrote, in place of examples")
	t.Add("unlabelled", option.List(&c.unlabelled).As(option.ReadFile), "`FILE` of more texts, without labels, to learn from when examples are few; repeatable")
	c.job.Declare(t)
	c.in.declare(t, records.LabelsRequired)
	t.Section(inputOptions, func(t *option.Table) {
		t.Add("group-column", option.Text(&c.in.GroupColumn), "`COLUMN` such as the author or thread, whose rows cross-validation keeps together")
		t.Add("weight-column", option.Text(&c.in.WeightColumn), "`COLUMN` of how many times each row counts")
		t.Add("skip-unlabelled", option.Switch(&c.in.KeepUnlabelled), "pass over the rows whose label is still empty")
	})
}

func (c *trainCommand) run(inv *invocation) error {
	if err := checkTables(c.suspects, c.predictions); err != nil {
		return err
	}
	if slices.ContainsFunc(inv.args, func(path string) bool { return c.validation != "" && isSamePath(path, c.validation) }) {
		return usagef("--validation needs texts that are not trained on, and %s is an input", c.validation)
	}
	if slices.Contains(c.unlabelled, "-") && (len(inv.args) == 0 || slices.Contains(inv.args, "-")) {
		return usagef("--unlabelled cannot read standard input, as the examples come from there")
	}
	if c.counts != "" {
		return c.trainOnCounts(inv)
	}
	trained, err := c.train(inv)
	if err != nil {
		return err
	}
	tables, err := c.writeTables(inv, trained)
	if err != nil {
		return err
	}
	size, err := c.save(inv, trained.Model)
	if err != nil {
		return err
	}
	c.printEstimate(inv, trained)
	c.printModel(inv, trained.Model, size, trained.Report)
	for _, table := range tables {
		inv.printf("Wrote %s", table)
	}
	c.printTradeOffs(inv, trained)
	if trained.MayBeNumeric {
		inv.printf("The labels are numbers. If they are amounts, such as stars, and not codes, --numeric learns them as such")
	}
	if trained.HasFewExamples && trained.Model.MultiLabel() { // Those seldom gain from a pile.
		inv.printf("With so few examples, word vectors may help: see --vectors")
	} else if trained.HasFewExamples {
		inv.printf("With so few examples, texts without labels are likely to help: see --unlabelled. For word vectors, see --vectors")
	}
	return nil
}

func (c *trainCommand) train(inv *invocation) (_ *engine.Trained, err error) {
	c.in.WithTitle = true
	training := &pass{inv: inv, in: &c.in, paths: inv.args}
	data := engine.Examples{
		All: examplesOf(training), Columns: func() engine.Columns { return columnsOf(training) },
		Grouped: c.in.GroupColumn != "", Weighted: c.in.WeightColumn != "", HeldOutFor: inv.flags.Given("suspects", "predictions"),
	}
	if c.update != "" {
		data.Base, err = readModel(c.update, classify.Read)
		if err != nil {
			return nil, err
		}
		c.in.follow(data.Base)
		c.in.WithTitle = false
	}
	later := &pass{inv: inv, paths: []string{c.validation}}
	if c.validation != "" {
		data.Validation = func(yield func(engine.Example, error) bool) {
			later.in = likeTraining(training)
			examplesOf(later)(yield)
		}
	}
	pile := &pass{inv: inv}
	if c.unlabelled != nil {
		data.Unlabelled = c.readPile(pile, training)
	}
	trained, err := c.job.Run(inv.ctx, inv, data)
	switch {
	case pile.corpus != nil && isAbout(err, "unlabelled"):
		return nil, inData(nameFiles(c.unlabelled), err)
	case errors.Is(err, engine.ErrCannotUpdate):
		return nil, fmt.Errorf("%s: %w", c.update, err)
	case errors.Is(err, engine.ErrNoValidation):
		return nil, inData(c.validation, err)
	case later.failed, pile.failed, errors.Is(err, engine.ErrNotNumber), data.Base != nil && isAbout(err, "threshold"):
		return nil, err
	}
	return trained, training.blame(err)
}

// readPile yields the texts of --unlabelled, once training has been read.
func (c *trainCommand) readPile(pile, training *pass) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, path := range c.unlabelled {
			pile.in, pile.paths = c.in.companion(pile.inv, path, columnsOf(training).Text), []string{path}
			for record, err := range pile.records {
				if !yield(record.Text, err) || err != nil {
					return
				}
			}
		}
	}
}

func (c *trainCommand) trainOnCounts(inv *invocation) error {
	conflict := inv.flags.Exclusive("counts", "update", "unlabelled", "suspects", "predictions", "validation", "group-column", "weight-column", "skip-unlabelled")
	if err := cmp.Or(conflict, checkNoDocuments(inv, "count it and merge")); err != nil {
		return err
	}
	header, err := readCountsHeader(c.counts)
	if err != nil {
		return err
	}
	file, err := os.Open(c.counts)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	model, err := c.job.FromCounts(inv.ctx, inv, c.counts, header, file)
	if err != nil {
		return err
	}
	size, err := c.save(inv, model)
	if err == nil {
		c.printModel(inv, model, size, new(classify.Report))
	}
	return err
}

// save writes the model with any other outputs.
func (c *trainCommand) save(inv *invocation, model *classify.Model) (size int64, err error) {
	size, err = inv.outputs.save(c.output, model)
	if err != nil {
		return 0, err
	}
	return size, inv.outputs.commit()
}

// printModel says where the model is, and what it learnt from. How it learnt is left to inspect.
func (c *trainCommand) printModel(inv *invocation, model *classify.Model, size int64, report *classify.Report) {
	info, labels := model.Info(), "labels"
	if model.MultiLabel() {
		labels = "labels (multi-label)"
	}
	target := fmt.Sprint(len(model.Labels()), " ", labels)
	if model.Numeric() {
		target = fmt.Sprintf("a number from %.6g to %.6g", info.Least, info.Most)
	}
	if report.Unlabelled > 0 {
		target += ", with " + engine.Plural(report.Unlabelled, "unlabelled text")
	}
	if report.VectorWords > 0 {
		target += ", with vectors of " + engine.Plural(report.VectorWords, "word")
	}
	inv.printf("Wrote %s: %d features, %s", c.output, info.Terms, humanize.Bytes(uint64(size)))
	inv.printf("Trained on %d examples of %s", info.Examples, target)
	if info.MinConfidence > 0 {
		inv.printf("It answers unknown below a probability of %s", evalpage.Brief(info.MinConfidence))
	}
}
