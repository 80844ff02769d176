package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A stretch is characters of a script without spaces that no punctuation or grammar parts,
// in clusters: the least that a word can be cut into. Each cluster is some tokens.
type stretch [][]token

const (
	// Words of grammar that are seldom part of another word.
	chineseGrammar = "的了是很吗嗎呢吧啊这這那我你他她们們也又个個"
	// These are part of words too, so only a sequence that recurs in its text may have them.
	chineseLinks = "和在与與或并並就都"

	// In Thai and Lao some vowels are written before their consonant, and others after.
	leadingVowels, followingVowels = "เแโใไເແໂໃໄ", "ะาำๅฯະາຳ"
	// These signs need the next consonant, and those silence their own.
	openSigns, closingSigns = "\u0E31\u0EB1\u17D2\u1039", "\u0E4C\u0ECC\u103A"
	// These follow a sound, and so start no word.
	smallKana = "ーァィゥェォッャュョン々"
)

// thaiGrammar is like chineseGrammar.
var thaiGrammar = []string{"ที่", "และ", "ของ", "เป็น", "ได้", "ให้", "จะ", "ไม่", "นี้", "นั้น", "ว่า", "แล้ว", "จาก", "แต่", "หรือ", "ซึ่ง", "ใน", "กับ", "ครับ", "ค่ะ", "ๆ"}

func isIn(script *unicode.RangeTable, t token) bool {
	r, _ := utf8.DecodeRuneInString(t.spelling)
	return unicode.Is(script, r)
}

func startsWithAny(t token, characters string) bool {
	r, _ := utf8.DecodeRuneInString(t.spelling)
	return strings.ContainsRune(characters, r)
}

// isBound reports whether no word can end between two neighbours.
func isBound(before, after token) bool {
	return startsWithAny(before, leadingVowels) || strings.ContainsAny(before.spelling, openSigns) || cannotStart(after)
}

func cannotStart(t token) bool {
	return t.isEnding || startsWithAny(t, followingVowels+smallKana) || strings.ContainsAny(t.spelling, closingSigns)
}

// stretchesOf returns those of a text's tokens.
func stretchesOf(tokens []token) (stretches []stretch) {
	isJapanese := slices.ContainsFunc(tokens, func(t token) bool { return t.unspaced && isIn(unicode.Hiragana, t) })
	isUsable := func(t token) bool {
		return t.unspaced && !t.isStop && (t.isEnding || !isIn(unicode.Hiragana, t)) && (isJapanese || !startsWithAny(t, chineseGrammar))
	}
	for start := 0; start < len(tokens); {
		isMeasure := start > 0 && tokens[start-1].isNumber && isIn(unicode.Han, tokens[start]) // as in 1945年
		if !isUsable(tokens[start]) || cannotStart(tokens[start]) || isMeasure {
			start++
			continue
		}
		var s stretch
		end := start + 1
		for ; end < len(tokens) && tokens[end].joined && isUsable(tokens[end]); end++ {
			if !isBound(tokens[end-1], tokens[end]) {
				s, start = append(s, tokens[start:end]), end
			}
		}
		if !startsWithAny(tokens[end-1], leadingVowels) {
			s = append(s, tokens[start:end])
		}
		stretches, start = s.appendCut(stretches), end
	}
	return stretches
}

// appendCut appends the parts of s between Thai words of grammar.
func (s stretch) appendCut(stretches []stretch) []stretch {
	const longest = 3 // of those words, in clusters
	start := 0
	for at := 0; at < len(s) && isIn(unicode.Thai, s[0][0]); at++ {
		for end := at + 1; end <= min(at+longest, len(s)); end++ {
			if slices.Contains(thaiGrammar, s[at:end].spell()) {
				stretches, start, at = append(stretches, s[start:at]), end, end-1
				break
			}
		}
	}
	return append(stretches, s[start:])
}

func (s stretch) spell() string {
	var word strings.Builder
	for _, cluster := range s {
		for _, t := range cluster {
			word.WriteString(t.terms[0])
		}
	}
	return word.String()
}

// mayBeWord is false of what would recur by chance: one character, two clusters of an
// alphabet, or the last consonant of one word with the next.
func (s stretch) mayBeWord() bool {
	if len(s) > 1 && len(s[0]) == 1 && utf8.RuneCountInString(s[0][0].spelling) == 1 && startsWithAny(s[1][0], leadingVowels) {
		return false
	}
	return len(s) > 2 || len(s) == 2 && (isIn(unicode.Han, s[0][0]) || isIn(unicode.Katakana, s[0][0]))
}

// mostClusters is the length of the longest word.
func (s stretch) mostClusters() int {
	if len(s) > 0 && isIn(unicode.Han, s[0][0]) {
		return 8
	}
	return 12
}
