package classify

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/calibrate"
	"github.com/gramsift/gramsift/classify/internal/weights"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

// Algorithm is a way to learn a model's weights.
type Algorithm string

const (
	// SVM is the default: a linear support vector machine with the squared hinge
	// loss, for each label against the rest.
	SVM Algorithm = "svm"
	// Logistic is multinomial logistic regression. On multi-label data it is a
	// binary one for each label.
	Logistic Algorithm = "logistic"
	// NaiveBayes is multinomial naive Bayes.
	NaiveBayes Algorithm = "nb"
	// ComplementNaiveBayes suits labels of unequal size better than NaiveBayes does.
	ComplementNaiveBayes Algorithm = "complement-nb"
)

var algorithms = []Algorithm{SVM, Logistic, NaiveBayes, ComplementNaiveBayes}

func (a Algorithm) isBayes() bool { return a == NaiveBayes || a == ComplementNaiveBayes }

func (a Algorithm) scale() calibrate.Scale {
	switch {
	case a.isBayes():
		return calibrate.LogLikelihoods
	case a == Logistic:
		return calibrate.Logits
	}
	return calibrate.Margins
}

// Config says how to train a Model. The zero Config needs no tuning.
type Config struct {
	Algorithm Algorithm `json:"algorithm"`
	// Numeric learns each Example's Value, by ridge regression, in place of its labels. Cost is
	// then 1/(2α) for scikit-learn's α. The options about labels and algorithms cannot apply.
	Numeric bool `json:"numeric,omitzero"`

	// Analysis says how the built-in features find words. They keep punctuation
	// unless it says otherwise, and form their own n-grams, so it must ask for none.
	// For SVM and Logistic they are words, pairs of nearby words, and the character
	// 2- to 5-grams of words. For naive Bayes they are the distinct words and word
	// bigrams of a text. The model spells no term that only one example has.
	Analysis analysis.Config `json:"analysis,omitzero"`
	// TFIDF, if not nil, replaces the built-in features.
	TFIDF *tfidf.Config `json:"tfidf,omitzero"`
	// Vectors, if not nil, add the meanings of words to the built-in features of SVM and
	// Logistic, which helps most with few examples. The Model does not need them again.
	Vectors *Vectors `json:"-"`
	// Unlabelled, if not nil, is more texts of the kind that the Model is for, and may include the
	// examples'. It is read once, and applies where Vectors do. Train learns word vectors from a sample
	// of up to 50,000, and the words that go with each label. The Model does not need them again,
	// and spells no term that only one of them has.
	Unlabelled iter.Seq2[string, error] `json:"-"`

	// Cost is the C of SVM and Logistic: the higher, the closer the fit to the
	// examples. If it is zero, cross-validation chooses it, and also whether to
	// blend an SVM with one whose features are scaled by naive Bayes.
	Cost float64 `json:"cost,omitzero"`
	// Alpha is added to every count of naive Bayes. If zero, it is 1 with TFIDF and
	// 0.1 with the built-in features.
	Alpha float64 `json:"alpha,omitzero"`

	// ClassWeights makes an example of a label count that many times. Other labels have 1.
	// The probabilities are then those for data in which it is that much more frequent.
	ClassWeights map[string]float64 `json:"class_weights,omitempty"`
	// BalanceClasses, in its place, makes every label count the same in all.
	BalanceClasses bool `json:"balance_classes,omitzero"`

	// Folds is the number of parts for cross-validation: 5 if zero, and 1 for no
	// cross-validation. There is none with fewer than 20 distinct texts either.
	Folds int `json:"folds,omitzero"`
	// Uncalibrated keeps the algorithm's own probabilities, as a model has that
	// was not cross-validated. Those of an SVM are then only a rough guide.
	Uncalibrated bool `json:"uncalibrated,omitzero"`

	// Thresholds are as in Model.WithThresholds.
	Thresholds map[string]float64 `json:"thresholds,omitempty"`
	// TargetPrecision and TargetRecall have cross-validation choose a label's
	// threshold, so as to reach that share and give up the least of the other.
	TargetPrecision map[string]float64 `json:"target_precision,omitempty"`
	TargetRecall    map[string]float64 `json:"target_recall,omitempty"`
	// Optimize, if not empty, has it choose thresholds for the other labels.
	Optimize Measure `json:"optimize,omitzero"`

	// TextColumns and LabelColumns name the columns that the examples came from, and
	// LabelSeparator is what parted the labels in a cell. The model only keeps them,
	// for whoever applies it to a table.
	TextColumns    []string `json:"text_columns,omitempty"`
	LabelColumns   []string `json:"label_columns,omitempty"`
	LabelSeparator string   `json:"label_separator,omitzero"`

	// MaxSize is the most bytes that the model's file may have, if not zero. The
	// weights that matter least are dropped until it fits. The estimate, the
	// probabilities and the thresholds are those of the pruned model.
	MaxSize int64 `json:"max_size,omitzero"`

	// MaxLabels makes it an error to meet more labels, as when the wrong column is
	// read. It is at most 65,535. If zero it is 2,000, except that Train takes
	// 20,000 for an SVM, given two examples a label on average.
	MaxLabels int `json:"-"`
	// MaxVocabulary is the limit of that name in package tfidf. With the built-in
	// features of SVM and Logistic it counts words.
	MaxVocabulary int `json:"-"`
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int `json:"-"`
	// Progress, if not nil, is told the share of the training that is done. Calls do not overlap.
	Progress func(share float64) `json:"-"`
}

