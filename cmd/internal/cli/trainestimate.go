package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
)

const tooFewToEstimate = "There are too few examples to estimate the accuracy or to calibrate the probabilities"

// printEstimate says how well the model will do.
func (c *trainCommand) printEstimate(inv *invocation, trained *engine.Trained) {
	model, report, info := trained.Model, trained.Report, trained.Model.Info()
	if model.Numeric() {
		c.printNumberEstimate(inv, trained)
		return
	}
	summary, validated := info.Estimate, 0
	if trained.Validation != nil {
		summary, validated = &trained.Validation.Summary, trained.Validation.Examples
	}
	if summary == nil {
		if info.Config.Folds != 1 && c.update == "" {
			inv.printf(tooFewToEstimate)
		}
		return
	}
	measure := "accuracy"
	if model.MultiLabel() {
		measure = "accuracy (all of a text's labels right)"
	}
	inv.printf("Estimated %s %s, macro-F1 %.3f, %s", measure, spellAccuracy(*summary), summary.MacroF1, c.method(trained, validated))
	if n := len(report.LoneLabels); n > 0 && c.validation == "" {
		inv.printf("That leaves out %s and %s, as a label cannot be tested on its only example or group: %s",
			english.Plural(n, "label", ""), english.Plural(report.LoneRows, "row", ""), engine.ListSome(report.LoneLabels, strconv.Quote))
	}
	printSeen(inv, trained)
}

// printTradeOffs says what the estimate hides, and what any thresholds do.
func (c *trainCommand) printTradeOffs(inv *invocation, trained *engine.Trained) {
	model, info, details := trained.Model, trained.Model.Info(), cmp.Or(trained.Validation, trained.Report.Estimate)
	if details == nil && info.Estimate == nil {
		return
	}
	if details != nil {
		rarest, isRare := printRareLabel(inv, details, model.MultiLabel())
		if isRare && info.Tuning == nil && info.MinConfidence == 0 && trained.Report.Estimate != nil {
			if advice := adviseTargets(rarest, precisionInReach(trained, rarest.Label)); advice != "" {
				inv.printf("To trade one for the other, give %s", advice)
			}
		}
	}
	switch {
	case info.Tuning != nil:
		c.printTuning(inv, info, details)
	case info.Config.Optimize != "" && model.MultiLabel():
		inv.printf("The thresholds of a multi-label model are chosen for macro-F1 with or without --optimize")
	}
}

// method says where an estimate is from, given how many examples any --validation scored.
func (c *trainCommand) method(trained *engine.Trained, validated int) string {
	switch {
	case c.validation != "":
		return fmt.Sprintf("on the %s of %s", english.Plural(validated, "example", ""), c.validation)
	case trained.Report.Folds == 0:
		return "on a held-out sample"
	case c.in.GroupColumn != "":
		return fmt.Sprintf("by %d-fold cross-validation that keeps each group together", trained.Report.Folds)
	}
	return fmt.Sprintf("by %d-fold cross-validation", trained.Report.Folds)
}

func printSeen(inv *invocation, trained *engine.Trained) {
	if trained.Seen > 0 {
		inv.printf("That leaves out %s of it that the model was also trained on", engine.Plural(trained.Seen, "text"))
	}
}

func spellAccuracy(s classify.Summary) string {
	return fmt.Sprintf("%.2f%% (95%% interval %.1f-%.1f)", 100*s.Accuracy, 100*s.AccuracyLow, 100*s.AccuracyHigh)
}

