package subword

import (
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/vocab"
)

// form is what a word is made of. The characters of a number or a hash say nothing,
// and n-grams of them would be learnt by chance.
type form int

const (
	ordinary form = iota
	number        // digits, with any marks between them
	hash          // hexadecimal: a commit, an address in memory
	code          // another jumble of letters and digits: a key, a part's number
)

const (
	hashShape  = "<hash>"
	digitShape = '#'
)

func formOf(word []byte) form {
	// A name such as utf8, i18n or ed25519 changes between letters and digits once or twice.
	const fewestChanges, shortestMixed, shortestHex = 3, 6, 8
	digits, letters, changes, isHex, wasDigit := 0, 0, 0, true, false
	for at, b := range word {
		isDigit := b-'0' <= 9
		digits += oneIf(isDigit)
		letters += oneIf(b|0x20-'a' < 26 || b >= utf8.RuneSelf)
		changes += oneIf(at > 0 && isDigit != wasDigit)
		isHex = isHex && (isDigit || b|0x20-'a' < 6 || at == 1 && b == 'x' && word[0] == '0')
		wasDigit = isDigit
	}
	isJumble := changes >= fewestChanges && len(word) >= shortestMixed
	switch {
	case digits == 0:
		return ordinary
	case letters == 0:
		return number
	case isHex && (isJumble || len(word) >= shortestHex):
		return hash
	case isJumble && digits+letters == len(word):
		return code
	}
	return ordinary
}

// shaper has the memory for the shape of one word at a time.
type shaper struct{ shape []byte }

// of returns the shape of a number or a hash, as ##.##.#### is of a date, and any other word as it is.
func (s *shaper) of(word []byte) []byte {
	switch formOf(word) {
	case hash, code:
		s.shape = append(s.shape[:0], hashShape...)
	case number:
		s.shape = append(s.shape[:0], word...)
		for at, b := range word {
			if b-'0' <= 9 {
				s.shape[at] = digitShape
			}
		}
	default:
		return word
	}
	return s.shape
}

// replaceByShapes puts its shape in the place of each hash, and of each number or code that
// only one text has. That is what an Encoder does with those that it does not know, so the
// shapes are learnt from just such words. A number that recurs, such as 404, stays.
func (c *Corpus) replaceByShapes(sequences *lists) {
	holders, lastText := make([]int32, c.words.Len()), make([]int32, c.words.Len())
	for text := range sequences.len() {
		for _, word := range sequences.at(text) {
			holders[word] += int32(oneIf(lastText[word] != int32(text+1) && !c.isCopy[text]))
			lastText[word] = int32(text + 1)
		}
	}
	var shapes shaper
	replacements := make([]int32, len(holders))
	for word := range int32(len(holders)) {
		replacements[word] = word
		key := c.words.Key(word)
		if f := formOf(key); f == hash || f != ordinary && holders[word] < fewestHolders {
			if shape := c.words.Add(shapes.of(key)); shape != vocab.None {
				replacements[word] = shape
			}
		}
	}
	for at, word := range sequences.items {
		sequences.items[at] = replacements[word]
	}
}
