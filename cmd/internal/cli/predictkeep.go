package cli

import (
	"cmp"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/engine/sieve"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// checkKeep refuses the flags that could not apply.
func (c *predictCommand) checkKeep(inv *invocation) error {
	for _, name := range []string{"annotate", "rejected"} {
		if inv.given(name) && c.keep == nil {
			return usagef("--%s applies only with --keep", name)
		}
	}
	for _, name := range []string{"top", "explain", "explain-label", "probabilities"} {
		if inv.given(name) && c.keep != nil && !c.annotate {
			return usagef("--keep writes records as they are, so --%s cannot apply; add --annotate", name)
		}
	}
	return nil
}

// keepRecords writes the records that have the labels of --keep.
func (c *predictCommand) keepRecords(inv *invocation, model *classify.Model, job engine.Job) error {
	labels, err := sieve.NewLabels(model, c.request.Rejection, c.keep)
	if err := cmp.Or(err, c.out.checkFormat(inv, true), checkTables(c.rejected)); err != nil {
		return err
	}
	corpus, err := c.open(inv, c.out.path == "")
	if err != nil {
		return err
	}
	defer corpus.Close()
	to := c.out.destination(nil)
	if c.annotate {
		to.Results = new(result.Result)
		job()([]string{""})(0, to.Results)
		c.addError(to.Results, nil)
	}
	var sample result.Result
	c.addRejection(&sample, "", sieve.Kept, nil, labels)
	out, err := c.out.newSorter(inv, corpus, to, c.rejected, &sample)
	if err != nil {
		return err
	}
	newWorker := func() func([]records.Row, *records.Part) error {
		encoder, answer, fields := out.newEncoder(), job(), new(result.Result)
		return eachRow(func(row *records.Row, part *records.Part) error {
			fields.Reset()
			switch reason := labels.Judge(row.Text, faultOf(row)); {
			case reason != sieve.Kept:
				if c.rejected != "" {
					c.addRejection(fields, row.Text, reason, row.Err, labels)
				}
				return encoder.reject(part, row, fields)
			case c.annotate:
				answer([]string{row.Text})(0, fields)
				c.addError(fields, row.Err)
			}
			return encoder.keep(part, row, fields, "")
		})
	}
	return corpus.Process(inv.ctx, c.threads, newWorker, out.write)
}

func (c *predictCommand) addRejection(fields *result.Result, text string, reason sieve.Reason, broken error, labels *sieve.Labels) {
	guess := labels.Guess(text)
	fields.String("label", cmp.Or(guess.Label, engine.UnknownLabel))
	fields.Probability("probability", guess.Probability)
	fields.String("reason", reason.String())
	c.addError(fields, broken)
}
