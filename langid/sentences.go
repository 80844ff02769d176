package langid

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// reviewSentences mends the segmenter's path where it takes a whole sentence to see
// the truth. The path knows only the columns, so it cuts a sentence in any other
// language into pieces; and it takes a short translation for a name.
func (w *workspace) reviewSentences(d *Detector, text string, whole *decision) {
	g := &w.segmenter
	path, kept := g.ends, g.ends[:0]
	held := "" // the answer for the last sentence, if it is not a column's
	for i := 1; i < len(g.sentences); i++ {
		start, end := g.sentences[i-1], g.sentences[i]
		if end-start < len(text) {
			whole = nil
		}
		decided := w.detectSentence(d, text[start:end], whole)
		answer := d.result(decided.guess)
		isHeld := decided.isHeld() || decided.wasUnmasked
		goesOn := held != "" && (answer.Language == held || answer.Confidence < sure && decided.verdict != unexamined)
		for ; len(path) > 0 && path[0] < end; path = path[1:] {
			if !isHeld && !goesOn {
				kept = append(kept, path[0])
			}
		}
		if goesOn {
			continue
		}
		if isHeld || held != "" {
			g.fixed = append(g.fixed, start)
		}
		held = ""
		if isHeld {
			held = answer.Language
		} else if at := d.findTranslation(text[start:end], decided.reading); at > 0 {
			g.fixed = append(g.fixed, start, start+at, end)
		}
	}
	g.ends, g.fixed = kept, slices.DeleteFunc(g.fixed, func(at int) bool { return at == 0 })
}

// detectSentence is detect, but spares the work if it is given an earlier decision on the sentence.
func (w *workspace) detectSentence(d *Detector, sentence string, earlier *decision) decision {
	if earlier == nil || earlier.reading.isExcerpt() {
		return w.detect(d, sentence)
	}
	// The path was found with the reading's scanner, and findTranslation needs its words back.
	if r := earlier.reading; len(r.scripts.present) > 1 {
		r.batch.start(d, sentence)
	}
	return *earlier
}

// findTranslation returns where the second phrase starts in a sentence that is two,
// each in its own script, as on a sign or a menu. Otherwise it returns 0.
func (d *Detector) findTranslation(sentence string, r *reading) int {
	if len(r.scripts.present) != 2 || r.isLong || r.isExcerpt() {
		return 0
	}
	scanner := &r.batch.Scanner
	all := scanner.Words()
	split := slices.IndexFunc(all, func(w words.Word) bool { return w.Script != all[0].Script })
	if split < 0 || slices.ContainsFunc(all[split:], func(w words.Word) bool { return w.Script == all[0].Script }) {
		return 0
	}
	before, after := all[split-1], all[split]
	gap := sentence[before.End:after.Start]
	at, _ := breakIn(gap)
	hasDivider := strings.ContainsAny(gap, "/|｜／") || len(gap) > 1 && strings.ContainsAny(gap, "-–—·•")
	if gap == "" || noise.IsOneLetter(sentence, all[0]) && split == 1 || noise.IsOneLetter(sentence, after) && split+1 == len(all) {
		return 0
	}
	if !d.isPhrase(scanner, 0, split, hasDivider) || !d.isPhrase(scanner, split, len(all), hasDivider) {
		return 0
	}
	if !hasDivider && d.leadsOn(scanner, sentence, split) {
		return 0
	}
	return before.End + at
}

// isPhrase reports whether some of the scanner's words are a phrase and not a name: they
// start with a capital and go on with a word that has none, or they are plain words on a sign.
// Beside a divider less will do, and in a script without capitals anything.
func (d *Detector) isPhrase(scanner *words.Scanner, start, end int, hasDivider bool) bool {
	all, text := scanner.Words(), scanner.Text()
	if first, _ := utf8.DecodeRuneInString(text[all[start].Start:]); unicode.SimpleFold(first) == first {
		return true
	}
	goesOn, everyday, plain := false, 0, 0
	for i := start; i < end; i++ {
		goesOn = goesOn || i > start && !all[i].Capital && noise.StandsFree(text, all[i]) && !noise.IsOneLetter(text, all[i])
		everyday += count(d.roleOf(scanner, i) != rare)
		plain += count(noise.StandsFree(text, all[i]) && d.isPlainWord(scanner, i))
	}
	switch {
	case hasDivider:
		return goesOn || everyday > 0 || all[start].Script != words.Latin
	case goesOn:
		return all[start].Capital || end-start > 2 && 2*everyday > end-start
	}
	// After a sentence's opening, capitals are a name. On a sign they are not.
	const shortPhrase, longestSign = 2, 80 // words, and bytes
	isHeading := start == 0 || start <= shortPhrase || !hasLowerCase(text[all[0].End:all[start].Start])
	return all[start].Capital && plain == end-start && isHeading && len(text) <= longestSign
}

func hasLowerCase(text string) bool { return strings.ContainsFunc(text, unicode.IsLower) }

// leadsOn reports whether the words before split need those after it, as "I work at"
// does, or the sentence ends with a stop of the first words' kind.
func (d *Detector) leadsOn(scanner *words.Scanner, sentence string, split int) bool {
	const preposition = 2 // letters
	all := scanner.Words()
	last := all[split-1]
	if all[0].Script == words.Han || all[0].Script == words.Hangul() {
		return false
	}
	if d.roleOf(scanner, split-1) == grammar && (split > 2 || utf8.RuneCountInString(sentence[last.Start:last.End]) <= preposition) && !all[split].Capital {
		return true
	}
	return strings.ContainsAny(sentence[all[len(all)-1].End:], ".?") && !all[split].Capital
}
