package cli

import (
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

func newPredictCommand() *cobra.Command {
	var (
		path      string
		request   engine.Predict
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
  gramsift predict --model tickets.model --reject-rate 0.05 new.csv -o labelled.csv
  gramsift predict --model tickets.model --threshold billing=0.3 --probabilities new.csv -o scored.csv`,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&path, "model", "", "`FILE` that train wrote")
	_ = cmd.MarkFlagRequired("model") // The flag exists.
	cmd.Flags().Var((*positive)(&request.Top), "top", "list the N most probable labels")
	cmd.Flags().BoolVar(&request.Explain, "explain", false, "show the words that pushed for and against the label")
	cmd.Flags().StringVar(&request.ExplainLabel, "explain-label", "", "explain this `LABEL` in place of the best")
	cmd.Flags().BoolVar(&request.Probabilities, "probabilities", false, "add a column probability_LABEL for each label")
	rejection.add(cmd)
	run := addRunnerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := rejection.check(); err != nil {
			return err
		}
		model, err := readModel(path, classify.Read)
		if err != nil {
			return err
		}
		request.Rejection = *rejection.given(cmd)
		newWorker, err := prepare(&engine.Model{Classifier: model}, &request)
		if err != nil {
			return err
		}
		run.in.ModelTextColumns = model.Info().Config.TextColumns
		return run.run(cmd, args, job{newWorker: newWorker, reads: []string{path}})
	}
	return cmd
}