const (
	defaultFolds         = 5
	maxFolds             = 100
	defaultMaxLabels     = 2000
	defaultMaxSVMLabels  = 20_000
	defaultMaxVocabulary = 1 << 23
	builtInAlpha         = 0.1
)

// LetterNGrams returns the textbook language classifier: multinomial naive Bayes
// with add-one smoothing on the counts of analysis.LetterNGrams.
func LetterNGrams() Config {
	return Config{
		Algorithm: NaiveBayes,
		TFIDF: &tfidf.Config{
			Analysis:  analysis.LetterNGrams(),
			Weighting: tfidf.Weighting{IDF: tfidf.NoIDF, Norm: tfidf.NoNorm},
		},
		Uncalibrated: true,
	}
}

// Validate returns the error that Train would give for a wrong option, without examples.
func (c Config) Validate() error {
	if err := c.check(); err != nil {
		return err
	}
	if c.hasSubwords() {
		_, err := analysis.New(c.words())
		return err
	}
	return c.vectorizer().Validate()
}

// inRange reports whether a cost or weight is one that sums can be trusted with.
func inRange(x float64) bool { return x >= 1e-10 && x <= 1e10 }

func (c Config) check() error {
	return cmp.Or(c.checkNumeric(), c.checkAlgorithm(), c.checkLimits(), c.checkFeatures(), c.checkBeyondExamples(), c.checkWeights(), c.checkThresholds())
}

func (c Config) checkAlgorithm() error {
	switch {
	case c.Algorithm != "" && !slices.Contains(algorithms, c.Algorithm):
		return badOption(algorithmOption, "cannot be %q; choose from %q", c.Algorithm, algorithms)
	case c.Cost != 0 && c.Algorithm.isBayes():
		return badOption(costOption, "applies to svm and logistic; naive Bayes has %s", alphaOption)
	case c.Alpha != 0 && !c.Algorithm.isBayes():
		return badOption(alphaOption, "applies to naive Bayes; svm and logistic have %s", costOption)
	case c.Cost != 0 && !inRange(c.Cost):
		return badOption(costOption, "must be from 1e-10 to 1e10")
	case c.Alpha != 0 && !inRange(c.Alpha):
		return badOption(alphaOption, "must be from 1e-10 to 1e10")
	case c.Folds < 0 || c.Folds > maxFolds:
		return badOption(foldsOption, "must be from 2 to %d, or 1 for no cross-validation", maxFolds)
	}
	return nil
}

