package langid

import (
	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// scriptTally measures how much of a text is in each script.
type scriptTally struct {
	amounts [256]int64
	present []words.Script
	// touches counts the places where letters of two alphabets meet, as look-alikes do.
	touches int
}

func (t *scriptTally) reset() {
	for _, id := range t.present {
		t.amounts[id] = 0
	}
	t.present, t.touches = t.present[:0], 0
}

// add tallies the scanner's batch, one run of words in the same script at a time.
func (t *scriptTally) add(scanner *words.Scanner) {
	text, batch, hashes := scanner.Text(), scanner.Words(), scanner.Hashes()
	isLater := len(t.present) > 0
	for start, end := 0, 0; start < len(batch); start = end {
		id, amount := batch[start].Script, 0
		for ; end < len(batch) && batch[end].Script == id; end++ {
			// The words that open a later batch may echo those of the last.
			at := end
			if end < 2 && isLater && end+2 < len(batch) {
				at += 2
			}
			if !noise.IsEcho(hashes, at) {
				amount += wordAmount(&batch[end], end == 0)
			}
		}
		if isAlone := end == start+1; isAlone && noise.IsOneLetter(text, batch[start]) {
			amount = (amount + fullAmount - 1) / fullAmount // a symbol, or part of a face
		}
		t.addAmount(id, int64(amount)*byteWeight(id, text[batch[start].Start]))
		t.noteTouch(batch, start)
	}
}

func (t *scriptTally) addAmount(id words.Script, amount int64) {
	if t.amounts[id] == 0 && amount > 0 {
		t.present = append(t.present, id)
	}
	t.amounts[id] += amount
}

// noteTouch looks at where the run of words at start meets the one before it.
func (t *scriptTally) noteTouch(batch []words.Word, start int) {
	if start > 0 && batch[start-1].End == batch[start].Start && noise.HasLookAlikes(batch[start-1].Script) && noise.HasLookAlikes(batch[start].Script) {
		t.touches++
	}
}

// Names and brands keep their own script in any language's text, so their bytes count for less.
const fullAmount, nameAmount = 4, 1

// wordAmount has no branches, which would be mispredicted for many words.
func wordAmount(w *words.Word, isFirst bool) int {
	isName := count(w.Capital) &^ count(isFirst)
	perByte := fullAmount - isName*(fullAmount-nameAmount)
	newBytes := (w.End - w.Start) * count(!w.Pair)
	return newBytes * perByte
}

// byteWeight returns what a byte counts for in a word that starts with lead.
// Latin turns up in other scripts' text far more than they do in Latin text, so
// another alphabet's letter counts double, and a syllable nearly four times.
func byteWeight(id words.Script, lead byte) int64 {
	const threeByteLead = 0xE0
	switch {
	case id == words.Latin || lead < threeByteLead:
		return 4
	case id == words.Han || id == words.Hangul():
		return 5
	}
	return 3
}

// share returns the probability that the text's language is in a script. It
// rises steeply with the script's amount: 70% of a text gives 0.97.
func (t *scriptTally) share(id words.Script) float64 {
	if len(t.present) == 1 {
		return 1
	}
	total := 0.0
	for _, other := range t.present {
		total += oddsOfAmount(float64(t.amounts[other]) / float64(t.amounts[id]))
	}
	return 1 / total
}

// oddsOfAmount returns the odds that one part of a text is the main one rather than another,
// given the ratio of their amounts.
func oddsOfAmount(ratio float64) float64 { return ratio * ratio * ratio * ratio }

func (d *Detector) contestOf(id words.Script) *contest {
	if i := d.scriptOf[id]; i >= 0 {
		return &d.contests[i]
	}
	return nil
}

// mainContest returns the contest for the script that most of a text is in,
// among those with an allowed language. Without Force it returns nil if another
// script has more than twice as much.
func (d *Detector) mainContest(t *scriptTally) *contest {
	var main *contest
	var mainAmount, most int64
	for _, id := range t.present {
		if c := d.contestOf(id); c != nil && c.anyAllowed && t.amounts[id] > mainAmount {
			main, mainAmount = c, t.amounts[id]
		}
		most = max(most, t.amounts[id])
	}
	if most > 2*mainAmount && !d.config.Force {
		return nil
	}
	return main
}
