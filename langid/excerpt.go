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

// takeExcerpt returns "" for a text that has to be read whole. The excerpt is valid
// until the next call.
func (s *scorer) takeExcerpt(text string) string {
	// A passage alone does not show whether it is inside markup.
	if len(text) < fewestPassages*leastStep || strings.Contains(text, "</") {
		return ""
	}
	s.excerpt = s.excerpt[:0]
	passages := min(len(text)/leastStep, mostPassages)
	step := len(text) / passages
	for i := range passages {
		start := i*step + (step-passageBytes)/2
		s.excerpt = append(append(s.excerpt, wholeWords(text[start:start+passageBytes])...), '\n')
	}
	return unsafe.String(unsafe.SliceData(s.excerpt), len(s.excerpt))
}

// wholeWords trims the cut words off a passage or, in a script without spaces, the cut characters.
func wholeWords(passage string) string {
	first, last := strings.IndexByte(passage, ' '), strings.LastIndexByte(passage, ' ')
	if last-first > len(passage)/3 {
		return passage[first+1 : last]
	}
	return strings.TrimFunc(passage, func(r rune) bool { return r < utf8.RuneSelf || r == utf8.RuneError })
}

// isBeyondDoubt reports whether the excerpt that was just scored in c is so plainly in
// one language that the rest of the text could not give another.
func (s *scorer) isBeyondDoubt(d *Detector, c *contest) bool {
	const fewestWords, leadPerWord, leastShare, wellKnown = 24, model.PerNat * 3 / 8, 0.99, 0.96
	if c == nil || s.isEntwined() || s.scripts.share(c.id) < leastShare {
		return false
	}
	if !c.HasTables() {
		return len(s.scanner.Words()) >= fewestWords
	}
	near := kernel.AtMost(&s.near, s.sums, above(kernel.Min(s.sums), leadPerWord*max(s.wordCount, fewestWords)))
	hasLeader := len(near) == 1 && c.allowed[near[0]]
	hasEvidence := s.wordCount >= fewestWords || s.hasLongWords()
	return hasLeader && hasEvidence && c.HasBackground() && s.glance(d, c, int(near[0])) > wellKnown
}

// hasLongWords reports whether a few words are as much evidence as many short ones,
// as in Tamil or Thai, where a passage holds only one.
func (s *scorer) hasLongWords() bool {
	const fewestBytes = 200 // more than two dozen short words have
	bytes := 0
	for i, w := range s.scanner.Words() {
		bytes += (w.End - w.Start) * count(s.limits[i] != 0)
	}
	return s.wordCount >= fewestPassages && bytes >= fewestBytes
}
