package langid

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// segmenter is the room for finding where a text changes language.
type segmenter struct {
	trellis
	fixed []int // ends that hold whatever the path
	// sentences holds the start of each, and the end of the last.
	sentences []int
	costs     [kernel.MaxWidth]uint16
	speller   speller

	doubts []stretch
	cuts   []int // the ends of all the doubts, as places in the whole text
}

// A change of language costs less the more of a break there is between words.
const (
	changeAtSentence = 7 * model.PerNat
	changeAtPause    = 20 * model.PerNat
	changeAtSpace    = 24 * model.PerNat
)

// findEnds returns the end of each stretch of text, valid until the next call. If whole
// is not nil, it is the decision on the text.
func (w *workspace) findEnds(d *Detector, text string, whole *decision) []int {
	g := &w.segmenter
	lastEnd := g.findPath(d, &w.scorer.batch.Scanner, text)
	w.reviewSentences(d, text, whole)
	g.markSilence(text, lastEnd, len(text))
	g.ends = append(append(g.ends, g.fixed...), len(text))
	slices.Sort(g.ends)
	return slices.Compact(g.ends)
}

// findPath starts anew on text, and finds its sentences and the ends of its cheapest path.
// It returns the end of the last word.
func (g *segmenter) findPath(d *Detector, scanner *words.Scanner, text string) int {
	g.reset()
	g.fixed, g.sentences = g.fixed[:0], append(g.sentences[:0], 0)
	previousEnd, previousScript := -1, words.Script(0)
	scanner.Reset(text)
	for scanner.Next() {
		for i, w := range scanner.Words() {
			at, changeCost := 0, int32(ruledOut/2)
			if previousEnd >= 0 && !w.Pair {
				at, changeCost = breakIn(text[previousEnd:w.Start])
			}
			if !w.Pair {
				g.markSilence(text, max(previousEnd, 0), w.Start)
			}
			if changeCost == changeAtSentence {
				g.sentences = append(g.sentences, previousEnd+at)
			} else if at == 0 && previousEnd == w.Start && w.Script != words.Han && previousScript != words.Han {
				changeCost = ruledOut / 2 // inside a word of look-alike letters
			}
			previousScript = w.Script
			isName := w.Capital && previousEnd >= 0 && changeCost != changeAtSentence
			costs, priors := g.wordCosts(d, scanner, i, isName)
			g.step(w.Script, costs, priors, previousEnd+at, changeCost, foreignCost(text, w))
			if !w.Pair {
				previousEnd = w.End
			}
		}
	}
	g.trace()
	g.sentences = append(g.sentences, len(text))
	return max(previousEnd, 0)
}

const longGap = 256

// markSilence makes a long gap between words a stretch of its own, so that a
// script or a table of numbers does not count towards a language's share.
func (g *segmenter) markSilence(text string, start, end int) {
	if end-start < longGap {
		return
	}
	if start > 0 {
		_, size := utf8.DecodeRuneInString(text[start:])
		if text[start] != '<' {
			start += size // the word's own punctuation or space
		}
		g.fixed = append(g.fixed, start)
	}
	g.fixed = append(g.fixed, end)
}

// wordCosts returns the cost of the scanner's i-th word in each column of its
// script, and the columns' priors.
func (g *segmenter) wordCosts(d *Detector, scanner *words.Scanner, i int, isName bool) (costs, priors []uint16) {
	w, costs := scanner.Words()[i], g.costs[:]
	c := d.contestOf(w.Script)
	if c == nil || !c.HasTables() {
		return kernel.Zeros, onePrior
	}
	costs, limit := costs[:len(c.priors)], d.model.MaxCost
	if isName {
		limit = nameCost
	}
	var letters []rune
	var row [1]uint16
	kernel.Find(row[:], c.Words, scanner.Hashes()[i:i+1])
	if row[0] == 0 && !w.Pair && !isName { // an unlisted name says too little to be worth spelling out
		letters, row[0] = g.speller.unstretch(c, scanner.Letters(w))
	}
	kernel.SumRows(costs, kernel.Zeros, c.WordRows, row[:], []uint8{limit})
	if row[0] == 0 && letters != nil {
		spelling, _ := g.speller.Spell(d.model, c.Script, letters)
		kernel.AddExcess(costs, spelling, uint16(min(limit, speltCost)))
	}
	if c.HasBackground() {
		costs[c.Background()] = math.MaxUint8 // so that no path stays there
	}
	return costs, c.priors
}

// onePrior is for a script in which there is nothing to choose between.
var onePrior = slices.Repeat([]uint16{priorFloor}, kernel.Lanes)

// foreignCost returns what a word costs the languages of other scripts.
func foreignCost(text string, w words.Word) int32 {
	const most = 40 * model.PerNat
	switch {
	case w.Pair:
		return model.PerNat
	case w.Script != words.Latin:
		return int32(min(int64(w.End-w.Start)*byteWeight(w.Script, text[w.Start])*model.PerNat/4, most))
	case w.Capital:
		return nameCost
	}
	return 5 * model.PerNat
}

// breakIn returns where to cut the gap between two words, and the cost of
// changing language there. Punctuation stays with the words that it ends.
func breakIn(gap string) (at int, cost int32) {
	switch gap { // the commonest
	case "":
		return 0, changeAtSpace
	case " ":
		return 1, changeAtSpace
	case ", ":
		return 2, changeAtPause
	case ". ":
		return 2, changeAtSentence
	}
	if markup := strings.IndexByte(gap, '<'); markup >= 0 {
		return markup, changeAtSentence
	}
	at, cost = len(gap), changeAtSpace
	hasEnded := false
	for i, r := range gap {
		_, size := utf8.DecodeRuneInString(gap[i:])
		isEnd := r == '\n' || r == '\t' || r == '…' || unicode.Is(unicode.Sentence_Terminal, r)
		hasEnded = hasEnded || isEnd
		switch {
		case hasEnded && (unicode.IsSpace(r) || isEnd && r >= utf8.RuneSelf):
			at, cost, hasEnded = i+size, changeAtSentence, !unicode.IsSpace(r)
		case cost == changeAtSentence:
		case unicode.IsSpace(r):
			at = i + size
		case unicode.IsPunct(r) && len(gap) > size:
			cost = changeAtPause
		}
	}
	return at, cost
}
