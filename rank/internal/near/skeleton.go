package near

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/internal/lex"
)

// A skeleton is a word without what writers leave out: accents, apostrophes, the commas
// of thousands, and links but for those between digits. Digits are 0 to 9 in any script.
// Hangul is spelt in letters, so that its words are as long as an alphabet's.
type skeleton []rune

// Longer strings are no words, and match only themselves.
const longestWord = 48

// A stripper makes skeletons, on one goroutine.
type stripper struct {
	scanner *lex.Scanner
	letters []byte
}

// strip returns word's skeleton in the memory of dst. It is empty if the word has no near words.
func (s *stripper) strip(dst skeleton, word []byte) skeleton {
	dst = dst[:0]
	if len(word) > longestWord*utf8.UTFMax || isUnspaced(word) {
		return dst
	}
	if !isASCII(word) {
		if s.scanner == nil {
			s.scanner = plainAnalyzer().NewScanner()
		}
		s.scanner.Reset(string(word))
		s.letters = norm.NFD.Append(s.letters[:0], s.scanner.Text...)
		word = s.letters
	}
	for at, r := range string(word) {
		isDropped := r == '\'' || r == '\u200C' || r == '\u200D' || isLink(r)
		if isDropped && len(dst) > 0 && unicode.IsDigit(dst[len(dst)-1]) {
			next, _ := utf8.DecodeRune(word[at+utf8.RuneLen(r):])
			isDropped = !unicode.IsDigit(next)
		}
		if !isDropped && !partsThousands(word[at:]) {
			dst = append(dst, plainDigit(r))
		}
	}
	if len(dst) > longestWord {
		return dst[:0]
	}
	return dst
}

// partsThousands reports whether rest starts with a comma and just three digits.
func partsThousands(rest []byte) bool {
	return rest[0] == ',' && len(rest)-len(bytes.TrimLeft(rest[1:], "0123456789")) == len(",000")
}

// plainDigit relies on Unicode's having each script's digits in order from zero.
func plainDigit(r rune) rune {
	if r < utf8.RuneSelf || !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

func isASCII(word []byte) bool {
	for _, b := range word {
		if b >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func (s skeleton) appendTo(dst []byte) []byte {
	for _, r := range s {
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// trigrams yields each sequence of three letters, with a space before the first letter
// and after the last: one for each letter. A key lasts until the next.
func (s skeleton) trigrams(yield func([]byte) bool) {
	key := make([]byte, 0, 32)
	for i := range s {
		gram := [3]rune{' ', s[i], ' '}
		if i > 0 {
			gram[0] = s[i-1]
		}
		if i+1 < len(s) {
			gram[2] = s[i+1]
		}
		if !yield(skeleton(gram[:]).appendTo(key)) {
			return
		}
	}
}

// swaps yields s with each two neighbours exchanged, and leaves it as it was.
func (s skeleton) swaps() iter.Seq[skeleton] {
	return func(yield func(skeleton) bool) {
		for i := 1; i < len(s); i++ {
			s[i-1], s[i] = s[i], s[i-1]
			more := yield(s)
			s[i-1], s[i] = s[i], s[i-1]
			if !more {
				return
			}
		}
	}
}
