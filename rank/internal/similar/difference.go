package similar

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A number so long is a code, which others may write with more around it or in parts.
const shortestCode = 4

// difference is how two names differ. A word is unexplained if the other name has
// nothing that it could be a spelling of.
type difference struct {
	// words is the length of the shorter name, up to 255.
	words uint8
	// shared is the information in the explained words, on the side that has less.
	shared float32
	// sides is how many of the two have an unexplained word: 0 for a respelling, 1 for an
	// omission and 2 for a conflict.
	sides uint8
	// numbersConflict says that a field's numbers disagree, and lacksNumber that one has more.
	numbersConflict, lacksNumber bool
}

func (d difference) differsInNumbers() bool { return d.numbersConflict || d.lacksNumber }

func (c *corpus) differenceOf(a, b []token) (d difference) {
	d.words = uint8(min(lengthOf(a), lengthOf(b), math.MaxUint8))
	sharedA, hasOwnA := c.explain(a, b)
	sharedB, hasOwnB := c.explain(b, a)
	d.shared, d.sides = float32(min(sharedA, sharedB)), uint8(oneIf(hasOwnA)+oneIf(hasOwnB))
	for len(a) > 0 && len(b) > 0 {
		field := min(a[0].field, b[0].field)
		var x, y []token
		x, a = cutField(a, field)
		y, b = cutField(b, field)
		if len(x) > 0 && len(y) > 0 {
			onlyX, onlyY := c.hasOwnNumber(x, y), c.hasOwnNumber(y, x)
			d.numbersConflict = d.numbersConflict || onlyX && onlyY
			d.lacksNumber = d.lacksNumber || onlyX != onlyY
		}
	}
	return d
}

// lengthOf counts two characters of a script without spaces as a word.
func lengthOf(name []token) int {
	halves := 0
	for _, t := range name {
		halves += 2 - oneIf(t.joined)
	}
	return halves / 2
}

func (c *corpus) hasOwnNumber(a, b []token) bool {
	for i, t := range a {
		if c.isNumber[t.word] && !c.isExplained(a, i, b) {
			return true
		}
	}
	return false
}

// explain returns the information in those words of a that b explains, and whether a has
// a word of its own. A number is none, nor is a legal form where b has none.
func (c *corpus) explain(a, b []token) (shared float64, hasOwn bool) {
	for i, t := range a {
		if c.isExplained(a, i, b) {
			shared += c.information[t.word]
		} else if !c.isNumber[t.word] && (!c.isLegalForm(t) || slices.ContainsFunc(b, c.isLegalForm)) {
			hasOwn = true
		}
	}
	return shared, hasOwn
}

func (c *corpus) isLegalForm(t token) bool {
	switch c.spellings[t.word] {
	case "inc", "corp", "co", "ltd", "llc", "llp", "plc", "gmbh":
		return true
	}
	return false
}

func (c *corpus) isExplained(a []token, at int, b []token) bool {
	t := a[at]
	// A character of a script without spaces says little, so it needs a neighbour.
	joinsNext := at+1 < len(a) && a[at+1].joined
	if t.joined || joinsNext {
		return t.joined && hasPair(b, a[at-1].word, t.word) || joinsNext && hasPair(b, t.word, a[at+1].word)
	}
	word := c.spellings[t.word]
	if word == "" || hasWord(b, t.word) {
		return true
	}
	for i, u := range b {
		other := c.spellings[u.word]
		switch {
		case other == "":
		case other == word, c.isJoined(word, b[i:]):
			return true
		case c.isNumber[t.word] && len(word) < shortestCode:
			if c.isJoined(other, a[at:]) || at > 0 && c.isJoined(other, a[at-1:]) {
				return true
			}
		case c.isNumber[t.word]:
			if min(len(word), len(other)) >= shortestCode && (strings.Contains(word, other) || strings.Contains(other, word)) {
				return true
			}
		case isRespelling(word, other) && !hasWord(a, u.word): // The L of "letter L" is not short for letter.
			return true
		}
	}
	return false
}

// isJoined reports whether word is two or more of the first words of text, written as one.
func (c *corpus) isJoined(word string, text []token) bool {
	for i, t := range text {
		rest, ok := strings.CutPrefix(word, c.spellings[t.word])
		if !ok || rest == "" {
			// Flat 1 2 is not Flat 12.
			return ok && i > 0 && (!c.isNumber[t.word] || !c.isNumber[text[i-1].word] || len(word) >= shortestCode-1)
		}
		word = rest
	}
	return false
}

func hasWord(text []token, word int32) bool {
	return slices.ContainsFunc(text, func(t token) bool { return t.word == word })
}

func hasPair(text []token, first, second int32) bool {
	for i := 1; i < len(text); i++ {
		if text[i].word == second && text[i-1].word == first {
			return true
		}
	}
	return false
}

// isRespelling reports whether one word is a part of the other, or a slip away from it.
func isRespelling(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	switch length := utf8.RuneCountInString(a); {
	case strings.HasPrefix(b, a), length >= 3 && strings.Contains(b, a):
		return true
	case length < 3 || len(b)-len(a) > 4 || a[0] != b[0] && a[len(a)-1] != b[len(b)-1]:
		return false
	}
	return isKeystrokeAway(a, b)
}
