package engine

import (
	"fmt"
	"strconv"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
)

func (p *Predict) prepareNumbers(model *classify.Model) (Job, error) {
	var refused fault.Option
	switch {
	case p.Top > 0:
		refused = "top"
	case p.ExplainLabel != "":
		refused = "explain-label"
	case p.Probabilities:
		refused = "probabilities"
	}
	if refused != "" {
		return nil, badOption(refused, "applies to labels, and this model predicts a number; leave it out")
	}
	decimals := DecimalsOf(model)
	write := func(text string, r *result.Result) {
		n := model.PredictNumber(text)
		AddNumber(r, "value", n.Value, decimals)
		AddNumber(r, "low", n.Low, decimals)
		AddNumber(r, "high", n.High, decimals)
		if p.Explain {
			explainNumber(model, text, n.Value, decimals, r)
		}
	}
	return func() Worker { return oneByOne(write) }, nil
}

// AddNumber adds a field with the decimals of DecimalsOf.
func AddNumber(r *result.Result, name string, number float64, decimals int) {
	if decimals == usualDecimals {
		r.Float(name, number)
	} else {
		r.Number(name, strconv.FormatFloat(number, 'f', decimals, 64))
	}
}

func explainNumber(model *classify.Model, text string, value float64, decimals int, r *result.Result) {
	var words wordTally
	e, _ := model.ExplainEach(text, "", func(c classify.Contribution) { words.add(text, c) }) // Only a label can be wrong.
	summary := words.summarize(e, decimals-1)
	if e.Score != value {
		summary += fmt.Sprintf(", held to %g", value)
	}
	r.Show(result.InJSON)
	r.Object("explanation")
	words.write(r, text, e, summary, 2*decimals)
	r.Show(result.Everywhere)
}
