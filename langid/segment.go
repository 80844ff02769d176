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

// segmenter finds the cheapest way to give each word a language, where a change
// of language has a cost too (the Viterbi algorithm).
//
// A word in another script costs every language the same. That is taken off the
// word's own script instead, so each word updates the paths of one script only.
type segmenter struct {
	scripts []scriptPaths // those met so far
	changes []change
	ends    []int // of the best path's stretches
	fixed   []int // ends that hold whatever the path
	// sentences holds the start of each, and the end of the last.
	sentences []int
	costs     [kernel.MaxWidth]uint16

	hasSettled bool
}

// scriptPaths holds the cheapest path that ends in each column of a script.
type scriptPaths struct {
	id    words.Script
	paths [kernel.MaxWidth]path
	best  path
}

type path struct {
	cost int32
	last int32 // in changes, or noChange
}

// change is a change of language at a place in the text.
type change struct {
	at       int
	previous int32
}

const (
	noChange = -1
	// The best path is settled after this many words, which bounds memory.
	maxChanges = 1 << 14
	// ruledOut is the cost of a path that must change before it goes on.
	ruledOut = math.MaxInt32 / 2
)

// A change of language costs less the more of a break there is between words.
const (
	changeAtSentence = 7 * model.PerNat
	changeAtPause    = 20 * model.PerNat
	changeAtSpace    = 24 * model.PerNat
)

// findEnds returns the end of each stretch of text, valid until the next call. The
// whole text has just been answered.
func (s *scorer) findEnds(d *Detector, text string, whole Result) []int {
	if s.segmenter == nil {
		s.segmenter = new(segmenter)
	}
	g := s.segmenter
	g.scripts, g.changes, g.ends, g.hasSettled = g.scripts[:0], g.changes[:0], g.ends[:0], false
	g.fixed, g.sentences = g.fixed[:0], append(g.sentences[:0], 0)
	previousEnd, previousScript := -1, words.Script(0)
	for s.scanner.Reset(text); s.scanner.Next(); {
		for i, w := range s.scanner.Words() {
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
			costs, priors := s.wordCosts(d, i, isName)
			g.step(w.Script, costs, priors, previousEnd+at, changeCost, foreignCost(text, w))
			if !w.Pair {
				previousEnd = w.End
			}
		}
	}
	g.settle()
	g.sentences = append(g.sentences, len(text))
	s.reviewSentences(d, text, whole)
	g.markSilence(text, max(previousEnd, 0), len(text))
	g.ends = append(append(g.ends, g.fixed...), len(text))
	slices.Sort(g.ends)
	return slices.Compact(g.ends)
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
func (s *scorer) wordCosts(d *Detector, i int, isName bool) (costs, priors []uint16) {
	w, costs := s.scanner.Words()[i], s.segmenter.costs[:]
	c := d.contestOf(w.Script)
	if c == nil || !c.HasTables() {
		costs[0], costs[1] = 0, priorFloor
		return costs[:1], costs[1:2]
	}
	costs, limit := costs[:len(c.priors)], d.model.MaxCost
	if isName {
		limit = nameCost
	}
	clear(costs)
	kernel.Find(s.rows[:], c.Words, s.scanner.Hashes()[i:i+1])
	if s.rows[0] == 0 && !w.Pair && !isName { // an unlisted name says too little to be worth spelling out
		var letters []rune
		if letters, s.rows[0] = s.unstretch(c, s.scanner.Letters(w)); s.rows[0] == 0 {
			spelling, _ := s.speller.Spell(d.model, c.Script, letters)
			kernel.AddExcess(costs, spelling, uint16(min(limit, speltCost)))
		}
	}
	kernel.SumRows(costs, costs, c.WordRows, s.rows[:1], []uint8{limit})
	return costs[:c.Other()+1], c.priors
}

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

// step extends the paths by a word, before which they may change language.
func (g *segmenter) step(id words.Script, costs, priors []uint16, at int, changeCost, foreignCost int32) {
	if len(g.changes) == maxChanges {
		g.settle()
	}
	best := g.best()
	changed := path{cost: best.cost + changeCost, last: int32(len(g.changes))}
	g.changes = append(g.changes, change{at: at, previous: best.last})

	script := g.script(id, priors[:len(costs)])
	paths, least := script.paths[:len(costs)], path{cost: math.MaxInt32}
	for column, cost := range costs {
		p := paths[column]
		if entry := changed.cost + int32(priors[column]) - priorFloor; entry < p.cost {
			p = path{entry, changed.last}
		}
		p.cost += int32(cost) - foreignCost
		if paths[column] = p; p.cost < least.cost {
			least = p
		}
	}
	script.best = least
}

// script returns a script's paths. In one not met before, all words so far were foreign.
func (g *segmenter) script(id words.Script, priors []uint16) *scriptPaths {
	for i := range g.scripts {
		if g.scripts[i].id == id {
			return &g.scripts[i]
		}
	}
	g.scripts = append(g.scripts, scriptPaths{id: id})
	script := &g.scripts[len(g.scripts)-1]
	for column, prior := range priors {
		script.paths[column] = path{int32(prior) - priorFloor, noChange}
		if g.hasSettled {
			script.paths[column].cost = ruledOut
		}
	}
	return script
}

func (g *segmenter) best() path {
	best := path{last: noChange}
	for i := range g.scripts {
		if i == 0 || g.scripts[i].best.cost < best.cost {
			best = g.scripts[i].best
		}
	}
	return best
}

// settle adds the best path's changes to ends, and rules out the other paths.
func (g *segmenter) settle() {
	best, first := g.best(), len(g.ends)
	for i := best.last; i != noChange; i = g.changes[i].previous {
		g.ends = append(g.ends, g.changes[i].at)
	}
	slices.Reverse(g.ends[first:])
	g.changes, g.hasSettled = g.changes[:0], true
	restart := func(p *path) {
		if p.last == best.last && p.cost < ruledOut {
			*p = path{p.cost - best.cost, noChange}
		} else {
			*p = path{ruledOut, noChange}
		}
	}
	for i := range g.scripts {
		restart(&g.scripts[i].best)
		for column := range g.scripts[i].paths {
			restart(&g.scripts[i].paths[column])
		}
	}
}

// breakIn returns where to cut the gap between two words, and the cost of
// changing language there. Punctuation stays with the words that it ends.
func breakIn(gap string) (at int, cost int32) {
	if gap == " " {
		return 1, changeAtSpace
	}
	if markup := strings.IndexByte(gap, '<'); markup >= 0 {
		return markup, changeAtSentence
	}
	at, cost = len(gap), changeAtSpace
	hasEnded := false
	for i, r := range gap {
		_, size := utf8.DecodeRuneInString(gap[i:])
		isEnd := r == '\n' || r == '\t' || r == '…' || unicode.Is(unicode.Sentence_Terminal, r)
		switch hasEnded = hasEnded || isEnd; {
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
