package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
)

const tooFewToEstimate = "There are too few examples to estimate the accuracy or to calibrate the probabilities"

// printEstimate says how well the model will do. A stream or an update has an empty report.
func (c *trainCommand) printEstimate(cmd *cobra.Command, model *classify.Model, report *classify.Report) error {
	info := model.Info()
	summary, details, method := info.Estimate, report.Estimate, "on a held-out sample"
	if details != nil {
		method = fmt.Sprintf("by %d-fold cross-validation", report.Folds)
		if c.in.GroupColumn != "" {
			method += " that keeps each group together"
		}
		if info.Config.MaxSize > 0 {
			method += ", before pruning to --max-size"
		}
	}
	if c.validation != "" {
		var err error
		if details, err = model.Evaluate(cmd.Context(), classify.Examples(c.later)); err != nil {
			return err
		}
		warnAboutForeignLabels(cmd, func(label string) bool { return slices.Contains(model.Labels(), label) }, details.Labels)
		summary, method = &details.Summary, fmt.Sprintf("on the %s of %s", english.Plural(details.Examples, "example", ""), c.validation)
	}
	if summary == nil {
		if info.Config.Folds != 1 && c.update == "" {
			cmd.PrintErrln(tooFewToEstimate)
		}
		return nil
	}
	measure := "accuracy"
	if model.MultiLabel() {
		measure = "accuracy (all of a text's labels right)"
	}
	cmd.PrintErrf("Estimated %s %s, macro-F1 %.3f, %s\n", measure, spellAccuracy(*summary), summary.MacroF1, method)
	if n := len(report.LoneLabels); n > 0 && c.validation == "" {
		cmd.PrintErrf("That leaves out %s and %s, as a label cannot be tested on its only example or group: %s\n",
			english.Plural(n, "label", ""), english.Plural(report.LoneRows, "row", ""), listSome(report.LoneLabels, strconv.Quote))
	}
	if details != nil {
		printRareLabel(cmd, details, model.MultiLabel(), info.Tuning != nil)
	}
	switch {
	case info.Tuning != nil:
		c.printTuning(cmd, info, details)
	case info.Config.Optimize != "" && model.MultiLabel():
		cmd.PrintErrln("The thresholds of a multi-label model are chosen for macro-F1 with or without --optimize")
	}
	return nil
}

func spellAccuracy(s classify.Summary) string {
	return fmt.Sprintf("%.2f%% (95%% interval %.1f-%.1f)", 100*s.Accuracy, 100*s.AccuracyLow, 100*s.AccuracyHigh)
}

// printRareLabel shows what accuracy hides where a label has far fewer examples than another.
func printRareLabel(cmd *cobra.Command, e *classify.Evaluation, multiLabel, isTuned bool) {
	const ratioOfRare, mostOfRare = 4, 0.2
	labels := slices.DeleteFunc(slices.Clone(e.Labels), func(l classify.LabelScores) bool { return l.Support == 0 })
	if len(labels) == 0 {
		return
	}
	bySize := func(a, b classify.LabelScores) int { return cmp.Compare(a.Support, b.Support) }
	rarest, commonest := slices.MinFunc(labels, bySize), slices.MaxFunc(labels, bySize)
	share := func(l classify.LabelScores) float64 { return float64(l.Support) / float64(e.Examples) }
	if rarest.Support*ratioOfRare > commonest.Support && (!multiLabel || share(rarest) > mostOfRare) {
		return
	}
	cmd.PrintErrf("The rarest label, %q, is %.2g%% of the examples: precision %.3f, recall %.3f", rarest.Label, 100*share(rarest), rarest.Precision, rarest.Recall)
	if !multiLabel {
		cmd.PrintErrf(". Always answering %q scores %.2f%%", commonest.Label, 100*share(commonest))
	}
	cmd.PrintErrln()
	if !isTuned {
		word := rarest.Label
		if strings.ContainsAny(word, " \t\"'$&;|<>()*?\\`") {
			word = "LABEL"
		}
		cmd.PrintErrf("To trade one for the other, give --target-recall %s=0.9, --target-precision %[1]s=0.9, --threshold %[1]s=P or --optimize macro-f1\n", word)
	}
}

// printTuning says what the thresholds gain and give up. The estimate may be that of --validation.
func (c *trainCommand) printTuning(cmd *cobra.Command, info classify.Info, estimate *classify.Evaluation) {
	const mostUnasked = 5
	t, unasked := info.Tuning, 0
	if len(t.Labels) == 0 {
		cmd.PrintErrln("No threshold raises the macro-F1, so none is set")
		return
	}
	cmd.PrintErrf("On the held-out examples, thresholds take the accuracy from %.2f%% to %.2f%%, and the macro-F1 from %.3f to %.3f\n",
		100*t.Before.Accuracy, 100*info.Estimate.Accuracy, t.Before.MacroF1, info.Estimate.MacroF1)
	for _, l := range t.Labels {
		if _, isFixed := info.Config.Thresholds[l.Label]; !isFixed && l.TargetPrecision+l.TargetRecall == 0 {
			if unasked++; unasked > mostUnasked {
				continue
			}
		}
		cmd.PrintErrf("  %q from a probability of %.4g: precision %.3f (was %.3f), recall %.3f (was %.3f)",
			l.Label, l.Threshold, l.After.Precision, l.Before.Precision, l.After.Recall, l.Before.Recall)
		if c.validation != "" {
			if at := slices.IndexFunc(estimate.Labels, func(s classify.LabelScores) bool { return s.Label == l.Label }); at >= 0 {
				cmd.PrintErrf("; on %s, %.3f and %.3f", c.validation, estimate.Labels[at].Precision, estimate.Labels[at].Recall)
			}
		}
		cmd.PrintErrln()
	}
	if unasked > mostUnasked {
		cmd.PrintErrf("  and %d more, which inspect lists\n", unasked-mostUnasked)
	}
	for _, l := range t.Labels {
		warnAboutTarget(cmd, l)
	}
	if c.validation == "" {
		warnAboutPruning(cmd, info.Config)
	}
}

func warnAboutPruning(cmd *cobra.Command, config classify.Config) {
	if config.MaxSize > 0 && len(config.TargetPrecision)+len(config.TargetRecall) > 0 {
		warnf(cmd, "thresholds are chosen before pruning to --max-size, so a model that is pruned hard may miss its targets; check it on other texts")
	}
}

func warnAboutTarget(cmd *cobra.Command, l classify.TunedLabel) {
	measure, target, reached, examples := "precision", l.TargetPrecision, l.After.Precision, l.After.Predicted
	if l.TargetRecall > 0 {
		measure, target, reached, examples = "recall", l.TargetRecall, l.After.Recall, l.After.Support
	}
	switch {
	case l.Missed:
		warnf(cmd, "a %s of %g for %q cannot be met; the threshold that was set gives %.3f. Lower the target, or add examples", measure, target, l.Label, reached)
	case l.Unsure:
		warnf(cmd, "the %s of %g for %q rests on too few examples (%d), and new texts may well fall short of it", measure, target, l.Label, examples)
	}
}
