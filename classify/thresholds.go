package classify

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gramsift/gramsift/fault"
)

// WithThresholds returns a Model that gives each of the named labels when its
// probability is at least the threshold, and never otherwise. Its other thresholds stay.
//
// Of exclusive labels, a text gets the most probable that reaches its threshold, or
// else the most probable that has none, or else no label. The probabilities do not change.
func (m *Model) WithThresholds(thresholds map[string]float64) (*Model, error) {
	if m.Numeric() && len(thresholds) > 0 {
		return nil, notForNumbers(thresholdOption)
	}
	if err := cmp.Or(checkThresholds(thresholds), checkKnown(thresholdOption, thresholds, m.facts.Labels)); err != nil {
		return nil, err
	}
	if len(thresholds) == 0 {
		return m, nil
	}
	tuned := *m
	tuned.facts.Tuning = nil
	tuned.facts.setThresholds(m.facts.Thresholds, thresholds)
	return &tuned, nil
}

const noCutoff = -1

// setThresholds takes the union of sets, where the last wins. It changes no map.
func (f *facts) setThresholds(sets ...map[string]float64) {
	f.Thresholds, f.cutoffs = map[string]float64{}, nil
	for _, set := range sets {
		maps.Copy(f.Thresholds, set)
	}
	if len(f.Thresholds) == 0 {
		return
	}
	f.cutoffs = slices.Repeat([]float64{noCutoff}, len(f.Labels))
	for name, threshold := range f.Thresholds {
		label, _ := f.labelIndex(name)
		f.cutoffs[label] = threshold
	}
}

// allThresholds returns Thresholds, with those of the Calibration.
func (f *facts) allThresholds() map[string]float64 {
	all := map[string]float64{}
	if f.MultiLabel() {
		for label, name := range f.Labels {
			all[name] = f.Threshold(label)
		}
	}
	maps.Copy(all, f.Thresholds)
	return all
}

// standing is a label's claim to a text.
type standing int

const (
	barred   standing = iota // below one of Thresholds
	eligible                 // may be given for want of a better
	passing                  // at its threshold or above
)

func (f *facts) standing(label int, probability float64) standing {
	hasCutoff := f.cutoffs != nil && f.cutoffs[label] != noCutoff
	switch {
	case hasCutoff && probability < f.cutoffs[label]:
		return barred
	case hasCutoff, f.MultiLabel() && probability >= f.Threshold(label):
		return passing
	}
	return eligible
}

func checkThresholds(thresholds map[string]float64) error {
	for _, label := range slices.Sorted(maps.Keys(thresholds)) {
		if p := thresholds[label]; !(p >= 0 && p <= 1) {
			return badOption(thresholdOption, "for %q must be a probability from 0 to 1, such as 0.3", label)
		}
	}
	return nil
}

// goal is an option that gives some labels their thresholds.
type goal struct {
	option  fault.Option
	byLabel map[string]float64
}

func (c Config) targets() []goal {
	return []goal{{targetPrecisionOption, c.TargetPrecision}, {targetRecallOption, c.TargetRecall}}
}

func (c Config) checkThresholds() error {
	if c.Optimize != "" && c.Optimize != MacroF1 {
		return badOption(optimizeOption, "cannot be %q; it can be %q", c.Optimize, MacroF1)
	}
	setBy := map[string]fault.Option{}
	for label := range c.Thresholds {
		setBy[label] = thresholdOption
	}
	for _, target := range c.targets() {
		for _, label := range slices.Sorted(maps.Keys(target.byLabel)) {
			if share := target.byLabel[label]; !(share > 0 && share <= 1) {
				return badOption(target.option, "for %q must be above 0 and at most 1, such as 0.9", label)
			}
			if other, isSet := setBy[label]; isSet {
				return badOption(target.option, "and %s both set the threshold of %q; leave one out", other, label)
			}
			setBy[label] = target.option
		}
	}
	if err := checkThresholds(c.Thresholds); err != nil || c.Folds != 1 {
		return err
	}
	return c.needsNoValidation("which is turned off")
}

const tooFewExamples = "for which there are too few examples"

// needsNoValidation refuses the options that rest on held-out scores.
func (c Config) needsNoValidation(why string) error {
	const format = "needs cross-validation, %s; give %s in its place"
	for _, target := range c.targets() {
		if len(target.byLabel) > 0 {
			return badOption(target.option, format, why, thresholdOption)
		}
	}
	if c.Optimize != "" {
		return badOption(optimizeOption, format, why, thresholdOption)
	}
	return nil
}
