package cli

import (
	"io"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

type countCommand struct {
	job      engine.Count
	in       input
	output   string
	noLabels bool
}

func newCountCommand() command {
	return command{
		use:   "count [FILE...] -o PART.counts",
		short: "Count the terms of part of a corpus, to merge with other parts",
		long: `Count the terms of documents, by label if they have labels. Join such files with
merge, and build a model from one with vectorize --counts or train --counts.

Give the flags for finding terms that you would give vectorize or train. Pruning and
weighting are chosen later, when a model is built; so give a preset both times.`,
		example: `  gramsift count monday.jsonl -o monday.counts
  gramsift count crawl/part-0001.jsonl.zst --ngrams 1-2 --no-labels -o 0001.counts`,
		everyday: "output no-labels preset text-column label-column ngrams char-ngrams stop-words stem hash-columns input-format encoding lenient threads",
		action:   new(countCommand),
	}
}

func (c *countCommand) Declare(t *option.Table) {
	declareOutput(t, &c.output, "`FILE` to write the counts to").Required = true
	t.Add("no-labels", option.Switch(&c.noLabels), "do not read labels: quicker and smaller, and enough for vectorize")
	c.job.Declare(t)
	c.in.declare(t, records.LabelsOptional)
}

func (c *countCommand) run(inv *invocation) error {
	if err := inv.flags.Exclusive("no-labels", "label-column", "label-separator"); err != nil {
		return err
	}
	if c.noLabels {
		c.in.Labels = records.LabelsIgnored
	}
	read := &pass{inv: inv, in: &c.in, paths: inv.args}
	var documents, labelled int64
	examples := func(yield func(classify.Example, error) bool) {
		for record, err := range read.records {
			example := classify.Example{Text: record.Text, Labels: record.Labels}
			if record.Multi && record.Labels == nil {
				example.Labels = []string{}
			}
			if example.Labels != nil {
				labelled++
			}
			documents++
			if !yield(example, err) {
				return
			}
		}
	}
	err := inv.outputs.write(c.output, func(w io.Writer) error { return c.job.Run(inv.ctx, inv, w, examples) })
	if stoppedAtRecord := read.last.Number > 0; stoppedAtRecord {
		err = read.blame(err)
	}
	if err != nil {
		return err
	}
	return saveCounts(inv, c.output, documents, labelled)
}
