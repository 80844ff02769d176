package langid

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// trellis finds the cheapest way to give each word a language, where a change
// of language has a cost too (the Viterbi algorithm).
//
// A word in another script costs every language the same. That is taken off the
// word's own script instead, so each word updates the paths of one script only.
type trellis struct {
	scripts    []scriptPaths // those met so far
	changes    []change
	ends       []int // of the best path's stretches
	hasSettled bool
}

// scriptPaths holds the cheapest path that ends in each column of a script.
type scriptPaths struct {
	id   words.Script
	best path
	// costs differ as those of the paths do. That of best is in the column leader.
	costs, lasts [kernel.MaxWidth]uint16
	leader       int
}

type path struct {
	cost int32
	last uint16 // the number of its last change, from 1, or noChange
}

// change is a change of language at a place in the text.
type change struct {
	at       int
	previous uint16
}

const (
	noChange = 0
	// The best path is settled after this many words, which bounds memory.
	maxChanges = 1 << 14
	// ruledOut is the cost of a path that must change before it goes on.
	ruledOut = math.MaxInt32 / 2
	// farBehind stands for any greater gap in a script's 16-bit costs. No path makes it up.
	farBehind = 1 << 13
)

func (t *trellis) reset() {
	t.scripts, t.changes, t.ends, t.hasSettled = t.scripts[:0], t.changes[:0], t.ends[:0], false
}

// step extends the paths by a word, before which they may change language.
func (t *trellis) step(id words.Script, costs, priors []uint16, at int, changeCost, foreignCost int32) {
	if len(t.changes) == maxChanges {
		t.settle()
	}
	best := t.best()
	t.changes = append(t.changes, change{at: at, previous: best.last})

	script, entry := t.script(id, priors), best.cost+changeCost-priorFloor
	paths, base := script.costs[:len(priors)], min(script.best.cost, entry)
	kernel.Extend(paths, script.lasts[:], priors, costs, kernel.Step{
		Shift:  uint16(min(script.best.cost-base, farBehind)) - paths[script.leader],
		Entry:  uint16(min(entry-base, farBehind)),
		Origin: uint16(len(t.changes)),
	})
	if least := kernel.Min(paths); least < paths[script.leader] {
		script.leader = slices.Index(paths, least)
	}
	script.best = path{base + int32(paths[script.leader]) - foreignCost, script.lasts[script.leader]}
}

// script returns a script's paths. In one not met before, all words so far were foreign.
func (t *trellis) script(id words.Script, priors []uint16) *scriptPaths {
	for i := range t.scripts {
		if t.scripts[i].id == id {
			return &t.scripts[i]
		}
	}
	t.scripts = append(t.scripts, scriptPaths{id: id})
	script, least := &t.scripts[len(t.scripts)-1], kernel.Min(priors)
	copy(script.costs[:], priors)
	script.leader, script.best = slices.Index(priors, least), path{int32(least) - priorFloor, noChange}
	if t.hasSettled {
		script.best.cost = ruledOut
	}
	return script
}

func (t *trellis) best() path {
	best := path{last: noChange}
	for i := range t.scripts {
		if i == 0 || t.scripts[i].best.cost < best.cost {
			best = t.scripts[i].best
		}
	}
	return best
}

// trace adds the best path's changes to ends.
func (t *trellis) trace() {
	first := len(t.ends)
	for i := t.best().last; i != noChange; i = t.changes[i-1].previous {
		t.ends = append(t.ends, t.changes[i-1].at)
	}
	slices.Reverse(t.ends[first:])
}

// settle traces the best path so far, and rules out the others.
func (t *trellis) settle() {
	t.trace()
	best := t.best()
	t.changes, t.hasSettled = t.changes[:0], true
	for i := range t.scripts {
		script := &t.scripts[i]
		for column, last := range script.lasts {
			if last != script.best.last {
				script.costs[column] = script.costs[script.leader] + farBehind
			}
			script.lasts[column] = noChange
		}
		if script.best.last == best.last && script.best.cost < ruledOut {
			script.best = path{script.best.cost - best.cost, noChange}
		} else {
			script.best = path{ruledOut, noChange}
		}
	}
}
