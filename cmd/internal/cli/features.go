package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/tfidf"
)

// featureFlags are the flags that say how text becomes vectors. Each one that is
// given overrides its part of a preset.
type featureFlags struct {
	given     tfidf.Config
	overrides []override

	stopWords       []string
	fixedVocabulary string
}

type override struct {
	flag  string
	apply func(*tfidf.Config) error
}

// add adds the flags for analysis, pruning and weighting.
func (f *featureFlags) add(cmd *cobra.Command) {
	f.addAnalysis(cmd)
	f.addColumns(cmd)
	f.addWeighting(cmd)
}

// bind returns where a flag keeps its value, and the flag's name. If the flag is
// given, the value replaces the same field of the preset.
func bind[T any](f *featureFlags, flag string, field func(*tfidf.Config) *T) (*T, string) {
	f.on(flag, func(c *tfidf.Config) error {
		*field(c) = *field(&f.given)
		return nil
	})
	return field(&f.given), flag
}

func (f *featureFlags) on(flag string, apply func(*tfidf.Config) error) {
	f.overrides = append(f.overrides, override{flag, apply})
}

func (f *featureFlags) addBool(cmd *cobra.Command, flag, usage string, field func(*tfidf.Config) *bool) {
	value, _ := bind(f, flag, field)
	cmd.Flags().BoolVar(value, flag, false, usage)
}

func (f *featureFlags) addInt(cmd *cobra.Command, flag, usage string, field func(*tfidf.Config) *int) {
	f.addParsed(cmd, flag, usage, func(c *tfidf.Config, text string) (err error) {
		if *field(c), err = strconv.Atoi(text); err != nil || *field(c) < 0 {
			return errors.New("give a whole number from 0 up")
		}
		return nil
	})
}

// addParsed adds a flag whose text parse writes into the configuration.
func (f *featureFlags) addParsed(cmd *cobra.Command, flag, usage string, parse func(*tfidf.Config, string) error) {
	text := cmd.Flags().String(flag, "", usage)
	f.on(flag, func(c *tfidf.Config) error {
		if err := parse(c, *text); err != nil {
			return usagef("invalid argument %q for --%s: %v", *text, flag, err)
		}
		return nil
	})
}

