package cli

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

func (c *trainCommand) printNumberEstimate(inv *invocation, trained *engine.Trained) {
	info := trained.Model.Info()
	scores := cmp.Or(trained.NumberValidation, info.NumberEstimate)
	if scores == nil {
		inv.printf("Without cross-validation there is no estimate of the error, and the intervals are those of all the examples")
		return
	}
	decimals := engine.DecimalsOf(trained.Model) - 1
	inv.printf("Estimated RMSE %.*f (a constant has %.*f), MAE %.*f (%.*f), rank correlation %.3f, %s", decimals, scores.RMSE, decimals, scores.ConstantRMSE,
		decimals, scores.MAE, decimals, scores.ConstantMAE, scores.RankCorrelation, c.method(trained, scores.Examples))
	printSeen(inv, trained)
}

// suspectNumbers returns the rows whose values are outside their held-out intervals, the furthest first.
func suspectNumbers(trained *engine.Trained) (rows []int) {
	gaps := make([]float64, len(trained.Examples))
	for row, n := range trained.Report.Numbers {
		value, _ := trained.Examples[row].Value() // It was trained on.
		if value < n.Low || value > n.High {
			rows, gaps[row] = append(rows, row), math.Abs(value-n.Value)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(gaps[b], gaps[a]) })
	return rows
}

// writeNumbers writes the held-out answers of some rows.
func writeNumbers(inv *invocation, path string, trained *engine.Trained, rows []int) error {
	table, err := createRecordTable(inv, path, "fold", "label", "value", "low", "high")
	if err != nil {
		return err
	}
	decimals := engine.DecimalsOf(trained.Model)
	for _, row := range rows {
		truth, _ := trained.Examples[row].Value()
		err := table.add(trained.Examples[row], func(r *result.Result) {
			r.Int("fold", 1+trained.Report.FoldOf[row])
			engine.AddNumber(r, "label", truth, decimals)
			addInterval(r, trained.Report.Numbers[row], decimals)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func addInterval(r *result.Result, n classify.Number, decimals int) {
	engine.AddNumber(r, "value", n.Value, decimals)
	engine.AddNumber(r, "low", n.Low, decimals)
	engine.AddNumber(r, "high", n.High, decimals)
}
