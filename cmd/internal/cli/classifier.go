package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

// rejectionFlags say which label a classifier gives, and when it answers "unknown".
type rejectionFlags struct {
	minConfidence, rejectRate float64
	thresholds                map[string]float64
}

func (f *rejectionFlags) add(cmd *cobra.Command) {
	cmd.Flags().Float64Var(&f.minConfidence, "min-confidence", 0, "answer unknown below this `PROBABILITY`")
	cmd.Flags().Float64Var(&f.rejectRate, "reject-rate", 0, "answer unknown to about this `SHARE` of valid texts, the least certain, such as 0.05")
	addLabelSharesFlag(cmd, &f.thresholds, "threshold", "give LABEL when its probability is at least P, and never otherwise; repeatable")
	cmd.MarkFlagsMutuallyExclusive("min-confidence", "reject-rate")
}

// check finds a wrong value before there is a model.
func (f *rejectionFlags) check() error {
	switch {
	case !(f.minConfidence >= 0 && f.minConfidence <= 1):
		return usagef("--min-confidence must be from 0 to 1, such as 0.6")
	case !(f.rejectRate >= 0 && f.rejectRate < 1):
		return usagef("--reject-rate must be a share from 0 to below 1, such as 0.05")
	}
	return nil
}

// given returns the flags that were set.
func (f *rejectionFlags) given(cmd *cobra.Command) *engine.Rejection {
	r := &engine.Rejection{Thresholds: f.thresholds}
	if cmd.Flags().Changed("min-confidence") {
		r.MinConfidence = &f.minConfidence
	}
	if cmd.Flags().Changed("reject-rate") {
		r.RejectRate = &f.rejectRate
	}
	return r
}

func describeClassifierFile(path string) (report, error) {
	const termsShown = 10
	model, err := readModel(path, classify.Read)
	if err != nil {
		return nil, err
	}
	info, labels := model.Info(), model.Labels()
	config, err := reportOf(info.Config)
	if err != nil {
		return nil, err
	}
	r := report{
		{"recipe", info.Recipe}, {"examples", info.Examples}, {"features", info.Terms},
		{"labels", labels}, {"multi_label", model.MultiLabel()}, {"min_confidence", fraction(info.MinConfidence)}, {"config", config},
	}
	var thresholds report
	for _, label := range slices.Sorted(maps.Keys(info.Thresholds)) {
		thresholds = append(thresholds, fact{label, fraction(info.Thresholds[label])})
	}
	if thresholds != nil {
		r = append(r, fact{"thresholds", thresholds})
	}
	if e := info.Estimate; e != nil {
		r = append(r, fact{"cross_validation", report{{"accuracy", fraction(e.Accuracy)}, {"macro_f1", fraction(e.MacroF1)}, {"ece", fraction(e.ECE)}}})
	}
	var strongest report
	for label, terms := range model.StrongestTerms(termsShown) {
		texts := make([]string, len(terms))
		for i, term := range terms {
			texts[i] = term.Text
		}
		if len(texts) > 0 {
			strongest = append(strongest, fact{labels[label], texts})
		}
	}
	if len(strongest) > 0 {
		r = append(r, fact{"strongest_terms", strongest})
	}
	return r, nil
}

// fraction prints with four decimals.
type fraction float64

func (f fraction) String() string { return fmt.Sprintf("%.4f", float64(f)) }
