package near

import (
	"slices"
	"unicode"
)

// The likenesses. They were chosen on questions in Arabic, Chinese, English, German and Vietnamese,
// on Cranfield and on a manual's titles, and checked on Russian and on a mixture of
// languages.
const (
	sameStem = 0.7
	// It leaves room for a part of linked words, which may be near too: e-mail and mail, for email.
	sameLetters = 0.5
	oneSlip     = 0.3
	// partly scales the share of letters in common, and does so again unless both words start with them.
	partly = 0.7
	// A word that is less alike is not worth its reading.
	leastAlike = 0.05
)

const shortestRun = 3

// likeness says, from 0 to 1, how well a document's word stands for a query's.
func likeness(query, word skeleton) float64 {
	if slices.Equal(query, word) {
		return sameLetters
	}
	shared := sharedRun(query, word)
	switch {
	case isSlip(query, word):
		return max(shared, oneSlip)
	case len(query) >= longWord && withinSlips(query, word, 2):
		return max(shared, oneSlip/2)
	}
	return shared
}

// sharedRun weighs the best run of letters that both have, by how much of each it is.
func sharedRun(query, word skeleton) (best float64) {
	for i := range query {
		for k := range word {
			if query[i] != word[k] || i > 0 && k > 0 && query[i-1] == word[k-1] {
				continue
			}
			n := commonPrefix(query[i:], word[k:])
			if !isTelling(query, word, i, k, n) {
				continue
			}
			ofQuery, ofWord := float64(n)/float64(len(query)), float64(n)/float64(len(word))
			weight := partly * ofQuery * ofQuery * ofWord
			if i > 0 || k > 0 {
				weight *= partly
			}
			best = max(best, weight)
		}
	}
	return best
}

// isTelling reports whether the n letters at query[i] and word[k] are more than chance.
func isTelling(query, word skeleton, i, k, n int) bool {
	switch {
	case isOpenSyllable(query): // with a particle, and not with a last consonant of its own
		return n == len(query) && k == 0 && n < len(word) && isFirstJamo(word[n])
	case n < shortestRun || cutsNumber(query, i) || cutsNumber(query, i+n) || cutsNumber(word, k) || cutsNumber(word, k+n):
		return false
	case n == len(query): // unfinished, or part of a compound
		return n > shortestRun || k == 0 || k+n == len(word)
	case n == len(word): // with a particle, or a compound
		isHalf := n > shortestRun && 2*n == len(query) && (i == 0 || i == n)
		return n > shortestRun+1 || 2*n > len(query) || isHalf
	case n == shortestRun || 2*n < len(query) || hasDigit(query): // Numbers that differ are different things.
		return false
	case i == 0 && k == 0:
		return true
	}
	// Many words share an ending, and the end of giraffe starts affected by chance.
	return (i == 0 || k == 0) && (n > shortestRun+1 || 3*n > 2*len(query))
}

// isOpenSyllable is true of a Korean word such as 차, which has too few letters for a run.
func isOpenSyllable(s skeleton) bool { return len(s) == 2 && isFirstJamo(s[0]) }

func isFirstJamo(r rune) bool { return 0x1100 <= r && r <= 0x115F }

func commonPrefix(a, b skeleton) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func cutsNumber(s skeleton, at int) bool {
	return 0 < at && at < len(s) && unicode.IsDigit(s[at-1]) && unicode.IsDigit(s[at])
}

func hasDigit(s skeleton) bool { return slices.ContainsFunc(s, unicode.IsDigit) }

// isSlip is false of short words, which are different words if one letter is.
func isSlip(a, b skeleton) bool {
	const shortest = 4
	return max(len(a), len(b)) >= shortest && withinSlips(a, b, 1)
}

// withinSlips reports whether b is a with at most so many letters added, dropped,
// changed, or swapped with the next. No slip makes another number.
func withinSlips(a, b skeleton, slips int) bool {
	if len(a)-len(b) > slips || len(b)-len(a) > slips {
		return false
	}
	same := commonPrefix(a, b)
	a, b = a[same:], b[same:]
	if slips == 0 || len(a)+len(b) == 0 {
		return len(a)+len(b) == 0
	}
	inA, inB := startsWithLetter(a), startsWithLetter(b)
	isSwap := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return inA && withinSlips(a[1:], b, slips-1) ||
		inB && withinSlips(a, b[1:], slips-1) ||
		inA && inB && withinSlips(a[1:], b[1:], slips-1) ||
		(inA || inB) && isSwap && withinSlips(a[2:], b[2:], slips-1)
}

func startsWithLetter(s skeleton) bool {
	return len(s) > 0 && (unicode.IsLetter(s[0]) || unicode.IsMark(s[0]))
}
