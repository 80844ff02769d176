package langid

import (
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// Spelling out a word takes ten times as long as adding a listed one's row, so it is
// done only while it could change the answer.

// speltCost is the most that a spelling costs one language above another.
const speltCost = 10 * model.PerNat

// More unlisted words than this need no wider margin.
const manyUnlisted = 4

// spellingMargin returns the lead that so many unlisted words seldom overturn.
func spellingMargin(unlisted int) int {
	return (3 + 2*min(unlisted, manyUnlisted)) * model.PerNat
}

// findUnlisted returns the places of the batch's words that could be spelt out.
func (s *scorer) findUnlisted() []uint8 {
	batch, n := s.scanner.Words(), 0
	for i := range batch {
		s.unlistedRoom[uint8(n)] = uint8(i)
		n += count(s.rows[uint8(i)] == 0) &^ count(batch[i].Pair) &^ count(s.limits[uint8(i)] == 0)
	}
	return s.unlistedRoom[:n]
}

// spellNext sets the speller going on the next unlisted word that matters, if there is one.
func (s *scorer) spellNext(d *Detector, c *contest) {
	for ; s.spelt < len(s.unlisted) && !s.isSettled(d, c, spellingMargin(len(s.unlisted)-s.spelt)); s.spelt++ {
		i := s.unlisted[s.spelt]
		letters, row := s.unstretch(c, s.scanner.Letters(s.scanner.Words()[i]))
		if s.isSpelling = row == 0; s.isSpelling {
			s.speller.Begin(d.model, c.Script, letters)
			return
		}
		kernel.SumRows(s.sums, s.sums, c.WordRows, []uint16{row}, s.limits[i:])
		s.findNear(d)
	}
}

// finishSpelling adds the spelling that was looked up, and any others that matter.
func (s *scorer) finishSpelling(d *Detector, c *contest) {
	for s.isSpelling {
		kernel.AddExcess(s.sums, s.speller.Sum(), uint16(min(s.limits[s.unlisted[s.spelt]], speltCost)))
		s.spelt, s.isSpelling = s.spelt+1, false
		s.findNear(d)
		s.spellNext(d, c)
		s.lookUpSpelling()
	}
}

// isSettled reports whether the answer leads by more than margin.
func (s *scorer) isSettled(d *Detector, c *contest, margin int) bool {
	limit, near, isAllowed := above(s.field.least, margin), 0, false
	for _, column := range s.field.columns {
		if s.sumRoom[column] > limit {
			continue
		}
		if near++; near == 1 {
			isAllowed = c.allowed[column]
		} else if isAllowed {
			return false
		}
	}
	if isAllowed {
		return true
	}
	// The text is clearly in another language, and so it is Unknown.
	rivals := kernel.AtMost(&s.near, s.sums, above(limit, s.unknownGap(c)))
	return !d.config.Force && !slices.ContainsFunc(rivals, func(column uint8) bool { return c.allowed[column] })
}

// unstretch returns an unlisted word's letters as they would be plainly written, and their row if they have one.
func (s *scorer) unstretch(c *contest, letters []rune) (plain []rune, row uint16) {
	if !isStretched(letters) {
		return letters, 0
	}
	// "goooood" may be "good" or "god", and "sooo" is "so" before it is "soo".
	hashes := [2]uint64{words.Hash(shorten(s.variant[:0], letters, 2))}
	plain = shorten(s.variant[:0], letters, 1)
	hashes[1] = words.Hash(plain)
	var rows [2]uint16
	kernel.Find(rows[:], c.Words, hashes[:])
	// Rows are in order of frequency. Taking 1 off makes "none" the last.
	return plain, min(rows[0]-1, rows[1]-1) + 1
}

// isStretched reports whether a word has one letter three times running, as in
// "nooo". A word made mostly of such runs is more likely a hand on a keyboard.
func isStretched(letters []rune) bool {
	hasTriple := false
	for i := 2; i < len(letters); i++ {
		hasTriple = hasTriple || (letters[i]^letters[i-1])|(letters[i]^letters[i-2]) == 0
	}
	if !hasTriple {
		return false
	}
	runs, stretched := 0, 0
	for i, letter := range letters {
		if i == 0 || letter != letters[i-1] {
			runs++
			stretched += count(i+2 < len(letters) && letter == letters[i+1] && letter == letters[i+2])
		}
	}
	return 2*stretched <= runs
}

// shorten appends letters to dst, with each run of three or more cut to length.
func shorten(dst, letters []rune, length int) []rune {
	for start, end := 0, 0; start < len(letters); start = end {
		for end < len(letters) && letters[end] == letters[start] {
			end++
		}
		if end-start < 3 {
			dst = append(dst, letters[start:end]...)
		} else {
			dst = append(dst, letters[start:start+length]...)
		}
	}
	return dst
}
