package cli

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

type evalCommand struct {
	subject                     subjectFlags
	format, report, differences string
	threads                     int
	in                          *input
}

func newEvalCommand() *cobra.Command {
	c := &evalCommand{format: "text"}
	cmd := &cobra.Command{
		Use:   "eval --model MODEL [FILE...]",
		Short: "Score a classifier or a language detector on labelled texts",
		Long: `Score a classifier or a language detector on labelled texts that it was not trained on.

An answer of "unknown" (or "und") is right only for a text with that label. Without
--model, the built-in detector is scored, and the labels are language tags.`,
		Example: `  gramsift eval --model tickets.model test.csv
  gramsift eval --model tickets.model test.csv --report report.html --format json
  gramsift eval --model tickets.model --model new.model test.csv --differences changed.csv
  gramsift eval languages.csv --languages en,fr,de`,
		RunE: c.run,
	}
	cmd.Flags().SortFlags = false
	c.subject.add(cmd)
	addChoiceFlag(cmd, &c.format, "format", "format of the scores", "text", "json")
	cmd.Flags().StringVar(&c.report, "report", "", "also write a page with charts and example errors to `FILE`.html")
	cmd.Flags().StringVar(&c.differences, "differences", "", "write the rows that two models answer differently to `FILE` (.csv, .tsv, .jsonl, .parquet, .xlsx)")
	addThreadsFlag(cmd, &c.threads)
	c.in = addInputFlags(cmd, records.LabelsRequired)
	return cmd
}

func (c *evalCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkOutputs(slices.Concat(args, c.subject.paths)); err != nil {
		return err
	}
	subjects, err := c.subject.load(cmd)
	if err != nil {
		return err
	}
	tally := newEvalTally(subjects)
	if c.differences != "" {
		if tally.table, err = createRecordTable(c.differences, "label", "first", "first_probability", "second", "second_probability", "right"); err != nil {
			return err
		}
		defer tally.table.Discard()
	}
	if err := c.score(cmd, args, tally); err != nil {
		return err
	}
	page := tally.page(inputName(args))
	if page.Examples == 0 {
		return fmt.Errorf("%s: there are no examples to score", page.Data)
	}
	warnAboutForeignLabels(cmd, func(label string) bool {
		return !slices.ContainsFunc(subjects, func(s *subject) bool { return !s.knows(label) })
	}, page.Labels)
	if c.differences != "" {
		if err := tally.table.Commit(); err != nil {
			return err
		}
	}
	if c.report != "" {
		if err := writeFile(c.report, page.Write); err != nil {
			return err
		}
	}
	switch {
	case c.format == "json":
		return printEvaluationJSON(cmd.OutOrStdout(), page)
	case page.Comparison != nil:
		return printComparison(cmd.OutOrStdout(), page)
	}
	return printEvaluation(cmd.OutOrStdout(), page)
}

func (c *evalCommand) checkOutputs(inputs []string) error {
	if c.report != "" {
		if extension := strings.ToLower(filepath.Ext(c.report)); extension != ".html" && extension != ".htm" {
			return usagef("--report writes a web page; give a name that ends in .html")
		}
		if err := checkOutput(c.report, inputs...); err != nil {
			return err
		}
	}
	if c.differences == "" {
		return nil
	}
	if len(c.subject.paths) < 2 {
		return usagef("--differences needs two --model flags")
	}
	if _, err := records.OutputFormat(c.differences); err != nil {
		return usageError{err}
	}
	return checkOutput(c.differences, inputs...)
}

// evalRow is a record with each subject's answer.
type evalRow struct {
	records.Record
	texts   [2]string
	answers [2]marked
}

// score has the subjects answer every record, each from the columns that it was trained on.
func (c *evalCommand) score(cmd *cobra.Command, args []string, tally *evalTally) error {
	const bytesOfPrediction = 40
	first, last := tally.subjects[0], tally.subjects[len(tally.subjects)-1]
	c.in.ModelTextColumns = first.textColumns
	corpus, err := c.in.open(cmd, args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	var secondText func(records.Record) (string, error) // nil if it is the first
	if len(c.in.TextColumns) == 0 && !slices.Equal(first.textColumns, last.textColumns) {
		var done func()
		if secondText, done, err = c.readAgain(cmd, args, last.textColumns); err != nil {
			return err
		}
		defer done()
	}
	batches := func(yield func([]evalRow, error) bool) {
		for group, err := range corpus.Groups(cmd.Context(), bytesOfPrediction*last.width) {
			rows := make([]evalRow, len(group))
			for i := 0; i < len(group) && err == nil; i++ {
				rows[i].Record, rows[i].texts = group[i], [2]string{group[i].Text, group[i].Text}
				if secondText != nil {
					rows[i].texts[1], err = secondText(group[i])
				}
			}
			if !yield(rows, err) {
				return
			}
		}
	}
	return tally.score(cmd.Context(), c.threads, batches)
}

// readAgain returns a function that gives each record, in order, its text from other columns.
func (c *evalCommand) readAgain(cmd *cobra.Command, args, columns []string) (text func(records.Record) (string, error), done func(), err error) {
	const why = "the models were trained on different text columns"
	isPipe := func(path string) bool {
		info, err := os.Stat(path)
		return path == "-" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
	}
	if len(args) == 0 || slices.ContainsFunc(args, isPipe) {
		return nil, nil, usagef("%s, so the input is read twice; name a file, or give both one --text-column", why)
	}
	in := *c.in
	in.ModelTextColumns, in.noProgress = columns, true
	corpus, err := in.open(cmd, args)
	if err != nil {
		return nil, nil, err
	}
	next, stop := iter.Pull2(corpus.Records(cmd.Context()))
	text = func(record records.Record) (string, error) {
		again, err, _ := next()
		if err == nil && again.Number != record.Number {
			err = fmt.Errorf("%s: %s, and the record here or before is broken for only one of them; mend it", record.Place(), why)
		}
		return again.Text, err
	}
	return text, func() { stop(); corpus.Close() }, nil
}

func warnAboutForeignLabels(cmd *cobra.Command, knows func(label string) bool, labels []classify.LabelScores) {
	var foreign []string
	texts := 0
	for _, l := range labels {
		if l.Support > 0 && !knows(l.Label) {
			foreign, texts = append(foreign, l.Label), texts+l.Support
		}
	}
	if texts > 0 {
		warnf(cmd, "%s a label that the model cannot give, which counts as an error: %s",
			english.Plural(texts, "text has", "texts have"), listSome(foreign, strconv.Quote))
	}
}
