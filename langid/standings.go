package langid

import (
	"cmp"
	"slices"
)

// standing is how a language did on a text.
type standing struct {
	language int // -1 for letters that are no language
	twin     int // the same for the scripts of one language
	cost     int
	odds     float64 // against the leader
}

// table is the standings of a text's columns and members.
type table struct {
	standings []standing
	leader    standing
	totalOdds float64
	// known is the probability that the text is in any of the model's languages.
	known   float64
	verdict verdict
}

// tabulate returns the standings of columns, which include the field's, and of the
// members that come near. They are valid until the next call.
func (j *judge) tabulate(d *Detector, r *reading, l lead, columns []uint8) table {
	c, f := r.contest, &r.field
	t := table{standings: j.standings[:0], known: l.known}
	for _, column := range columns {
		entry := standing{language: -1, twin: -1, cost: int(r.sums[column])}
		if int(column) < c.Other() {
			entry.language, entry.twin = d.answerFor(c.Languages[column]), d.answerFor(c.Languages[c.twins[column]])
		}
		t.standings = append(t.standings, entry)
	}
	if l.needsTail(c) {
		t.standings, t.known, t.verdict = j.examiner.examine(d, r, t.standings, l.known)
	}
	t.leader = slices.MinFunc(t.standings, func(a, b standing) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(min(a.language, 0), min(b.language, 0)))
	})
	for i := range t.standings {
		if entry := &t.standings[i]; entry.cost-t.leader.cost < len(f.oddsByCost) {
			entry.odds = f.oddsByCost[entry.cost-t.leader.cost]
			t.totalOdds += entry.odds
		}
	}
	j.standings = t.standings
	return t
}

// oddsOf returns the odds of a language together with its twins, which can outdo a
// cheaper language: zh-Hans and zh-Hant do, for a character that both write.
func (t *table) oddsOf(of standing) (odds float64) {
	for i := range t.standings {
		if t.standings[i].twin == of.twin {
			odds += t.standings[i].odds
		}
	}
	return odds
}

// bestAllowed returns the likeliest language that may be the answer, or nil, and its odds.
func (t *table) bestAllowed(d *Detector) (best *standing, odds float64) {
	for i := range t.standings {
		entry := &t.standings[i]
		// A language that can outdo the best has an entry with a fair part of its odds.
		if entry.language < 0 || !d.allowed[entry.language] || entry.odds*float64(len(t.standings)) < odds {
			continue
		}
		if own := t.oddsOf(*entry); best == nil || own > odds || own == odds && entry.cost < best.cost {
			best, odds = entry, own
		}
	}
	return best, odds
}
