package langid

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// A long text is first judged on an excerpt: short passages at even steps through it.
const (
	passageBytes                 = 48
	leastStep                    = 5 * passageBytes
	fewestPassages, mostPassages = 8, 96
)

// excerpter is the room for an excerpt.
type excerpter struct{ excerpt []byte }

// take returns what to read of a text first: itself, or an excerpt that is shorter and
// valid until the next call.
func (e *excerpter) take(text string) string {
	if len(text) < fewestPassages*leastStep {
		return text
	}
	return e.takePassages(text)
}

func (e *excerpter) takePassages(text string) string {
	// A passage alone does not show whether it is inside markup.
	if strings.Contains(text, "</") {
		return text
	}
	e.excerpt = e.excerpt[:0]
	passages := min(len(text)/leastStep, mostPassages)
	step := len(text) / passages
	for i := range passages {
		start := i*step + (step-passageBytes)/2
		e.excerpt = append(append(e.excerpt, wholeWords(text[start:start+passageBytes])...), '\n')
	}
	return unsafe.String(unsafe.SliceData(e.excerpt), len(e.excerpt))
}

// wholeWords trims the cut words off a passage or, in a script without spaces, the cut characters.
func wholeWords(passage string) string {
	first, last := strings.IndexByte(passage, ' '), strings.LastIndexByte(passage, ' ')
	if last-first > len(passage)/3 {
		return passage[first+1 : last]
	}
	return strings.TrimFunc(passage, func(r rune) bool { return r < utf8.RuneSelf || r == utf8.RuneError })
}

// isBeyondDoubt reports whether the reading of an excerpt is so plainly in one
// language that the rest of the text could not give another.
func (j *judge) isBeyondDoubt(d *Detector, r *reading) bool {
	const fewestWords, leadPerWord, leastShare, wellKnown = 24, model.PerNat * 3 / 8, 0.99, 0.96
	c := r.contest
	if c == nil || r.isEntwined() || r.scripts.share(c.id) < leastShare {
		return false
	}
	if !c.HasTables() {
		return len(r.batch.Words()) >= fewestWords
	}
	var room [kernel.MaxWidth]uint8
	near := kernel.AtMost(&room, r.sums, above(kernel.Min(r.sums), leadPerWord*max(r.wordCount, fewestWords)))
	hasLeader := len(near) == 1 && c.allowed[near[0]]
	hasEvidence := r.wordCount >= fewestWords || r.hasLongWords()
	return hasLeader && hasEvidence && c.HasBackground() && j.glance(d, r, int(near[0])) > wellKnown
}

// hasLongWords reports whether a few words are as much evidence as many short ones,
// as in Tamil or Thai, where a passage holds only one.
func (r *reading) hasLongWords() bool {
	const fewestBytes = 200 // more than two dozen short words have
	bytes := 0
	for i, w := range r.batch.Words() {
		bytes += (w.End - w.Start) * count(r.batch.limits[i] != 0)
	}
	return r.wordCount >= fewestPassages && bytes >= fewestBytes
}
