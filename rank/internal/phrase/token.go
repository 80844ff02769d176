package phrase

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
)

// token is what a reader takes for one word: F-16 and Node.js are two to the analysis.
type token struct {
	start, end int
	terms      []string // of its words, but for the analysis's stop words
	words      int
	spelling   string // of its last word, in lower case

	follows     bool // only white space parts it from the token before
	unspaced    bool // it is a character of a script without spaces
	joined      bool // and directly follows another
	isEnding    bool // it is hiragana in a noun, as in 手続き
	isNumber    bool
	isCapital   bool
	isCamelCase bool // as iPhone and PlayStation are
	isStop      bool
	cannotEnd   bool
}

// A longer token is an address or a path.
const mostWordsInToken = 6

func tokenize(analyzer *lex.Analyzer, text string) (tokens []token) {
	scanner := analyzer.NewScanner()
	scanner.TrackOrigin = true
	scanner.Reset(text)
	end, normalEnd := 0, 0
	scanner.Words(func(words []lex.Word) {
		for _, word := range words {
			normal := scanner.Text[word.Start:word.End]
			from, to := scanner.Origin(word.Start, word.End)
			from = min(from, to)
			gap, last := text[min(end, from):from], len(tokens)-1
			first, _ := utf8.DecodeRune(normal)
			unspaced := first >= utf8.RuneSelf && analyzer.Split == lex.SplitStandard && analyzer.Pattern == "" && lex.IsUnspaced(first)
			if last < 0 || unspaced || tokens[last].unspaced || !joins(text[:end], gap, text[from:]) {
				follows := word.Joined || word.Start > normalEnd && isOnlySpace(gap, text[from:])
				tokens, last = append(tokens, token{start: from, follows: follows, unspaced: unspaced, joined: word.Joined}), last+1
			}
			tokens[last].add(normal, scanner.Filter(normal), to)
			end, normalEnd = max(end, to), word.End
		}
	})
	stopAddresses(tokens, text)
	markEndings(tokens)
	for i := range tokens {
		t := &tokens[i]
		first, _ := utf8.DecodeRuneInString(text[t.start:])
		t.isCapital, t.isCamelCase = unicode.IsUpper(first), isCamelCase(text[t.start:t.end])
		t.isNumber = !t.isStop && isNumber(t, text)
		t.isStop = t.isStop || len(t.terms) == 0 || t.words > mostWordsInToken || !strings.ContainsFunc(text[t.start:t.end], unicode.IsLetter)
	}
	return tokens
}

func isCamelCase(word string) bool {
	afterLower := false
	for _, r := range word {
		if afterLower && unicode.IsUpper(r) {
			return true
		}
		afterLower = unicode.IsLower(r)
	}
	return false
}

// address matches an address of the web or of mail, from the end of its first word.
var address = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:://|@[\w-]+\.\w)[!-~]*`) })

// stopAddresses keeps the parts of an address out of phrases.
func stopAddresses(tokens []token, text string) {
	end := 0
	for i := range tokens {
		t := &tokens[i]
		if rest := text[t.end:]; t.start >= end && (strings.HasPrefix(rest, "://") || strings.HasPrefix(rest, "@")) {
			if found := address().FindString(rest); found != "" {
				end = t.end + len(found)
			}
		}
		t.isStop = t.isStop || t.start < end
	}
}

func (t *token) add(word, term []byte, end int) {
	t.end, t.spelling = max(t.start, end), strings.ToLower(string(word))
	t.words++
	if term != nil && t.words <= mostWordsInToken {
		t.terms = append(t.terms, string(term))
	}
	t.isStop = t.isStop || lex.HasPlaceholder(string(word))
}

// joins reports whether gap makes one token of the words before and after it.
func joins(before, gap, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, size := utf8.DecodeRuneInString(after)
	switch gap {
	case "-", "‐", "‑", "&":
		return true
	case "/": // I/O and TCP/IP, but not cats/dogs
		return !unicode.IsLower(last) && !unicode.IsLower(next)
	case ".": // Node.js and ASP.NET, but not a full stop that lacks its space
		second, _ := utf8.DecodeRuneInString(after[size:])
		return !unicode.IsUpper(next) || !unicode.IsLower(second) && !unicode.IsLower(last)
	}
	return false
}

// isOnlySpace is false of a line break that ends a heading or a paragraph, and of
// a tab. The possessive 's, which is no part of a word, counts as space.
func isOnlySpace(gap, after string) bool {
	gap = strings.TrimPrefix(strings.TrimPrefix(gap, "'s"), "’s")
	if strings.TrimSpace(gap) != "" || strings.Contains(gap, "\t") {
		return false
	}
	next, _ := utf8.DecodeRuneInString(after)
	breaks := strings.Count(gap, "\n")
	return breaks == 0 || breaks == 1 && unicode.IsLower(next)
}
