package similar

import (
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/internal/parallel"
)

// A link's bar is the score that it needs. docs/methods/dedupe.md gives the reasons, how the
// values were chosen, and what the panel of data sets loses without each term.
const (
	leastNeighbour = 0.4 // Lower scores say nothing of a crowd.
	lowestBar      = 0.5
	// highScore is that of a respelling, of a clear pair, and of texts too long for single words to matter.
	highScore = 0.7
	clearLead = 0.1 // of a clear pair, over its rows' other neighbours

	scarceRise   = 0.4
	conflictRise = 0.15

	// A file is wholly untidy, or rich in duplicates, once this share of its linked rows shows it.
	plenty = 0.25
	// A few rows show little, so so many others are supposed, tidy and rich in duplicates.
	unseenRows = 20
)

// LinksByFile returns the links that clear a bar of their own, the clearest first.
func (t *Texts) LinksByFile(ctx context.Context, threads int) ([]Link, error) {
	links, err := neighbours(ctx, t.Vectors, t.Columns, leastNeighbour, threads)
	if err != nil {
		return nil, err
	}
	names := make([][]token, len(t.texts))
	for i, text := range t.texts {
		names[i] = withoutLongFields(text)
	}
	differences := make([]difference, len(links))
	err = parallel.For(ctx, threads, len(links), func(_, i int) error {
		if l := links[i]; l.Score >= lowestBar { // The others only make crowds.
			differences[i] = t.differenceOf(names[l.A], names[l.B])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	file := surveyOf(len(t.texts), links, differences)
	for i := range links {
		links[i].Bar = file.barOf(links[i], differences[i])
	}
	links = slices.DeleteFunc(links, func(l Link) bool { return l.Score < l.Bar })
	sortLinks(links)
	return links, nil
}

func withoutLongFields(text []token) (name []token) {
	if len(text) < longText {
		return text
	}
	for field := range fieldsOf(text) {
		if len(field) < longText {
			name = append(name, field...)
		}
	}
	return name
}

func isRespelt(l Link, d difference) bool {
	return d.words > 0 && d.sides == 0 && !d.differsInNumbers() && l.Score > highScore
}

// survey is what a file's links say of it.
type survey struct {
	// tidy is 1 if no row is a respelling of another, so that every difference is meant.
	// exact is 1 if close rows do not differ in both words and numbers, so that numbers are
	// meant even where words are not. scarce is 1 if no row is clearly another's duplicate.
	// All fall to 0.
	tidy, exact, scarce float64
	crowds              []highest // by row: its neighbours that are no respellings
}

// highest is the three best scores, less leastNeighbour.
type highest [3]float64

func (h *highest) add(score float64) {
	score -= leastNeighbour
	for i := range h {
		if score > h[i] {
			h[i], score = score, h[i]
		}
	}
}

func (h *highest) mean() float64 { return (h[0] + h[1] + h[2]) / 3 }

func surveyOf(rows int, links []Link, differences []difference) survey {
	crowds, nearest := make([]highest, rows), make([]highest, rows)
	respelt, obvious, loose := make([]bool, rows), make([]bool, rows), make([]bool, rows)
	for i, l := range links {
		for _, row := range [2]int32{l.A, l.B} {
			nearest[row].add(l.Score)
			if isRespelt(l, differences[i]) {
				respelt[row], obvious[row] = true, true
			} else {
				crowds[row].add(l.Score)
			}
		}
	}
	for i, l := range links {
		d, runnerUp := differences[i], leastNeighbour+max(nearest[l.A][1], nearest[l.B][1])
		if l.Score > highScore && l.Score-runnerUp >= clearLead && chanceOf(d, rows) == 0 && !d.numbersConflict {
			obvious[l.A], obvious[l.B] = true, true
		}
		if l.Score > highScore && d.sides > 0 && d.differsInNumbers() {
			loose[l.A], loose[l.B] = true, true
		}
	}
	linked, respellings, inexact, duplicates := unseenRows, 0, 0, int(plenty*unseenRows)
	for row := range rows {
		linked += oneIf(leastNeighbour+nearest[row][0] > lowestBar)
		respellings += oneIf(respelt[row])
		inexact += oneIf(loose[row])
		duplicates += oneIf(obvious[row])
	}
	lack := func(found int) float64 { return max(0, 1-float64(found)/(plenty*float64(linked))) }
	return survey{tidy: lack(respellings), exact: lack(inexact), scarce: lack(duplicates), crowds: crowds}
}

func (s *survey) barOf(l Link, d difference) float64 {
	switch {
	case d.words == 0:
		return highScore
	case isRespelt(l, d):
		return lowestBar
	}
	doubt := (s.crowds[l.A].mean() + s.crowds[l.B].mean()) / 2
	if d.numbersConflict {
		doubt += conflictRise
	} else if d.sides == 2 { // One word matters more in a short name.
		doubt += conflictRise / float64(d.words)
	}
	bar := lowestBar + (1-lowestBar)*chanceOf(d, len(s.crowds)) + scarceRise*s.scarce + s.tidy*doubt
	if d.sides == 0 && d.differsInNumbers() { // as Episode 4 and Episode 5
		bar += (1 - lowestBar) * max(s.tidy, s.exact)
	}
	return bar
}

// chanceOf falls from 1 to 0 as the words that two rows share become too rare for any two
// of the rows to share by chance. That takes log(rows²) of information.
func chanceOf(d difference, rows int) float64 {
	return max(0, 1-float64(d.shared)/(2*math.Log(float64(rows+unseenTexts))))
}
