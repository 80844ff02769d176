package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/tfidf"
)

// features are the options that say how text becomes vectors. Each one that is
// given changes its part of a preset, in the order in which they are declared.
type features struct {
	table *option.Table
	edits []edit
}

type edit struct {
	option *option.Option
	apply  func(Host, *tfidf.Config) error
}

// change declares an option whose value apply puts into the configuration.
func change[T any](f *features, name string, value func(*T) option.Value, help string, apply func(*tfidf.Config, T)) {
	given := new(T)
	f.edits = append(f.edits, edit{f.table.Add(name, value(given), help), func(_ Host, c *tfidf.Config) error {
		apply(c, *given)
		return nil
	}})
}

func oneOf[T ~string](allowed ...T) func(*T) option.Value {
	return func(target *T) option.Value { return option.Choice(target, allowed...) }
}

func (f *features) declare(t *option.Table) {
	f.table = t
	f.section(TermOptions, f.declareTerms)
	f.section(ColumnOptions, f.declareColumns)
	f.section(WeightingOptions, f.declareWeighting)
}

// declareForCounts leaves out pruning and weighting, which are chosen when a model is built.
func (f *features) declareForCounts(t *option.Table) {
	f.table = t
	f.section(TermOptions, f.declareTerms)
	f.section(ColumnOptions, f.declareHashColumns)
	f.section(ColumnOptions, f.declareOrderAndLimit)
}

func (f *features) section(title string, declare func()) {
	f.table.Section(title, func(*option.Table) { declare() })
}

// names returns those of all the features' options.
func (f *features) names() []string {
	return f.table.Names(TermOptions, ColumnOptions, WeightingOptions)
}

func (f *features) declareTerms() {
	f.declareSplitting()
	f.declareNGrams()
	f.declareFilters()
}

// declareWords is declareTerms for a job that takes only single words.
func (f *features) declareWords() {
	f.declareSplitting()
	f.declareFilters()
}

func (f *features) declareSplitting() {
	type config = *tfidf.Config
	change(f, "strip-html", option.Switch, "remove HTML tags and decode entities", func(c config, on bool) { c.Analysis.StripHTML = on })
	change(f, "normalization", oneOf(analysis.NormalizeUnicode, analysis.NormalizeNone), "unify spellings by NFKC and case folding, or only lower-case",
		func(c config, n analysis.Normalization) { c.Analysis.Normalization = n })
	change(f, "keep-case", option.Switch, "tell capitals from small letters", func(c config, on bool) { c.Analysis.KeepCase = on })
	change(f, "strip-accents", option.Switch, "treat é as e", setAccents(analysis.StripAccents))
	change(f, "only-ascii", option.Switch, "strip accents, then drop all that is not ASCII", setAccents(analysis.OnlyASCII))
	change(f, "replace", placeholders, "`LIST` of what becomes a placeholder: numbers, urls, emails, currency, names, or all or none",
		func(c config, p analysis.Placeholders) { c.Analysis.Replace = p })
	change(f, "punctuation", oneOf(analysis.SplitAtPunctuation, analysis.KeepPunctuation, analysis.RemovePunctuation), "split words at it, keep it as words, or delete it",
		func(c config, p analysis.Punctuation) { c.Analysis.Punctuation = p })
	change(f, "zero-digits", option.Switch, "replace each run of digits with 0", func(c config, on bool) { c.Analysis.ZeroDigits = on })
	change(f, "token-pattern", option.Text, "`REGEXP` that matches each word, in place of --split",
		func(c config, pattern string) { c.Analysis.TokenPattern, c.Analysis.Split = pattern, "" })
	change(f, "split", oneOf(analysis.SplitWords, analysis.SplitSklearn, analysis.SplitSpace), "rule for finding words",
		func(c config, s analysis.Split) { c.Analysis.Split = s })
	change(f, "drop-symbols", option.Switch, "leave out emoji and currency signs", func(c config, on bool) { c.Analysis.DropSymbols = on })
}

