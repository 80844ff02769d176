package langid

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/gramsift/gramsift/internal/langcode"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// index is a model with what is derived from it, whatever the Config.
type index struct {
	model   *model.Model
	scripts []script
	// members holds those of all tails, one tail after another.
	members []member
	// scriptOf holds the place in scripts of each words.Script, or -1.
	scriptOf   [256]int16
	wordTables words.Tables
	// natsPerCost calibrates the costs of a text of so many words.
	natsPerCost [words.Batch + 1]float64
	// odds is filled as texts of each length are met.
	odds [words.Batch + 1]atomic.Pointer[[]float64]

	codeLists codeLists
}

type script struct {
	*model.Script
	id    words.Script
	place int // in the model
	// twins holds, for each column, the first with the same language. Only
	// zh-Hans and zh-Hant, and their like, share one.
	twins    []uint8
	hasTwins bool
	// members counts its languages in the tails.
	members int
}

// member is a language of a tail.
type member struct {
	model.Member
	tail  *model.Tail
	place int // in it
}

func newIndex(m *model.Model) *index {
	x := &index{model: m, scripts: make([]script, len(m.Scripts))}
	for id := range x.scriptOf {
		x.scriptOf[id] = -1
	}
	for i := range m.Scripts {
		s := script{Script: &m.Scripts[i], id: m.Scripts[i].ID(), place: i}
		var bare []string
		for _, language := range s.Languages {
			tag := langcode.WithoutScript(m.Languages[language].Tag)
			bare = append(bare, tag)
			s.hasTwins = s.hasTwins || slices.Index(bare, tag) < len(s.twins)
			s.twins = append(s.twins, uint8(slices.Index(bare, tag)))
		}
		x.scripts[i], x.scriptOf[s.id], x.wordTables[s.id] = s, int16(i), s.Words
	}
	for i := range m.Tails {
		t := &m.Tails[i]
		x.members = slices.Grow(x.members, t.Len())
		for place := range t.Len() {
			x.members = append(x.members, member{t.Member(place), t, place})
			x.scripts[t.Member(place).Script].members++
		}
	}
	for n := range x.natsPerCost {
		x.natsPerCost[n] = natsPerCost(m.Calibration, n)
	}
	x.codeLists = newCodeLists(x)
	return x
}

// Columns further behind the best than this are too unlikely to add up.
const negligibleNats = 10

// oddsByCost returns the odds of a column against the best one, by how much
// more it costs, for as far as they are not negligible.
func (x *index) oddsByCost(wordCount int) []float64 {
	if odds := x.odds[wordCount].Load(); odds != nil {
		return *odds
	}
	scale := x.natsPerCost[wordCount]
	odds := make([]float64, min(int(negligibleNats/scale), math.MaxUint16)+1)
	for cost, next, factor := 0, 1.0, math.Exp(-scale); cost < len(odds); cost++ {
		odds[cost], next = next, next*factor
	}
	x.odds[wordCount].Store(&odds)
	return odds
}

func natsPerCost(c model.Calibration, wordCount int) float64 {
	return 1 / (model.PerNat * c.Temperature * math.Pow(float64(max(wordCount, 1)), c.Growth))
}
