package cli

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/disk"
)

// job is what a command that answers each text gives the runner.
type job struct {
	newWorker engine.Job

	reads []string // other files that the output must not replace

	copies   bool // records are written even without -o
	toFolder bool
}

// answerer is an [engine.Worker] for rows.
type answerer func(rows []records.Row) (answer func(i int, r *result.Result), err error)

func (j job) newAnswerer() answerer {
	var texts []string
	answerAll := j.newWorker()
	return func(rows []records.Row) (func(int, *result.Result), error) {
		clear(texts)
		texts = texts[:0]
		for i := range rows {
			texts = append(texts, rows[i].Text)
		}
		return answerAll(texts), nil
	}
}

// each returns a worker that passes each row to use, with its answer.
func (a answerer) each(use func(*records.Row, *result.Result, *records.Part) error) func([]records.Row, *records.Part) error {
	fields := new(result.Result)
	return func(rows []records.Row, part *records.Part) error {
		answer, err := a(rows)
		for i := 0; err == nil && i < len(rows); i++ {
			fields.Reset()
			answer(i, fields)
			err = use(&rows[i], fields, part)
		}
		return err
	}
}

// runner gives exactly one answer for each record, in order and on all cores.
type runner struct {
	in              *input
	threads         int
	format          string
	output          string
	noFormulaEscape bool
}

// addRunnerFlags adds the flags for input, output and threads.
func addRunnerFlags(cmd *cobra.Command) *runner {
	r := &runner{in: addInputFlags(cmd, records.LabelsIgnored), format: "text"}
	addThreadsFlag(cmd, &r.threads)
	addChoiceFlag(cmd, &r.format, "format", "format of the printed results", "text", "jsonl")
	cmd.Flags().StringVarP(&r.output, "output", "o", "", "write the input's columns and the results to `FILE`: .csv, .tsv, .jsonl, .json, .parquet or .xlsx")
	cmd.Flags().BoolVar(&r.noFormulaEscape, "no-formula-escape", false, "do not put ' before a CSV or TSV cell that a spreadsheet would run")
	return r
}

func (r *runner) run(cmd *cobra.Command, args []string, j job) error {
	r.in.NoChecksum = (r.output == "" || r.output == "-") && !r.in.Reread
	corpus, err := r.open(cmd, args, j)
	if err != nil {
		return err
	}
	defer corpus.Close()
	if r.output == "" {
		return r.print(cmd, corpus, j.newAnswerer)
	}
	return r.write(cmd, corpus, j)
}

func (r *runner) open(cmd *cobra.Command, args []string, j job) (*records.Corpus, error) {
	if r.output == "-" {
		r.output = ""
	}
	if err := r.check(cmd, slices.Concat(args, j.reads), j); err != nil {
		return nil, err
	}
	r.in.noProgress = r.output == "" && !j.toFolder && !isRegularFile(os.Stdout)
	return r.in.open(cmd, args)
}

// check refuses flags that contradict each other, and an output that is an input.
func (r *runner) check(cmd *cobra.Command, inputs []string, j job) error {
	if cmd.Flags().Changed("format") && (j.copies || r.output != "") {
		if format, _ := records.OutputFormat(r.output); string(format) != r.format {
			return usagef("--format is for printed results; records are written in the format of -o's extension, or else of the input")
		}
	}
	switch {
	case r.output != "":
		return checkOutput(r.output, inputs...)
	case !j.toFolder:
		if stdout, err := os.Stdout.Stat(); err == nil && disk.IsFile(stdout) && isInput(stdout, inputs) {
			return usagef("standard output is one of the inputs; send it to another file")
		}
	}
	return nil
}

func isRegularFile(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && disk.IsFile(info)
}

// write writes the records with their results.
func (r *runner) write(cmd *cobra.Command, corpus *records.Corpus, j job) error {
	to := records.Destination{Path: r.output, Results: new(result.Result), NoFormulaEscape: r.noFormulaEscape}
	j.newWorker()([]string{""})(0, to.Results)
	r.addError(to.Results, nil)
	writer, err := corpus.NewWriter(cmd.Context(), to)
	if err != nil {
		return err
	}
	defer writer.Discard()
	newWorker := func() func([]records.Row, *records.Part) error {
		encoder := writer.NewEncoder()
		return j.newAnswerer().each(func(row *records.Row, fields *result.Result, part *records.Part) error {
			r.addError(fields, row.Err)
			return encoder.Add(part, row, fields, "")
		})
	}
	if err := corpus.Process(cmd.Context(), r.threads, newWorker, writer.Write); err != nil {
		return err
	}
	return writer.Commit()
}

// addError adds the column that says why a record is broken, if any can be.
func (r *runner) addError(fields *result.Result, broken error) {
	fields.Show(result.Everywhere)
	if broken != nil {
		fields.String("error", broken.Error())
	} else if r.in.Lenient {
		fields.Null("error")
	}
}

// print writes the results alone to standard output.
func (r *runner) print(cmd *cobra.Command, corpus *records.Corpus, newAnswerer func() answerer) error {
	asJSON := r.format == "jsonl"
	showID := asJSON || r.in.IDColumn != ""
	newWorker := func() func([]records.Row, *records.Part) error {
		return newAnswerer().each(func(row *records.Row, fields *result.Result, part *records.Part) error {
			fields.Show(result.Everywhere)
			if name, ok := row.WholeFile(); ok {
				fields.String("file", name)
			} else if showID {
				row.AddID(fields)
			}
			if !asJSON {
				part.Data = append(fields.AppendText(part.Data), '\n')
				return nil
			}
			if row.Err != nil {
				fields.String("error", row.Err.Error())
			}
			part.Data = append(fields.AppendJSON(part.Data), '\n')
			return nil
		})
	}
	return corpus.Process(cmd.Context(), r.threads, newWorker, func(part *records.Part) error {
		_, err := cmd.OutOrStdout().Write(part.Data)
		return err
	})
}