func (c Config) checkLimits() error {
	if c.MaxLabels > weights.MaxWidth {
		return badOption(maxLabelsOption, "can be at most %d", weights.MaxWidth)
	}
	return cmp.Or(notNegative(maxSizeOption, c.MaxSize), notNegative(maxLabelsOption, c.MaxLabels),
		notNegative(maxVocabularyOption, c.MaxVocabulary), notNegative(threadsOption, c.Threads))
}

func (c Config) checkFeatures() error {
	switch {
	case c.TFIDF != nil && !reflect.ValueOf(c.Analysis).IsZero():
		return fault.BadOption(analysisOption, "TFIDF has an analysis of its own; give only that")
	case c.Analysis.Words != analysis.Range{} || c.Analysis.Chars != analysis.Range{}:
		return fault.BadOption(analysisOption, "the built-in features choose their own n-grams; give TFIDF to choose others")
	case c.TFIDF != nil && c.Algorithm.isBayes() && c.TFIDF.Weighting.IDF == tfidf.ClassicIDF:
		return badOption(idfOption, `"classic" has negative weights, which naive Bayes cannot count; choose another`)
	}
	return nil
}

func (c Config) checkWeights() error {
	if c.BalanceClasses && len(c.ClassWeights) > 0 {
		return fault.BadOption(classWeightOption, "give class weights or have them balanced, not both")
	}
	for _, label := range slices.Sorted(maps.Keys(c.ClassWeights)) {
		if !inRange(c.ClassWeights[label]) {
			return fault.BadOption(classWeightOption, "the class weight of %q must be from 1e-10 to 1e10", label)
		}
	}
	return nil
}

func (c Config) hasSubwords() bool { return c.TFIDF == nil && !c.Algorithm.isBayes() }

// The kinds of features that a file may name.
const (
	subwordKind = "subword"
	phraseKind  = "phrases"
	tfidfKind   = "tfidf"
)

func (c Config) featureKind() string {
	switch {
	case c.TFIDF != nil:
		return tfidfKind
	case c.Algorithm.isBayes():
		return phraseKind
	}
	return subwordKind
}

// words returns the analysis of the built-in features.
func (c Config) words() analysis.Config {
	a := c.Analysis
	if a.Punctuation == "" && a.TokenPattern == "" && cmp.Or(a.Split, analysis.SplitWords) == analysis.SplitWords {
		a.Punctuation = analysis.KeepPunctuation
	}
	return a
}

// vectorizer returns the features of a model without subwords.
func (c Config) vectorizer() tfidf.Config {
	v := tfidf.Config{
		Analysis:  c.words(),
		Weighting: tfidf.Weighting{TF: tfidf.BinaryTF, IDF: tfidf.NoIDF, Norm: tfidf.NoNorm},
	}
	v.Analysis.Words = analysis.Range{Min: 1, Max: 2}
	if c.TFIDF != nil {
		v = *c.TFIDF
	}
	v.Threads, v.MaxVocabulary = cmp.Or(c.Threads, v.Threads), cmp.Or(c.MaxVocabulary, v.MaxVocabulary)
	return v
}

func (c Config) alpha() float64 {
	if c.TFIDF == nil {
		return cmp.Or(c.Alpha, builtInAlpha)
	}
	return cmp.Or(c.Alpha, 1)
}

func (c Config) threads() int { return parallel.Workers(c.Threads) }

// stored returns a deep copy of what a model's file keeps of c.
func (c Config) stored() (stored Config) {
	c.Algorithm = cmp.Or(c.Algorithm, SVM)
	// Every field of a checked Config has a form in JSON.
	data, _ := json.Marshal(c)
	_ = json.Unmarshal(data, &stored)
	stored.analysis().Version = c.analysis().Version
	return stored
}

// analysis returns the one of c's two analyses that applies.
func (c *Config) analysis() *analysis.Config {
	if c.TFIDF != nil {
		return &c.TFIDF.Analysis
	}
	return &c.Analysis
}
