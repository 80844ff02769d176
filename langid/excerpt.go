package langid

import (
	"math/rand/v2"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// A long text is first judged on an excerpt: a short passage from each of its equal parts.
// Of eight passages, most are in the lesser language for one text in 25 that is a third in
// that. Of 32, too few are for it to seem beyond doubt.
const (
	passageBytes                 = 48
	leastStep, usualStep         = 3 * passageBytes, 5 * passageBytes
	fewestPassages, mostPassages = 32, 96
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
	passages := min(max(len(text)/usualStep, fewestPassages), mostPassages)
	step := len(text) / passages
	// At even steps, the passages could all fall in one field of fixed-width records.
	var random rand.PCG
	random.Seed(uint64(len(text)), 0)
	for i := range passages {
		start := i*step + int(random.Uint64()%uint64(step-passageBytes))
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
	const fewestWords, leadPerWord, leastShare, wellKnown = 24, model.PerNat, 0.99, 0.96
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
	const fewestWords, fewestBytes = 8, 200 // more bytes than two dozen short words have
	bytes := 0
	for i, w := range r.batch.Words() {
		bytes += (w.End - w.Start) * count(r.batch.limits[i] != 0)
	}
	return r.wordCount >= fewestWords && bytes >= fewestBytes
}
