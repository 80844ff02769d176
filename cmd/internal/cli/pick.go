package cli

import (
	"fmt"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

type pickCommand struct {
	job           engine.Pick
	modelPath     string
	labelledPaths []string
	in            input
	out           tableFlags

	addsLabel bool // The input has no column to fill in.
}

func newPickCommand() command {
	return command{
		use:   "pick [FILE...] -o FILE",
		short: "Choose the records most worth labelling next",
		long: `Write the records most worth labelling, with their own columns and an empty label
column, to fill in and give to train. Without --model they are a varied, typical sample.
With it they are records that the model doubts, each with a suggested label.

No record is picked that has a label, or is a near-copy of one that has, of one in
--labelled, or of another pick. Without -o, print id, any suggestion and opening words.`,
		example: `  gramsift pick inbox.csv -n 50 -o first.csv
  gramsift pick inbox.csv -n 50 -o second.csv --model inbox.model --labelled first.csv`,
		action: new(pickCommand),
	}
}

func (c *pickCommand) Declare(t *option.Table) {
	c.out.declare(t, "the picked records")
	t.Add("model", option.Input(&c.modelPath), "`FILE` that train wrote from the labels so far")
	t.Add("labelled", option.List(&c.labelledPaths).As(option.ReadFile), "`FILE` of records that are labelled, or were picked before; repeatable")
	c.job.Declare(t)
	c.in.declare(t, records.LabelsOptional)
}

func (c *pickCommand) run(inv *invocation) (err error) {
	if err := c.out.check(inv); err != nil {
		return err
	}
	if c.modelPath != "" {
		c.job.Model, err = readModel(c.modelPath, classify.Read)
		if err != nil {
			return err
		}
		c.in.ModelTextColumns = engine.ColumnsOf(c.job.Model).Text
	}
	c.in.Reread, c.in.KeepUnlabelled, c.in.WithTitle = c.out.path != "", true, true
	corpus, err := c.in.open(inv, inv.args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	open, texts, err := c.readOpen(inv, corpus)
	if err != nil {
		return err
	}
	if len(open) == 0 {
		return fmt.Errorf("%s: there is no record without a label; give the texts that are still to be labelled", inv.inputName())
	}
	for _, path := range c.labelledPaths {
		if err := c.readLabelled(inv, path, corpus.TextColumns()); err != nil {
			return err
		}
	}
	rows, err := c.job.Run(inv.ctx, inv, texts)
	if err != nil {
		return err
	}
	picked := make([]records.Record, len(rows))
	for i, row := range rows {
		picked[i] = records.Record{Text: texts[row], ID: open[row].id, Number: open[row].number}
	}
	if c.out.path == "" {
		return c.print(inv, picked)
	}
	if err := c.write(inv, corpus, picked); err != nil {
		return err
	}
	inv.printf("Wrote %s: %d of %s, with %d labelled before", c.out.path, len(picked), engine.Plural(len(open), "record"), len(c.job.Labelled))
	return nil
}

// openRecord is what pick keeps of each record without a label, beside its text.
type openRecord struct {
	id     string
	number int
}

// readOpen returns the records that have no label, and notes the others as labelled.
func (c *pickCommand) readOpen(inv *invocation, corpus *records.Corpus) (open []openRecord, texts []string, _ error) {
	isFirst := true
	for record, err := range corpus.Records(inv.ctx) {
		if err != nil {
			return nil, nil, err
		}
		if isFirst {
			c.addsLabel, isFirst = !c.holdsLabels(inv, corpus.LabelColumn()), false
		}
		if !c.addsLabel && (len(record.Labels) > 0 || record.Multi) {
			c.job.Labelled = append(c.job.Labelled, record.Text)
		} else {
			open, texts = append(open, openRecord{record.ID, record.Number}), append(texts, record.Text)
		}
	}
	return open, texts, nil
}

// holdsLabels judges the column that train would take. Unlabelled data often has a
// "language" or a "category" that is not what is to be learnt.
func (c *pickCommand) holdsLabels(inv *invocation, column string) bool {
	if c.in.LabelColumn != "" || c.in.MarkColumns != nil || records.FindColumn([]string{"label", "labels"}, column) >= 0 {
		return true
	}
	if column != "" {
		inv.warnf("%q is not taken for the labels; if it holds them, give it with --label-column", column)
	}
	return false
}

func (c *pickCommand) readLabelled(inv *invocation, path string, textColumns []string) error {
	corpus, err := c.in.companion(inv, path, textColumns).open(inv, []string{path})
	if err != nil {
		return err
	}
	defer corpus.Close()
	_, texts, err := collectRecords(corpus.Records(inv.ctx))
	c.job.Labelled = append(c.job.Labelled, texts...)
	return err
}

// suggest adds the model's best label, however low its probability, if there is a model.
func (c *pickCommand) suggest(fields *result.Result, text string) {
	if c.job.Model == nil {
		return
	}
	best := c.job.Model.Predict(text)
	if best.Label == "" {
		best = append(c.job.Model.Rank(text, 1), classify.Prediction{Label: engine.UnknownLabel})[0]
	}
	fields.String("suggested", best.Label)
	fields.Probability("suggested_probability", best.Probability)
}

func (c *pickCommand) print(inv *invocation, picked []records.Record) error {
	return c.out.print(inv, func(line func(*result.Result)) {
		fields := new(result.Result)
		for _, record := range picked {
			fields.String("id", record.Name())
			c.suggest(fields, record.Text)
			fields.String("opening", engine.Opening(record.Text))
			line(fields)
		}
	})
}

func (c *pickCommand) write(inv *invocation, corpus *records.Corpus, picked []records.Record) error {
	textOf := map[int]string{}
	for _, record := range picked {
		textOf[record.Number] = record.Text
	}
	results := func(text string) *result.Result {
		fields := new(result.Result)
		if c.addsLabel {
			fields.String("label", "")
		}
		c.suggest(fields, text)
		return fields
	}
	return c.out.rewrite(inv, corpus, false, results(""), func(number int, add func(*result.Result) error) error {
		if text, isPicked := textOf[number]; isPicked {
			return add(results(text))
		}
		return nil
	})
}