// addAnalysis adds only the flags that say how text becomes terms.
func (f *featureFlags) addAnalysis(cmd *cobra.Command) {
	f.addBool(cmd, "strip-html", "remove HTML tags and decode entities", func(c *tfidf.Config) *bool { return &c.Analysis.StripHTML })
	normalization, flag := bind(f, "normalization", func(c *tfidf.Config) *analysis.Normalization { return &c.Analysis.Normalization })
	addChoiceFlag(cmd, normalization, flag, "unify spellings by NFKC and case folding, or only lower-case", analysis.NormalizeUnicode, analysis.NormalizeNone)
	f.addBool(cmd, "keep-case", "tell capitals from small letters", func(c *tfidf.Config) *bool { return &c.Analysis.KeepCase })
	f.addAccents(cmd, "strip-accents", "treat é as e", analysis.StripAccents)
	f.addAccents(cmd, "only-ascii", "strip accents, then drop all that is not ASCII", analysis.OnlyASCII)
	f.addParsed(cmd, "replace", "`LIST` of what becomes a placeholder: numbers, urls, emails, currency, names, or all or none", parsePlaceholders)
	punctuation, flag := bind(f, "punctuation", func(c *tfidf.Config) *analysis.Punctuation { return &c.Analysis.Punctuation })
	addChoiceFlag(cmd, punctuation, flag, "split words at it, keep it as words, or delete it",
		analysis.SplitAtPunctuation, analysis.KeepPunctuation, analysis.RemovePunctuation)
	f.addBool(cmd, "zero-digits", "replace each run of digits with 0", func(c *tfidf.Config) *bool { return &c.Analysis.ZeroDigits })
	f.addParsed(cmd, "token-pattern", "`REGEXP` that matches each word, in place of --split", func(c *tfidf.Config, pattern string) error {
		c.Analysis.TokenPattern, c.Analysis.Split = pattern, ""
		return nil
	})
	split, flag := bind(f, "split", func(c *tfidf.Config) *analysis.Split { return &c.Analysis.Split })
	addChoiceFlag(cmd, split, flag, "rule for finding words", analysis.SplitWords, analysis.SplitSklearn, analysis.SplitSpace)
	f.addBool(cmd, "drop-symbols", "leave out emoji and currency signs", func(c *tfidf.Config) *bool { return &c.Analysis.DropSymbols })

	f.addParsed(cmd, "ngrams", "`LENGTHS` of word n-grams, such as 1-2, or none (default 1)", func(c *tfidf.Config, text string) error {
		return parseRange(&c.Analysis.Words, text)
	})
	f.addParsed(cmd, "char-ngrams", "`LENGTHS` of character n-grams, such as 2-5, or none; add --ngrams to keep words too",
		func(c *tfidf.Config, text string) error {
			if err := parseRange(&c.Analysis.Chars, text); err != nil {
				return err
			}
			if c.Analysis.Chars.Max == 0 {
				c.Analysis.CharsIn, c.Weighting.Balance = "", false
			} else if c.Analysis.Words.Max == 0 {
				c.Analysis.StopWords, c.Analysis.Stemmer = nil, ""
			}
			return nil
		})
	charsIn, flag := bind(f, "chars-in", func(c *tfidf.Config) *analysis.CharsIn { return &c.Analysis.CharsIn })
	addChoiceFlag(cmd, charsIn, flag, "what character n-grams stay inside (fields lie between white space)", analysis.InFields, analysis.InWords, analysis.InText)
	f.addInt(cmd, "max-ngram-length", "refuse n-grams longer than `N` (default 16)", func(c *tfidf.Config) *int { return &c.Analysis.MaxNGramLength })

	cmd.Flags().StringArrayVar(&f.stopWords, "stop-words", nil, "`LANGUAGE` such as en, a file of words, or none; repeat to combine")
	f.on("stop-words", f.loadStopWords)
	f.addParsed(cmd, "stem", "`LANGUAGE` of the Snowball stemmer, such as en, or none", func(c *tfidf.Config, language string) error {
		if c.Analysis.Stemmer = language; language == "none" {
			c.Analysis.Stemmer = ""
		}
		return nil
	})
	f.addInt(cmd, "analysis-version", "find terms by the rules of version `N`, to match older files (default the newest)",
		func(c *tfidf.Config) *int { return &c.Analysis.Version })
}

func (f *featureFlags) addAccents(cmd *cobra.Command, flag, usage string, accents analysis.Accents) {
	wanted := cmd.Flags().Bool(flag, false, usage)
	f.on(flag, func(c *tfidf.Config) error {
		if *wanted {
			c.Analysis.Accents = accents
		}
		return nil
	})
}

