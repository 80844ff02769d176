package similar

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

var errTooManyWords = fmt.Errorf("%w: the distinct words and pairs of words pass 4 GiB; split the texts", fault.ErrLimit)

// token is a word at one place in a text.
type token struct {
	word   int32
	field  uint16
	joined bool // to the one before, in a script without spaces
}

// corpus is texts, split into numbered words.
type corpus struct {
	words *vocab.Table
	texts [][]token

	// By word:
	spellings   []string // abbreviated
	isNumber    []bool
	information []float64 // minus the logarithm of its chance to be in a text
}

func split(ctx context.Context, rows [][]string) (*corpus, error) {
	analyzer, err := analysis.New(analysis.Config{Accents: analysis.StripAccents, Punctuation: analysis.RemovePunctuation})
	if err != nil {
		return nil, err
	}
	c := &corpus{words: vocab.NewTable(), texts: make([][]token, len(rows))}
	s := splitter{words: c.words, scanner: lex.Of(analyzer).NewScanner()}
	for i, row := range rows {
		c.texts[i] = s.split(row)
		if c.words.Overflowed() {
			return nil, errTooManyWords
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	for word := range int32(c.words.Len()) {
		spelling := abbreviate(string(c.words.Key(word)))
		c.spellings, c.isNumber = append(c.spellings, spelling), append(c.isNumber, hasDigit(spelling) || isSign(spelling))
	}
	c.information = make([]float64, c.words.Len())
	for _, text := range c.texts {
		for _, t := range text {
			c.information[t.word]++
		}
	}
	for word, uses := range c.information {
		c.information[word] = math.Log(1 + float64(len(c.texts)+unseenTexts)/max(uses, 1))
	}
	return c, nil
}

type splitter struct {
	words   *vocab.Table
	scanner *lex.Scanner
	tokens  []token
}

func (s *splitter) split(row []string) []token {
	s.tokens = s.tokens[:0]
	for i, text := range row {
		field, start, followsNo := uint16(min(i, math.MaxUint16)), len(s.tokens), false
		s.scanner.Reset(spellSigns(text))
		s.scanner.Words(func(words []lex.Word) {
			for _, w := range words {
				word := asNumber(s.scanner.Text[w.Start:w.End], false)
				if followsNo && word[0] >= '0' && word[0] <= '9' { // No. 5 is 5.
					s.tokens = s.tokens[:len(s.tokens)-1]
				}
				s.tokens, followsNo = append(s.tokens, token{s.words.Add(word), field, w.Joined}), string(word) == "no"
			}
		})
		if last := len(s.tokens) - 1; last > start && !s.words.Overflowed() {
			s.tokens[last].word = s.words.Add(asNumber(s.words.Key(s.tokens[last].word), true))
		}
		s.addSymbols(text, field, len(s.tokens) == start)
	}
	return slices.Clone(s.tokens)
}

// addSymbols adds as words the currencies, the pictures and the signs of negative
// numbers, or every mark of a text that has no words.
func (s *splitter) addSymbols(text string, field uint16, all bool) {
	before := ' '
	for at, char := range text {
		switch {
		case (char == '-' || char == '−') && before == ' ' && startsWithDigit(text[at+utf8.RuneLen(char):]):
			s.tokens = append(s.tokens, token{s.words.Add([]byte(minus)), field, false})
		case char == '$' || char >= utf8.RuneSelf && unicode.In(char, unicode.Sc, unicode.So) && !strings.ContainsRune("®™©°\uFFFD", char),
			all && (unicode.IsSymbol(char) || unicode.IsPunct(char)):
			s.tokens = append(s.tokens, token{s.words.Add([]byte(string(char))), field, false})
		}
		before = char
	}
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

// isSign is true of a word that changes a meaning as a number does: a currency, a sign or a negation.
func isSign(word string) bool {
	switch word {
	case minus, "plus", "sharp", "no", "not", "non", "never", "without":
		return true
	}
	char, _ := utf8.DecodeRuneInString(word)
	return unicode.Is(unicode.Sc, char)
}

// spellSigns writes as words the signs that end a name, as in C++, C# and S21+.
func spellSigns(text string) string {
	if !strings.Contains(text, "+") && !strings.Contains(text, "#") {
		return text
	}
	inWord := func(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }
	var spelt strings.Builder
	for {
		at := strings.IndexAny(text, "+#")
		if at < 0 {
			return spelt.String() + text
		}
		before, after := text[:at], strings.TrimLeft(text[at:], "+#")
		signs, word := text[at:len(text)-len(after)], before[len(strings.TrimRightFunc(before, inWord)):]
		switch next, _ := utf8.DecodeRuneInString(after); {
		case word == "" || inWord(next):
		case signs == "+" || signs == "++":
			signs = strings.Repeat(" plus", len(signs))
		case signs == "#" && len(word) == 1: // Apt# 5 has none
			signs = " sharp"
		}
		spelt.WriteString(before)
		spelt.WriteString(signs)
		text = after
	}
}

// names yields the texts that are short enough for their spelling to count.
func (c *corpus) names(yield func([]token) bool) {
	for _, text := range c.texts {
		if len(text) < longText && !yield(text) {
			return
		}
	}
}
