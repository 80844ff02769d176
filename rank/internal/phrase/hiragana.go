package phrase

import (
	"slices"
	"strings"
	"unicode"
)

// nounEndings are the hiragana with which a verb's stem makes a noun, or part of one: 手続き, 問い合わせ.
var nounEndings = strings.Fields("い え き ぎ け げ し じ せ ち び べ み め り れ っ わせ もり まり わり がり かり らし らせ しみ ども")

// startsWithParticle is true of the hiragana after a noun, and not of the がる in 上がる.
func startsWithParticle(kana []token) bool {
	const particles, verbEndings = "はがをにでとのもへやだ", "るらりれっすさせ"
	if len(kana) > 1 && startsWithAny(kana[1], verbEndings) {
		return slices.Contains([]string{"か ら", "で す", "だ っ"}, termOf(kana[:2])) || startsWithAny(kana[0], "はをにの")
	}
	return startsWithAny(kana[0], particles)
}

// markEndings marks the hiragana that belong to nouns. It goes backwards, since the
// し of 申し込み is one only because a noun follows, as it does not in 申し込む.
func markEndings(tokens []token) {
	var isInNoun bool // whether the Han characters after these end as a noun does
	for i, t := range slices.Backward(tokens) {
		if !t.unspaced || !isIn(unicode.Han, t) {
			continue
		}
		rest := tokens[i+1:]
		n := 0
		for n < len(rest) && rest[n].joined && isIn(unicode.Hiragana, rest[n]) {
			n++
		}
		kana, isHanNext := rest[:n], n < len(rest) && rest[n].joined && isIn(unicode.Han, rest[n])
		// Two characters and し are most often a verb, as in 導入し、.
		isVerb := n == 1 && kana[0].spelling == "し" && i > 0 && t.joined && isIn(unicode.Han, tokens[i-1])
		size := endingSize(kana, !isVerb && (isInNoun || !isHanNext))
		for k := range size {
			kana[k].isEnding = true
		}
		if n > 0 || !isHanNext {
			isInNoun = n == 0 || size > 0 || startsWithParticle(kana)
		}
	}
}

// endingSize returns how many of the hiragana after a Han character are a noun's ending.
// A particle must follow them, unless they may be all that there are.
func endingSize(kana []token, mayBeAll bool) int {
	for size := min(2, len(kana)); size > 0; size-- {
		ending, isAll := termOf(kana[:size]), size == len(kana)
		if !slices.Contains(nounEndings, strings.ReplaceAll(ending, " ", "")) {
			continue
		}
		if isAll && mayBeAll || !isAll && ending != "っ" && startsWithParticle(kana[size:]) {
			return size
		}
	}
	return 0
}
