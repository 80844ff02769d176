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
	const commonest, share = 100_000, 0.04
	for _, w := range c.words[:min(commonest, len(c.words))] {
		if plain, differs := typedPlainly(w); differs {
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
func typedPlainly(w word) (plain string, differs bool) {
	plain = w.letters
	if w.script == words.Latin {
		plain = norm.NFD.String(plain)
	}
	plain = strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII {
			return r
		}
		if letter, ok := plainLetters[r]; ok {
			return letter
		}
		if unicode.Is(unicode.Inherited, r) {
			return -1
		}
		return r
	}, plain)
	return plain, plain != w.letters && plain != ""
}