// printRareLabel shows what accuracy hides where a label has far fewer examples than another.
func printRareLabel(inv *invocation, e *classify.Evaluation, multiLabel bool) (rarest classify.LabelScores, isRare bool) {
	const ratioOfRare, mostOfRare = 4, 0.2
	labels := slices.DeleteFunc(slices.Clone(e.Labels), func(l classify.LabelScores) bool { return l.Support == 0 })
	if len(labels) == 0 {
		return rarest, false
	}
	bySize := func(a, b classify.LabelScores) int { return cmp.Compare(a.Support, b.Support) }
	rarest, commonest := slices.MinFunc(labels, bySize), slices.MaxFunc(labels, bySize)
	share := func(l classify.LabelScores) float64 { return float64(l.Support) / float64(e.Examples) }
	if rarest.Support*ratioOfRare > commonest.Support && (!multiLabel || share(rarest) > mostOfRare) {
		return rarest, false
	}
	line := fmt.Sprintf("The rarest label, %q, is %.2g%% of the examples: precision %.3f, recall %.3f", rarest.Label, 100*share(rarest), rarest.Precision, rarest.Recall)
	if !multiLabel {
		line += fmt.Sprintf(". Always answering %q scores %.2f%%", commonest.Label, 100*share(commonest))
	}
	inv.printf("%s", line)
	return rarest, true
}

// precisionInReach is that of the surer half of the held-out answers that give a label. It is 0
// for a multi-label model, whose answers have the probability of their first label only.
func precisionInReach(trained *engine.Trained, label string) float64 {
	answers := trained.Report.Answers
	var rows []int
	for row, answer := range answers {
		if !trained.Model.MultiLabel() && slices.Contains(answer.Labels, label) {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(answers[b].Probability, answers[a].Probability) })
	surer, right := rows[:(len(rows)+1)/2], 0
	for _, row := range surer {
		if slices.Contains(trained.Examples[row].Labels, label) {
			right++
		}
	}
	return float64(right) / float64(max(len(surer), 1))
}

// adviseTargets returns the flags for the next round recall and precision above a label's, if they are in reach.
func adviseTargets(now classify.LabelScores, mostPrecision float64) string {
	word := now.Label
	if strings.ContainsAny(word, " \t\"'$&;|<>()*?\\`") {
		word = "LABEL"
	}
	var flags []string
	advise := func(measure string, now, best float64) {
		targets := []float64{0.8, 0.9, 0.95, 0.99}
		if at := slices.IndexFunc(targets, func(target float64) bool { return target > now }); at >= 0 && targets[at] <= best {
			flags = append(flags, fmt.Sprintf("--target-%s %s=%g", measure, word, targets[at]))
		}
	}
	advise("recall", now.Recall, 1)
	advise("precision", now.Precision, mostPrecision)
	return strings.Join(flags, " or ")
}

// printTuning says what the thresholds gain and give up. The estimate may be that of --validation.
func (c *trainCommand) printTuning(inv *invocation, info classify.Info, estimate *classify.Evaluation) {
	const mostUnasked = 5
	t, unasked := info.Tuning, 0
	if len(t.Labels) == 0 {
		inv.printf("No threshold raises the macro-F1, so none is set")
		return
	}
	inv.printf("On the held-out examples, thresholds take the accuracy from %.2f%% to %.2f%%, and the macro-F1 from %.3f to %.3f",
		100*t.Before.Accuracy, 100*info.Estimate.Accuracy, t.Before.MacroF1, info.Estimate.MacroF1)
	for _, l := range t.Labels {
		if _, isFixed := info.Config.Thresholds[l.Label]; !isFixed && l.TargetPrecision+l.TargetRecall == 0 {
			unasked++
			if unasked > mostUnasked {
				continue
			}
		}
		line := fmt.Sprintf("  %q from a probability of %s: precision %.3f (was %.3f), recall %.3f (was %.3f)",
			l.Label, evalpage.Brief(l.Threshold), l.After.Precision, l.Before.Precision, l.After.Recall, l.Before.Recall)
		if c.validation != "" {
			if at := slices.IndexFunc(estimate.Labels, func(s classify.LabelScores) bool { return s.Label == l.Label }); at >= 0 {
				line += fmt.Sprintf("; on %s, %.3f and %.3f", c.validation, estimate.Labels[at].Precision, estimate.Labels[at].Recall)
			}
		}
		inv.printf("%s", line)
	}
	if unasked > mostUnasked {
		inv.printf("  and %d more, which inspect lists", unasked-mostUnasked)
	}
}
