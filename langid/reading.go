package langid

import (
	"slices"

	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// reading is a text as it was scored. It lies in a scorer's buffers, and is valid
// until that reads another.
type reading struct {
	// text is what was scored: whole, or an excerpt of it.
	text, whole string
	scripts     *scriptTally
	// batch has the words of text, unless the score is long.
	batch *batch
	score
}

// score is what some words cost in each column of a contest.
type score struct {
	contest   *contest // nil if the words are in no script to answer in
	wordCount int
	sums      []uint16
	field     field
	isTitle   bool
	// spelt counts the unlisted words that were spelt out. toSpell holds the places of those
	// that may follow, with the speller at work on the first. It is empty in a finished score.
	spelt   int
	toSpell []uint8

	// A long score is the totals of any number of batches, scaled to one.
	isLong bool
	// longGain is how much less its words cost the cheapest column than the Background.
	// longUnspelt is how many of them were neither listed nor spelt.
	// longCost is what they cost that column.
	longGain, longUnspelt, longCost int
}

// field is the columns that are near the best one.
type field struct {
	columns    []uint8
	least      uint16
	oddsByCost []float64
}

func (r *reading) isExcerpt() bool { return len(r.text) < len(r.whole) }

// isEntwined reports whether there are enough look-alike letters to sway the answer.
func (r *reading) isEntwined() bool {
	const wordsPerTouch = 12
	return r.scripts.touches > 0 && r.scripts.touches*wordsPerTouch >= r.wordCount
}

func (r *reading) countUnspelt() int {
	if r.isLong {
		return r.longUnspelt
	}
	return len(r.batch.findUnlisted()) - r.spelt
}

// gainIn returns the gain in the cheapest column, as far as it has been summed.
func (s *score) gainIn(column int) int {
	if s.isLong {
		return s.longGain
	}
	background, priors := s.contest.Background(), s.contest.priors
	return int(s.sums[background]-priors[background]) - int(s.sums[column]-priors[column])
}

func (s *score) bestColumn() int {
	return slices.Index(s.sums, slices.Min(s.sums[:s.contest.Other()]))
}

const unknownGap, unknownGapPerWord = 6 * model.PerNat, 2 * model.PerNat

// unknownGap returns how far every allowed language must be behind another one
// for the text to be Unknown. It grows with each word, so that text in a close
// relative of an allowed language still gets that, with a low confidence.
func (s *score) unknownGap() int {
	return unknownGap + unknownGapPerWord*s.wordCount/unitsPerWord(s.contest)
}

// unitsPerWord returns how many of the scanner's words make a real one: in Han, two
// characters and two pairs.
func unitsPerWord(c *contest) int { return 1 + 3*count(c.id == words.Han) }
