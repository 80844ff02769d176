package cli

import (
	"bufio"
	"cmp"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// tableFlags are for a command that prints results or writes a table.
type tableFlags struct {
	format, path    string
	noFormulaEscape bool
}

func (t *tableFlags) declare(table *option.Table, what string) {
	t.format = "text"
	declareOutput(table, &t.path, "write "+what+" to `FILE`: .csv, .tsv, .jsonl, .json, .parquet or .xlsx")
	table.Add("format", option.Choice(&t.format, "text", "jsonl"), "format of the printed results")
	declareNoFormulaEscape(table, &t.noFormulaEscape)
}

func declareNoFormulaEscape(table *option.Table, isOff *bool) {
	table.Add("no-formula-escape", option.Switch(isOff), "do not put ' before a CSV or TSV cell that a spreadsheet would run")
}

// check refuses an output that is no table, before any long work.
func (t *tableFlags) check(inv *invocation) error {
	return cmp.Or(t.checkFormat(inv, false), checkTables(t.path))
}

// checkFormat refuses a --format that would not apply, as where records are written in any case.
func (t *tableFlags) checkFormat(inv *invocation, writesRecords bool) error {
	if t.path == "-" {
		t.path = ""
	}
	format, _ := records.OutputFormat(t.path)
	if inv.given("format") && (writesRecords || t.path != "") && string(format) != t.format {
		return usagef("--format is for printed results; records are written in the format of -o's extension, or else of the input")
	}
	return nil
}

func (t *tableFlags) destination(results *result.Result) records.Destination {
	return records.Destination{Path: t.path, Results: results, NoFormulaEscape: t.noFormulaEscape}
}

// rewrite reads corpus again and writes its records with results, whose fields are
// those of sample. For each record, by its number from 1, rows calls add for each row
// that it gets. A broken record has one, with its error. With no sample, lines of text are copied.
func (t *tableFlags) rewrite(inv *invocation, corpus *records.Corpus, lenient bool, sample *result.Result,
	rows func(number int, add func(*result.Result) error) error,
) error {
	if lenient && sample != nil {
		sample.Null("error")
	}
	writer, err := inv.newWriter(corpus, t.destination(sample))
	if err != nil {
		return err
	}
	encoder, number := writer.NewEncoder(), 0
	write := func(batch []records.Row, part *records.Part) error {
		for i := range batch {
			row := &batch[i]
			number++
			isWritten := false
			err := rows(number, func(fields *result.Result) error {
				isWritten = true
				if lenient && row.Err != nil {
					fields.String("error", row.Err.Error())
				} else if lenient {
					fields.Null("error")
				}
				return encoder.Add(part, row, fields, "")
			})
			if err != nil {
				return err
			}
			if !isWritten {
				encoder.Skip(part, row)
			}
		}
		return nil
	}
	if err := corpus.Process(inv.ctx, 1, func() func([]records.Row, *records.Part) error { return write }, writer.Write); err != nil {
		return err
	}
	return inv.outputs.commit()
}

// print prints the lines that each passes to its argument.
func (t *tableFlags) print(inv *invocation, each func(line func(*result.Result))) error {
	out := bufio.NewWriter(inv.stdout)
	each(func(fields *result.Result) {
		_, _ = out.Write(appendResultLine(out.AvailableBuffer(), fields, t.format)) // Flush reports it.
	})
	return out.Flush()
}

// appendResultLine appends fields as text or jsonl, and empties them.
func appendResultLine(lines []byte, fields *result.Result, format string) []byte {
	defer fields.Reset()
	if format == "jsonl" {
		return append(fields.AppendJSON(lines), '\n')
	}
	return append(fields.AppendText(lines), '\n')
}
