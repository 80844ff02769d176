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
	neverClosed             [len(hidden)]bool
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
		end := s.skipMarkup(i)
		s.judged = max(s.judged, end)
		return end
	case i < s.judged:
		return s.skipJudged(i)
	}

	text, start, end := s.text, i, i
	for start > s.judged && inToken(text[start-1]) {
		start--
	}
	for end < len(text) && inToken(text[end]) {
		end++
	}
	s.judged = end
	// Letters of a script without spaces go on the token only after a sign that
	// calls for more, as in #東京 or /wiki/東京.
	anyScript := strings.IndexByte("#@/=_", text[end-1]) >= 0
	kind := judge(text[start:end], letterSize(text, end, anyScript) > 0)
	if kind == prose || kind == name && s.keepNames {
		return s.skipJudged(i)
	}
	s.skippedNames = s.skippedNames || kind == name
	for end < len(text) {
		size := letterSize(text, end, anyScript)
		if size == 0 && !inToken(text[end]) && (kind != address || !inAddress(text[end])) {
			break
		}
		if size == 0 {
			anyScript = kind == address && strings.IndexByte("#/=_-", text[end]) >= 0
		}
		end += max(size, 1)
	}
	for s.count > 0 && s.words[s.count-1].End > start {
		s.count--
	}
	s.judged = end
	return end
}

// skipJudged passes over the byte at i and the rest of any number, which are known to be no noise.
func (s *Scanner) skipJudged(i int) int {
	for i++; i < s.judged && isDigit(s.text[i]); {
		i++
	}
	return i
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

// letterSize returns the size of the non-ASCII letter or mark at i, or 0. Unless
// anyScript is set it takes only the alphabets from accented Latin to Arabic,
// which put spaces between words.
func letterSize(text string, i int, anyScript bool) int {
	if i == len(text) || text[i] < utf8.RuneSelf {
		return 0
	}
	if c, size := decode(text, i); c != 0 && (size == 2 || anyScript) {
		return size
	}
	return 0
}

type tokenKind int

const (
	prose   tokenKind = iota
	address           // a URL or a file's path
	code              // a handle, an e-mail address, a hash, a key
	name              // a hashtag or an identifier
)

// judge says what a run of ASCII without spaces is. If runsOn, other letters follow it.
func judge(token string, runsOn bool) tokenKind {
	s := shapeOf(token, runsOn)
	switch {
	case s.letters == 0 && !runsOn:
		return prose
	case s.isAddress(token):
		return address
	case s.hasHandle || s.isSerial(token) || s.isBase64(token):
		return code
	case s.hasName:
		return name
	}
	return prose
}

// shape is what one pass finds in a token.
type shape struct {
	letters, slashes int
	digitTurns       int  // places where a letter meets a digit
	caseTurns        int  // capitals after a small letter
	hasHandle        bool // an @ starts a word
	hasName          bool // a # starts one, or _ or = joins two
}

func shapeOf(token string, runsOn bool) shape {
	var letters, slashes, digitTurns, caseTurns int
	var hasHandle, hasName bool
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
			hasHandle = hasHandle || isASCIILetter(after) || isDigit(after) || after == '_'
		case b == '#':
			hasName = hasName || isASCIILetter(after)
		case b == '_' || b == '=':
			hasName = hasName || isASCIILetter(before) && (isASCIILetter(after) || isDigit(after))
		}
	}
	return shape{letters, slashes, digitTurns, caseTurns, hasHandle, hasName}
}

func (s *shape) isAddress(token string) bool {
	return strings.Contains(token, "://") || hasDomain(token) || s.slashes > 0 && isPath(token, s.slashes)
}

// isSerial reports whether letters and digits mix as they do in a hash or a key.
func (s *shape) isSerial(token string) bool {
	const shortSerial = 8
	return s.digitTurns >= 3 || s.digitTurns == 2 && len(token) <= shortSerial || s.digitTurns > 0 && isHex(token)
}

// isBase64 goes by the padding, or by capitals all through a token that is no #CamelCaseTag.
func (s *shape) isBase64(token string) bool {
	const fewestTurns, lettersPerTurn = 3, 8
	hasMixedCase := s.caseTurns >= fewestTurns && lettersPerTurn*s.caseTurns >= s.letters
	isPadded := len(token)%4 == 0 && strings.HasSuffix(token, "==")
	return token[0] != '#' && (hasMixedCase || isPadded)
}

func isDigit(b byte) bool { return b-'0' < 10 }

func isHex(token string) bool {
	token = strings.TrimPrefix(strings.Trim(token, ".:#"), "0x")
	return len(token) >= 6 && strings.Trim(token, "0123456789abcdefABCDEF") == ""
}

// isPath tells a file's path from "he/she/it" by its root or its extension.
func isPath(token string, slashes int) bool {
	const longestExtension = 5
	if slashes >= 2 && (strings.IndexByte(`/\~.`, token[0]) >= 0 || strings.HasPrefix(token[1:], `:\`)) {
		return true
	}
	file := strings.TrimRight(token[strings.LastIndexAny(token, `/\`)+1:], ".:!?")
	dot := strings.LastIndexByte(file, '.')
	extension := file[dot+1:]
	return dot > 1 && len(extension) >= 2 && len(extension) <= longestExtension && 'a' <= extension[0] && extension[0] <= 'z'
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
	isCountry := len(top) == 2 && isASCIILetter(top[0])
	return strings.HasPrefix(host, "www.") || isCountry && (path != "" || strings.Contains(host, ".co.") || strings.Contains(host, ".com."))
}
