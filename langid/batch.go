package langid

import (
	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// batch is the words that a scanner holds, each with its row and the most that it may cost.
type batch struct {
	words.Scanner
	limits   [words.Batch]uint8
	rows     [words.Batch]uint16
	unlisted [words.Batch]uint8
	repeats  noise.Repeats
}

// start reads the first batch of text.
func (b *batch) start(d *Detector, text string) {
	b.repeats.Reset()
	b.Tables = &d.wordTables
	b.Reset(text)
	b.Next()
}

// nameCost is the most that a word with a capital costs one language above another, as names travel.
const nameCost = 5 * model.PerNat / 2

// census is what a batch has of one script.
type census struct {
	script          words.Script
	words, capitals int
}

// survey sets the limit of each word's cost. That of a word in another script is 0, which takes it out.
func (b *batch) survey(id words.Script, maxCost uint8) census {
	all := b.Words()
	// A table in place of a branch spares a misprediction for most words.
	limits, limitByCapital := b.limits[:len(all)], [2]uint8{maxCost, nameCost}
	capitals, differences := 0, words.Script(0)
	for i := range all {
		w := &all[i]
		limits[i] = limitByCapital[count(w.Capital)&1]
		capitals, differences = capitals+count(w.Capital), differences|(w.Script^id)
	}
	found := census{id, len(all), capitals}
	for i := 0; differences != 0 && i < len(all); i++ {
		if all[i].Script != id {
			limits[i], found.words, found.capitals = 0, found.words-1, found.capitals-count(all[i].Capital)
		}
	}
	return found
}

// lookUp finds the rows of the words that were surveyed, and limits those that are noise.
// It returns how many words count, and whether they are a title.
func (b *batch) lookUp(c *contest, found census, maxCost uint8) (wordCount int, isTitle bool) {
	if !c.HasTables() {
		return 0, false
	}
	hashes := b.Hashes()
	kernel.Find(b.rows[:], c.Words, hashes)
	kernel.PrefetchRows(c.WordRows, len(c.priors), b.rows[:len(hashes)])
	if noise.SeemsRepetitive(hashes) {
		found = b.dropRepeats(found)
	}
	isTitle = b.trustNonNames(found, maxCost)
	if len(hashes) <= noise.ShortText {
		b.limitNonWords()
	}
	return found.words, isTitle
}

// dropRepeats has each word of a repetitive batch count once, so that none can
// outvote a sentence. It returns what is left.
func (b *batch) dropRepeats(found census) census {
	all := b.Words()
	for i, hash := range b.Hashes() {
		// Arithmetic spares a misprediction for each repeat.
		isDropped := count(all[i].Script == found.script) &^ count(b.repeats.IsNew(hash))
		b.limits[uint8(i)] &= uint8(isDropped - 1)
		found.words -= isDropped
		found.capitals -= isDropped & count(all[i].Capital)
	}
	return found
}

// trustNonNames lifts the limit from words whose capital does not make them names:
// the first, and all of a text in capitals. It reports whether most words have one.
func (b *batch) trustNonNames(found census, maxCost uint8) (isTitle bool) {
	all := b.Words()
	if len(all) == 0 {
		return false
	}
	if b.limits[0] != 0 {
		b.limits[0] = maxCost
	}
	names := found.capitals - count(all[0].Capital)&count(all[0].Script == found.script)
	isTitle = 3*names > 2*found.words
	if !isTitle || hasLowerCase(b.Text()[all[0].Start:all[len(all)-1].End]) {
		return isTitle
	}
	for i := range all {
		if b.limits[i] != 0 {
			b.limits[i] = maxCost
		}
	}
	return true
}

func (b *batch) limitNonWords() {
	const nonWordCost = model.PerNat
	text, all := b.Text(), b.Words()
	for i := range all {
		if noise.IsNonWord(text, &all[i]) {
			b.limits[i] = min(b.limits[i], nonWordCost)
		}
	}
}

// findUnlisted returns the places of the words that could be spelt out.
func (b *batch) findUnlisted() []uint8 {
	all, n := b.Words(), 0
	for i := range all {
		b.unlisted[uint8(n)] = uint8(i)
		n += count(b.rows[uint8(i)] == 0) &^ count(all[i].Pair) &^ count(b.limits[uint8(i)] == 0)
	}
	return b.unlisted[:n]
}