func (f *featureFlags) addColumns(cmd *cobra.Command) {
	// These two come first, so that they clear a preset's pruning and not the user's.
	cmd.Flags().StringVar(&f.fixedVocabulary, "fixed-vocabulary", "", "`FILE` of the terms to use, one a line, in column order")
	f.on("fixed-vocabulary", func(c *tfidf.Config) (err error) {
		clearPruning(c)
		c.Vocabulary, err = readVocabulary(f.fixedVocabulary)
		return err
	})
	f.addInt(cmd, "hash-columns", "hash terms into `N` columns, and keep no vocabulary", func(c *tfidf.Config) *int { return &c.HashColumns })
	f.on("hash-columns", func(c *tfidf.Config) error {
		if c.HashColumns != 0 {
			clearPruning(c)
		}
		return nil
	})

	f.addInt(cmd, "min-count", "drop terms that occur fewer than `N` times in all", func(c *tfidf.Config) *int { return &c.MinCount })
	f.addParsed(cmd, "min-df", "drop terms in fewer than `N` documents, or in less than a share such as 0.01", func(c *tfidf.Config, text string) error {
		return parseDF(&c.MinDF, &c.MinDFShare, text)
	})
	f.addParsed(cmd, "max-df", "drop terms in more than `N` documents, or in more than a share such as 0.5", func(c *tfidf.Config, text string) error {
		err := parseDF(&c.MaxDF, &c.MaxDFShare, text)
		if err == nil && c.MaxDF == 0 && c.MaxDFShare == 0 {
			err = errors.New("it would leave no term; give 1.0 for no limit")
		}
		return err
	})
	f.addInt(cmd, "max-features", "keep the `N` most frequent terms", func(c *tfidf.Config) *int { return &c.MaxFeatures })
	order, flag := bind(f, "order", func(c *tfidf.Config) *tfidf.Order { return &c.Order })
	addChoiceFlag(cmd, order, flag, "order of the columns", tfidf.ByTerm, tfidf.ByAppearance)
	f.addInt(cmd, "max-vocabulary", "refuse more than `N` distinct terms before pruning (default 5000000)", func(c *tfidf.Config) *int { return &c.MaxVocabulary })
}

func clearPruning(c *tfidf.Config) {
	c.MinCount, c.MinDF, c.MaxDF, c.MinDFShare, c.MaxDFShare, c.MaxFeatures, c.Order = 0, 0, 0, 0, 0, 0, ""
}

func (f *featureFlags) addWeighting(cmd *cobra.Command) {
	tf, flag := bind(f, "tf", func(c *tfidf.Config) *tfidf.TF { return &c.Weighting.TF })
	addChoiceFlag(cmd, tf, flag, "term frequency", tfidf.RawTF, tfidf.BinaryTF, tfidf.SublinearTF, tfidf.BM25TF)
	idf, flag := bind(f, "idf", func(c *tfidf.Config) *tfidf.IDF { return &c.Weighting.IDF })
	addChoiceFlag(cmd, idf, flag, "inverse document frequency", tfidf.SmoothIDF, tfidf.PlainIDF, tfidf.ClassicIDF, tfidf.BM25IDF, tfidf.NoIDF)
	norm, flag := bind(f, "norm", func(c *tfidf.Config) *tfidf.Norm { return &c.Weighting.Norm })
	addChoiceFlag(cmd, norm, flag, "scale each vector to 1", tfidf.L2, tfidf.L1, tfidf.NoNorm)
	f.addParsed(cmd, "log-base", "`BASE` of the logarithms, such as 2 or 10 (default e)", func(c *tfidf.Config, text string) error {
		if c.Weighting.LogBase = 0; text == "e" {
			return nil
		}
		if parseNumber(&c.Weighting.LogBase, text) != nil || c.Weighting.LogBase <= 1 {
			return errors.New("give e or a number above 1")
		}
		return nil
	})
	f.addParsed(cmd, "bm25-k1", "`NUMBER` for how slowly BM25 tires of a repeated term (default 1.2)", func(c *tfidf.Config, text string) error {
		c.Weighting.K1 = new(float64)
		return parseNumber(c.Weighting.K1, text)
	})
	f.addParsed(cmd, "bm25-b", "`NUMBER` from 0 to 1 for how much BM25 discounts long documents (default 0.75)", func(c *tfidf.Config, text string) error {
		c.Weighting.B = new(float64)
		return parseNumber(c.Weighting.B, text)
	})
	f.addBool(cmd, "balance", "give word and character n-grams equal weight", func(c *tfidf.Config) *bool { return &c.Weighting.Balance })
}

// changed lists the flags that were given, without their dashes.
func (f *featureFlags) changed(cmd *cobra.Command) []string {
	var flags []string
	for _, o := range f.overrides {
		if cmd.Flags().Changed(o.flag) && (len(flags) == 0 || flags[len(flags)-1] != o.flag) {
			flags = append(flags, o.flag)
		}
	}
	return flags
}

