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
	const commonest = 15_000
	for _, w := range c.words[:min(commonest, len(c.words))] {
		for _, form := range [...]struct {
			letters string
			share   float32
		}{{typedPlainly(w), 0.02}, {strings.Map(misdecode, w.letters), 0.003}} {
			if form.letters != w.letters && form.letters != "" {
				variants = append(variants, word{
					hash: words.Hash([]rune(form.letters)), letters: form.letters, script: w.script,
					share: w.share * form.share, confirmed: w.confirmed * form.share,
				})
			}
		}
	}
	return variants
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

// misdecode returns what a letter becomes where a page in a Turkish or Central
// European code page is taken for Windows-1252, as much of the older web is.
func misdecode(r rune) rune {
	if shown, ok := misdecoded[r]; ok {
		return shown
	}
	return r
}

// Words have ș for ş by now.
var misdecoded = map[rune]rune{
	'ı': 'ý', 'ș': 'þ', 'ğ': 'ð', 'ő': 'õ', 'ű': 'û', 'ă': 'ã', 'č': 'è', 'ě': 'ì', 'ř': 'ø', 'ů': 'ù', 'ć': 'æ', 'ę': 'ê',
}
