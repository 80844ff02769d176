package words

import (
	"strings"
	"unicode/utf8"
)

// noiseState is what skipping noise has learnt of the text so far.
type noiseState struct {
	judged int // nothing before this place is looked at again, which keeps time linear
	// Hashtags and identifiers are often English in any language's text, so
	// they are skipped unless the text has nothing else.
	skippedNames, keepNames bool
}

// mayBeNoise holds the bytes of which every kind of noise has at least one.
var mayBeNoise = [utf8.RuneSelf]bool{
	'<': true, '&': true, '@': true, '#': true, '/': true, '\\': true, '_': true, '=': true, '.': true,
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
}

// skipNoise looks at the byte at i, which mayBeNoise. It takes back any words
// that turn out to be part of noise, and returns where to go on.
func (s *Scanner) skipNoise(i int) int {
	switch {
	case s.text[i] == '&':
		return s.scanEntity(i)
	case s.text[i] == '<':
		end := i + markupLength(s.text[i:])
		s.judged = max(s.judged, end)
		return end
	case i < s.judged:
		return i + 1
	}

	text, start, end := s.text, i, i
	for start > s.judged && inToken(text[start-1]) {
		start--
	}
	for end < len(text) && inToken(text[end]) {
		end++
	}
	s.judged = end
	kind := judge(text[start:end], end < len(text) && isAlphabetic(text[end]))
	if kind == prose || kind == name && s.keepNames {
		return i + 1
	}
	s.skippedNames = s.skippedNames || kind == name
	for end < len(text) && (inToken(text[end]) || isAlphabetic(text[end]) || kind == address && inAddress(text[end])) {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	for s.count > 0 && s.words[s.count-1].End > start {
		s.count--
	}
	s.judged = end
	return end
}

// scanEntity reads the HTML character reference at i, with the word it is in.
func (s *Scanner) scanEntity(i int) int {
	c, size := s.decodeEscaped(s.text, i)
	if last := s.count - 1; c != 0 && last >= 0 && s.words[last].End == i && s.words[last].Script != Han &&
		(c.script() == 0 || c.script() == s.words[last].Script) {
		s.count--
		return s.scanIrregular(s.words[last].Start)
	}
	if c.script() != 0 {
		return s.scanIrregular(i)
	}
	return i + size
}

// inToken reports whether b can be part of an address, a code or an identifier.
func inToken(b byte) bool {
	const stops = 1<<'"' | 1<<'\'' | 1<<'(' | 1<<')' | 1<<',' | 1<<';' | 1<<'<' | 1<<'>' | 1<<'&'
	return ' ' < b && b < 0x7F && uint64(stops)>>b&1 == 0
}

func inAddress(b byte) bool { return strings.IndexByte("'(),;&", b) >= 0 }

// isAlphabetic reports whether b starts a character of the alphabets from
// accented Latin to Arabic. They put spaces between words, so noise that runs
// on into them ends at the next space.
func isAlphabetic(b byte) bool { return 0xC3 <= b && b < 0xE0 }

type tokenKind int

const (
	prose   tokenKind = iota
	address           // a URL or a file's path
	code              // a handle, an e-mail address, a hash, a key
	name              // a hashtag or an identifier
)

// judge says what a run of ASCII without spaces is. If runsOn, other letters follow it.
func judge(token string, runsOn bool) tokenKind {
	var letters, digitTurns, caseTurns, slashes int
	var hasAt, isName bool
	for i := range len(token) {
		b, before, after := token[i], byte(' '), byte(' ')
		if i > 0 {
			before = token[i-1]
		}
		if i+1 < len(token) {
			after = token[i+1]
		} else if runsOn {
			after = 'a'
		}
		switch {
		case isASCIILetter(b):
			letters++
			if isDigit(before) {
				digitTurns++
			}
			if isDigit(after) {
				digitTurns++
			}
			if b < 'a' && before >= 'a' {
				caseTurns++
			}
		case b == '/' || b == '\\':
			slashes++
		case b == '@':
			hasAt = hasAt || isASCIILetter(after) || isDigit(after) || after == '_'
		case b == '#':
			isName = isName || isASCIILetter(after)
		case b == '_' || b == '=':
			isName = isName || isASCIILetter(before) && (isASCIILetter(after) || isDigit(after))
		}
	}
	switch {
	case letters == 0 && !runsOn:
		return prose
	case strings.Contains(token, "://") || hasDomain(token) || slashes >= 2 && isPath(token):
		return address
	case hasAt || digitTurns >= 3 || digitTurns == 2 && len(token) <= 8 || caseTurns >= 3 && 8*caseTurns >= letters && token[0] != '#':
		return code
	case isName:
		return name
	}
	return prose
}

func isDigit(b byte) bool { return b-'0' < 10 }

func isPath(token string) bool {
	return strings.IndexByte(`/\~.`, token[0]) >= 0 || strings.HasPrefix(token[1:], `:\`)
}

// hasDomain reports whether token starts like a web address without its scheme.
// A full stop with no space after it is common in prose, so it asks for more.
func hasDomain(token string) bool {
	host, path, _ := strings.Cut(strings.TrimRight(token, ".:!?"), "/")
	dot := strings.LastIndexByte(host, '.')
	if dot < 1 {
		return false
	}
	top := host[dot+1:]
	switch top {
	case "com", "org", "net", "edu", "gov", "info", "io":
		return true
	}
	return strings.HasPrefix(host, "www.") || path != "" && len(top) == 2 && isASCIILetter(top[0])
}

// markupLength returns the length of the HTML tag, comment, script or style
// that text starts with, or 1 if its "<" starts none.
func markupLength(text string) int {
	if strings.HasPrefix(text, "<!--") {
		return lengthThrough(text, "-->")
	}
	if !isASCIILetter(text[1]) && strings.IndexByte("/!?", text[1]) < 0 || strings.HasPrefix(text, "<![CDATA[") {
		return 1
	}
	end := strings.IndexAny(text[1:], "<>") + 1
	if end == 0 || text[end] == '<' || isProseInBrackets(text[1:end]) {
		return 1
	}
	for _, closing := range [...]string{"</script", "</style"} {
		if element := closing[2:]; hasPrefixFold(text[1:], element) && text[end-1] != '/' && !isASCIILetter(text[1+len(element)]) {
			return lengthThrough(text, closing)
		}
	}
	return end + 1
}

// isProseInBrackets tells <<a quotation like this>> from a tag, which has few
// words unless it has attributes.
func isProseInBrackets(inside string) bool {
	return isASCIILetter(inside[0]) && !strings.Contains(inside, "=") && strings.Count(strings.TrimRight(inside, " /"), " ") >= 2
}

// lengthThrough returns the length of text up to the end of closing, or all of it.
func lengthThrough(text, closing string) int {
	for i := 0; ; i++ {
		next := strings.IndexByte(text[i:], closing[0])
		if next < 0 {
			return len(text)
		}
		if i += next; hasPrefixFold(text[i:], closing) {
			return i + len(closing)
		}
	}
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