// files lists the files that the flags may name, which no output should replace.
func (f *featureFlags) files() []string { return append([]string{f.fixedVocabulary}, f.stopWords...) }

// apply returns preset with the given flags' changes, checked.
func (f *featureFlags) apply(cmd *cobra.Command, preset tfidf.Config) (tfidf.Config, error) {
	for _, o := range f.overrides {
		if !cmd.Flags().Changed(o.flag) {
			continue
		}
		if err := o.apply(&preset); err != nil {
			return preset, err
		}
	}
	if cmd.Flags().Changed("ngrams") && preset.Analysis.Words.Max == 0 && preset.Analysis.Chars.Max == 0 {
		return preset, usagef("--ngrams none leaves no terms; add --char-ngrams")
	}
	if err := preset.Validate(); err != nil {
		return preset, usageError{err}
	}
	return preset, nil
}

func (f *featureFlags) loadStopWords(c *tfidf.Config) error {
	c.Analysis.StopWords = nil
	for _, source := range f.stopWords {
		words, unknown := analysis.StopWords(source)
		if unknown != nil && source != "none" {
			if _, err := os.Stat(source); err != nil {
				return usagef("--stop-words: no such file, and %v", unknown)
			}
			for line, err := range records.Lines(source, records.Options{}) {
				if err != nil {
					return err
				}
				words = append(words, strings.Fields(strings.Clone(line.Text))...)
			}
		}
		c.Analysis.StopWords = append(c.Analysis.StopWords, words...)
	}
	return nil
}

// readVocabulary reads a term a line, or a file that --vocabulary wrote.
func readVocabulary(path string) ([]string, error) {
	terms := []string{}
	for line, err := range records.Lines(path, records.Options{}) {
		if err != nil {
			return nil, err
		}
		term, _, isEscaped := strings.Cut(strings.Clone(line.Text), "\t")
		if isEscaped {
			var ok bool
			if term, ok = unescape(term); !ok {
				return nil, fmt.Errorf(`%s:%d: bad escape in the term; write a backslash as \\`, path, line.Number)
			}
		}
		if term != "" {
			terms = append(terms, term)
		}
	}
	return terms, nil
}

func parsePlaceholders(c *tfidf.Config, list string) error {
	var p analysis.Placeholders
	kinds := map[string]*bool{"numbers": &p.Numbers, "urls": &p.URLs, "emails": &p.Emails, "currency": &p.Currency, "names": &p.Names}
	for name := range strings.SplitSeq(list, ",") {
		switch name = strings.TrimSpace(name); {
		case kinds[name] != nil:
			*kinds[name] = true
		case name == "all":
			for _, kind := range kinds {
				*kind = true
			}
		case name != "none":
			return errors.New("choose from numbers, urls, emails, currency, names, all, none")
		}
	}
	c.Analysis.Replace = p
	return nil
}

func parseRange(r *analysis.Range, text string) error {
	if text == "none" {
		*r = analysis.Range{}
		return nil
	}
	first, last, isRange := strings.Cut(strings.Replace(text, ",", "-", 1), "-")
	if !isRange {
		last = first
	}
	if (*positive)(&r.Min).Set(first) != nil || (*positive)(&r.Max).Set(last) != nil {
		return errors.New("give a length such as 2, a range such as 1-3, or none")
	}
	return nil
}

// parseDF follows scikit-learn: 1 is one document, and 1.0 is all of them.
func parseDF(count *int, share *float64, text string) error {
	*count, *share = 0, 0
	if n, err := strconv.Atoi(text); err == nil && n >= 0 {
		*count = n
	} else if parseNumber(share, text) != nil || *share < 0 || *share > 1 {
		return errors.New("give a number of documents such as 2, or a share from 0.0 to 1.0")
	}
	return nil
}

func parseNumber(number *float64, text string) (err error) {
	if *number, err = strconv.ParseFloat(text, 64); err != nil {
		return errors.New("give a number")
	}
	return nil
}