func (f *features) declareNGrams() {
	type config = *tfidf.Config
	change(f, "ngrams", lengths, "`LENGTHS` of word n-grams, such as 1-2, or none (default 1)", func(c config, r analysis.Range) { c.Analysis.Words = r })
	change(f, "char-ngrams", lengths, "`LENGTHS` of character n-grams, such as 2-5, or none; add --ngrams to keep words too", setCharNGrams)
	change(f, "chars-in", oneOf(analysis.InFields, analysis.InWords, analysis.InText), "what character n-grams stay inside (fields lie between white space)",
		func(c config, in analysis.CharsIn) { c.Analysis.CharsIn = in })
	change(f, "max-ngram-length", option.Whole, "refuse n-grams longer than `N` (default 16)", func(c config, n int) { c.Analysis.MaxNGramLength = n })
}

func (f *features) declareFilters() {
	type config = *tfidf.Config
	f.declareStopWords()
	change(f, "stem", option.Text, "`LANGUAGE` of the Snowball stemmer, such as en, or none", setStemmer)
	change(f, "analysis-version", option.Whole, "find terms by the rules of version `N`, to match older files (default the newest)",
		func(c config, n int) { c.Analysis.Version = n })
}

func setAccents(accents analysis.Accents) func(*tfidf.Config, bool) {
	return func(c *tfidf.Config, on bool) {
		if on {
			c.Analysis.Accents = accents
		}
	}
}

// setCharNGrams also drops what a preset has only for the other kind of term.
func setCharNGrams(c *tfidf.Config, lengths analysis.Range) {
	c.Analysis.Chars = lengths
	switch {
	case lengths.Max == 0:
		c.Analysis.CharsIn, c.Weighting.Balance = "", false
	case c.Analysis.Words.Max == 0:
		c.Analysis.StopWords, c.Analysis.Stemmer = nil, ""
	}
}

func setStemmer(c *tfidf.Config, language string) {
	if language == "none" {
		language = ""
	}
	c.Analysis.Stemmer = language
}

// declareStopWords takes a list in JSON for the words themselves.
func (f *features) declareStopWords() {
	var sources, words []string
	value := option.List(&sources).As(option.ReadFile)
	value.Want, value.Decode = "a language, a path or a list of words", option.List(&words).Decode
	declared := f.table.Add("stop-words", value, "`LANGUAGE` such as en, a file of words, or none; repeat to combine")
	f.edits = append(f.edits, edit{declared, func(host Host, c *tfidf.Config) error {
		c.Analysis.StopWords = append([]string{}, words...) // Not nil, even for none.
		for _, source := range sources {
			more, err := stopWords(host, source)
			if err != nil {
				return err
			}
			c.Analysis.StopWords = append(c.Analysis.StopWords, more...)
		}
		return nil
	}})
}

func stopWords(host Host, source string) ([]string, error) {
	words, unknown := analysis.StopWords(source)
	if unknown == nil || source == "none" {
		return words, nil
	}
	for line, err := range host.Lines(source) {
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fault.BadOption("stop-words", "%s: no such file, and %v", fault.Option("stop-words"), unknown)
		} else if err != nil {
			return nil, err
		}
		words = append(words, strings.Fields(line)...)
	}
	return words, nil
}

func (f *features) declareColumns() {
	type config = *tfidf.Config
	// These two come first, so that they clear a preset's pruning and not the user's.
	f.declareFixedVocabulary()
	f.declareHashColumns()
	change(f, "min-count", option.Whole, "drop terms that occur fewer than `N` times in all", func(c config, n int) { c.MinCount = n })
	change(f, "min-df", leastDocuments, "drop terms in fewer than `N` documents, or in less than a share such as 0.01",
		func(c config, d documents) { c.MinDF, c.MinDFShare = d.count, d.share })
	change(f, "max-df", mostDocuments, "drop terms in more than `N` documents, or in more than a share such as 0.5",
		func(c config, d documents) { c.MaxDF, c.MaxDFShare = d.count, d.share })
	change(f, "max-features", option.Whole, "keep the `N` most frequent terms", func(c config, n int) { c.MaxFeatures = n })
	f.declareOrderAndLimit()
}

func (f *features) declareHashColumns() {
	change(f, "hash-columns", option.Whole, "hash terms into `N` columns, and keep no vocabulary", func(c *tfidf.Config, n int) {
		c.HashColumns = n
		if n != 0 {
			clearPruning(c)
		}
	})
}

