package langid

import (
	"math"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// stretch is the part of a text from start to end.
type stretch struct{ start, end int }

// findDoubts returns the stretches in which the text that was just answered in c may change
// language, in order. It sets the best column against one rival that does fairly well on
// every word, which takes far less than following every column's path.
func (s *scorer) findDoubts(c *contest, text string) []stretch {
	r := rival{lead: -changeAtSpace, doubts: s.segmenter.doubts[:0]}
	isHeld := s.verdict == memberLeads || s.verdict == fitsNothing
	hasBatch := !s.isLong && s.whole == ""
	if c == nil || s.wasUnmasked || isHeld && !hasBatch {
		r.doubts = append(r.doubts, stretch{0, len(text)})
	} else {
		// A held text has no column, and a poor fit may be that of one sentence.
		r.hasColumn, r.doubtsSentences = !isHeld && c.HasTables(), s.verdict != unexamined && hasBatch
		if hasBatch {
			r.follow(s, c)
		} else {
			for s.scanner.Reset(text); s.scanner.Next(); {
				if r.hasColumn {
					kernel.Find(s.rows[:], c.Words, s.scanner.Hashes())
				}
				r.follow(s, c)
			}
		}
		r.finish(len(text))
	}
	s.segmenter.doubts = r.doubts
	return r.doubts
}

// rival follows a text word by word. Where it gains more on the column than a change
// of language costs, that sentence is in doubt, with one on either side for context.
type rival struct {
	hasColumn, doubtsSentences bool

	// lead is its gain since the best place to change to it, less the cost of that change.
	// openingLead is that since the start.
	lead, openingLead int
	// from is the start of the sentence before the one with that place.
	from                   int
	sentence, lastSentence int // their starts
	end                    int // of the last word

	doubts []stretch
	// open counts the ends of sentences that the last doubt has yet to reach.
	open int
}

func (r *rival) follow(s *scorer, c *contest) {
	const rivalCost, unlistedCost = model.PerNat, 2 * model.PerNat
	text, column := s.scanner.Text(), s.field.first
	limitByCapital := [2]int{math.MaxUint8, nameCost}
	for i, w := range s.scanner.Words() {
		if !w.Pair {
			change := changeAtSpace
			if gap := w.Start - r.end; gap > 1 || gap == 1 && text[r.end] != ' ' {
				change = r.cross(text[r.end:w.Start])
			}
			if max(r.lead, r.openingLead) > change {
				r.doubtLead(change)
			}
			if r.lead < -change {
				r.lead, r.from = -change, r.lastSentence
			}
			r.end = w.End
		}
		if w.Script != c.id {
			r.doubt(r.lastSentence)
		} else if r.hasColumn {
			// Arithmetic spares a misprediction for each unlisted word, whose row is zeros.
			row := s.rows[uint8(i)]
			cost := c.cost(row, column) + unlistedCost*(count(row == 0)&^count(w.Pair))
			gain := min(cost, limitByCapital[count(w.Capital)&1]) - rivalCost
			r.lead, r.openingLead = r.lead+gain, r.openingLead+gain
		}
	}
}

// cross passes over the gap after a word, and returns the cost of a change there.
func (r *rival) cross(gap string) int {
	if len(gap) >= longGap {
		r.doubt(r.lastSentence)
	}
	if r.end == 0 {
		return changeAtSpace
	}
	at, change := breakIn(gap)
	if change != changeAtSentence {
		return int(change)
	}
	if r.doubtLead(changeAtSentence); r.doubtsSentences {
		r.doubt(r.lastSentence)
	}
	r.lastSentence, r.sentence = r.sentence, r.end+at
	if r.open > 0 {
		r.doubts[len(r.doubts)-1].end, r.open = r.sentence, r.open-1
	}
	return changeAtSentence
}

// doubtLead marks where the rival has gained more than it would cost to change back.
func (r *rival) doubtLead(change int) {
	if r.openingLead > change {
		r.doubt(0)
		r.openingLead = 0
	}
	if r.lead > change {
		r.doubt(r.from)
		r.lead = 0
	}
}

// doubt marks the text from start to the end of the next sentence.
func (r *rival) doubt(start int) {
	for last := len(r.doubts) - 1; last >= 0 && (r.open > 0 || r.doubts[last].end >= start); last-- {
		start, r.doubts, r.open = min(start, r.doubts[last].start), r.doubts[:last], 0
	}
	r.doubts, r.open = append(r.doubts, stretch{start: start}), 2
}

func (r *rival) finish(length int) {
	if r.lead > 0 || length-r.end >= longGap {
		r.doubt(r.from)
	}
	if r.open > 0 {
		r.doubts[len(r.doubts)-1].end = length
	}
}
