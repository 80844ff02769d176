package fingerprint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// wording is a text without what its copies may differ in: case, spacing, Unicode form
// and plain punctuation. Wherever a mark might mean something, it stays.
type wording struct {
	text   []byte // tokens, each with a space after it
	starts []int  // of the tokens
	halves int    // its length in half words: a character of a script without spaces is one

	notable   []stretch // its symbols, words with a capital, and numbers with their signs
	negations uint8

	afterInitial bool
	normal       []byte
}

// stretch has the numbers of its first and last tokens.
type stretch struct{ first, last int }

type class uint8

const (
	space class = iota
	letter
	digit
	character // of a script without spaces
	symbol
	punctuation
)

var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for char := range classes {
		classes[char] = classify(rune(char))
	}
	return classes
}()

func classOf(char rune) class {
	if char < utf8.RuneSelf {
		return asciiClasses[char]
	}
	return classify(char)
}

func classify(char rune) class {
	const thai = 0xE00 // the first of the scripts without spaces
	switch {
	case unicode.IsLetter(char) || unicode.IsMark(char):
		if char >= thai && unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
			return character
		}
		return letter
	case unicode.IsDigit(char):
		return digit
	case unicode.IsSpace(char):
		return space
	case unicode.In(char, unicode.Terminal_Punctuation, unicode.Quotation_Mark, unicode.Pd, unicode.Ps, unicode.Pe) || char == '¿' || char == '¡':
		return punctuation
	}
	return symbol
}

func (w *wording) read(text string) {
	w.text, w.starts, w.halves, w.afterInitial = w.text[:0], w.starts[:0], 0, false
	w.notable, w.negations = w.notable[:0], 0
	text = w.normalize(text)
	before, mark := space, -1 // the number of the last token of punctuation
	for rest := text; rest != ""; {
		if rest[0] == ' ' {
			rest, before = rest[1:], space
			continue
		}
		char, size := utf8.DecodeRuneInString(rest)
		kind := classOf(char)
		switch kind {
		case letter:
			size = w.addWord(rest)
			if unicode.IsUpper(char) {
				w.markNotable(false)
			}
		case digit:
			size = span(rest, digit)
			isSigned := before == punctuation && mark == len(w.starts)-1
			w.add(rest[:size], 2)
			if before != letter {
				w.markNotable(isSigned)
			}
		case character:
			w.add(rest[:size], 1)
		case symbol:
			w.add(rest[:size], 1)
			w.markNotable(false)
		case punctuation:
			size = span(rest, punctuation)
			if !w.isPlain(before, rest[:size], rest[size:]) {
				mark = len(w.starts)
				w.add(rest[:size], 0)
			}
		}
		rest, before = rest[size:], kind
	}
	if w.halves == 0 { // Punctuation is all that it says.
		w.text = append(w.text[:0], strings.Join(strings.Fields(text), "")...)
	}
}

// markNotable marks the last token, alone or with the one before it.
func (w *wording) markNotable(withPrevious bool) {
	last := len(w.starts) - 1
	first := last
	if withPrevious {
		first = max(last-1, 0)
	}
	w.notable = append(w.notable, stretch{first, last})
}

// span returns the length of the start of text that is of one class.
func span(text string, of class) int {
	for at, char := range text {
		if classOf(char) != of {
			return at
		}
	}
	return len(text)
}

func firstClass(text string) class {
	if text == "" {
		return space
	}
	char, _ := utf8.DecodeRuneInString(text)
	return classOf(char)
}

func (w *wording) add(token string, halves int) {
	w.starts = append(w.starts, len(w.text))
	w.text = append(append(w.text, token...), ' ')
	w.halves += halves
	w.afterInitial = false
}

// addWord adds the word that text starts with, and returns its size. It passes over
// apostrophes, and joins initials, so that "L. P." is "LP".
func (w *wording) addWord(text string) (size int) {
	start, out, letters := len(w.text), w.text, 0
	for ; size < len(text); letters++ {
		if lower := text[size] | 0x20; lower >= 'a' && lower <= 'z' {
			out = append(out, lower)
			size++
			continue
		}
		if text[size] == ' ' {
			break
		}
		char, width := utf8.DecodeRuneInString(text[size:])
		if classOf(char) == letter {
			out = utf8.AppendRune(out, unicode.ToLower(char))
		} else if char != '\'' || firstClass(text[size+1:]) != letter {
			break
		}
		size += width
	}
	if isNegation(out[start:]) {
		w.negations++
	}
	if letters == 1 && w.afterInitial {
		out = append(out[:start-1], out[start:]...)
	} else {
		w.starts = append(w.starts, start)
		w.halves += 2
	}
	out = append(out, ' ')
	w.text, w.afterInitial = out, letters == 1
	return size
}

// isPlain reports whether a run of punctuation only sets words apart.
func (w *wording) isPlain(before class, marks, rest string) bool {
	after := firstClass(rest)
	isStop := strings.TrimLeftFunc(marks, func(char rune) bool { return unicode.Is(unicode.Terminal_Punctuation, char) }) == ""
	switch {
	case isStop && (after == space || after == character):
		return true
	case marks == "-" && before == digit && after == letter: // 24-port
		return true
	case before == digit || before == symbol || after == digit || after == symbol: // 1.5 -5 (5) 5" !=
		return false
	case len(marks) > 1 && strings.ContainsAny(marks, ":;") && (before == space || marks[0] == ':' || marks[0] == ';'): // :-( (:
		return false
	case strings.ContainsAny(marks, "[]{}"): // a[i]
		return false
	case strings.Contains(marks, "-") && before == space && after == space: // A dash, unless it is a sign, as in - 5 or Rh -.
		next := firstClass(strings.TrimSpace(rest))
		return next != digit && next != symbol && next != space
	case strings.Contains(marks, "-"): // A hyphen, unless it is as in A- or -v.
		return before != space && after != space
	case marks == ".": // L.P., but not example.com or .NET
		return w.afterInitial && before == letter && utf8.RuneCountInString(rest[:span(rest, letter)]) == 1
	}
	return true
}

// normalize gives one spelling to each letter, dash and quote, and drops what cannot be seen.
func (w *wording) normalize(text string) string {
	at := firstNonASCII(text)
	if at == len(text) {
		return text
	}
	normal := w.normal[:0]
	for at < len(text) {
		start, end := max(at-1, 0), len(text) // A mark may join the letter before it.
		if next := strings.IndexByte(text[at:], ' '); next >= 0 {
			end = at + next
		}
		normal = appendNormal(append(normal, text[:start]...), text[start:end])
		text = text[end:]
		at = firstNonASCII(text)
	}
	normal = append(normal, text...)
	w.normal = normal
	return string(w.normal)
}

func appendNormal(normal []byte, text string) []byte {
	// NFKC would make 105 of 10⁵.
	isRaised := func(char rune) bool { return char >= '²' && unicode.Is(unicode.No, char) }
	for text != "" {
		end := strings.IndexFunc(text, isRaised)
		if end < 0 {
			end = len(text)
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		normal = append(append(normal, strings.Map(plainForm, norm.NFKC.String(text[:end]))...), text[end:end+size]...)
		text = text[end+size:]
	}
	return normal
}

func plainForm(char rune) rune {
	switch char {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	case '‐', '‒', '–', '—', '−':
		return '-'
	case 'ς':
		return 'σ'
	case '\u00AD', '\u200B', '\u200E', '\u200F', '\u2060', '\uFE0E', '\uFE0F', '\uFEFF':
		return -1
	}
	return char
}

func firstNonASCII(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}
