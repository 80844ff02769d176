package cli

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// tableFlags are for a command that reads all its input, and then prints results or writes a table.
type tableFlags struct {
	format, path    string
	noFormulaEscape bool
}

func (t *tableFlags) add(cmd *cobra.Command, what string) {
	t.format = "text"
	addChoiceFlag(cmd, &t.format, "format", "format of the printed results", "text", "jsonl")
	cmd.Flags().StringVarP(&t.path, "output", "o", "", "write "+what+" to `FILE`: .csv, .tsv, .jsonl, .json, .parquet or .xlsx")
	cmd.Flags().BoolVar(&t.noFormulaEscape, "no-formula-escape", false, "do not put ' before a CSV or TSV cell that a spreadsheet would run")
}

// check refuses an output that cannot be written, before any long work.
func (t *tableFlags) check(cmd *cobra.Command, inputs ...string) error {
	if t.path == "-" {
		t.path = ""
	}
	if t.path == "" {
		return nil
	}
	format, err := records.OutputFormat(t.path)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("format") && string(format) != t.format {
		return usagef("--format is for printed results; -o writes the format of its extension")
	}
	return checkOutput(t.path, inputs...)
}

// rewrite reads corpus again and writes its records with results, whose fields are
// those of sample. For each record, by its number from 1, rows calls add for each row
// that it gets. A broken record has one, with its error. With no sample, lines of text are copied.
func (t *tableFlags) rewrite(cmd *cobra.Command, corpus *records.Corpus, lenient bool, sample *result.Result,
	rows func(number int, add func(*result.Result) error) error,
) error {
	if lenient && sample != nil {
		sample.Null("error")
	}
	writer, err := corpus.NewWriter(cmd.Context(), records.Destination{Path: t.path, Results: sample, NoFormulaEscape: t.noFormulaEscape})
	if err != nil {
		return err
	}
	defer writer.Discard()
	encoder, number := writer.NewEncoder(), 0
	write := func(batch []records.Row, part *records.Part) error {
		for i := range batch {
			row := &batch[i]
			number++
			err := rows(number, func(fields *result.Result) error {
				if row.Err != nil {
					fields.String("error", row.Err.Error())
				} else if lenient {
					fields.Null("error")
				}
				return encoder.Add(part, row, fields, "")
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
	if err := corpus.Process(cmd.Context(), 1, func() func([]records.Row, *records.Part) error { return write }, writer.Write); err != nil {
		return err
	}
	return writer.Commit()
}

// print prints the lines that each passes to its argument.
func (t *tableFlags) print(cmd *cobra.Command, each func(line func(*result.Result))) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	each(func(fields *result.Result) {
		_, _ = out.Write(appendResultLine(out.AvailableBuffer(), fields, t.format)) // Flush reports it.
	})
	return out.Flush()
}
