package lex

import (
	"strings"
	"unicode/utf8"
)

// The underscores keep a placeholder in one piece under every split rule, safe
// from stemmers, and apart from real words.
const (
	numberPlaceholder   = " _number_ "
	urlPlaceholder      = " _url_ "
	emailPlaceholder    = " _email_ "
	currencyPlaceholder = " _currency_ "
	namePlaceholder     = " _name_ "
)

// HasPlaceholder reports whether one of a term's words is a placeholder.
func HasPlaceholder(term string) bool {
	if !strings.Contains(term, "_") {
		return false
	}
	for word := range strings.SplitSeq(term, " ") {
		switch " " + word + " " {
		case numberPlaceholder, urlPlaceholder, emailPlaceholder, currencyPlaceholder, namePlaceholder:
			return true
		}
	}
	return false
}

// replaceAddresses replaces URLs, e-mail addresses and @names.
func (s *Scanner) replaceAddresses(w *rewriter) {
	text := w.source
	for i := 0; i < len(text); i++ {
		if b := text[i]; b != ':' && b != '.' && b != '@' {
			continue
		}
		var start, end int
		var placeholder string
		if text[i] == '@' {
			start, end, placeholder = s.addressAround(text, w.done, i)
		} else if s.URLs {
			start, end = s.urlAround(text, w.done, i)
			placeholder = urlPlaceholder
		}
		if end > start {
			w.replace(start, end, placeholder)
			i = end - 1
		}
	}
}

// urlAround finds a URL whose "://" or "www." has its first mark at text[i].
func (s *Scanner) urlAround(text string, floor, i int) (start, end int) {
	if text[i] == ':' && !strings.HasPrefix(text[i:], "://") {
		return 0, 0
	}
	for start = i; start > floor && isASCIIAlphanumeric(text[start-1]); {
		start--
	}
	if start == i || text[i] == '.' && !strings.EqualFold(text[start:i], "www") {
		return 0, 0
	}
	if next, _ := s.runes.classAt(text, i+1); text[i] == '.' && !next.isAlphanumeric() {
		return 0, 0
	}
	for end = i; ; {
		c, size := s.runes.classAt(text, end)
		if c == space || c == unspaced || strings.IndexByte(`<>"`, text[end]) >= 0 {
			break
		}
		end += size
	}
	return start, start + len(strings.TrimRight(text[start:end], ".,;:!?')]"))
}

// addressAround finds an e-mail address or @name whose @ is text[i].
func (s *Scanner) addressAround(text string, floor, i int) (start, end int, placeholder string) {
	for start = i; start > floor; {
		c, size := s.runes.classBefore(text, start)
		if !continuesWord(c) && strings.IndexByte(".+-%", text[start-1]) < 0 {
			break
		}
		start -= size
	}
	start = i - len(strings.TrimLeft(text[start:i], ".+-%"))
	if start == i {
		end = s.skipWord(text, i+1, "")
		if s.Names && end > i+1 {
			return i, end, namePlaceholder
		}
		return 0, 0, ""
	}
	domain := strings.TrimRight(text[i+1:s.skipWord(text, i+1, ".-")], ".-")
	if s.Emails && strings.Index(domain, ".") > 0 {
		return start, i + 1 + len(domain), emailPlaceholder
	}
	return 0, 0, ""
}

// skipWord passes letters, digits, marks and the bytes in also.
func (s *Scanner) skipWord(text string, i int, also string) int {
	for i < len(text) {
		c, size := s.runes.classAt(text, i)
		if !continuesWord(c) && strings.IndexByte(also, text[i]) < 0 {
			break
		}
		i += size
	}
	return i
}

// replaceAmounts replaces currency signs, and numbers that are not the tail of a word.
func (s *Scanner) replaceAmounts(w *rewriter) {
	text := w.source
	for i := 0; i < len(text); {
		if b := text[i]; b < utf8.RuneSelf && b != '$' && !isASCIIDigit(b) {
			i++
			continue
		}
		start := i
		c, size := s.runes.classAt(text, i)
		switch {
		case c == currency && s.Currency:
			i = s.skipClass(text, i, currency)
			w.replace(start, i, currencyPlaceholder)
		case c == digit && s.Numbers:
			for i = s.skipClass(text, i, digit); s.separatesDigits(text, i); {
				i = s.skipClass(text, i+1, digit)
			}
			if before, _ := s.runes.classBefore(text, start); before != letter {
				w.replace(start, i, numberPlaceholder)
			}
		default:
			i += size
		}
	}
}

func (s *Scanner) skipClass(text string, i int, want class) int {
	for i < len(text) {
		c, size := s.runes.classAt(text, i)
		if c != want {
			break
		}
		i += size
	}
	return i
}

// separatesDigits reports whether text[i] is a point or comma with a digit after it.
func (s *Scanner) separatesDigits(text string, i int) bool {
	if i >= len(text) || text[i] != '.' && text[i] != ',' {
		return false
	}
	next, _ := s.runes.classAt(text, i+1)
	return next == digit
}

// keepAlphanumerics deletes punctuation and special characters.
func (s *Scanner) keepAlphanumerics(w *rewriter) {
	for i := 0; i < len(w.source); {
		c, size := s.runes.classAt(w.source, i)
		if w.source[i] == '_' || !c.isAlphanumeric() && c != mark && c != space {
			w.replace(i, i+size, "")
		}
		i += size
	}
}

// zeroDigits replaces each run of digits with 0.
func (s *Scanner) zeroDigits(w *rewriter) {
	s.replaceRuns(w, digit, 1, "0")
}

// squeezeSpace replaces each run of white space with a space. Like
// scikit-learn, it leaves a lone tab or line break in text that is not normalised.
func (s *Scanner) squeezeSpace(w *rewriter) {
	if s.Normalize {
		s.replaceRuns(w, space, 1, " ")
	} else {
		s.replaceRuns(w, space, 2, " ")
	}
}

func (s *Scanner) replaceRuns(w *rewriter, of class, minRunes int, with string) {
	for i := 0; i < len(w.source); {
		c, size := s.runes.classAt(w.source, i)
		if c != of {
			i += size
			continue
		}
		end := s.skipClass(w.source, i, of)
		if utf8.RuneCountInString(w.source[i:end]) >= minRunes {
			w.replace(i, end, with)
		}
		i = end
	}
}
