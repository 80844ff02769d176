package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

type pickCommand struct {
	count         int
	modelPath     string
	labelledPaths []string
	config        classify.PickConfig
	in            *input
	out           tableFlags

	addsLabel bool // The input has no column to fill in.
}

func newPickCommand() *cobra.Command {
	c := &pickCommand{count: 50}
	cmd := &cobra.Command{
		Use:   "pick [FILE...] -o FILE",
		Short: "Choose the records most worth labelling next",
		Long: `Write the records most worth labelling, with their own columns and an empty label
column, to fill in and give to train. Without --model they are a varied, typical sample.
With it they are records that the model doubts, each with a suggested label.

No record is picked that has a label, or is a near-copy of one that has, of one in
--labelled, or of another pick. Without -o, print id, any suggestion and opening words.`,
		Example: `  gramsift pick inbox.csv -n 50 -o first.csv
  gramsift pick inbox.csv -n 50 -o second.csv --model inbox.model --labelled first.csv`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.VarP((*positive)(&c.count), "count", "n", "how many records to pick")
	flags.StringVar(&c.modelPath, "model", "", "`FILE` that train wrote from the labels so far")
	flags.StringArrayVar(&c.labelledPaths, "labelled", nil, "`FILE` of records that are labelled, or were picked before; repeatable")
	c.out.add(cmd, "the picked records")
	addThreadsFlag(cmd, &c.config.Threads)
	c.in = addInputFlags(cmd, records.LabelsOptional)
	return cmd
}

func (c *pickCommand) run(cmd *cobra.Command, args []string) (err error) {
	if err := c.out.check(cmd, slices.Concat(args, c.labelledPaths, []string{c.modelPath})...); err != nil {
		return err
	}
	if c.modelPath != "" {
		if c.config.Model, err = readModel(c.modelPath, classify.Read); err != nil {
			return err
		}
		c.in.ModelTextColumns = c.config.Model.Info().Config.TextColumns
	}
	c.in.Reread, c.in.KeepUnlabelled = c.out.path != "", true
	corpus, err := c.in.open(cmd, args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	open, texts, err := c.readOpen(cmd, corpus)
	if err != nil {
		return err
	}
	if len(open) == 0 {
		return fmt.Errorf("%s: there is no record without a label; give the texts that are still to be labelled", inputName(args))
	}
	for _, path := range c.labelledPaths {
		if err := c.readLabelled(cmd, path, corpus.TextColumns()); err != nil {
			return err
		}
	}
	if c.config.Model != nil && len(c.config.Labelled) == 0 {
		warnf(cmd, "a model does not hold its examples; to be sure that none is picked again, give their files with --labelled")
	}
	rows, err := classify.Pick(cmd.Context(), texts, c.count, c.config)
	if err != nil {
		return err
	}
	if len(rows) < c.count {
		warnf(cmd, "found only %s to pick; any others are blank, labelled or near-copies", plural(len(rows), "record"))
	}
	picked := make([]records.Record, len(rows))
	for i, row := range rows {
		picked[i] = records.Record{Text: texts[row], ID: open[row].id, Number: open[row].number}
	}
	if c.out.path == "" {
		return c.print(cmd, picked)
	}
	if err := c.write(cmd, corpus, picked); err != nil {
		return err
	}
	cmd.PrintErrf("Wrote %s: %d of %s, with %d labelled before\n", c.out.path, len(picked), plural(len(open), "record"), len(c.config.Labelled))
	return nil
}

// openRecord is what pick keeps of each record without a label, beside its text.
type openRecord struct {
	id     string
	number int
}

// readOpen returns the records that have no label, and notes the others as labelled.
func (c *pickCommand) readOpen(cmd *cobra.Command, corpus *records.Corpus) (open []openRecord, texts []string, _ error) {
	isFirst := true
	for record, err := range corpus.Records(cmd.Context()) {
		if err != nil {
			return nil, nil, err
		}
		if isFirst {
			c.addsLabel, isFirst = !c.holdsLabels(cmd, corpus.LabelColumn()), false
		}
		if !c.addsLabel && (len(record.Labels) > 0 || record.Multi) {
			c.config.Labelled = append(c.config.Labelled, record.Text)
		} else {
			open, texts = append(open, openRecord{record.ID, record.Number}), append(texts, record.Text)
		}
	}
	return open, texts, nil
}

// holdsLabels judges the column that train would take. Unlabelled data often has a
// "language" or a "category" that is not what is to be learnt.
func (c *pickCommand) holdsLabels(cmd *cobra.Command, column string) bool {
	if c.in.LabelColumn != "" || c.in.MarkColumns != nil || records.FindColumn([]string{"label", "labels"}, column) >= 0 {
		return true
	}
	if column != "" {
		warnf(cmd, "%q is not taken for the labels; if it holds them, give it with --label-column", column)
	}
	return false
}

// readLabelled reads a file that pick most likely wrote: it has the input's text
// columns, but need not have its format.
func (c *pickCommand) readLabelled(cmd *cobra.Command, path string, textColumns []string) error {
	in := input{Options: records.Options{
		Encoding: c.in.Encoding, Lenient: c.in.Lenient, ModelTextColumns: textColumns,
		MaxRecordSize: c.in.MaxRecordSize, MaxExpandedSize: c.in.MaxExpandedSize, MaxJSONDepth: c.in.MaxJSONDepth,
	}}
	given := in.Options
	given.TextColumns = c.in.TextColumns
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && hasColumns(cmd.Context(), path, given) {
		in.Options = given
	}
	corpus, err := in.open(cmd, []string{path})
	if err != nil {
		return err
	}
	defer corpus.Close()
	_, texts, err := collectRecords(corpus.Records(cmd.Context()))
	c.config.Labelled = append(c.config.Labelled, texts...)
	return err
}

// suggest adds the model's best label, however low its probability, if there is a model.
func (c *pickCommand) suggest(fields *result.Result, text string) {
	if c.config.Model == nil {
		return
	}
	best := c.config.Model.Predict(text)
	if best.Label == "" {
		best = append(c.config.Model.Rank(text, 1), classify.Prediction{Label: engine.UnknownLabel})[0]
	}
	fields.String("suggested", best.Label)
	fields.Probability("suggested_probability", best.Probability)
}

func (c *pickCommand) print(cmd *cobra.Command, picked []records.Record) error {
	return c.out.print(cmd, func(line func(*result.Result)) {
		fields := new(result.Result)
		for _, record := range picked {
			fields.String("id", record.Name())
			c.suggest(fields, record.Text)
			fields.String("opening", engine.Opening(record.Text))
			line(fields)
		}
	})
}

func (c *pickCommand) write(cmd *cobra.Command, corpus *records.Corpus, picked []records.Record) error {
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
	return c.out.rewrite(cmd, corpus, false, results(""), func(number int, add func(*result.Result) error) error {
		if text, isPicked := textOf[number]; isPicked {
			return add(results(text))
		}
		return nil
	})
}
