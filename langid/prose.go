package langid

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// This file tells prose from what only has letters in it.

// isSymbols reports whether a text's only words are lone letters: a few, as in "25 °C"
// or "1920x1080", or those of a face. Outside a face, a Han or Hangul character
// says more than that.
func isSymbols(text string, all []words.Word) bool {
	const few = 3
	const firstLoneJamo, lastLoneJamo = 'ㄱ', 'ㆎ'
	if all[0].End-all[0].Start > utf8.UTFMax {
		return false // as for most texts
	}
	isMixed, hasPair, meaningful, kana := false, false, 0, 0
	for _, w := range all {
		letter, size := utf8.DecodeRuneInString(text[w.Start:])
		if hasPair = hasPair || w.Pair; !w.Pair && w.Start+size != w.End || hasPair && len(all) > shortText {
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
		return len(all) <= shortText
	}
	return meaningful == 0 && (len(all) <= few || isMixed)
}

func isOneLetter(text string, w words.Word) bool {
	_, size := utf8.DecodeRuneInString(text[w.Start:])
	return w.Start+size == w.End
}

// isMisdecoded reports whether a text opens as UTF-8 does when it is read in the old code
// page of its own script: as letters of that script, with the same one or two ahead of each.
func isMisdecoded(text string) bool {
	const fewestLetters, mostStrays = 6, 2
	for letters, strays := 0, 0; text != "" && strays <= mostStrays; {
		lead := misdecodedLead(text)
		if lead > 0 {
			if text, letters = text[lead:], letters+1; letters == fewestLetters {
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

// shortText is the most words of a text in which any one of them may decide.
const shortText = 8

// limitNonWords limits what the parts of a code, such as "vt750", faces and laughter cost.
func (s *scorer) limitNonWords() {
	const nonWordCost = model.PerNat
	text := s.scanner.Text()
	isDigit := func(at int) bool { return uint(at) < uint(len(text)) && text[at]-'0' < 10 }
	for i, w := range s.scanner.Words() {
		const longestCode = 4
		isCode := w.End-w.Start <= longestCode && (isDigit(w.Start-1) || isDigit(w.End))
		isFace := w.End-w.Start == 2 && !w.Capital && text[w.Start+1]-'A' < 26 // as in xD
		if isCode || isFace || isLaughter(text[w.Start:w.End]) {
			s.limits[i] = min(s.limits[i], nonWordCost)
		}
	}
}

// isLaughter reports whether a word ends in two letters three times over, or twice if
// one is an h.
func isLaughter(word string) bool {
	n, two := len(word), 2
	if word[n-1] >= utf8.RuneSelf {
		two = len("ха")
	}
	if n < 2*two || word[n-1] != word[n-1-two] || word[n-two:] != word[n-2*two:n-two] {
		return false
	}
	return n >= 3*two && word[n-two:] == word[n-3*two:n-2*two] || n < 3*two && strings.ContainsAny(word[n-two:], "hHхХ")
}

// notProse is the most confidence in the language of a list of names or a piece of
// code, which are as much at home in a text in any other.
const notProse = 0.45

// isListOfNames reports whether a text that is mostly in capitalised words has a
// comma after every few, as names and addresses do.
func isListOfNames(text string, all []words.Word) bool {
	const fewestCommas, wordsPerName = 2, 3
	commas := strings.Count(text, ",") + strings.Count(text, ";")
	hasLowerCase := strings.ContainsFunc(text, unicode.IsLower)
	return commas >= fewestCommas && len(all) <= wordsPerName*(commas+1) && hasLowerCase &&
		!slices.ContainsFunc(all, func(w words.Word) bool { return w.Script != all[0].Script })
}

// isCode reports whether the signs of programming stand between many of a text's words.
func isCode(text string, all []words.Word) bool {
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
