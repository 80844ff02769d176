package langid

import (
	"math"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// This file scores the listed words of the scanner's batch.

// nameCost is the most that a word with a capital costs one language above another, as names travel.
const nameCost = 3 * model.PerNat

// census is what a batch has of one script.
type census struct {
	script          words.Script
	words, capitals int
}

// survey sets the limit of each word's cost. That of a word in another script is 0, which takes it out.
func (s *scorer) survey(id words.Script, maxCost uint8) census {
	batch := s.scanner.Words()
	// A table in place of a branch spares a misprediction for most words.
	limits, limitByCapital := s.limits[:len(batch)], [2]uint8{maxCost, nameCost}
	capitals, differences := 0, words.Script(0)
	for i := range batch {
		w := &batch[i]
		limits[i] = limitByCapital[count(w.Capital)&1]
		capitals, differences = capitals+count(w.Capital), differences|(w.Script^id)
	}
	found := census{id, len(batch), capitals}
	for i := 0; differences != 0 && i < len(batch); i++ {
		if batch[i].Script != id {
			limits[i], found.words, found.capitals = 0, found.words-1, found.capitals-count(batch[i].Capital)
		}
	}
	return found
}

// findBatch looks up the words that were surveyed.
func (s *scorer) findBatch(d *Detector, c *contest, found census) {
	if s.wordCount = 0; !c.HasTables() {
		return
	}
	hashes := s.scanner.Hashes()
	kernel.Find(s.rows[:], c.Words, hashes)
	kernel.PrefetchRows(c.WordRows, len(c.priors), s.rows[:len(hashes)])
	if s.wordCount = found.words; seemsRepetitive(hashes) {
		found.capitals -= s.dropRepeats(c.id)
	}
	s.trustNonNames(c.id, found.capitals, d.model.MaxCost)
	if len(hashes) <= shortText {
		s.limitNonWords()
	}
}

// trustNonNames lifts the limit from words whose capital does not make them names:
// the first, and all of a text that is a title or in capitals.
func (s *scorer) trustNonNames(id words.Script, capitals int, maxCost uint8) {
	batch := s.scanner.Words()
	if len(batch) == 0 {
		return
	}
	if s.limits[0] != 0 {
		s.limits[0] = maxCost
	}
	names := capitals - count(batch[0].Capital)&count(batch[0].Script == id)
	if s.isTitle = 3*names > 2*s.wordCount; s.isTitle {
		for i := range batch {
			if s.limits[i] != 0 {
				s.limits[i] = maxCost
			}
		}
	}
}

// sumListed sets sums for the batch that was looked up, at one row for each listed word.
// It begins to spell out the first of the others, if that could change the answer.
func (s *scorer) sumListed(d *Detector, c *contest) {
	s.sums, s.unlisted, s.spelt = s.sumRoom[:len(c.priors)], nil, 0
	if !c.HasTables() {
		copy(s.sums, c.priors)
		s.findNear(d)
		return
	}
	length := len(s.scanner.Words())
	kernel.SumRows(s.sums, c.priors, c.WordRows, s.rows[:length], s.limits[:])
	s.findNear(d)
	if length > manyUnlisted && s.isSettled(d, c, spellingMargin(manyUnlisted)) {
		return // as most sentences do, whichever words are unlisted
	}
	s.unlisted = s.findUnlisted()
	s.spellNext(d, c)
}

// findNear follows every change of sums.
func (s *scorer) findNear(d *Detector) {
	f := &s.field
	f.least, f.oddsByCost = kernel.Min(s.sums), d.oddsByCost(s.wordCount)
	f.columns = kernel.AtMost(&f.room, s.sums, above(f.least, len(f.oddsByCost)-1))
}

func above(cost uint16, margin int) uint16 { return uint16(min(int(cost)+margin, math.MaxUint16)) }
