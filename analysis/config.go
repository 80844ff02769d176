package analysis

import (
	"cmp"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/suggest"
)

// Config says how text becomes terms. The steps run in the order of the fields.
// The zero Config gives the normalised words of a text in any script.
type Config struct {
	// StripHTML removes tags, comments, scripts and styles, and decodes references such as &amp;.
	StripHTML bool `json:"strip_html,omitzero"`

	Normalization Normalization `json:"normalization,omitzero"`
	KeepCase      bool          `json:"keep_case,omitzero"`
	Accents       Accents       `json:"accents,omitzero"`

	Replace     Placeholders `json:"replace,omitzero"`
	Punctuation Punctuation  `json:"punctuation,omitzero"`
	// ZeroDigits replaces each run of digits with 0.
	ZeroDigits bool `json:"zero_digits,omitzero"`

	Split Split `json:"split,omitzero"`
	// DropSymbols stops SplitWords from keeping emoji and currency signs as words.
	DropSymbols bool `json:"drop_symbols,omitzero"`
	// TokenPattern, in place of Split, is a regular expression whose matches in
	// the normalised text are the words; with a capturing group, the group is.
	// The syntax is that of package regexp, but \w, \d and \s cover all of
	// Unicode, and so do \b and \B.
	TokenPattern string `json:"token_pattern,omitzero"`

	// StopWords are left out. They are normalised and split like the text, and
	// compared before stemming. With NormalizeNone and either SplitSklearn or a
	// TokenPattern they are compared as they stand, as in scikit-learn.
	// The function StopWords has built-in lists. An empty list that is not nil says
	// that none are wanted, even where keywords would take a built-in list.
	StopWords []string `json:"stop_words,omitzero"`
	// Stemmer is the code or English name of a language whose Snowball stemmer to apply:
	// ar, da, de, en, es, fi, fr, ga, hu, it, nl, no, pt, ro, ru, sv, ta or tr.
	// Turkish also lowers I to ı, and drops the suffixes after an apostrophe.
	Stemmer string `json:"stemmer,omitzero"`

	// Words and Chars are the lengths of word and character n-grams. With neither,
	// the terms are single words. With both, a character n-gram is spelt with
	// "char:" before it. Stop words and stemming affect only word n-grams.
	Words   Range   `json:"words,omitzero"`
	Chars   Range   `json:"chars,omitzero"`
	CharsIn CharsIn `json:"chars_in,omitzero"`
	// MaxNGramLength guards against a slip in Words or Chars, since the work grows
	// with the square of their lengths. It is 16 if zero, and at most 255.
	MaxNGramLength int `json:"max_ngram_length,omitzero"`

	// Version picks the rules of an earlier release, where the same options gave
	// other terms. Zero is the newest. A model that is read has the one that made it.
	Version int `json:"-"`
}

// Range is an inclusive range of n-gram lengths.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Placeholders says what to replace with a fixed word.
type Placeholders struct {
	Numbers  bool `json:"numbers,omitzero"`  // with _number_
	URLs     bool `json:"urls,omitzero"`     // with _url_
	Emails   bool `json:"emails,omitzero"`   // with _email_
	Currency bool `json:"currency,omitzero"` // signs, with _currency_
	Names    bool `json:"names,omitzero"`    // such as @ada, with _name_
}

// Normalization says which spellings count as the same.
type Normalization string

const (
	// NormalizeUnicode (the default) applies NFKC and case folding, unifies
	// apostrophes, and drops invisible characters such as soft hyphens.
	NormalizeUnicode Normalization = "unicode"
	// NormalizeNone only lower-cases, as Python's str.lower does.
	NormalizeNone Normalization = "none"
)

// Accents says what becomes of accents.
type Accents string

const (
	// KeepAccents is the default.
	KeepAccents Accents = "keep"
	// StripAccents removes Latin, Greek and Cyrillic accents, and Hebrew and Arabic
	// points, and respells letters such as ł, ø and æ. With NormalizeNone it is
	// scikit-learn's strip_accents="unicode", which leaves those.
	StripAccents Accents = "strip"
	// OnlyASCII removes accents and then all that is not ASCII. With NormalizeNone
	// it is scikit-learn's strip_accents="ascii".
	OnlyASCII Accents = "ascii"
)

// Punctuation says what becomes of punctuation.
type Punctuation string

const (
	// SplitAtPunctuation (the default) leaves it to the Split rule.
	SplitAtPunctuation Punctuation = "split"
	// KeepPunctuation makes SplitWords keep each mark as a word.
	KeepPunctuation Punctuation = "keep"
	// RemovePunctuation deletes all but letters, digits, combining marks and
	// white space before the text is split.
	RemovePunctuation Punctuation = "remove"
)

// Split is a rule for finding words.
type Split string

const (
	// SplitWords (the default) finds runs of letters, digits and combining marks,
	// and keeps don't, 3.14, C++ and C# whole. An emoji or currency sign is a word.
	// A possessive 's is punctuation.
	// In scripts written without spaces, such as Chinese, Japanese and Thai, each
	// character is a word, and neighbours also form a bigram.
	SplitWords Split = "words"
	// SplitSklearn finds runs of two or more letters, digits or underscores.
	SplitSklearn Split = "sklearn"
	// SplitSpace splits at white space only.
	SplitSpace Split = "space"
)

// CharsIn says what a character n-gram stays inside.
type CharsIn string

const (
	// InFields (the default) is whatever stands between white space, padded with
	// a space on both sides: scikit-learn's analyzer="char_wb".
	InFields CharsIn = "fields"
	// InWords is the words that Split or TokenPattern finds, padded likewise.
	InWords CharsIn = "words"
	// InText lets n-grams cross words: scikit-learn's analyzer="char".
	InText CharsIn = "text"
)

