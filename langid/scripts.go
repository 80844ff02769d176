package langid

import (
	"sync"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// scriptTally measures how much of a text is in each script.
type scriptTally struct {
	amounts [256]int64
	present []words.Script
}

func (t *scriptTally) reset() {
	for _, id := range t.present {
		t.amounts[id] = 0
	}
	t.present = t.present[:0]
}

func (t *scriptTally) add(text string, batch []words.Word) {
	for start, end := 0, 0; start < len(batch); start = end {
		id, halves := batch[start].Script, 0
		for ; end < len(batch) && batch[end].Script == id; end++ {
			halves += halfBytes(&batch[end])
		}
		if t.amounts[id] == 0 {
			t.present = append(t.present, id)
		}
		t.amounts[id] += int64(halves) * byteWeight(id, text[batch[start].Start])
	}
}

// halfBytes returns twice a word's length, but counts Latin names at half that:
// brands keep their spelling in every script.
func halfBytes(w *words.Word) int {
	return (w.End - w.Start) * (2 - count(w.Capital)&count(w.Script == words.Latin)) * (1 - count(w.Pair))
}

var hangul = sync.OnceValue(func() words.Script { return words.ScriptNamed("Hangul") })

// byteWeight returns what a byte counts for in a word that starts with lead.
// Latin turns up in other scripts' text far more than they do in Latin text, so
// another alphabet's letter counts double, and a syllable nearly four times.
func byteWeight(id words.Script, lead byte) int64 {
	const threeByteLead = 0xE0
	switch {
	case id == words.Latin || lead < threeByteLead:
		return 4
	case id == words.Han || id == hangul():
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
		ratio := float64(t.amounts[other]) / float64(t.amounts[id])
		total += ratio * ratio * ratio * ratio
	}
	return 1 / total
}

func (d *Detector) contestOf(id words.Script) *contest {
	if i := d.scriptOf[id]; i >= 0 {
		return &d.contests[i]
	}
	return nil
}

// mainContest returns the contest for the script that most of a text is in, or
// nil if there is nothing to answer in it. Force looks past such scripts.
func (d *Detector) mainContest(t *scriptTally) *contest {
	var main *contest
	var most int64
	for _, id := range t.present {
		c := d.contestOf(id)
		if c != nil && !c.anyAllowed {
			c = nil
		}
		if t.amounts[id] > most && (c != nil || !d.config.Force) {
			main, most = c, t.amounts[id]
		}
	}
	return main
}
