package langid

import (
	"math"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// stretch is the part of a text from start to end.
type stretch struct{ start, end int }

// findDoubts returns the stretches in which a decided text may change language, in order and
// in the room of doubts. It sets the best column against one challenger that does fairly well on
// every word, which takes far less than following every column's path.
func findDoubts(doubts []stretch, text string, decided *decision) []stretch {
	r := decided.reading
	c, b, hasBatch := r.contest, r.batch, !r.isLong && !r.isExcerpt()
	if c == nil || decided.wasUnmasked || decided.isHeld() && !hasBatch {
		return append(doubts[:0], stretch{0, len(text)})
	}
	ch := challenger{lead: -changeAtSpace, doubts: doubts[:0]}
	ch.column, ch.hasColumn = int(decided.column), !decided.isHeld() && c.HasTables()
	// A poor fit may be that of one sentence.
	ch.doubtsSentences = decided.verdict != unexamined && hasBatch
	if hasBatch {
		ch.follow(b, c)
	} else {
		b.Reset(text)
		for b.Next() {
			if ch.hasColumn {
				kernel.Find(b.rows[:], c.Words, b.Hashes())
			}
			ch.follow(b, c)
		}
	}
	ch.finish(len(text))
	return ch.doubts
}

// challenger follows a text word by word. Where it gains more on the column than a change
// of language costs, that sentence is in doubt, with one on either side for context.
type challenger struct {
	column                     int
	hasColumn, doubtsSentences bool

	// lead is its gain since the best place to change to it, less the cost of that change.
	// openingLead is that since the start.
	lead, openingLead int
	// from is the start of the sentence before the one with that place.
	from                   int
	sentence, lastSentence int // their starts
	end                    int // of the last word
	words                  int // since the start of the sentence

	doubts []stretch
	// open counts the ends of sentences that the last doubt has yet to reach.
	open int
}

func (ch *challenger) follow(b *batch, c *contest) {
	// A language's own words cost it well under a nat each. A word that it knows no better
	// than the Background does is weak evidence, as Finnish or Zulu is full of them.
	const challengerCost, strangeCost = model.PerNat, 2 * model.PerNat
	text, column, background := b.Text(), ch.column, c.Columns()-1
	limitByCapital := [2]int{math.MaxUint8, nameCost}
	for i, w := range b.Words() {
		if !w.Pair {
			change := changeAtSpace
			if gap := w.Start - ch.end; gap > 1 || gap == 1 && text[ch.end] != ' ' {
				change = ch.cross(text[ch.end:w.Start])
			}
			if max(ch.lead, ch.openingLead) > change {
				ch.doubtLead(change)
			}
			if ch.lead < -change {
				ch.lead, ch.from = -change, ch.lastSentence
			}
			ch.end, ch.words = w.End, ch.words+1
		}
		if w.Script != c.id {
			ch.doubt(ch.lastSentence)
		} else if ch.hasColumn {
			row := b.rows[uint8(i)]
			cost := c.cost(row, column)
			cost += strangeCost * (count(cost >= c.cost(row, background)) &^ count(w.Pair))
			gain := min(cost, limitByCapital[count(w.Capital)&1]) - challengerCost
			ch.lead, ch.openingLead = ch.lead+gain, ch.openingLead+gain
		}
	}
}

// cross passes over the gap after a word, and returns the cost of a change there.
func (ch *challenger) cross(gap string) int {
	if len(gap) >= longGap {
		ch.doubt(ch.lastSentence)
	}
	if ch.end == 0 {
		return changeAtSpace
	}
	at, change := breakIn(gap)
	if change != changeAtSentence {
		return int(change)
	}
	ch.doubtLead(changeAtSentence)
	if ch.doubtsSentences {
		ch.doubt(ch.lastSentence)
	}
	// A fragment, as between "John F." and "Kennedy", is too little context.
	const fewestWords = 5
	if ch.words < fewestWords {
		return changeAtSentence
	}
	ch.lastSentence, ch.sentence, ch.words = ch.sentence, ch.end+at, 0
	if ch.open > 0 {
		ch.doubts[len(ch.doubts)-1].end, ch.open = ch.sentence, ch.open-1
	}
	return changeAtSentence
}

// doubtLead marks where the challenger has gained more than it would cost to change back.
func (ch *challenger) doubtLead(change int) {
	if ch.openingLead > change {
		ch.doubt(0)
		ch.openingLead = 0
	}
	if ch.lead > change {
		ch.doubt(ch.from)
		ch.lead = 0
	}
}

// doubt marks the text from start to the end of the next sentence.
func (ch *challenger) doubt(start int) {
	for last := len(ch.doubts) - 1; last >= 0 && (ch.open > 0 || ch.doubts[last].end >= start); last-- {
		start, ch.doubts, ch.open = min(start, ch.doubts[last].start), ch.doubts[:last], 0
	}
	ch.doubts, ch.open = append(ch.doubts, stretch{start: start}), 2
}

func (ch *challenger) finish(length int) {
	if ch.lead > 0 || length-ch.end >= longGap {
		ch.doubt(ch.from)
	}
	if ch.open > 0 {
		ch.doubts[len(ch.doubts)-1].end = length
	}
}
