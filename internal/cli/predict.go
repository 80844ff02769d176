package cli

import (
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/internal/answer"
	"github.com/gramsift/gramsift/internal/prediction"
)

func newPredictCommand() *cobra.Command {
	var (
		path      string
		options   prediction.Options
		rejection rejectionFlags
	)
	cmd := &cobra.Command{
		Use:   "predict --model MODEL [FILE...]",
		Short: "Label texts with a classifier",
		Long: `Print LABEL<TAB>probability for each text, in order.

The label is "unknown" for a text with no known term, or below the model's minimum
confidence. A multi-label model prints such a pair for each label that applies.`,
		Example: `  echo "I was charged twice" | gramsift predict --model tickets.model
  gramsift predict --model tickets.model --top 3 --explain new.txt
  gramsift predict --model tickets.model --reject-rate 0.05 new.csv -o labelled.csv`,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&path, "model", "", "`FILE` that train wrote")
	_ = cmd.MarkFlagRequired("model") // The flag exists.
	cmd.Flags().Var((*positive)(&options.Top), "top", "list the N most probable labels")
	cmd.Flags().BoolVar(&options.Explain, "explain", false, "show the words that pushed for and against the label")
	rejection.add(cmd)
	run := addRunnerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		model, err := rejection.load(cmd, path)
		if err != nil {
			return err
		}
		return run.run(cmd, args, job{
			newWorker: func() answer.Batch { return answer.OneByOne(prediction.NewWriter(model, options).Write) },
			reads:     []string{path},
		})
	}
	return cmd
}
