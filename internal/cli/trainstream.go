package cli

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/records"
)

// largeFlags are the flags of train for a corpus that does not fit in memory.
type largeFlags struct {
	counts string
	stream bool
	epochs int
}

// addLarge needs the flags that these exclude to have been added.
func (f *largeFlags) addLarge(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.counts, "counts", "", "build naive Bayes from the `FILE` that count or merge wrote, in place of examples")
	flags.BoolVar(&f.stream, "stream", false, "train svm or logistic on hashed features, keeping the examples on disk")
	flags.Var((*positive)(&f.epochs), "epochs", "passes of --stream over the examples (default 5, falling to 1 for a million examples)")
	for _, pair := range [][2]string{
		{"counts", "stream"}, {"counts", "update"}, {"counts", "suspects"}, {"counts", "reject-rate"},
		{"stream", "update"}, {"stream", "suspects"},
	} {
		cmd.MarkFlagsMutuallyExclusive(pair[:]...)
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

func (c *trainCommand) trainOnStream(cmd *cobra.Command, corpus *records.Corpus, config classify.Config, args []string) error {
	var read streamedRecords
	done := showTraining(cmd, &config)
	show, tighten := config.Progress, sync.OnceFunc(collectOften)
	config.Progress = func(share float64) {
		tighten()
		show(share)
	}
	model, err := classify.TrainStream(cmd.Context(), read.examples(corpus.Records(cmd.Context())), config, c.epochs)
	done()
	switch {
	case err != nil && !read.started:
		return usageError{err}
	case err != nil && read.readErr == nil:
		return fmt.Errorf("%s: %w", inputName(args), err)
	case err != nil:
		return err
	}
	if err := c.save(cmd, model); err != nil {
		return err
	}
	if e := model.Info().Estimate; e != nil {
		cmd.PrintErrf("Estimated accuracy %s, macro-F1 %.3f, on a held-out sample\n", spellAccuracy(*e), e.MacroF1)
	} else if config.Folds != 1 {
		cmd.PrintErrln(tooFewToEstimate)
	}
	return nil
}

// collectOften suits training, once the reading is over. Its heap is a few large
// tables without pointers, which are cheap to collect and which garbage would double.
func collectOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(15)
	}
}
