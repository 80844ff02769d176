package noise

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// This file tells prose from what only has letters in it.

// IsSymbols reports whether a text's only words are lone letters: a few, as in "25 °C"
// or "1920x1080", or those of a face. Outside a face, a Han or Hangul character
// says more than that.
func IsSymbols(text string, all []words.Word) bool {
	const few = 3
	const firstLoneJamo, lastLoneJamo = 'ㄱ', 'ㆎ'
	if all[0].End-all[0].Start > utf8.UTFMax {
		return false // as for most texts
	}
	isMixed, hasPair, meaningful, kana := false, false, 0, 0
	for _, w := range all {
		letter, size := utf8.DecodeRuneInString(text[w.Start:])
		hasPair = hasPair || w.Pair
		if !w.Pair && w.Start+size != w.End || hasPair && len(all) > ShortText {
			return false
		}
		isMixed = isMixed || w.Script != all[0].Script
		meaningful += count(w.Script == words.Han && !w.Pair || w.Script == words.Hangul() && (letter < firstLoneJamo || letter > lastLoneJamo))
		kana += count(w.Script == words.Han && !w.Pair && !unicode.Is(unicode.Han, letter))
	}
	if hasPair && !isMixed {
		return false
	}
	if isFace := strings.ContainsAny(text, "()（）") && len(text) > 2*len("漢")*(meaningful-kana); isFace {
		return len(all) <= ShortText
	}
	return meaningful == 0 && (len(all) <= few || isMixed)
}

// StandsFree reports whether no digit or hyphen joins a word to a code.
func StandsFree(text string, w words.Word) bool {
	joins := func(at int) bool {
		return uint(at) < uint(len(text)) && (text[at]-'0' < 10 || text[at] == '-' || text[at] == '_')
	}
	return !joins(w.Start-1) && !joins(w.End)
}

// IsOneLetter reports whether a word is a single character.
func IsOneLetter(text string, w words.Word) bool {
	_, size := utf8.DecodeRuneInString(text[w.Start:])
	return w.Start+size == w.End
}

// IsNonWord reports whether a word is laughter, or part of a code such as "vt750". A lone
// digit makes no code, as it is a letter in Arabizi and a syllable in "b4".
func IsNonWord(text string, w *words.Word) bool {
	const longestCode = 4
	hasDigit := func(at int) bool { return uint(at) < uint(len(text)) && isDigit(text[at]) }
	isByNumber := hasDigit(w.Start-1) && hasDigit(w.Start-2) || hasDigit(w.End) && hasDigit(w.End+1)
	return w.End-w.Start <= longestCode && isByNumber || isLaughter(text[w.Start:w.End])
}

// isLaughter reports whether a word ends in two different letters three times over, or twice if
// one is an h.
func isLaughter(word string) bool {
	n, two := len(word), 2
	if word[n-1] >= utf8.RuneSelf {
		two = len("ха")
	}
	if n < 2*two || word[n-1] != word[n-1-two] || word[n-two:] != word[n-2*two:n-two] || word[n-1] == word[n-1-two/2] {
		return false
	}
	return n >= 3*two && word[n-two:] == word[n-3*two:n-2*two] || n < 3*two && strings.ContainsAny(word[n-two:], "hHхХ")
}

// IsListOfNames reports whether a text that is mostly in capitalised words has a
// comma after every few, as names and addresses do.
func IsListOfNames(text string, all []words.Word) bool {
	const fewestCommas, wordsPerName = 2, 3
	commas := strings.Count(text, ",") + strings.Count(text, ";")
	hasLowerCase := strings.ContainsFunc(text, unicode.IsLower)
	return commas >= fewestCommas && len(all) <= wordsPerName*(commas+1) && hasLowerCase &&
		!slices.ContainsFunc(all, func(w words.Word) bool { return w.Script != all[0].Script })
}

// IsCode reports whether the signs of programming stand between many of a text's words.
func IsCode(text string, all []words.Word) bool {
	const fewestSigns, wordsPerSign, longestGap = 2, 3, 12
	if len(all) < wordsPerSign {
		return false
	}
	signs, end := 0, 0
	countIn := func(gap string) {
		// A longer gap is an address or markup, which the scanner has passed over.
		if gap != " " && gap != ", " && len(gap) <= longestGap && (strings.ContainsAny(gap, "{}=[]*|$\\") || strings.Contains(gap, "&&") || strings.Contains(gap, "++") ||
			gap == "(" || gap == "." || gap == " -" || gap == " --" || strings.Contains(gap, ");") || strings.Contains(gap, "):")) {
			signs++
		}
	}
	for _, w := range all {
		countIn(text[min(end, w.Start):w.Start])
		end = w.End
	}
	countIn(text[end:])
	return signs >= fewestSigns && wordsPerSign*signs >= len(all)
}
