package lex

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// stemEnglish is Snowball's English algorithm (Porter2), written out because the
// generated program takes longer over a corpus's distinct words than all the rest
// of TF-IDF. A test holds the two equal. It leaves unusual words to that program.
func (l Language) stemEnglish(s *Scanner, word []byte) []byte {
	for _, b := range word {
		if b >= utf8.RuneSelf || b == '\'' || b == 'Y' {
			return l.stem(s, word)
		}
	}
	if len(word) < 3 {
		return word
	}
	s.stem = slices.Grow(s.stem[:0], len(word)+keySlack)
	if stem, ok := irregularStem(word); ok {
		return append(s.stem, stem...)
	}
	w := englishWord{text: append(s.stem, word...)}
	w.markRegions()
	w.removePlural()
	switch string(w.text) {
	case "inning", "outing", "canning", "herring", "earring", "proceed", "exceed", "succeed":
		return w.text
	}
	w.removeTense()
	if n := len(w.text); n > 2 && w.text[n-1]|0x20 == 'y' && !isVowel(w.text[n-2]) {
		w.text[n-1] = 'i'
	}
	w.simplifyDoubleSuffix()
	w.simplifySuffix()
	w.removeSuffix()
	w.removeFinalLetter()
	for i, b := range w.text {
		if b == 'Y' {
			w.text[i] = 'y'
		}
	}
	return w.text
}

func irregularStem(word []byte) (string, bool) {
	switch string(word) {
	case "skis":
		return "ski", true
	case "skies":
		return "sky", true
	case "dying":
		return "die", true
	case "lying":
		return "lie", true
	case "tying":
		return "tie", true
	case "idly", "gently", "singly":
		return view(word[:len(word)-1]), true
	case "ugly":
		return "ugli", true
	case "early":
		return "earli", true
	case "only":
		return "onli", true
	case "sky", "news", "howe", "atlas", "cosmos", "bias", "andes":
		return view(word), true
	}
	return "", false
}

// englishWord is a word being stemmed, with Y for a y that is a consonant.
// Most suffixes count only if they start in the region R1 or R2.
type englishWord struct {
	text   []byte
	r1, r2 int
}

func isVowel(b byte) bool {
	const vowels = 1 | 1<<('e'-'a') | 1<<('i'-'a') | 1<<('o'-'a') | 1<<('u'-'a') | 1<<('y'-'a')
	return uint32(vowels)>>(b-'a')&1 != 0
}

func (w *englishWord) markRegions() {
	for i, b := range w.text {
		if b == 'y' && (i == 0 || isVowel(w.text[i-1])) {
			w.text[i] = 'Y'
		}
	}
	w.r1 = w.afterSyllable(0)
	for _, prefix := range [...]string{"gener", "commun", "arsen"} {
		if w.text[0] == prefix[0] && bytes.HasPrefix(w.text, []byte(prefix)) {
			w.r1 = len(prefix)
		}
	}
	w.r2 = w.afterSyllable(w.r1)
}

func (w *englishWord) afterSyllable(start int) int {
	for i := start + 1; i < len(w.text); i++ {
		if isVowel(w.text[i-1]) && !isVowel(w.text[i]) {
			return i + 1
		}
	}
	return len(w.text)
}

func (w *englishWord) endsInShortSyllable(end int) bool {
	if end < 2 || isVowel(w.text[end-1]) || !isVowel(w.text[end-2]) {
		return false
	}
	return end == 2 || !isVowel(w.text[end-3]) && strings.IndexByte("wxY", w.text[end-1]) < 0
}

// find returns the first of suffixes that the word ends in, and where it starts.
func (w *englishWord) find(suffixes ...string) (suffix string, start int) {
	last := w.text[len(w.text)-1]
	for _, suffix := range suffixes {
		if start := len(w.text) - len(suffix); suffix[len(suffix)-1] == last && start >= 0 && string(w.text[start:]) == suffix {
			return suffix, start
		}
	}
	return "", -1
}

