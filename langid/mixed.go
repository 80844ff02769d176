package langid

import (
	"cmp"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// Sums do not find the main language of a mixed text, as the lesser one may explain the
// other's words far better than the reverse. This file finds it by the text's spans.

// part is the spans of a mixed text that are in one language, or in none.
type part struct {
	guess
	bytes, longest float64 // of their words, and of those of the longest span
}

// conclude returns the answer for a text, given its reading.
func (w *workspace) conclude(d *Detector, r *reading) guess {
	text := r.whole
	decided := w.answer(d, r)
	decided.guess = d.admit(decided.guess)
	if mix := decided.reading.suspectMix(d); mix.contest != nil {
		return d.admit(mainOf(w.weighParts(d, text, w.findCuts(d, text, &decided), mix), decided.guess))
	}
	return decided.guess
}

// mainOf returns the guess of the largest part or, if there is none, that for the whole text.
func mainOf(parts []part, whole guess) guess {
	if len(parts) == 0 {
		return whole
	}
	return parts[0].guess
}

// mixture is the script in which a text may be mixed, with the probability that it is the main one.
type mixture struct {
	contest *contest // nil if the text shows no sign of it
	share   float64
}

// suspectMix has three tests, each dearer than the last, which few unmixed texts all pass.
func (r *reading) suspectMix(d *Detector) mixture {
	const (
		manyWords = 40 // more than nearly any sentence has
		// A language's own words cost it about half of this. A lesser language that wins pays twice as much.
		mostOwnCost = 3 * model.PerNat / 4
		// The main language then has most runs, or a third of them if it shares them with relatives.
		leastDissent = 0.2
	)
	c := r.contest
	if c == nil || r.wordCount < manyWords*unitsPerWord(c) || r.leastCost() <= mostOwnCost*r.wordCount || r.dissent(d) < leastDissent {
		return mixture{}
	}
	return mixture{c, r.scripts.share(c.id)}
}

// leastCost returns what the words cost the cheapest column.
func (s *score) leastCost() int {
	if s.isLong {
		return s.longCost
	}
	column := s.bestColumn()
	return int(s.sums[column]) - int(s.contest.priors[column])
}

// dissent returns the greatest share of the text's runs of words in which one other column
// is well ahead of the cheapest.
func (r *reading) dissent(d *Detector) float64 {
	const run = 8 // words, so that most lie within a sentence
	const wellAhead = 6 * model.PerNat
	var room [kernel.MaxWidth]uint16
	var votes [kernel.MaxWidth]int
	c, b, leader, runs := r.contest, r.batch, r.bestColumn(), 0
	sums := room[:len(c.priors)]
	vote := func() {
		for start := 0; start+run <= len(b.Words()); start += run {
			limits := b.limits[start : start+run]
			kernel.SumRows(sums, c.priors, c.WordRows, b.rows[start:start+run], limits)
			if least := kernel.Min(sums); int(sums[leader]-least) > wellAhead {
				votes[slices.Index(sums, least)]++
			}
			runs += count(slices.Max(limits) > 0)
		}
	}
	if r.isLong {
		b.lookUpEach(d, c, r.text, vote)
	} else {
		vote()
	}
	return float64(slices.Max(votes[:c.Other()])) / float64(max(runs, 1))
}

// lookUpEach looks up each batch of text in turn, and calls use.
func (b *batch) lookUpEach(d *Detector, c *contest, text string, use func()) {
	b.start(d, text)
	for isMore := true; isMore; isMore = !b.Done() && b.Next() {
		b.lookUp(c, b.survey(c.id, d.model.MaxCost), d.model.MaxCost)
		use()
	}
}

// weighParts returns the parts of the stretches that end at cuts, the largest first. They are
// valid until the next call. One stretch has none.
func (w *workspace) weighParts(d *Detector, text string, cuts []int, mix mixture) []part {
	if len(cuts) < 2 {
		return nil
	}
	parts, start := w.parts[:0], 0
	for _, end := range cuts {
		span := text[start:end]
		start = end
		decided := w.answer(d, w.read(d, span))
		if c := decided.reading.contest; c != nil && c != mix.contest {
			continue
		}
		if bytes := w.scorer.batch.countBytes(d, mix.contest, span); bytes > 0 {
			parts = addSpan(d, parts, decided.guess, float64(bytes))
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.bytes, a.bytes) })
	total := 0.0
	for _, p := range parts {
		total += oddsOfAmount(p.bytes / parts[0].bytes)
	}
	for i := range parts {
		parts[i].confidence *= mix.share * oddsOfAmount(parts[i].bytes/parts[0].bytes) / total
	}
	w.parts = parts
	return parts
}

// countBytes measures the words of text that count in a contest, each with a space. That leaves
// out markup and the repeats of a list.
func (b *batch) countBytes(d *Detector, c *contest, text string) (bytes int) {
	b.lookUpEach(d, c, text, func() {
		for i, w := range b.Words() {
			bytes += (w.End - w.Start + 1) * count(b.limits[i] != 0 && !w.Pair)
		}
	})
	return bytes
}

// addSpan adds a span to the part of its language, whose confidence is the mean of its spans'.
func addSpan(d *Detector, parts []part, g guess, bytes float64) []part {
	language := languageOf(d.result(g))
	for i := range parts {
		if p := &parts[i]; languageOf(d.result(p.guess)) == language {
			p.confidence = (p.confidence*p.bytes + g.confidence*bytes) / (p.bytes + bytes)
			p.bytes += bytes
			if bytes > p.longest {
				p.language, p.longest = g.language, bytes
			}
			return parts
		}
	}
	return append(parts, part{g, bytes, bytes})
}
