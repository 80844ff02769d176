package langid

import (
	"unicode/utf8"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// verdict is what examining a text found.
type verdict uint8

const (
	unexamined verdict = iota
	columnLeads
	memberLeads
	fitsNothing
)

// sampleSize is the most words that a text is examined on.
const sampleSize = 64

// examiner is the room for a closer look at a text that fits no column well.
type examiner struct {
	sample   []sampled
	hashes   []uint64
	rows     [sampleSize]uint16
	gains    [sampleSize]int16
	repeats  noise.Repeats
	speller  model.Speller
	profiler model.Profiler
	poll     poll
}

// sampled is a distinct word of the text.
type sampled struct {
	words.Word
	weight     float32
	letters    int
	background int // the cost of its spelling, or -1 if that is yet to be worked out
}

// examine appends the standings of the members that come near the best column,
// and returns the probability that the text is in any known language, and its verdict. If a
// glance has given that probability already, only favoured members compete.
func (e *examiner) examine(d *Detector, r *reading, standings []standing, glanced float64) ([]standing, float64, verdict) {
	// A member has to beat a column by a margin, which each word lessens: its lists are
	// far shorter, so its gains fall short on its own text.
	const margin, marginPerWord = 14 * model.PerNat, -1.5 * model.PerNat
	c, column := r.contest, r.bestColumn()
	e.takeSample(r)
	best := e.fitColumn(d, r, column)

	// A member's cost is the column's, less what it gains over it.
	columnGain, least := best.gain, int(r.sums[column])
	wordsCost := least - int(c.priors[column])
	scale := max(1, float64(r.wordCount)/sampleSize)
	for _, listed := range e.findMembers(d, c, column, glanced > 0) {
		m := &d.members[listed.member]
		f, hasChance := e.fitMember(d, r, listed, columnGain+float64(d.prior(m.Language)-priorFloor))
		if !hasChance {
			continue
		}
		cost := wordsCost + d.prior(m.Language) + int(margin+marginPerWord*f.words/float64(unitsPerWord(c))+scale*(columnGain-f.gain))
		answer := d.answerFor(m.Language)
		standings = append(standings, standing{language: answer, twin: answer, cost: cost})
		if cost < least {
			best, least = f, cost
		}
	}
	if glanced > 0 && !best.isMember {
		return standings, glanced, unexamined
	}
	known := best.known(r.sums[c.Other()] < r.sums[column])
	switch {
	case known < leastKnown:
		return standings, known, fitsNothing
	case best.isMember:
		return standings, known, memberLeads
	}
	return standings, known, columnLeads
}

// takeSample chooses distinct words of the contest's script from all over the text.
func (e *examiner) takeSample(r *reading) {
	const fragmentWeight = 0.25
	const run = 4 // words together, so that Han gives characters as well as pairs
	c, scanner := r.contest, &r.batch.Scanner
	e.sample, e.hashes = e.sample[:0], e.hashes[:0]
	e.repeats.Reset()
	stride, next := 0, 0
	if r.wordCount > sampleSize {
		stride = len(r.text) / sampleSize
	}
	if r.isLong {
		scanner.Reset(r.text)
		scanner.Next()
	}
	for isMore := true; isMore; isMore = !scanner.Done() && scanner.Next() {
		hashes := scanner.Hashes()
		for i, w := range scanner.Words() {
			if w.Script != c.id || w.End < next || len(e.sample) == sampleSize || !e.repeats.IsNew(hashes[i]) {
				continue
			}
			letters := utf8.RuneCountInString(r.text[w.Start:w.End])
			weight := 1 - (1-fragmentWeight)*float32(count(noise.IsFragment(r.text, w)))
			e.sample, e.hashes = append(e.sample, sampled{Word: w, weight: weight, letters: min(letters, words.MaxLetters), background: -1}), append(e.hashes, hashes[i])
			if len(e.sample)%run == 0 {
				next += run * stride
			}
		}
	}
}

func (e *examiner) fitColumn(d *Detector, r *reading, column int) fit {
	c := r.contest
	kernel.Find(e.rows[:], c.Words, e.hashes)
	for i := range e.sample {
		switch w := &e.sample[i]; {
		case e.rows[i] != 0:
			e.gains[i] = int16(c.ListedGain(e.rows[i], column))
		case w.Pair:
			e.gains[i] = 0
		default:
			spelt := e.speller.Weigh(d.model, c.Script, r.batch.Letters(w.Word))
			e.gains[i], w.background = int16(spelt.Gain(c.Script, column)), spelt.Background
		}
	}
	return e.sumGains(c.UsualGains[column])
}

func (e *examiner) sumGains(usual uint8) fit {
	f := fit{usual: usual}
	for i, w := range e.sample {
		gain := float64(model.Limited(int(e.gains[i]), w.letters))
		f.gain += float64(w.weight) * gain
		f.words += float64(w.weight) * float64(model.WordsIn(w.letters))
	}
	return f
}
