package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/internal/records"
	"github.com/gramsift/gramsift/internal/result"
)

// job is what a command that answers each text gives the runner.
type job struct {
	// newWorker returns a function for one goroutine. That adds the same top-level
	// fields for every text, and must not keep the text.
	newWorker func() func(text string, r *result.Result)

	reads []string // other files that the output must not replace
	whole bool     // each file is one text

	// With keep or splitDir, the records themselves are written, chosen or sorted
	// by the string field that groupBy names.
	groupBy  string
	keep     func(group string) bool
	splitDir string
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
	return r
}

func (r *runner) run(cmd *cobra.Command, args []string, j job) error {
	r.in.Whole = j.whole
	r.in.noProgress = r.output == "" && j.splitDir == "" && isTerminal(os.Stdout)
	corpus, err := r.in.open(cmd, args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	return r.print(cmd, corpus, j)
}

// print writes the results alone to standard output.
func (r *runner) print(cmd *cobra.Command, corpus *records.Corpus, j job) error {
	asJSON := r.format == "jsonl"
	showID := asJSON || r.in.IDColumn != ""
	newWorker := func() func(*records.Row, *records.Part) error {
		answer, fields := j.newWorker(), new(result.Result)
		return func(row *records.Row, part *records.Part) error {
			fields.Reset()
			answer(row.Text, fields)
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
		}
	}
	return corpus.Process(cmd.Context(), r.threads, newWorker, func(part *records.Part) error {
		_, err := cmd.OutOrStdout().Write(part.Data)
		return err
	})
}