// Sklearn returns the analysis of scikit-learn's TfidfVectorizer.
func Sklearn() Config { return Config{Normalization: NormalizeNone, Split: SplitSklearn} }

// Classic returns the textbook analysis of English: no HTML, placeholders, no stop words, stems.
func Classic() Config {
	english, _ := StopWords("en") // This list exists.
	return Config{
		StripHTML: true,
		Replace:   Placeholders{Numbers: true, URLs: true, Emails: true, Currency: true, Names: true},
		StopWords: english,
		Stemmer:   "en",
	}
}

// LetterNGrams returns the textbook analysis for telling languages apart: the 2-,
// 3- and 4-letter sequences of words, without punctuation and with numbers as 0.
func LetterNGrams() Config {
	return Config{Punctuation: RemovePunctuation, ZeroDigits: true, Chars: Range{2, 4}}
}

func (c Config) options() (lex.Options, error) {
	if c.Words == (Range{}) && c.Chars == (Range{}) {
		c.Words = Range{1, 1}
	}
	err := cmp.Or(
		suggest.CheckChoice("normalization", c.Normalization, NormalizeUnicode, NormalizeNone),
		suggest.CheckChoice("accents", c.Accents, KeepAccents, StripAccents, OnlyASCII),
		suggest.CheckChoice("punctuation", c.Punctuation, SplitAtPunctuation, KeepPunctuation, RemovePunctuation),
		suggest.CheckChoice("split", c.Split, SplitWords, SplitSklearn, SplitSpace),
		suggest.CheckChoice("chars-in", c.CharsIn, InFields, InWords, InText),
		c.checkRange("ngrams", "word", c.Words),
		c.checkRange("char-ngrams", "character", c.Chars),
		c.checkAllApply(),
		c.checkVersion(),
	)
	return lex.Options{
		Version:         cmp.Or(c.Version, lex.Version),
		StripHTML:       c.StripHTML,
		Numbers:         c.Replace.Numbers,
		URLs:            c.Replace.URLs,
		Emails:          c.Replace.Emails,
		Currency:        c.Replace.Currency,
		Names:           c.Replace.Names,
		Normalize:       c.Normalization != NormalizeNone,
		KeepCase:        c.KeepCase,
		StripAccents:    c.Accents == StripAccents,
		OnlyASCII:       c.Accents == OnlyASCII,
		ZeroDigits:      c.ZeroDigits,
		OnlyAlphanum:    c.Punctuation == RemovePunctuation,
		Split:           map[Split]lex.Split{SplitSklearn: lex.SplitSklearn, SplitSpace: lex.SplitSpace}[c.Split],
		KeepPunctuation: c.Punctuation == KeepPunctuation,
		DropSymbols:     c.DropSymbols,
		Pattern:         c.TokenPattern,
		StopWords:       c.StopWords,
		Stemmer:         c.Stemmer,
		Words:           lex.Range(c.Words),
		Chars:           lex.Range(c.Chars),
		CharUnit:        map[CharsIn]lex.Unit{InWords: lex.Words, InText: lex.WholeText}[c.CharsIn],
	}, err
}

func (c Config) checkVersion() error {
	if c.Version < 0 || c.Version > lex.Version {
		return fault.BadOption("analysis-version", "%s is %d; give 1 to %d", fault.Option("analysis-version"), c.Version, lex.Version)
	}
	return nil
}

func (c Config) checkRange(option fault.Option, kind string, r Range) error {
	const defaultLimit, highestLimit = 16, 255
	const maxLength fault.Option = "max-ngram-length"
	switch limit := cmp.Or(c.MaxNGramLength, defaultLimit); {
	case limit < 1 || limit > highestLimit:
		return fault.BadOption(maxLength, "%s is %d; give 1 to %d", maxLength, limit, highestLimit)
	case r == Range{}:
	case r.Min < 1 || r.Max < r.Min:
		return fault.BadOption(option, "%s n-grams cannot be %d to %d long; give a range such as 1 to 2", kind, r.Min, r.Max)
	case r.Max > limit:
		return fault.OverLimit(maxLength, "%s n-grams of length %d pass the limit of %d; shorten them or raise %s", kind, r.Max, limit, maxLength)
	}
	return nil
}

// checkAllApply refuses options that the others would leave without effect.
func (c Config) checkAllApply() error {
	const charsIn fault.Option = "chars-in"
	const wordsOnly = "stop words and stemming apply to word n-grams, and only character n-grams are asked for"
	const standardOnly = `keeping punctuation and dropping symbols need word n-grams and the split rule "words"`
	splits := c.Words.Max > 0 || c.CharsIn == InWords
	standard := splits && c.TokenPattern == "" && cmp.Or(c.Split, SplitWords) == SplitWords
	switch {
	case c.CharsIn != "" && c.Chars.Max == 0:
		return fault.BadOption(charsIn, "%s needs character n-grams; give their lengths too", charsIn)
	case c.Words.Max == 0 && len(c.StopWords) > 0:
		return fault.BadOption("stop-words", wordsOnly)
	case c.Words.Max == 0 && c.Stemmer != "":
		return fault.BadOption("stem", wordsOnly)
	case c.TokenPattern != "" && !splits:
		return fault.BadOption("token-pattern", `a token pattern needs word n-grams, or character n-grams with %s "words"`, charsIn)
	case c.TokenPattern != "" && c.Split != "":
		return fault.BadOption("token-pattern", "a token pattern replaces the split rule; give only one of them")
	case c.Punctuation == KeepPunctuation && !standard:
		return fault.BadOption("punctuation", standardOnly)
	case c.DropSymbols && !standard:
		return fault.BadOption("drop-symbols", standardOnly)
	}
	return nil
}
