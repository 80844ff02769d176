package classify

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/suggest"
)

// The options that errors name.
const (
	algorithmOption       fault.Option = "algorithm"
	alphaOption           fault.Option = "alpha"
	analysisOption        fault.Option = "analysis"
	calibrateOption       fault.Option = "calibrate"
	numericOption         fault.Option = "numeric"
	classWeightOption     fault.Option = "class-weight"
	costOption            fault.Option = "cost"
	epochsOption          fault.Option = "epochs"
	foldsOption           fault.Option = "folds"
	idfOption             fault.Option = "idf"
	maxLabelsOption       fault.Option = "max-labels"
	maxSizeOption         fault.Option = "max-size"
	maxVocabularyOption   fault.Option = "max-vocabulary"
	minConfidenceOption   fault.Option = "min-confidence"
	normOption            fault.Option = "norm"
	optimizeOption        fault.Option = "optimize"
	targetPrecisionOption fault.Option = "target-precision"
	targetRecallOption    fault.Option = "target-recall"
	thresholdOption       fault.Option = "threshold"
	rejectRateOption      fault.Option = "reject-rate"
	tfOption              fault.Option = "tf"
	unlabelledOption      fault.Option = "unlabelled"
	vectorsOption         fault.Option = "vectors"
	vectorWordsOption     fault.Option = "vector-words"
	threadsOption         fault.Option = "threads"
)

// badOption returns an error whose message starts with the option's name.
func badOption(option fault.Option, format string, args ...any) error {
	return fault.BadOption(option, "%s "+format, append([]any{option}, args...)...)
}

func notNegative[N int | int64](option fault.Option, value N) error {
	if value < 0 {
		return badOption(option, "cannot be negative")
	}
	return nil
}

func tooManyLabels(example int64, limit int, label string) error {
	return fault.OverLimit(maxLabelsOption, "example %d brings the labels to more than %d with %.40q; check that these are the labels, or raise %s",
		example, limit, label, maxLabelsOption)
}

// checkNotIdentifiers refuses thousands of labels that hardly repeat, unless they were allowed.
func (c Config) checkNotIdentifiers(d *dataset) error {
	if c.MaxLabels != 0 || len(d.labels) <= defaultMaxLabels || mean(d.sizes) >= 2 {
		return nil
	}
	return fault.OverLimit(maxLabelsOption, "%d examples have %d labels, such as %.40q; check that these are the labels, or raise %s",
		len(d.texts), len(d.labels), d.labels[0], maxLabelsOption)
}

// checkLabels refuses an option for a label that no example has.
func (c Config) checkLabels(labels []string) error {
	return cmp.Or(checkKnown(classWeightOption, c.ClassWeights, labels), checkKnown(thresholdOption, c.Thresholds, labels),
		checkKnown(targetPrecisionOption, c.TargetPrecision, labels), checkKnown(targetRecallOption, c.TargetRecall, labels))
}

// checkKnown needs labels to be in order.
func checkKnown(option fault.Option, byLabel map[string]float64, labels []string) error {
	const listed = 10
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		if _, known := slices.BinarySearch(labels, label); known {
			continue
		}
		if near := suggest.Nearest(label, labels); len(near) > 0 {
			return badOption(option, "names %q, which no example has; did you mean %q?", label, near[0])
		}
		if len(labels) <= listed {
			return badOption(option, "names %q, which no example has; choose from %q", label, labels)
		}
		return badOption(option, "names %q, which no example has; remove it", label)
	}
	return nil
}
