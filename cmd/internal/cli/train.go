package cli

import (
	"fmt"
	"iter"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

type trainCommand struct {
	largeFlags
	output, suspects, predictions string
	update, validation            string
	later                         []classify.Example // those of validation
	rejection                     rejectionFlags
	recipe                        recipeFlags
	vectors                       vectorFlags
	in                            *input
}

func newTrainCommand() *cobra.Command {
	c := new(trainCommand)
	cmd := &cobra.Command{
		Use:   "train [FILE...] -o MODEL",
		Short: "Train a classifier on labelled texts",
		Long: `Train a classifier on labelled texts. It needs no tuning: cross-validation chooses
the settings, calibrates the probabilities and estimates the accuracy.

Flags that say how to find words (--strip-html to --drop-symbols, --stop-words and
--stem) adjust the built-in features. A preset, or any flag for n-grams, pruning or
weighting, replaces them with the vectors that vectorize makes from the same flags.`,
		Example: `  gramsift train tickets.csv -o tickets.model
  gramsift train tickets.csv -o tickets.model --suspects check.csv --max-size 1MB
  gramsift train tickets.csv -o tickets.model --target-recall billing=0.9
  gramsift train languages.jsonl -o languages.model --preset letter-ngrams`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&c.output, "output", "o", "", "`FILE` to write the model to")
	_ = cmd.MarkFlagRequired("output") // The flag exists.
	flags.StringVar(&c.suspects, "suspects", "", "write the rows whose labels are probably wrong to `FILE` (.csv, .tsv, .jsonl, .parquet, .xlsx)")
	flags.StringVar(&c.predictions, "predictions", "", "write every row's answer from cross-validation to `FILE`, in the same formats")
	flags.StringVar(&c.validation, "validation", "", "estimate on the labelled texts of `FILE`, such as later ones, in place of cross-validation's estimate")
	flags.StringVar(&c.update, "update", "", "add the examples to this naive Bayes `MODEL`, in place of starting anew")
	c.vectors.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("vectors", "update")
	c.rejection.add(cmd)
	c.recipe.addGoals(cmd)
	c.addLarge(cmd)
	c.recipe.add(cmd)
	c.in = addInputFlags(cmd, records.LabelsRequired)
	flags.StringVar(&c.in.GroupColumn, "group-column", "", "`COLUMN` such as the author or thread, whose rows cross-validation keeps together")
	flags.StringVar(&c.in.WeightColumn, "weight-column", "", "`COLUMN` of how many times each row counts")
	flags.BoolVar(&c.in.KeepUnlabelled, "skip-unlabelled", false, "pass over the rows whose label is still empty")
	excludeFromLarge(cmd)
	return cmd
}

func (c *trainCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkLarge(&c.recipe); err != nil {
		return err
	}
	config, err := c.recipe.config(cmd)
	if err != nil {
		return err
	}
	if err := c.check(cmd, config, slices.Concat(args, c.recipe.features.files())); err != nil {
		return err
	}
	if c.update == "" {
		config.Thresholds = c.rejection.thresholds
	}
	if err := config.Validate(); err != nil {
		return usageError{err}
	}
	if config.Vectors, err = c.vectors.read(cmd, config); err != nil {
		return err
	}
	if c.counts != "" {
		return c.trainOnCounts(cmd, args, config)
	}
	if c.validation != "" {
		if c.later, err = c.readValidation(cmd); err != nil {
			return err
		}
	}
	if c.update != "" {
		return c.updateModel(cmd, args)
	}
	read, err := readTraining(cmd, c.in, args, !c.stream)
	if err != nil {
		return err
	}
	defer read.Close()
	config.TextColumns = read.corpus.TextColumns()
	if c.stream {
		return c.trainOnStream(cmd, read, config)
	}
	return c.trainInMemory(cmd, read, config)
}

func (c *trainCommand) trainInMemory(cmd *cobra.Command, read *trainingRecords, config classify.Config) error {
	model, report, err := trainWithProgress(cmd, read.examples, config)
	if err != nil {
		return read.blame(err)
	}
	warnAboutExamples(cmd, model, report, read.all)
	c.warnAboutValidation(cmd, read.all)
	for _, table := range c.tables() {
		if report.Estimate == nil {
			return fmt.Errorf("--%s needs cross-validation, which %d examples are too few for; leave it out", table.flag, len(read.all))
		}
	}
	if c.rejection.rejectRate > 0 && report.Estimate == nil {
		return fmt.Errorf("--reject-rate needs cross-validation, which %d examples are too few for; give --min-confidence in its place", len(read.all))
	}
	var written []string
	for _, table := range c.tables() {
		contents, err := table.write(table.path, report, read.all, model.MultiLabel())
		if err != nil {
			return err
		}
		written = append(written, fmt.Sprintf("Wrote %s: %s\n", table.path, contents))
	}
	if model, err = c.save(cmd, model); err != nil {
		return err
	}
	cmd.PrintErr(strings.Join(written, ""))
	if err := c.printEstimate(cmd, model, report); err != nil {
		return err
	}
	suggestVectors(cmd, model, config)
	return nil
}

// check refuses flags that cannot apply and outputs that cannot be written, before the long work.
func (c *trainCommand) check(cmd *cobra.Command, config classify.Config, inputs []string) error {
	if err := c.rejection.check(); err != nil {
		return err
	}
	switch given := c.recipe.changed(cmd); {
	case c.update != "" && len(given) > 0:
		return usagef("--%s cannot apply with --update, whose model holds its own settings; leave one of them out", given[0])
	case c.update != "" && config.MaxLabels != 0:
		return usagef("--max-labels cannot apply with --update, which takes up to 2000 new labels")
	case c.rejection.rejectRate > 0 && config.Folds == 1:
		return usagef("--reject-rate needs cross-validation, which --folds 1 leaves out")
	case c.in.GroupColumn != "" && (c.update != "" || config.Folds == 1):
		return usagef("--group-column is for cross-validation, which --update and --folds 1 leave out")
	case c.validation != "" && slices.Contains(inputs, c.validation):
		return usagef("--validation needs texts that are not trained on, and %s is an input", c.validation)
	}
	inputs = append(inputs, c.update, c.counts, c.validation, c.vectors.path)
	taken := map[string]string{filepath.Clean(c.output): "-o"}
	for _, table := range c.tables() {
		if c.update != "" || config.Folds == 1 {
			return usagef("--%s needs cross-validation, which --update and --folds 1 leave out", table.flag)
		}
		if other, isTaken := taken[filepath.Clean(table.path)]; isTaken {
			return usagef("give %s a file of its own, not that of --%s", other, table.flag)
		}
		taken[filepath.Clean(table.path)] = "--" + table.flag
		if _, err := records.OutputFormat(table.path); err != nil {
			return usageError{err}
		}
		if err := checkOutput(table.path, inputs...); err != nil {
			return err
		}
	}
	return checkOutput(c.output, inputs...)
}

func trainWithProgress(cmd *cobra.Command, examples iter.Seq2[classify.Example, error], config classify.Config) (*classify.Model, *classify.Report, error) {
	defer keepHeapTight()()
	defer showTraining(cmd, &config)()
	return classify.Train(cmd.Context(), examples, config)
}

// keepHeapTight keeps garbage from doubling the heap. That costs little in training,
// whose heap is a few large arrays without pointers.
func keepHeapTight() (restore func()) {
	const heapGrowth = 10
	before := debug.SetGCPercent(heapGrowth)
	return func() { debug.SetGCPercent(before) }
}

// showTraining gives config a progress bar, and returns what removes it.
func showTraining(cmd *cobra.Command, config *classify.Config) (done func()) {
	const steps = 1000
	var bar *progress // It starts once the bar for reading has gone.
	shown := 0
	config.Progress = func(share float64) {
		if bar == nil {
			bar = newProgress(cmd, "Training", steps)
		}
		bar.Add(int(share*steps) - shown)
		shown = int(share * steps)
	}
	return func() {
		if bar != nil {
			bar.Done()
		}
	}
}

func (c *trainCommand) updateModel(cmd *cobra.Command, args []string) error {
	model, err := readModel(c.update, classify.Read)
	if err != nil {
		return err
	}
	config := model.Info().Config
	c.in.ModelTextColumns = config.TextColumns
	read, err := readTraining(cmd, c.in, args, false)
	if err != nil {
		return err
	}
	defer read.Close()
	if model, err = model.Update(cmd.Context(), read.examples); err != nil {
		if config.Algorithm != classify.NaiveBayes && config.Algorithm != classify.ComplementNaiveBayes {
			return fmt.Errorf("%s: %w", c.update, err)
		}
		return read.blame(err)
	}
	if model, err = model.WithThresholds(c.rejection.thresholds); err != nil {
		return usageError{err}
	}
	if model, err = c.save(cmd, model); err != nil {
		return err
	}
	return c.printEstimate(cmd, model, new(classify.Report))
}

// save writes the model, with the least confidence that the flags give it, and says what it is.
func (c *trainCommand) save(cmd *cobra.Command, model *classify.Model) (*classify.Model, error) {
	rejection := c.rejection.given(cmd)
	rejection.Thresholds = nil // Training has taken them.
	model, err := rejection.Configure(model)
	if err != nil {
		return nil, err
	}
	size, err := saveModel(c.output, model)
	if err == nil {
		printSaved(cmd, model, c.output, size)
	}
	return model, err
}

// inputName names the inputs of a command in a message.
func inputName(args []string) string {
	if len(args) == 0 || len(args) == 1 && args[0] == "-" {
		return "standard input"
	}
	return listSome(args, func(name string) string { return name })
}

// listSome joins the first few items.
func listSome[T any](items []T, spell func(T) string) string {
	const shown = 3
	var parts []string
	for _, item := range items[:min(len(items), shown)] {
		parts = append(parts, spell(item))
	}
	if len(items) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(items)-shown))
	}
	return strings.Join(parts, ", ")
}
