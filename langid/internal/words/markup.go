package words

import "strings"

// hidden holds the HTML whose contents are not text, by how it opens and closes.
var hidden = [...]struct{ opening, closing string }{{"<!--", "-->"}, {"<script", "</script"}, {"<style", "</style"}}

// skipMarkup returns the end of the HTML tag, comment, script or style at i, or
// i+1 if its "<" starts none. One that is never closed hides nothing.
func (s *Scanner) skipMarkup(i int) int {
	text := s.text[i:]
	if i > 0 && s.text[i-1] == '<' { // <<a quotation>>
		return i + 1
	}
	length := tagLength(text)
	for kind, h := range hidden {
		if !hasPrefixFold(text, h.opening) || s.neverClosed[kind] {
			continue
		}
		if isElement := kind > 0; isElement && (length == 0 || text[length-2] == '/' || isNameByte(text[len(h.opening)])) {
			continue
		}
		if end := indexFold(text, h.closing); end >= 0 {
			return i + end + len(h.closing)
		}
		s.neverClosed[kind] = true
	}
	return i + max(length, 1)
}

// tagLength returns the length of the tag that text starts with, or 0. It takes
// "a<b and c>d" for prose, as a tag has few attributes without a value.
func tagLength(text string) int {
	const maxAttributes, maxDeclaration = 64, 256
	if text[1] == '?' || hasPrefixFold(text, "<!doctype") {
		return strings.IndexByte(text[:min(len(text), maxDeclaration)], '>') + 1
	}
	if hasPrefixFold(text, "<![cdata[") {
		return len("<![cdata[")
	}
	rest := strings.TrimPrefix(text[1:], "/")
	if rest == "" || !isASCIILetter(rest[0]) {
		return 0
	}
	rest = skipName(rest)
	for bare, valued := 0, 0; bare <= 1+3*min(valued, 2) && valued < maxAttributes; {
		rest = strings.TrimLeft(rest, " \t\r\n/")
		if strings.HasPrefix(rest, ">") {
			return len(text) - len(rest) + 1
		}
		if rest == "" || !isNameByte(rest[0]) {
			break
		}
		var hasValue bool
		rest, hasValue = strings.CutPrefix(strings.TrimLeft(skipName(rest), " "), "=")
		if hasValue {
			rest = skipValue(strings.TrimLeft(rest, ` \`))
			valued++
		} else {
			bare++
		}
	}
	return 0
}

func isNameByte(b byte) bool {
	return isASCIILetter(b) || isDigit(b) || strings.IndexByte("-_:.@", b) >= 0
}

func skipName(text string) string {
	for text != "" && isNameByte(text[0]) {
		text = text[1:]
	}
	return text
}

func skipValue(text string) string {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		_, after, _ := strings.Cut(text[1:], text[:1])
		return after
	}
	if end := strings.IndexAny(text, " \t\r\n<>"); end >= 0 {
		return text[end:]
	}
	return ""
}

// indexFold is strings.Index in any case, for a needle that starts with a sign.
func indexFold(text, needle string) int {
	for i := 0; ; i++ {
		next := strings.IndexByte(text[i:], needle[0])
		if next < 0 {
			return -1
		}
		i += next
		if hasPrefixFold(text[i:], needle) {
			return i
		}
	}
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
