package engine

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/tfidf"
)

// recipe is the options that make a [classify.Config].
type recipe struct {
	given     classify.Config
	preset    string
	calibrate *bool
	features
}

// shaping returns the names of the options that shape a model.
func (r *recipe) shaping() []string {
	return append(r.names(), "algorithm", "preset", "cost", "alpha", "class-weight", "folds", "calibrate", "max-size",
		"target-precision", "target-recall", "optimize")
}

func (r *recipe) declare(t *option.Table) {
	c := &r.given
	t.Add("target-precision", option.ProbabilityByLabel(&c.TargetPrecision), "choose LABEL's threshold so that this share of the texts given it are right; repeatable")
	t.Add("target-recall", option.ProbabilityByLabel(&c.TargetRecall), "choose LABEL's threshold so that this share of its texts are found; repeatable")
	t.Add("optimize", option.Choice(&c.Optimize, classify.MacroF1), "choose thresholds for the best score")
	t.Add("algorithm", option.Choice(&c.Algorithm, classify.SVM, classify.Logistic, classify.NaiveBayes, classify.ComplementNaiveBayes), "how to learn (default svm)")
	t.Add("cost", weight(&c.Cost), "`C` of svm and logistic: higher fits the examples more closely (default by cross-validation)")
	t.Add("alpha", weight(&c.Alpha), "`NUMBER` that naive Bayes adds to every count (default 1; 0.1 with the built-in features)")
	t.Add("class-weight", classWeights(c), "`LABEL=WEIGHT`, repeatable, or balanced to make every label count the same")
	t.Add("folds", option.Count(&c.Folds), "parts for cross-validation, or 1 for none (default 5)")
	calibrate := option.Optional(&r.calibrate, option.Switch)
	calibrate.Default = "true"
	t.Add("calibrate", calibrate, "calibrate the probabilities; the preset letter-ngrams does not")
	t.Add("max-size", option.Size(&c.MaxSize), "prune the model until its file fits, such as 2MB")
	r.declarePresetAndLimits(t)
	r.features.declare(t)
}

func (r *recipe) declarePresetAndLimits(t *option.Table) {
	t.Add("preset", option.Choice(&r.preset, "letter-ngrams", "classic", "sklearn"), "recipe for the other flags to change")
	t.Add("max-labels", option.Count(&r.given.MaxLabels), "refuse more labels than this (default 2000; 20000 to train svm in memory)")
	DeclareThreads(t, &r.given.Threads)
}

const weightRange = "a number from 1e-10 to 1e10"

func isWeight(x float64) bool { return x >= 1e-10 && x <= 1e10 }

func weight(target *float64) option.Value {
	return option.NumberIf(target, weightRange, isWeight)
}

func classWeights(c *classify.Config) option.Value {
	value := option.NumberByLabel(&c.ClassWeights, "LABEL=WEIGHT", weightRange, isWeight)
	parseWeight := value.Parse
	value.Want = `"balanced", or ` + value.Want
	value.Parse = func(text string) error {
		if text == "balanced" {
			c.BalanceClasses = true
		} else if err := parseWeight(text); err != nil {
			return errors.New(err.Error() + ", or balanced")
		}
		return nil
	}
	return value
}

// config returns the preset with the given options' changes, checked.
func (r *recipe) config(host Host) (classify.Config, error) {
	preset := classify.Config{TFIDF: presetTerms(r.preset)}
	if r.preset == "letter-ngrams" {
		preset = classify.LetterNGrams()
	}
	config := r.given
	config.Algorithm, config.Uncalibrated = cmp.Or(config.Algorithm, preset.Algorithm), preset.Uncalibrated
	if r.calibrate != nil {
		config.Uncalibrated = !*r.calibrate
	}
	terms, err := r.apply(host, *cmp.Or(preset.TFIDF, &tfidf.Config{}))
	if err != nil {
		return config, err
	}
	config.MaxVocabulary = terms.MaxVocabulary
	if preset.TFIDF == nil && onlyFindsWords(terms) {
		config.Analysis = terms.Analysis
	} else {
		config.TFIDF = &terms
	}
	return config, blameOptions(config.Validate())
}

// onlyFindsWords reports whether the built-in features can take all that terms says.
func onlyFindsWords(terms tfidf.Config) bool {
	wordsOnly := tfidf.Config{Analysis: terms.Analysis, MaxVocabulary: terms.MaxVocabulary}
	wordsOnly.Analysis.Words, wordsOnly.Analysis.Chars = analysis.Range{}, analysis.Range{}
	return reflect.DeepEqual(terms, wordsOnly)
}
