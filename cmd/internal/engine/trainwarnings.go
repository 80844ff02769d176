package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
)

func warnAboutTraining(host Host, trained *Trained) {
	warnAboutExamples(host, trained.Report, trained.Examples)
	if slices.Contains(trained.Model.Labels(), UnknownLabel) {
		warnf(host, AmbiguousLabel, "the label %q is also what the predict command prints for a text that gets no label", UnknownLabel)
	}
	warnAboutEmptyColumns(host, trained.Model)
	if trained.Report.Unconverged {
		warnf(host, Unconverged, "the solver stopped short of the optimum; a lower %s or %s l2 helps it", fault.Option("cost"), fault.Option("norm"))
	}
	info := trained.Model.Info()
	if info.Tuning == nil {
		return
	}
	for _, label := range info.Tuning.Labels {
		if goal := goalOf(label); label.Unsure {
			warnf(host, DoubtfulTarget, "the %s of %g for %q rests on too few examples (%d), and new texts may well fall short of it", goal.measure, goal.target, label.Label, goal.examples)
		}
	}
}

// warnOfNoHelp is for what was given beside the examples, and left out of the model.
func warnOfNoHelp(host Host, config classify.Config, report *classify.Report) {
	if config.Unlabelled != nil && report.Unlabelled == 0 {
		warnf(host, NoHelp, "the texts of %s did not help, so the model is without them; they help most if they are many, and of the examples' kind", fault.Option("unlabelled"))
	}
	if config.Vectors != nil && report.VectorWords == 0 {
		warnf(host, NoHelp, "%s did not help, so the model is without them", fault.Option("vectors"))
	}
}

// warnAboutEmptyColumns is for a table with a column for each label.
func warnAboutEmptyColumns(host Host, model *classify.Model) {
	columns, labels := model.Info().Config.LabelColumns, model.Labels()
	if len(columns) < 2 {
		return
	}
	empty := slices.DeleteFunc(columns, func(column string) bool {
		return slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, column) })
	})
	if n := len(empty); n > 0 {
		warnf(host, FewExamples, "%s no example, so the model never gives %s: %s",
			english.Plural(n, "label column has", "label columns have"), english.PluralWord(n, "it", "them"), ListSome(empty, strconv.Quote))
	}
}

func warnAboutExamples(host Host, report *classify.Report, all []Example) {
	if n := report.Duplicates; n > 0 {
		warnf(host, Duplicates, "%s of an earlier text; all are trained on, and cross-validation keeps copies together",
			english.Plural(n, "row is a duplicate", "rows are duplicates"))
	}
	// Any large corpus has a few, which change nothing.
	if n := report.NearCopies; n > 0 && n*10 >= len(all) {
		warnf(host, Duplicates, "%s of another; all are trained on, and cross-validation keeps them together", english.Plural(n, "text is a near-copy", "texts are near-copies"))
	}
	if n := len(report.Conflicts); n > 0 {
		warnf(host, ConflictingLabels, "%s conflicting labels: %s", english.Plural(n, "text has", "texts have"), ListSome(report.Conflicts, func(rows []int) string {
			first := all[rows[0]]
			other := all[rows[max(1, slices.IndexFunc(rows, func(row int) bool { return !slices.Equal(all[row].Labels, first.Labels) }))]]
			return fmt.Sprintf("%s is %q but %s is %q", first.Place(), strings.Join(first.Labels, ","), other.Place(), strings.Join(other.Labels, ","))
		}))
	}
	if n := len(report.RareLabels); n > 0 {
		warnf(host, FewExamples, "%s too few examples (under 5) to be learnt well: %s", english.Plural(n, "label has", "labels have"), ListSome(report.RareLabels, strconv.Quote))
	}
}

// goal is a label's target, and how many examples it rests on.
type goal struct {
	measure  string
	target   float64
	examples int
}

func goalOf(l classify.TunedLabel) goal {
	if l.TargetRecall > 0 {
		return goal{"recall", l.TargetRecall, l.After.Support}
	}
	return goal{"precision", l.TargetPrecision, l.After.Predicted}
}

func warnAboutForeignLabels(host Host, knows func(label string) bool, labels []classify.LabelScores) {
	var foreign []string
	texts := 0
	for _, l := range labels {
		if l.Support > 0 && !knows(l.Label) {
			foreign, texts = append(foreign, l.Label), texts+l.Support
		}
	}
	if texts > 0 {
		warnf(host, ForeignLabels, "%s a label that the model cannot give, which counts as an error: %s",
			english.Plural(texts, "text has", "texts have"), ListSome(foreign, strconv.Quote))
	}
}
