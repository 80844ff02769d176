package cli

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
)

func (c *evalCommand) scoreNumbers(inv *invocation, model engine.NamedModel) error {
	trial, err := c.job.Numbers(inv.ctx, model, c.trials(inv, []engine.NamedModel{model}))
	if errors.Is(err, engine.ErrNoExamples) {
		return inData(inv.inputName(), err)
	} else if err != nil {
		return err
	}
	if c.report != "" {
		if err := inv.outputs.write(c.report, evalpage.Numbers{NumberTrial: trial, Data: inv.inputName()}.Write); err != nil {
			return err
		}
	}
	if err := inv.outputs.commit(); err != nil {
		return err
	}
	s := trial.NumberScores
	if c.format == "json" {
		encoder := json.NewEncoder(inv.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	}
	const format = `Examples          %d

                  %12s %12s
MAE               %12.*f %12.*f
RMSE              %12.*f %12.*f
Rank correlation  %12.4f %12.4f

The %.0f%% intervals hold %.1f%% of the values, and are %.*f wide on average
`
	d := trial.Decimals
	_, err = fmt.Fprintf(inv.stdout, format, s.Examples, "Model", "Constant", d, s.MAE, d, s.ConstantMAE, d, s.RMSE, d, s.ConstantRMSE,
		s.RankCorrelation, 0.0, 100*classify.Coverage, 100*s.Coverage, d, s.Width)
	return err
}
