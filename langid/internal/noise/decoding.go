package noise

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// This file has the rules for text that was decoded wrongly.

// IsFragment reports whether a word has lost a letter beside it to a "?" or U+FFFD.
func IsFragment(text string, w words.Word) bool {
	before, after := text[:w.Start], text[w.End:]
	return strings.HasSuffix(before, "?") || strings.HasSuffix(before, "\uFFFD") ||
		strings.HasPrefix(after, "\uFFFD") || len(after) > 1 && after[0] == '?'
}

// showsWindows1252 reports whether the byte at i, which is not ASCII, goes on from a
// letter such as Ã as it does in the text that redecode mends.
func showsWindows1252(text string, i int) bool {
	b := text[i]
	return i >= 2 && text[i-2] == 0xC3 && b >= 0xC2 && b != 0xC3 && b != 0xC4
}

// redecode mends UTF-8 that was taken for Windows-1252, as in "cafÃ©" and "itâ€™s".
// It leaves the letters of other scripts garbled: such text is no use as it stands.
func redecode(letters []rune) (isChanged bool) {
	const noBreakSpace, afterLatin, afterVietnamese = 0xA0, 0x250, 0x1F00
	for i := 0; i < len(letters); i++ {
		if letters[i] < 0xC2 || letters[i] > 0xF0 {
			continue
		}
		var room [utf8.UTFMax]byte
		encoded := append(room[:0], byte(letters[i]))
		for _, r := range letters[i+1 : min(i+len(room), len(letters))] {
			b, ok := charmap.Windows1252.EncodeRune(r)
			switch {
			case r == ' ' && letters[i] == 'Ã' && isChanged:
				b = noBreakSpace // which seldom survives
			case !ok && r <= 0xFF:
				b = byte(r)
			}
			encoded = append(encoded, b)
		}
		r, size := utf8.DecodeRune(encoded)
		if size > 1 && (r < afterLatin || 0x1E00 <= r && r < afterVietnamese || 0x2000 <= r && r < 0x2800 || size == utf8.UTFMax) {
			letters[i], isChanged = r, true
			for range size - 1 {
				i++
				letters[i] = dropped
			}
		}
	}
	return isChanged
}
