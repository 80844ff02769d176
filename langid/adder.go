package langid

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// adder is the room for adding up the costs of one batch.
//
// Spelling out a word takes ten times as long as adding a listed one's row, so it is
// done only while it could change the answer.
type adder struct {
	sums    [kernel.MaxWidth]uint16
	near    [kernel.MaxWidth]uint8
	speller speller
}

// speltCost is the most that a spelling costs one language above another.
const speltCost = 10 * model.PerNat

// More unlisted words than this need no wider margin.
const manyUnlisted = 4

// spellingMargin returns the lead that so many unlisted words seldom overturn.
func spellingMargin(unlisted int) int {
	return (5 + 2*min(unlisted, manyUnlisted)) * model.PerNat
}

// sumListed gives a new score its sums, at one row for each listed word of a batch that was
// looked up. It begins to spell out the first of the others, if that could change the answer.
func (a *adder) sumListed(d *Detector, b *batch, s *score) {
	c := s.contest
	s.sums = a.sums[:len(c.priors)]
	if !c.HasTables() {
		copy(s.sums, c.priors)
		a.findNear(d, s)
		return
	}
	length := len(b.Words())
	kernel.SumRows(s.sums, c.priors, c.WordRows, b.rows[:length], b.limits[:])
	a.findNear(d, s)
	if length > manyUnlisted && a.isSettled(d, s, spellingMargin(manyUnlisted)) {
		return // as most sentences do, whichever words are unlisted
	}
	s.toSpell = a.beginSpelling(d, b, s, b.findUnlisted())
}

// beginSpelling sets the speller going on the next of unlisted that matters. It returns
// that and those after it, or none.
func (a *adder) beginSpelling(d *Detector, b *batch, s *score, unlisted []uint8) []uint8 {
	c := s.contest
	for len(unlisted) > 0 && !a.isSettled(d, s, spellingMargin(len(unlisted))) {
		i := unlisted[0]
		letters, row := a.speller.unstretch(c, b.Letters(b.Words()[i]))
		if row == 0 {
			a.speller.Begin(d.model, c.Script, letters)
			return unlisted
		}
		kernel.SumRows(s.sums, s.sums, c.WordRows, []uint16{row}, b.limits[i:])
		a.findNear(d, s)
		s.spelt++
		unlisted = unlisted[1:]
	}
	return nil
}

func (a *adder) lookUpSpelling(s *score) {
	if len(s.toSpell) > 0 {
		a.speller.LookUp()
	}
}

// finishSpelling adds the spelling that was looked up, and any others that matter.
func (a *adder) finishSpelling(d *Detector, b *batch, s *score) {
	for len(s.toSpell) > 0 {
		kernel.AddExcess(s.sums, a.speller.Sum(), uint16(min(b.limits[s.toSpell[0]], speltCost)))
		a.findNear(d, s)
		s.spelt++
		s.toSpell = a.beginSpelling(d, b, s, s.toSpell[1:])
		a.lookUpSpelling(s)
	}
}

// findNear follows every change of a score's sums.
func (a *adder) findNear(d *Detector, s *score) {
	f := &s.field
	f.least, f.oddsByCost = kernel.Min(s.sums), d.oddsByCost(s.wordCount)
	f.columns = kernel.AtMost(&a.near, s.sums, above(f.least, len(f.oddsByCost)-1))
}

func above(cost uint16, margin int) uint16 { return uint16(min(int(cost)+margin, math.MaxUint16)) }

// isSettled reports whether the answer leads by more than margin.
func (a *adder) isSettled(d *Detector, s *score, margin int) bool {
	c, limit := s.contest, above(s.field.least, margin)
	near, isAllowed := 0, false
	for _, column := range s.field.columns {
		if a.sums[column] > limit {
			continue
		}
		near++
		if near == 1 {
			isAllowed = c.allowed[column]
		} else if isAllowed {
			return false
		}
	}
	return isAllowed || !d.config.Force && s.isClearlyUnknown(limit)
}

// isClearlyUnknown reports whether every allowed column is far above limit.
func (s *score) isClearlyUnknown(limit uint16) bool {
	var room [kernel.MaxWidth]uint8
	inReach := kernel.AtMost(&room, s.sums, above(limit, s.unknownGap()))
	return !slices.ContainsFunc(inReach, func(column uint8) bool { return s.contest.allowed[column] })
}

// speller is the room for costing a word that is not listed.
type speller struct {
	model.Speller
	variant [words.MaxLetters]rune
}

// unstretch returns an unlisted word's letters as they would be plainly written, and their row if they have one.
func (s *speller) unstretch(c *contest, letters []rune) (plain []rune, row uint16) {
	if !noise.IsStretched(letters) {
		return letters, 0
	}
	// "goooood" may be "good" or "god", and "sooo" is "so" before it is "soo".
	hashes := [2]uint64{words.Hash(noise.Shorten(s.variant[:0], letters, 2))}
	plain = noise.Shorten(s.variant[:0], letters, 1)
	hashes[1] = words.Hash(plain)
	var rows [2]uint16
	kernel.Find(rows[:], c.Words, hashes[:])
	// Rows are in order of frequency. Taking 1 off makes "none" the last.
	return plain, min(rows[0]-1, rows[1]-1) + 1
}
