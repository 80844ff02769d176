package cli

import (
	"cmp"
	"errors"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/tfidf"
)

// recipeFlags are the flags that make a classify.Config.
type recipeFlags struct {
	given        classify.Config
	preset       string
	classWeights []string
	calibrate    bool
	features     featureFlags
}

// recipeFlagNames are those of recipeFlags, but for limits and features.
var recipeFlagNames = [...]string{"algorithm", "preset", "cost", "alpha", "class-weight", "folds", "calibrate", "max-size",
	"target-precision", "target-recall", "optimize"}

func (f *recipeFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	addChoiceFlag(cmd, &f.given.Algorithm, "algorithm", "how to learn (default svm)",
		classify.SVM, classify.Logistic, classify.NaiveBayes, classify.ComplementNaiveBayes)
	addChoiceFlag(cmd, &f.preset, "preset", "recipe for the other flags to change", "letter-ngrams", "classic", "sklearn")
	flags.Float64Var(&f.given.Cost, "cost", 0, "`C` of svm and logistic: higher fits the examples more closely (default by cross-validation)")
	flags.Float64Var(&f.given.Alpha, "alpha", 0, "`NUMBER` that naive Bayes adds to every count (default 1; 0.1 with the built-in features)")
	flags.StringArrayVar(&f.classWeights, "class-weight", nil, "`LABEL=WEIGHT`, repeatable, or balanced to make every label count the same")
	flags.Var((*positive)(&f.given.Folds), "folds", "parts for cross-validation, or 1 for none (default 5)")
	flags.BoolVar(&f.calibrate, "calibrate", true, "calibrate the probabilities; the preset letter-ngrams does not")
	flags.Var((*byteSize)(&f.given.MaxSize), "max-size", "prune the model until its file fits, such as 2MB")
	flags.Var((*positive)(&f.given.MaxLabels), "max-labels", "refuse more labels than this (default 20000 for svm without --stream, else 2000)")
	addThreadsFlag(cmd, &f.given.Threads)
	f.features.add(cmd)
	flags.Lookup("max-vocabulary").Usage = "refuse more than `N` distinct terms before pruning (default 5000000; 8388608 with the built-in features)"
}

// addGoals adds the flags that have cross-validation choose thresholds.
func (f *recipeFlags) addGoals(cmd *cobra.Command) {
	addLabelSharesFlag(cmd, &f.given.TargetPrecision, "target-precision", "choose LABEL's threshold so that this share of the texts given it are right; repeatable")
	addLabelSharesFlag(cmd, &f.given.TargetRecall, "target-recall", "choose LABEL's threshold so that this share of its texts are found; repeatable")
	addChoiceFlag(cmd, &f.given.Optimize, "optimize", "choose thresholds for the best score", classify.MacroF1)
}

// changed lists the flags given that shape a model, without their dashes.
func (f *recipeFlags) changed(cmd *cobra.Command) []string {
	given := f.features.changed(cmd)
	for _, name := range recipeFlagNames {
		if cmd.Flags().Changed(name) {
			given = append(given, name)
		}
	}
	return given
}

// config returns the preset with the given flags' changes, checked.
func (f *recipeFlags) config(cmd *cobra.Command) (config classify.Config, err error) {
	var preset classify.Config
	switch f.preset {
	case "letter-ngrams":
		preset = classify.LetterNGrams()
	case "classic":
		preset.TFIDF = new(tfidf.Classic())
	case "sklearn":
		preset.TFIDF = new(tfidf.Sklearn())
	}
	config = f.given
	config.Algorithm, config.Uncalibrated = cmp.Or(config.Algorithm, preset.Algorithm), preset.Uncalibrated
	if cmd.Flags().Changed("calibrate") {
		config.Uncalibrated = !f.calibrate
	}
	if cmd.Flags().Changed("cost") && config.Cost == 0 || cmd.Flags().Changed("alpha") && config.Alpha == 0 {
		return config, usagef("--cost and --alpha must be above 0")
	}
	if err := f.applyClassWeights(&config); err != nil {
		return config, err
	}
	if err := f.applyFeatures(cmd, &config, preset.TFIDF); err != nil {
		return config, err
	}
	if err := config.Validate(); err != nil {
		return config, usageError{err}
	}
	return config, nil
}

// applyFeatures keeps the built-in features while the flags say only how to find
// words. Any other makes the features those of vectorize with the same flags.
func (f *recipeFlags) applyFeatures(cmd *cobra.Command, config *classify.Config, preset *tfidf.Config) error {
	features, err := f.features.apply(cmd, *cmp.Or(preset, &tfidf.Config{}))
	if err != nil {
		return err
	}
	wordsOnly := tfidf.Config{Analysis: features.Analysis, MaxVocabulary: features.MaxVocabulary}
	wordsOnly.Analysis.Words, wordsOnly.Analysis.Chars = analysis.Range{}, analysis.Range{}
	if config.MaxVocabulary = features.MaxVocabulary; preset == nil && reflect.DeepEqual(features, wordsOnly) {
		config.Analysis = features.Analysis
	} else {
		config.TFIDF = &features
	}
	return nil
}

func (f *recipeFlags) applyClassWeights(config *classify.Config) error {
	config.ClassWeights = map[string]float64{}
	for _, entry := range f.classWeights {
		if entry == "balanced" {
			config.BalanceClasses = true
			continue
		}
		var weight float64
		at, err := strings.LastIndex(entry, "="), errors.New("give LABEL=WEIGHT or balanced")
		if at > 0 {
			err = parseNumber(&weight, entry[at+1:])
		}
		if err != nil {
			return usagef("invalid argument %q for --class-weight: %v", entry, err)
		}
		config.ClassWeights[entry[:at]] = weight
	}
	return nil
}
