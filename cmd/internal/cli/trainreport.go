package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

func warnAboutExamples(cmd *cobra.Command, model *classify.Model, report *classify.Report, all []records.Record) {
	if n := report.Duplicates; n > 0 {
		warnf(cmd, "%s of an earlier text; all are trained on, and cross-validation keeps copies together",
			english.Plural(n, "row is a duplicate", "rows are duplicates"))
	}
	// Any large corpus has a few, which change nothing.
	if n := report.NearCopies; n*10 >= len(all) {
		warnf(cmd, "%s of another; all are trained on, and cross-validation keeps them together", english.Plural(n, "text is a near-copy", "texts are near-copies"))
	}
	if n := len(report.Conflicts); n > 0 {
		warnf(cmd, "%s conflicting labels: %s", english.Plural(n, "text has", "texts have"), listSome(report.Conflicts, func(rows []int) string {
			first := all[rows[0]]
			other := all[rows[max(1, slices.IndexFunc(rows, func(row int) bool { return !slices.Equal(all[row].Labels, first.Labels) }))]]
			return fmt.Sprintf("%s is %q but %s is %q", first.Place(), strings.Join(first.Labels, ","), other.Place(), strings.Join(other.Labels, ","))
		}))
	}
	if n := len(report.RareLabels); n > 0 {
		warnf(cmd, "%s too few examples (under 5) to be learnt well: %s", english.Plural(n, "label has", "labels have"), listSome(report.RareLabels, strconv.Quote))
	}
	if slices.Contains(model.Labels(), engine.UnknownLabel) {
		warnf(cmd, "the label %q is also what predict prints for a text that gets no label", engine.UnknownLabel)
	}
	if report.Unconverged {
		warnf(cmd, "the solver stopped short of the optimum; a lower --cost or --norm l2 helps it")
	}
}

func printSaved(cmd *cobra.Command, model *classify.Model, path string, size int64) {
	info, labels := model.Info(), "labels"
	if model.MultiLabel() {
		labels = "labels (multi-label)"
	}
	cmd.PrintErrf("Trained on %d examples of %d %s: %s\n", info.Examples, len(model.Labels()), labels, info.Recipe)
	cmd.PrintErrf("Wrote %s: %d features, %s\n", path, info.Terms, humanize.Bytes(uint64(size)))
	if info.MinConfidence > 0 {
		cmd.PrintErrf("It answers unknown below a probability of %.4f\n", info.MinConfidence)
	}
}

// warnAboutValidation finds the examples of --validation that the model has seen.
func (c *trainCommand) warnAboutValidation(cmd *cobra.Command, all []records.Record) {
	if len(c.later) == 0 {
		return
	}
	fold := func(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
	later, seen := map[string]int{}, 0
	for _, example := range c.later {
		later[fold(example.Text)]++
	}
	for _, record := range all {
		text := fold(record.Text)
		seen += later[text]
		delete(later, text)
	}
	if seen > 0 {
		warnf(cmd, "%s of %s also trained on, which flatters the estimate", english.Plural(seen, "text", ""), c.validation+english.PluralWord(seen, " is", " are"))
	}
}
