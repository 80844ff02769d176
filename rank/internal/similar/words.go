package similar

import (
	"context"
	"fmt"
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
	joined bool // to the one before, in a script without spaces
}

// corpus is texts, split into numbered words.
type corpus struct {
	words *vocab.Table
	texts [][]token
}

func split(ctx context.Context, texts []string) (*corpus, error) {
	analyzer, err := analysis.New(analysis.Config{Accents: analysis.StripAccents, Punctuation: analysis.RemovePunctuation})
	if err != nil {
		return nil, err
	}
	c, scanner := &corpus{vocab.NewTable(), make([][]token, len(texts))}, lex.Of(analyzer).NewScanner()
	var tokens []token
	number := func(words []lex.Word) {
		for _, w := range words {
			tokens = append(tokens, token{c.words.Add(scanner.Text[w.Start:w.End]), w.Joined})
		}
	}
	for i, text := range texts {
		tokens = tokens[:0]
		scanner.Reset(spellSigns(text))
		scanner.Words(number)
		if c.words.Overflowed() {
			return nil, errTooManyWords
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.texts[i] = append([]token(nil), tokens...)
	}
	return c, nil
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
