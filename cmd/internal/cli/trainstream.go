package cli

import (
	"os"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
)

// largeFlags are the flags of train for a corpus that does not fit in memory.
type largeFlags struct {
	counts string
	stream bool
	epochs int
}

func (f *largeFlags) addLarge(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.counts, "counts", "", "build naive Bayes from the `FILE` that count or merge wrote, in place of examples")
	flags.BoolVar(&f.stream, "stream", false, "train svm or logistic on hashed features, keeping the examples on disk")
	flags.Var((*positive)(&f.epochs), "epochs", "passes of --stream over the examples (default 5, falling to 1 for a million examples)")
}

// excludeFromLarge needs all of train's flags to have been added.
func excludeFromLarge(cmd *cobra.Command) {
	for _, flag := range []string{"update", "vectors", "suspects", "predictions", "group-column", "weight-column"} {
		cmd.MarkFlagsMutuallyExclusive("counts", flag)
		cmd.MarkFlagsMutuallyExclusive("stream", flag)
	}
	for _, flag := range []string{"stream", "reject-rate", "validation", "skip-unlabelled", "target-precision", "target-recall", "optimize"} {
		cmd.MarkFlagsMutuallyExclusive("counts", flag)
	}
}

// checkLarge runs before the recipe is read, as counts change its default algorithm.
func (f *largeFlags) checkLarge(recipe *recipeFlags) error {
	if f.epochs != 0 && !f.stream {
		return usagef("--epochs applies only with --stream")
	}
	if f.counts != "" && recipe.given.Algorithm == "" {
		recipe.given.Algorithm = classify.NaiveBayes
	}
	return nil
}

func (c *trainCommand) trainOnStream(cmd *cobra.Command, read *trainingRecords, config classify.Config) error {
	done := showTraining(cmd, &config)
	show, tighten := config.Progress, sync.OnceFunc(collectOften)
	config.Progress = func(share float64) {
		tighten()
		show(share)
	}
	started := false
	examples := func(yield func(classify.Example, error) bool) {
		started = true
		read.examples(yield)
	}
	model, err := classify.TrainStream(cmd.Context(), examples, config, c.epochs)
	done()
	switch {
	case err != nil && !started:
		return usageError{err}
	case err != nil:
		return read.blame(err)
	}
	if model, err = c.save(cmd, model); err != nil {
		return err
	}
	return c.printEstimate(cmd, model, new(classify.Report))
}

// collectOften suits training, once the reading is over. Its heap is a few large
// tables without pointers, which are cheap to collect and which garbage would double.
func collectOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(15)
	}
}