func (w *englishWord) replace(start int, with string) { w.text = append(w.text[:start], with...) }

func (w *englishWord) removePlural() {
	switch suffix, start := w.find("sses", "ied", "ies", "us", "ss", "s"); suffix {
	case "sses":
		w.replace(start, "ss")
	case "ied", "ies":
		if start > 1 {
			w.replace(start, "i")
		} else {
			w.replace(start, "ie")
		}
	case "s":
		if slices.ContainsFunc(w.text[:start-1], isVowel) {
			w.replace(start, "")
		}
	}
}

func (w *englishWord) removeTense() {
	suffix, start := w.find("eedly", "ingly", "edly", "eed", "ing", "ed")
	if strings.HasPrefix(suffix, "eed") {
		if start >= w.r1 {
			w.replace(start, "ee")
		}
		return
	}
	if start < 0 || !slices.ContainsFunc(w.text[:start], isVowel) {
		return
	}
	w.replace(start, "")
	if ending, _ := w.find("at", "bl", "iz"); ending != "" || start == w.r1 && w.endsInShortSyllable(start) {
		w.replace(start, "e")
	} else if double, _ := w.find("bb", "dd", "ff", "gg", "mm", "nn", "pp", "rr", "tt"); double != "" {
		w.replace(start-1, "")
	}
}

// In these lists a suffix comes before any shorter one that it ends in.
var (
	doubleSuffixes = [...]string{
		"ization", "ational", "fulness", "ousness", "iveness", "tional", "biliti", "lessli", "entli", "ation", "alism", "aliti",
		"ousli", "iviti", "fulli", "enci", "anci", "abli", "izer", "ator", "alli", "bli", "ogi", "li",
	}
	singleSuffixes = [len(doubleSuffixes)]string{
		"ize", "ate", "ful", "ous", "ive", "tion", "ble", "less", "ent", "ate", "al", "al",
		"ous", "ive", "ful", "ence", "ance", "able", "ize", "ate", "al", "ble", "og", "",
	}
	longSuffixes  = [...]string{"ational", "tional", "alize", "icate", "iciti", "ative", "ical", "ness", "ful"}
	shortSuffixes = [len(longSuffixes)]string{"ate", "tion", "al", "ic", "ic", "", "ic", "", ""}
	lastSuffixes  = [...]string{
		"ement", "ance", "ence", "able", "ible", "ment", "ant", "ent", "ism", "ate", "iti", "ous", "ive", "ize", "ion", "al", "er", "ic",
	}
)

func (w *englishWord) simplifyDoubleSuffix() {
	if len(w.text)-w.r1 < 2 {
		return
	}
	switch suffix, start := w.find(doubleSuffixes[:]...); {
	case start < w.r1:
	case suffix == "ogi" && w.text[start-1] != 'l':
	case suffix == "li" && strings.IndexByte("cdeghkmnrt", w.text[start-1]) < 0:
	default:
		w.replace(start, singleSuffixes[slices.Index(doubleSuffixes[:], suffix)])
	}
}

func (w *englishWord) simplifySuffix() {
	if suffix, start := w.find(longSuffixes[:]...); start >= w.r1 && (suffix != "ative" || start >= w.r2) {
		w.replace(start, shortSuffixes[slices.Index(longSuffixes[:], suffix)])
	}
}

func (w *englishWord) removeSuffix() {
	if len(w.text)-w.r2 < 2 {
		return
	}
	if suffix, start := w.find(lastSuffixes[:]...); start >= w.r2 && (suffix != "ion" || w.text[start-1] == 's' || w.text[start-1] == 't') {
		w.replace(start, "")
	}
}

func (w *englishWord) removeFinalLetter() {
	last := len(w.text) - 1
	if w.text[last] == 'e' && (last >= w.r2 || last >= w.r1 && !w.endsInShortSyllable(last)) ||
		w.text[last] == 'l' && last >= w.r2 && w.text[last-1] == 'l' {
		w.replace(last, "")
	}
}
