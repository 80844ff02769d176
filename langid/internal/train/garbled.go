package train

import (
	"math/rand/v2"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// garbledWords returns the words that text in other scripts seems to have when it is
// taken for Windows-1252.
func garbledWords(random *rand.Rand) (garbled []string) {
	const wordsOfEach, codePageShare = 400, 50
	// Greek, Cyrillic, Hebrew, Arabic, Devanagari, Bengali, Tamil, Thai, kana, Han and Hangul.
	blocks := [][2]rune{
		{0x3AC, 0x3CE}, {0x430, 0x44F}, {0x5D0, 0x5EA}, {0x627, 0x64A}, {0x905, 0x94D}, {0x985, 0x9CD},
		{0xB85, 0xBCD}, {0xE01, 0xE4C}, {0x3041, 0x30F3}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3},
	}
	var text []byte
	for _, block := range blocks {
		for range wordsOfEach {
			for range 2 + random.IntN(6) {
				text = append(text, string(block[0]+random.Int32N(block[1]-block[0]+1))...)
			}
			text = append(text, ' ')
		}
	}
	// The older code pages keep their letters in the last 64 places.
	for range codePageShare * wordsOfEach {
		for range 2 + random.IntN(9) {
			text = append(text, byte(0xC0+random.IntN(64)))
		}
		text = append(text, ' ')
	}
	var shown strings.Builder
	for _, b := range text {
		shown.WriteRune(charmap.Windows1252.DecodeByte(b))
	}
	scanner := new(words.Scanner)
	scanner.Reset(shown.String())
	for scanner.Next() {
		for _, w := range scanner.Words() {
			if w.Script == words.Latin {
				garbled = append(garbled, string(scanner.Letters(w)))
			}
		}
	}
	return garbled
}