func (f *features) declareOrderAndLimit() {
	change(f, "order", oneOf(tfidf.ByTerm, tfidf.ByAppearance), "order of the columns", func(c *tfidf.Config, o tfidf.Order) { c.Order = o })
	change(f, "max-vocabulary", option.Whole, "refuse more than `N` distinct terms before pruning (default 5000000; train's built-in features take 8388608)",
		func(c *tfidf.Config, n int) { c.MaxVocabulary = n })
}

// declareFixedVocabulary takes a list in JSON for the terms themselves.
func (f *features) declareFixedVocabulary() {
	var path string
	var terms []string
	value := option.Input(&path)
	value.Want = "a path or a list of terms"
	value.Decode = func(data []byte) bool {
		return json.Unmarshal(data, &terms) == nil || json.Unmarshal(data, &path) == nil
	}
	declared := f.table.Add("fixed-vocabulary", value, "`FILE` of the terms to use, one a line, in column order")
	f.edits = append(f.edits, edit{declared, func(host Host, c *tfidf.Config) (err error) {
		clearPruning(c)
		c.Vocabulary = terms
		if terms == nil {
			c.Vocabulary, err = readVocabulary(host, path)
		}
		return err
	}})
}

// readVocabulary reads a term a line, or a table that starts with the escaped terms.
func readVocabulary(host Host, path string) ([]string, error) {
	terms, number := []string{}, 0
	for line, err := range host.Lines(path) {
		if err != nil {
			return nil, err
		}
		number++
		term, _, isEscaped := strings.Cut(line, "\t")
		ok := true
		if isEscaped {
			term, ok = result.Unescape(term)
		}
		if !ok {
			return nil, fmt.Errorf(`%s:%d: bad escape in the term; write a backslash as \\`, path, number)
		}
		if term != "" {
			terms = append(terms, term)
		}
	}
	return terms, nil
}

func clearPruning(c *tfidf.Config) {
	c.MinCount, c.MinDF, c.MaxDF, c.MinDFShare, c.MaxDFShare, c.MaxFeatures, c.Order = 0, 0, 0, 0, 0, 0, ""
}

func (f *features) declareWeighting() {
	type config = *tfidf.Config
	change(f, "tf", oneOf(tfidf.RawTF, tfidf.BinaryTF, tfidf.SublinearTF, tfidf.BM25TF), "term frequency", func(c config, tf tfidf.TF) { c.Weighting.TF = tf })
	change(f, "idf", oneOf(tfidf.SmoothIDF, tfidf.PlainIDF, tfidf.ClassicIDF, tfidf.BM25IDF, tfidf.NoIDF), "inverse document frequency",
		func(c config, idf tfidf.IDF) { c.Weighting.IDF = idf })
	change(f, "norm", oneOf(tfidf.L2, tfidf.L1, tfidf.NoNorm), "scale each vector to 1", func(c config, n tfidf.Norm) { c.Weighting.Norm = n })
	change(f, "log-base", logBase, "`BASE` of the logarithms, such as 2 or 10 (default e)", func(c config, base float64) { c.Weighting.LogBase = base })
	change(f, "bm25-k1", option.Number, "`NUMBER` for how slowly BM25 tires of a repeated term (default 1.2)", func(c config, k1 float64) { c.Weighting.K1 = &k1 })
	change(f, "bm25-b", option.Number, "`NUMBER` from 0 to 1 for how much BM25 discounts long documents (default 0.75)", func(c config, b float64) { c.Weighting.B = &b })
	change(f, "balance", option.Switch, "give word and character n-grams equal weight", func(c config, on bool) { c.Weighting.Balance = on })
}

// apply returns preset with the given options' changes, checked.
func (f *features) apply(host Host, preset tfidf.Config) (tfidf.Config, error) {
	for _, e := range f.edits {
		if !e.option.Given {
			continue
		}
		if err := e.apply(host, &preset); err != nil {
			return preset, err
		}
	}
	if f.table.Given("ngrams") != "" && preset.Analysis.Words.Max == 0 && preset.Analysis.Chars.Max == 0 {
		return preset, badOption("ngrams", "none leaves no terms; add %s", fault.Option("char-ngrams"))
	}
	return preset, blameOptions(preset.Validate())
}
