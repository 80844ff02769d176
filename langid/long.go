package langid

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// This file scores texts of more than one batch.

// finishLong returns the score of a text in its main script, given that of its first batch.
func (s *scorer) finishLong(d *Detector, text string, first score) score {
	// A long text usually goes on in the script that it opens in.
	all := s.scoreRest(d, first, func() { s.scripts.add(&s.batch.Scanner) })
	main := d.mainContest(&s.scripts)
	if main != nil && main != all.contest {
		return s.scoreIn(d, main, text)
	}
	all.contest = main
	return all
}

// scoreIn returns the long score of a text's words in one script.
func (s *scorer) scoreIn(d *Detector, c *contest, text string) score {
	s.batch.start(d, text)
	return s.scoreRest(d, s.scoreBatch(d, c), func() {})
}

func (s *scorer) scoreBatch(d *Detector, c *contest) score {
	b, own := &s.batch, score{contest: c}
	own.wordCount, own.isTitle = b.lookUp(c, b.survey(c.id, d.model.MaxCost), d.model.MaxCost)
	s.adder.sumListed(d, b, &own)
	s.adder.lookUpSpelling(&own)
	s.adder.finishSpelling(d, b, &own)
	return own
}

// scoreRest returns the long score of the current batch, whose own is given, and of all later
// ones, of which it tells onNext. Without a contest it only scans.
func (s *scorer) scoreRest(d *Detector, current score, onNext func()) score {
	c := current.contest
	if c == nil {
		for s.batch.Next() {
			onNext()
		}
		return score{}
	}
	var t totals
	t.add(&s.batch, current)
	for s.batch.Next() {
		onNext()
		t.add(&s.batch, s.scoreBatch(d, c))
	}
	all := t.scaled(c, current.sums)
	s.adder.findNear(d, &all)
	return all
}

// totals adds up the scores of batches, without their priors.
type totals struct {
	sums               [kernel.MaxWidth]int64
	wordCount, unspelt int
}

func (t *totals) add(b *batch, s score) {
	t.wordCount += s.wordCount
	if s.contest.HasTables() {
		t.unspelt += len(b.findUnlisted()) - s.spelt
	}
	priors := s.contest.priors
	for column, sum := range s.sums {
		t.sums[column] += int64(sum) - int64(priors[column])
	}
}

// scaled returns the score of a single batch with words like these, with its sums in room.
// It uses t up.
func (t *totals) scaled(c *contest, room []uint16) score {
	costs := t.sums[:c.Other()+1]
	for column := range costs {
		costs[column] += int64(c.priors[column])
	}
	s := score{contest: c, wordCount: min(t.wordCount, words.Batch), sums: room, isLong: true}
	scale, least := float64(max(s.wordCount, 1))/float64(max(t.wordCount, 1)), slices.Min(costs)
	best := slices.Index(costs, least)
	s.longCost = int(float64(least-int64(c.priors[best])) * scale)
	if c.HasBackground() {
		s.longUnspelt = int(float64(t.unspelt) * scale)
		s.longGain = int(float64(t.sums[c.Background()]-least+int64(c.priors[best])) * scale)
	}
	for column := range s.sums {
		s.sums[column] = math.MaxUint16
		if column < len(costs) {
			s.sums[column] = uint16(min(math.Ceil(float64(costs[column]-least)*scale), math.MaxUint16))
		}
	}
	return s
}
