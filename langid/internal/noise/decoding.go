package noise

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// This file has the rules for text that was decoded wrongly.

// MayBeMisdecoded reports whether IsMisdecoded knows the script with a Unicode name.
func MayBeMisdecoded(script string) bool {
	return script == "Cyrillic" || script == "Arabic" || script == "Thai"
}

// IsMisdecoded reports whether a text opens as UTF-8 does when it is read in the old code
// page of its own script: as letters of that script, with the same one or two ahead of each.
func IsMisdecoded(text string) bool {
	const fewestLetters, mostStrays = 6, 2
	for letters, strays := 0, 0; text != "" && strays <= mostStrays; {
		lead := misdecodedLead(text)
		if lead > 0 {
			text, letters = text[lead:], letters+1
			if letters == fewestLetters {
				return true
			}
		}
		r, size := utf8.DecodeRuneInString(text)
		if wasDropped := lead > 0 && r == 'เ'; !wasDropped { // as the Thai page lacks many bytes
			text, strays = text[size:], strays+count(lead == 0 && r >= utf8.RuneSelf)
		}
	}
	return false
}

// misdecodedLead returns the length of what stands ahead of each letter in Windows-1251,
// 1256 and 874, if text starts with that, or else 0.
func misdecodedLead(text string) int {
	switch text[:min(len(text), len("Р"))] {
	case "Р", "С", "ط", "ظ":
		return len("Р")
	}
	return len("เธ") * count(strings.HasPrefix(text, "เธ") || strings.HasPrefix(text, "เน"))
}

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
