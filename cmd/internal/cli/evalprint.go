package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// printEvaluation puts labels last on their lines, where their width cannot upset the columns.
func printEvaluation(out io.Writer, e evalpage.Page) error {
	w := bufio.NewWriter(out)
	fmt.Fprintf(w, "Examples           %d\n", e.Examples)
	if e.Unknown > 0 {
		fmt.Fprintf(w, "Given no label     %d\n", e.Unknown)
	}
	if e.MultiLabel {
		fmt.Fprintf(w, "All labels right   %s\nMicro-F1           %.4f\n", spellAccuracy(e.Summary), e.MicroF1)
	} else {
		fmt.Fprintf(w, "Accuracy           %s\n", spellAccuracy(e.Summary))
	}
	fmt.Fprintf(w, "Macro-F1           %.4f\nCalibration error  %.4f\n", e.MacroF1, e.ECE)
	printAveragePrecision(w, e.Evaluation)
	if e.MinConfidence > 0 {
		fmt.Fprintf(w, "Least confidence   %s\n", evalpage.Exact(e.MinConfidence))
	}
	if thresholds := e.ChosenThresholds(); len(thresholds) > 0 {
		fmt.Fprintf(w, "Thresholds         %s\n", engine.ListSome(slices.Sorted(maps.Keys(thresholds)), func(label string) string {
			return result.Escape(label) + "=" + evalpage.Exact(thresholds[label])
		}))
	}

	fmt.Fprintf(w, "\nPrecision  Recall      F1    Texts  Label\n")
	for _, l := range e.Labels {
		fmt.Fprintf(w, "%9.3f %7.3f %7.3f %8d  %s\n", l.Precision, l.Recall, l.F1, l.Support, result.Escape(l.Label))
	}
	printCounts(w, "Most confused (label -> answer)", e.Pairs(), func(c classify.Confusion) string {
		return cmp.Or(c.Want, e.NoLabel) + " -> " + cmp.Or(c.Got, e.NoLabel)
	})
	printCounts(w, "Most often missed", e.Missed(), func(c classify.Confusion) string { return c.Want })
	printCounts(w, "Most often extra", e.Extra(), func(c classify.Confusion) string { return c.Got })
	return w.Flush()
}

func printAveragePrecision(w io.Writer, e *classify.Evaluation) {
	labels := slices.DeleteFunc(slices.Clone(e.Labels), func(l classify.LabelScores) bool { return l.Support == 0 })
	if len(labels) > 0 {
		lowest := slices.MinFunc(labels, func(a, b classify.LabelScores) int { return cmp.Compare(a.AveragePrecision, b.AveragePrecision) })
		fmt.Fprintf(w, "Average precision  %.4f (lowest %.4f, for %s)\n", e.AveragePrecision, lowest.AveragePrecision, result.Escape(lowest.Label))
	}
}

const linesShown = 10

func printCounts(w io.Writer, title string, counts []classify.Confusion, spell func(classify.Confusion) string) {
	if len(counts) > 0 {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	for _, c := range counts[:min(len(counts), linesShown)] {
		fmt.Fprintf(w, "%9d  %s\n", c.Count, result.Escape(spell(c)))
	}
	if len(counts) > linesShown {
		fmt.Fprintf(w, "           and %d more, which --format json lists\n", len(counts)-linesShown)
	}
}

func printComparison(out io.Writer, e evalpage.Page) error {
	w, c := bufio.NewWriter(out), e.Comparison
	fmt.Fprintf(w, "First              %s\nSecond             %s\nExamples           %d\n\n", e.FirstModel, e.Model, e.Examples)
	fmt.Fprintf(w, "                    First   Second  Difference (95%% interval)\n")
	fmt.Fprintf(w, "Accuracy          %6.2f%%  %6.2f%%  %+.2f (%+.2f to %+.2f): %s\n",
		100*c.First.Accuracy, 100*c.Second.Accuracy, 100*c.Accuracy.Value, 100*c.Accuracy.Low, 100*c.Accuracy.High, evalpage.Verdict(c.Accuracy))
	fmt.Fprintf(w, "Macro-F1           %.4f   %.4f  %+.4f (%+.4f to %+.4f): %s\n",
		c.First.MacroF1, c.Second.MacroF1, c.MacroF1.Value, c.MacroF1.Low, c.MacroF1.High, evalpage.Verdict(c.MacroF1))
	fmt.Fprintf(w, "Calibration error  %.4f   %.4f\n", c.First.ECE, c.Second.ECE)
	fmt.Fprintf(w, "Average precision  %.4f   %.4f\n", c.First.AveragePrecision, c.Second.AveragePrecision)
	fmt.Fprintf(w, "\nThey differ on %s: only the first is right on %d, and only the second on %d\n", english.Plural(c.Differing, "text", ""), c.OnlyFirst, c.OnlySecond)
	spell := func(labels []string) string { return result.Escape(cmp.Or(strings.Join(labels, ","), e.NoLabel)) }
	for _, d := range e.Differences[:min(len(e.Differences), linesShown)] {
		fmt.Fprintf(w, "  %s  is %s; first %s, second %s: %s\n", d.Place, spell(d.Want), spell(d.First.Labels), spell(d.Second.Labels), result.Escape(fmt.Sprintf("%.60s", d.Text)))
	}
	if c.Differing > linesShown {
		fmt.Fprintf(w, "  and %d more; --differences FILE writes them all\n", c.Differing-linesShown)
	}
	return w.Flush()
}

func printEvaluationJSON(out io.Writer, e evalpage.Page) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	if e.Comparison != nil {
		return encoder.Encode(struct {
			Models []string `json:"models"`
			*classify.Comparison
			Differences []engine.Difference `json:"first_differences"`
		}{[]string{e.FirstModel, e.Model}, e.Comparison, append([]engine.Difference{}, e.Differences...)})
	}
	return encoder.Encode(struct {
		*classify.Evaluation
		Thresholds    map[string]float64 `json:"thresholds,omitempty"`
		MinConfidence float64            `json:"min_confidence,omitzero"`
	}{e.Evaluation, e.Thresholds, e.MinConfidence})
}
