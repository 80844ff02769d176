package train

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// variants returns a column's commonest words in the other forms that they are
// met in, each with the share of text that is in that form.
func (c *column) variants() (variants []word) {
	const commonest, share = 15_000, 0.02
	for _, w := range c.words[:min(commonest, len(c.words))] {
		if plain := typedPlainly(w); plain != w.letters && plain != "" {
			variants = append(variants, word{
				hash: words.Hash([]rune(plain)), letters: plain, script: w.script,
				share: w.share * share, confirmed: w.confirmed * share,
			})
		}
	}
	return append(variants, c.misreadVariants()...)
}

var plainLetters = map[rune]rune{'ı': 'i', 'ł': 'l', 'đ': 'd', 'ħ': 'h', 'ə': 'e', 'ø': 'o', 'ё': 'е', 'ی': 'ي', 'ک': 'ك'}

// typedPlainly returns a word without its diacritics, or for Persian and its
// neighbours, as typed on an Arabic keyboard.
func typedPlainly(w word) string {
	if w.script == words.Latin {
		w.letters = norm.NFD.String(w.letters)
	}
	return strings.Map(func(r rune) rune {
		if plain, ok := plainLetters[r]; ok {
			return plain
		}
		if r > unicode.MaxASCII && unicode.Is(unicode.Inherited, r) {
			return -1
		}
		return r
	}, w.letters)
}
