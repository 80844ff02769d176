package tfidf

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/suggest"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Config says how to fit a Vectorizer. The zero Config keeps every word, and
// weighs by count × smooth IDF with the L2 norm.
type Config struct {
	Analysis  analysis.Config `json:"analysis,omitzero"`
	Weighting Weighting       `json:"weighting,omitzero"`

	// MinCount drops terms that occur fewer times in the whole corpus.
	MinCount int `json:"min_count,omitzero"`
	// MinDF and MaxDF drop terms that are in fewer or more documents. Zero is no limit.
	MinDF int `json:"min_df,omitzero"`
	MaxDF int `json:"max_df,omitzero"`
	// MinDFShare and MaxDFShare do the same by a share of the documents, up to 1.
	MinDFShare float64 `json:"min_df_share,omitzero"`
	MaxDFShare float64 `json:"max_df_share,omitzero"`
	// MaxFeatures keeps, of the terms left, those that occur most often (under
	// BinaryTF, in most documents). Of terms that tie, it keeps those that sort first.
	MaxFeatures int   `json:"max_features,omitzero"`
	Order       Order `json:"order,omitzero"`

	// Vocabulary fixes the terms and their columns, in place of pruning and Order.
	// They are spelt as the analysis gives them, with any "char:" terms last.
	Vocabulary []string `json:"-"`
	// HashColumns, in place of a vocabulary, sends each term to one of this many
	// columns by its MurmurHash3, as scikit-learn's HashingVectorizer does with
	// alternate_sign=False. Memory then does not depend on the corpus.
	HashColumns int `json:"hash_columns,omitzero"`

	// MaxVocabulary makes it an error to meet more distinct terms before pruning,
	// or to have more HashColumns. It is 5,000,000 if zero.
	MaxVocabulary int `json:"-"`
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int `json:"-"`

	rowLimit
}

type rowLimit = vocab.RowLimit

const defaultMaxVocabulary = 5_000_000

// Order is the order of the columns. Word n-grams always precede character n-grams.
type Order string

const (
	// ByTerm (the default) sorts terms by code point.
	ByTerm Order = "term"
	// ByAppearance follows the terms' first appearance in the corpus.
	ByAppearance Order = "appearance"
)

// Sklearn returns the defaults of scikit-learn's TfidfVectorizer.
func Sklearn() Config { return Config{Analysis: analysis.Sklearn()} }

// Classic returns the textbook recipe for English: the stems of analysis.Classic
// that occur at least three times, in order of appearance, weighed by
// count × ln(N/(1+df)) with no norm.
func Classic() Config {
	return Config{
		Analysis:  analysis.Classic(),
		Weighting: Weighting{IDF: ClassicIDF, Norm: NoNorm},
		MinCount:  3,
		Order:     ByAppearance,
	}
}

// Validate returns the error that Fit would give for a wrong option, without a corpus.
func (c Config) Validate() error {
	_, _, err := c.prepare()
	return err
}

func (c Config) maxVocabulary() int {
	return min(cmp.Or(c.MaxVocabulary, defaultMaxVocabulary), math.MaxInt32-1)
}

func (c Config) clone() Config {
	c.Analysis.StopWords = slices.Clone(c.Analysis.StopWords)
	c.Weighting = c.Weighting.clone()
	c.Vocabulary, c.rowLimit = nil, rowLimit{}
	return c
}

// The options that errors name.
const (
	minCount      fault.Option = "min-count"
	minDF         fault.Option = "min-df"
	maxDF         fault.Option = "max-df"
	maxFeatures   fault.Option = "max-features"
	order         fault.Option = "order"
	fixedTerms    fault.Option = "fixed-vocabulary"
	hashColumns   fault.Option = "hash-columns"
	maxVocabulary fault.Option = "max-vocabulary"
	balance       fault.Option = "balance"
	logBase       fault.Option = "log-base"
)

func (c Config) check() error {
	return cmp.Or(c.checkRanges(), c.checkAllApply(), suggest.CheckChoice("order", c.Order, ByTerm, ByAppearance), c.Weighting.check())
}

func (c Config) checkRanges() error {
	for _, count := range []struct {
		option fault.Option
		value  int
	}{
		{minCount, c.MinCount}, {minDF, c.MinDF}, {maxDF, c.MaxDF}, {maxFeatures, c.MaxFeatures},
		{hashColumns, c.HashColumns}, {maxVocabulary, c.MaxVocabulary}, {"threads", c.Threads},
	} {
		if count.value < 0 {
			return fault.BadOption(count.option, "%s cannot be negative", count.option)
		}
	}
	const badShare = "a share of the documents must be from 0 to 1"
	isShare := func(share float64) bool { return share >= 0 && share <= 1 }
	switch {
	case !isShare(c.MinDFShare):
		return fault.BadOption(minDF, badShare)
	case !isShare(c.MaxDFShare):
		return fault.BadOption(maxDF, badShare)
	case c.MaxDF > 0 && c.MinDF > c.MaxDF, c.MaxDFShare > 0 && c.MinDFShare > c.MaxDFShare:
		return fault.BadOption(minDF, "%s is above %s, which leaves no term", minDF, maxDF)
	case c.HashColumns == 1:
		return fault.BadOption(hashColumns, "%s must be at least 2; 1048576 suits most corpora", hashColumns)
	case c.HashColumns > c.maxVocabulary():
		return fault.OverLimit(maxVocabulary, "%s %d passes the limit of %d; lower it or raise %s", hashColumns, c.HashColumns, c.maxVocabulary(), maxVocabulary)
	}
	return nil
}

// checkAllApply refuses options that the others would leave without effect.
func (c Config) checkAllApply() error {
	prunes := c.MinCount > 1 || c.MinDF > 1 || c.MaxDF > 0 || c.MinDFShare > 0 || c.MaxDFShare > 0 || c.MaxFeatures > 0
	given := fixedTerms
	if c.HashColumns > 0 {
		given = hashColumns
	}
	switch {
	case c.Vocabulary != nil && c.HashColumns > 0:
		return fault.BadOption(hashColumns, "give a fixed vocabulary or %s, not both", hashColumns)
	case (c.Vocabulary != nil || c.HashColumns > 0) && (prunes || c.Order != ""):
		return fault.BadOption(given, "%s, %s, %s, %s and %s cannot apply to a fixed vocabulary or to %s", minCount, minDF, maxDF, maxFeatures, order, hashColumns)
	case c.Weighting.Balance && (c.Analysis.Words.Max == 0 || c.Analysis.Chars.Max == 0):
		return fault.BadOption(balance, "%s needs both word and character n-grams", balance)
	}
	return nil
}
