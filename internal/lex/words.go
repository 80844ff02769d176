package lex

import (
	"strings"
	"unicode/utf8"
)

// standardRule is the default of package analysis, where it is described.
func standardRule(keepPunctuation bool) *splitRule {
	return newRule(1, (*Scanner).splitStandard, func(b byte, c class) uint16 {
		switch {
		case c.isAlphanumeric():
			return inRun
		case c == currency, strings.IndexByte("'+#.,", b) >= 0, c == punctuation && keepPunctuation:
			return special
		}
		return 0
	})
}

func (s *Scanner) splitStandard(text string, start int) {
	// Most runs that come here are a plain word and a full stop or comma.
	if last := len(text) - 1; !s.KeepPunctuation && (text[last] == '.' || text[last] == ',') {
		text = text[:last]
	}
	for start < len(text) {
		c, size := s.runes.classAt(text, start)
		word, keep := Word{Start: start, End: start + size}, true
		switch c {
		case letter, digit:
			word.End = s.wordEnd(text, start)
			if isPossessive(text[start:word.End]) && s.Version >= looseSpelling {
				ending := word.End - len("'s")
				s.emit(Word{Start: start, End: ending})
				word.Start, keep = ending, s.KeepPunctuation
			}
		case unspaced:
			start = s.splitUnspaced(text, word)
			continue
		case symbol:
			word.End, keep = s.emojiEnd(text, start), !s.DropSymbols
		case currency:
			keep = !s.DropSymbols
		case punctuation:
			keep = s.KeepPunctuation
		default:
			keep = false
		}
		if keep {
			s.emit(word)
		}
		start = word.End
	}
}

// splitUnspaced emits the character at word and those like it that follow, each
// with its marks, and returns their end.
func (s *Scanner) splitUnspaced(text string, word Word) int {
	for {
		c, size := s.runes.classAt(text, word.End)
		if c == mark {
			word.End += size
			continue
		}
		s.emit(word)
		if c != unspaced {
			return word.End
		}
		word = Word{Start: word.End, End: word.End + size, Joined: true}
	}
}

func continuesWord(c class) bool { return c == letter || c == digit || c == mark }

// wordEnd returns where the word that starts at text[start] ends.
func (s *Scanner) wordEnd(text string, start int) int {
	last := separator
	for i := start; i < len(text); {
		if b := text[i]; 'a' <= b && b <= 'z' {
			i, last = i+1, letter
			continue
		}
		c, size := s.runes.classAt(text, i)
		if continuesWord(c) {
			i, last = i+size, c
			continue
		}
		next, _ := s.runes.classAt(text, i+size)
		switch {
		case c == joiner && continuesWord(next):
		case last == digit && s.separatesDigits(text, i):
		case text[i] == '\'' && next == letter && !isElision(text[start:i], text[i+1:]):
		case i-start <= 2 && last == letter:
			return i + s.languageSuffix(text[i:])
		default:
			return i
		}
		i += size
	}
	return len(text)
}

// languageSuffix returns the length of the signs that rest starts with, if they
// end a name such as C++ or F#.
func (s *Scanner) languageSuffix(rest string) int {
	if strings.HasPrefix(rest, "++") {
		return 2
	}
	if next, _ := s.runes.classAt(rest, 1); rest[0] == '#' && !continuesWord(next) {
		return 1
	}
	return 0
}

// isElision reports whether an apostrophe between head and rest parts two
// words, as in French l'été and Italian dell'anno.
func isElision(head, rest string) bool {
	if len(head) > len("puisqu") {
		return false
	}
	switch strings.ToLower(head) {
	case "c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu",
		"un", "all", "dall", "dell", "nell", "sull", "quell", "quest":
		r, _ := utf8.DecodeRuneInString(rest)
		return r >= utf8.RuneSelf || strings.ContainsRune("aeiouyh", r|0x20)
	}
	return false
}

// isPossessive reports whether word ends in 's, and is no contraction such as it's.
func isPossessive(word string) bool {
	n := len(word) - len("'s")
	if n < 1 || word[n] != '\'' || word[n+1]|0x20 != 's' {
		return false
	}
	switch strings.ToLower(word[:n]) {
	case "it", "he", "she", "that", "there", "here", "who", "what", "where", "when", "why", "how", "let":
		return false
	}
	return true
}

// emojiEnd returns where the picture at text[start] ends, with its skin tone,
// the other half of a flag, and pictures joined to it.
func (s *Scanner) emojiEnd(text string, start int) int {
	isFlagHalf := func(r rune) bool { return 0x1F1E6 <= r && r <= 0x1F1FF }
	first, firstSize := utf8.DecodeRuneInString(text[start:])
	for end := start + firstSize; ; {
		r, size := utf8.DecodeRuneInString(text[end:])
		c, _ := s.runes.classAt(text, end)
		next, nextSize := s.runes.classAt(text, end+size)
		switch {
		case c == mark, 0x1F3FB <= r && r <= 0x1F3FF, isFlagHalf(first) && isFlagHalf(r) && end == start+firstSize:
			end += size
		case r == zeroWidthJoiner && next == symbol:
			end += size + nextSize
		default:
			return end
		}
	}
}
