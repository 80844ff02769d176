package cli

import (
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
)

type predictCommand struct {
	request engine.Predict
	model   string

	keep     []string
	annotate bool
	rejected string

	runner
}

func newPredictCommand() command {
	return command{
		use:   "predict --model MODEL [FILE...]",
		short: "Label texts with a classifier",
		long: `Print LABEL<TAB>probability for each text, in order.

The label is "unknown" for a text with no known term, or below the model's minimum
confidence. A multi-label model prints such a pair for each label that applies.
A numeric model prints VALUE<TAB>low<TAB>high.`,
		example: `  echo "I was charged twice" | gramsift predict --model tickets.model
  gramsift predict --model tickets.model --top 3 --explain new.txt
  gramsift predict --model tickets.model --reject-rate 0.05 new.csv -o labelled.csv
  gramsift predict --model tickets.model --threshold billing=0.3 --probabilities new.csv -o scored.csv
  gramsift predict --model tickets.model --keep billing new.csv -o billing.csv`,
		everyday: `model output format text-column id-column top explain explain-label probabilities min-confidence
			reject-rate threshold keep annotate rejected input-format no-header encoding lenient threads`,
		action: new(predictCommand),
	}
}

func (c *predictCommand) Declare(t *option.Table) {
	t.Add("model", option.Input(&c.model), "`FILE` that train wrote").Required = true
	c.request.Declare(t)
	t.Section("choosing records", func(t *option.Table) {
		t.Add("keep", option.List(&c.keep), "write the records with this `LABEL`, instead of results; repeatable")
		t.Add("annotate", option.Switch(&c.annotate), "add the results to each record that is kept")
		t.Add("rejected", option.Output(&c.rejected), "write the records that are not kept to `FILE`, each with the reason")
	})
	c.declare(t)
}

func (c *predictCommand) run(inv *invocation) error {
	if err := c.checkKeep(inv); err != nil {
		return err
	}
	model, err := readModel(c.model, classify.Read)
	if err != nil {
		return err
	}
	job, err := (&engine.Model{Classifier: model}).Prepare(&c.request)
	if err != nil {
		return err
	}
	c.in.follow(model)
	if c.keep != nil {
		return c.keepRecords(inv, model, job)
	}
	return c.answerEach(inv, job)
}
