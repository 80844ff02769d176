package lex

import (
	"iter"
	"math/bits"
	"slices"
)

// Window forms word n-grams from the latest words. The zero Window is empty.
type Window struct {
	text   []byte
	words  []windowWord
	broken bool
}

type windowWord struct{ at, source int }

// Reset empties the window for a new text.
func (w *Window) Reset() { *w = Window{text: w.text[:0], words: w.words[:0]} }

// Skip notes a stop word. N-grams reach over it, but its neighbours are not joined.
func (w *Window) Skip() { w.broken = true }

// Push adds a word, spelt as given, and returns the lengths, from 2 up, of the
// n-grams that end with it. Joined characters form a bigram whatever lengths are wanted.
func (w *Window) Push(spelling []byte, word Word, wanted Range) Range {
	const slack = 64
	if len(w.words) >= wanted.Max+slack {
		w.keepLast(wanted.Max)
	}
	if word.Joined && !w.broken {
		wanted.Max = max(wanted.Max, 2)
	} else {
		w.text = append(w.text, ' ')
	}
	w.broken = false
	w.words = append(w.words, windowWord{len(w.text), word.Start})
	w.text = append(slices.Grow(w.text, len(spelling)+keySlack), spelling...)
	return Range{max(wanted.Min, 2), min(wanted.Max, len(w.words))}
}

// Last returns the last n words as one term, and where the first starts in Scanner.Text.
func (w *Window) Last(n int) (term []byte, start int) {
	first := w.words[len(w.words)-n]
	return w.text[first.at:], first.source
}

func (w *Window) keepLast(n int) {
	w.words = append(w.words[:0], w.words[len(w.words)-n:]...)
	cut := w.words[0].at
	w.text = append(w.text[:0], w.text[cut:]...)
	for i := range w.words {
		w.words[i].at -= cut
	}
}

// CharGrams yields the key of each character n-gram of a unit from CharUnits,
// shortest first, with its place in s.Text. A key lasts until the next.
func (s *Scanner) CharGrams(unit Word) iter.Seq2[[]byte, Word] {
	return func(yield func([]byte, Word) bool) {
		// Byte 0 is spare, so that every n-gram has a byte before it to lend to CharMark.
		text, shift := slices.Grow(s.padded[:0], 1)[:1], unit.Start-1
		padded := s.CharUnit != WholeText
		if padded {
			text, shift = append(text, ' '), shift-1
		}
		text = append(slices.Grow(text, unit.End-unit.Start+1+keySlack), s.Text[unit.Start:unit.End]...)
		if padded {
			text = append(text, ' ')
		}
		s.padded = text
		marked := oneIf(s.Mixed())

		firstEnd, firstRunes := 1, 0
		for n := s.Chars.Min; n <= s.Chars.Max; n++ {
			for ; firstRunes < n && firstEnd < len(text); firstRunes++ {
				firstEnd += runeLength(text[firstEnd])
			}
			// As in scikit-learn, a word shorter than the shortest n-gram counts whole.
			if firstRunes < n && (!padded || n > s.Chars.Min) {
				return
			}
			for start, end := 1, firstEnd; ; start, end = start+runeLength(text[start]), end+runeLength(text[end]) {
				lent := text[start-1]
				text[start-1] = CharMark
				place := Word{Start: max(start+shift, unit.Start), End: min(end+shift, unit.End)}
				more := yield(text[start-marked:end], place)
				text[start-1] = lent
				if !more {
					return
				}
				if end == len(text) {
					break
				}
			}
		}
	}
}

// runeLength returns the length of the UTF-8 sequence that starts with b.
func runeLength(b byte) int { return max(1, bits.LeadingZeros8(^b)) }

// Terms passes each term of s.Text to visit with its place in s.Text, words
// first. A key lasts until the next call.
func (s *Scanner) Terms(visit func(key []byte, start, end int)) {
	if lengths := s.Options.Words; lengths.Max > 0 {
		var window Window
		s.Words(func(words []Word) {
			for _, word := range words {
				stem := s.Filter(s.Text[word.Start:word.End])
				if stem == nil {
					window.Skip()
					continue
				}
				if lengths.Min == 1 {
					visit(stem, word.Start, word.End)
				}
				for due := window.Push(stem, word, lengths); due.Min <= due.Max; due.Min++ {
					term, start := window.Last(due.Min)
					visit(term, start, word.End)
				}
			}
		})
	}
	if s.Chars.Max > 0 {
		s.CharUnits(func(units []Word) {
			for _, unit := range units {
				for key, place := range s.CharGrams(unit) {
					visit(key, place.Start, place.End)
				}
			}
		})
	}
}
