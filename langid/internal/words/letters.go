package words

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxLetters is the most letters of a word that count.
const MaxLetters = 64

// letterState is the room for reading a word letter by letter.
type letterState struct {
	letters [MaxLetters]rune
	// Answers from packages norm and html, which are slow and allocate.
	composed map[[2]rune]rune
	entities map[string]rune
}

// maxRemembered bounds each of letterState's maps.
const maxRemembered = 4096

func remember[K comparable](known *map[K]rune, key K, value rune) {
	if *known == nil || len(*known) >= maxRemembered {
		*known = map[K]rune{}
	}
	(*known)[key] = value
}

// Letters returns a word's folded letters, which stay valid until the next call
// of a Scanner's method.
func (s *Scanner) Letters(word Word) []rune {
	if n := s.readPlainLetters(word); n > 0 {
		return s.letters[:n]
	}
	letters, _ := s.readLetters(s.text[:word.End], word.Start, word.Script, false)
	return letters
}

// readPlainLetters is a short cut for a word whose letters need no special handling.
// It returns their number, or 0 for any other word.
func (s *Scanner) readPlainLetters(word Word) (n int) {
	var before char
	for i := word.Start; i < word.End; n++ {
		if n == MaxLetters {
			return 0
		}
		if b := s.text[i]; isASCIILetter(b) {
			s.letters[n], i = rune(b|0x20), i+1
			continue
		}
		bytes := uint32(s.load(i))
		c, size := twoByteChar(bytes), 2
		if c == 0 {
			c, size = threeByteChar(bytes), 3
		}
		if c.letter() == 0 || c&irregular != 0 && !c.isPlainAfter(before) {
			return 0
		}
		s.letters[n], i, before = c.letter(), i+size, c
	}
	return n
}

// scanIrregular reads the word at start letter by letter, and returns its end.
func (s *Scanner) scanIrregular(start int) int {
	first, _ := s.decodeEscaped(s.text, start)
	letters, end := s.readLetters(s.text, start, first.script(), first.script() == Han)
	if first.script() == Han && len(letters) == 1 {
		s.addPair(start, end, letters[0])
	}
	s.add(Hash(letters), start, end, first.script(), first&capital != 0)
	return end
}

// readLetters reads the letters of script from i on, or just one with its
// marks, and returns them and their end.
func (s *Scanner) readLetters(text string, i int, script Script, justOne bool) ([]rune, int) {
	letters := s.letters[:0]
	for i < len(text) {
		if script == Latin && isASCIILetter(text[i]) && len(letters) < MaxLetters {
			letters = append(letters, rune(text[i]|0x20))
			i++
			continue
		}
		c, size := s.decodeEscaped(text, i)
		if c == 0 || c.script() != 0 && (c.script() != script || justOne && len(letters) > 0) {
			break
		}
		if c&ligature == 0 {
			letters = s.appendLetter(letters, c)
		} else {
			for parts := norm.NFKC.PropertiesString(text[i:]).Decomposition(); len(parts) > 0; {
				part, partSize := utf8.DecodeRune(parts)
				letters, parts = s.appendLetter(letters, charOf(part)), parts[partSize:]
			}
		}
		i += size
	}
	return letters, i
}

func (s *Scanner) appendLetter(letters []rune, c char) []rune {
	const dotAbove = 0x307 // all that lower-casing İ elsewhere leaves of it
	const acute = 0x301    // which marks stress in Cyrillic
	letter := c.letter()
	if last := len(letters) - 1; c&irregular != 0 && letter >= utf8.RuneSelf && last >= 0 {
		if whole := s.compose(letters[last], letter); whole != 0 {
			letters[last] = whole
			return letters
		}
		if letter == acute && unicode.Is(unicode.Cyrillic, letters[last]) {
			return letters
		}
	}
	if letter == 0 || letter == dotAbove || len(letters) == MaxLetters {
		return letters
	}
	return append(letters, letter)
}

// compose returns the one letter that base and mark make, or 0.
func (s *Scanner) compose(base, mark rune) rune {
	key := [2]rune{base, mark}
	whole, known := s.composed[key]
	if !known {
		if letters := []rune(norm.NFC.String(string(base) + string(mark))); len(letters) == 1 {
			whole = fold(letters[0])
		}
		remember(&s.composed, key, whole)
	}
	return whole
}

// decodeEscaped is decode that also reads HTML character references.
func (s *Scanner) decodeEscaped(text string, i int) (char, int) {
	const longest = len("&CounterClockwiseContourIntegral;")
	if text[i] != '&' {
		return decode(text, i)
	}
	size := strings.IndexByte(text[i:min(i+longest, len(text))], ';') + 1
	entity := text[i : i+size]
	if size == 0 || strings.ContainsAny(entity[1:], " &") {
		return 0, 1
	}
	r, known := s.entities[entity]
	if !known {
		if letters := []rune(html.UnescapeString(entity)); len(letters) == 1 {
			r = letters[0]
		}
		remember(&s.entities, strings.Clone(entity), r)
	}
	if r == 0 {
		return 0, 1
	}
	return charOf(r) &^ ligature, size
}
