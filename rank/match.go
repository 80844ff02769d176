package rank

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/rank/internal/similar"
	"github.com/gramsift/gramsift/tfidf"
)

// MatchConfig says which pairs are wanted. Its zero value gives each left text its best right one.
type MatchConfig struct {
	// Top is the most pairs for each left text, 1 if zero.
	Top int `json:"top,omitzero"`
	// MinScore leaves out pairs that score less.
	MinScore float64 `json:"min_score,omitzero"`
	// OneToOne uses no text twice: the best pair is taken, then the best of the rest, and so on.
	OneToOne bool `json:"one_to_one,omitzero"`
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int `json:"-"`
}

// Pair is two texts, by their places from 0, and how alike they are, from 0 to 1.
type Pair struct {
	Left  int     `json:"left"`
	Right int     `json:"right"`
	Score float64 `json:"score"`
}

// Match finds, for each left text, the right texts that are most like it, such as the
// same product in another shop. Pairs are in order of Left, then best first. A text
// that has nothing in common with the other side is in no pair.
//
// A score is a cosine of TF-IDF vectors of words and their spelling, fitted to both
// sides, so whatever either text has and the other lacks lowers it.
func Match(ctx context.Context, left, right []string, config MatchConfig) ([]Pair, error) {
	if err := cmp.Or(config.check(), checkComparison(len(left)+len(right), config.MinScore, config.Threads)); err != nil {
		return nil, err
	}
	m, err := newMatcher(ctx, left, right, config.MinScore)
	if err != nil {
		return nil, err
	}
	best := make([][]Pair, len(left))
	searchers := make([]postings.Searcher, parallel.Workers(config.Threads))
	err = parallel.For(ctx, len(searchers), len(left), func(worker, i int) error {
		best[i] = m.best(&searchers[worker], i, cmp.Or(config.Top, 1), nil)
		return nil
	})
	if err == nil && config.OneToOne {
		err = m.makeOneToOne(ctx, best)
	}
	if err != nil {
		return nil, err
	}
	return slices.Concat(best...), nil
}

func (c MatchConfig) check() error {
	const oneToOne fault.Option = "one-to-one"
	if c.OneToOne && c.Top > 1 {
		return fault.BadOption(optionTop, "%s gives each text one pair, so %s cannot apply; leave one of them out", oneToOne, optionTop)
	}
	return (&Query{Top: c.Top}).check()
}

// matcher is an index of the right texts, and the vectors of the left.
type matcher struct {
	left   []tfidf.Vector
	rights int
	lists  [][]byte // by column
	least  float64
}

func newMatcher(ctx context.Context, left, right []string, least float64) (*matcher, error) {
	distinct, placeOf := distinctTexts(slices.Concat(left, right))
	vectors, columns, err := similar.Vectors(ctx, distinct)
	if err != nil {
		return nil, err
	}
	both := make([]tfidf.Vector, len(placeOf))
	for i, place := range placeOf {
		both[i] = vectors[place]
	}
	m := &matcher{left: both[:len(left)], rights: len(right), lists: make([][]byte, columns), least: least}
	inverted := postings.Invert(both[len(left):], columns)
	for column := range m.lists {
		m.lists[column] = inverted.AppendList(nil, column)
	}
	return m, nil
}

// best returns the best pairs of a left text, among the right texts that isFree accepts.
func (m *matcher) best(searcher *postings.Searcher, left, top int, isFree func(right int) bool) []Pair {
	const rounding = 1e-9
	vector := m.left[left]
	query := postings.Query{Terms: make([]postings.Term, len(vector.Columns)), Top: top, Least: max(m.least-rounding, 0), Accept: isFree, UnitVectors: true}
	for i, column := range vector.Columns {
		query.Terms[i] = postings.Term{List: m.lists[column], Weight: vector.Values[i]}
	}
	var pairs []Pair
	for _, hit := range searcher.Search(query) {
		if score := similar.Rounded(hit.Score); score >= m.least {
			pairs = append(pairs, Pair{left, hit.Document, score})
		}
	}
	return pairs
}

// makeOneToOne replaces each left text's best pair with the one that it gets, if any.
func (m *matcher) makeOneToOne(ctx context.Context, best [][]Pair) error {
	var waiting suitors
	for left, pairs := range best {
		best[left] = nil
		if len(pairs) > 0 {
			waiting = append(waiting, suitor{pairs, 1})
		}
	}
	heap.Init(&waiting)
	var searcher postings.Searcher
	taken, free := make([]bool, m.rights), m.rights
	isFree := func(right int) bool { return !taken[right] }
	for len(waiting) > 0 && free > 0 && ctx.Err() == nil {
		s := &waiting[0]
		switch pair := s.choices[0]; {
		case isFree(pair.Right):
			best[pair.Left], taken[pair.Right], s.choices = []Pair{pair}, true, nil
			free--
		case len(s.choices) > 1:
			s.choices = s.choices[1:]
		default:
			// Asking for more each time keeps the searches few when many want the same.
			s.asked = min(4*s.asked, mostChoices)
			s.choices = m.best(&searcher, pair.Left, s.asked, isFree)
		}
		if len(s.choices) == 0 {
			heap.Pop(&waiting)
		} else {
			heap.Fix(&waiting, 0)
		}
	}
	return ctx.Err()
}

const mostChoices = 256

// suitor is a left text without a pair, and the best that were free when it last asked.
type suitor struct {
	choices []Pair
	asked   int
}

// suitors is a heap, with the best first choice on top.
type suitors []suitor

func (s suitors) Len() int      { return len(s) }
func (s suitors) Swap(i, j int) { s[i], s[j] = s[j], s[i] }
func (s *suitors) Push(x any)   { *s = append(*s, x.(suitor)) }

func (s suitors) Less(i, j int) bool {
	a, b := s[i].choices[0], s[j].choices[0]
	return a.Score > b.Score || a.Score == b.Score && a.Left < b.Left
}

func (s *suitors) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}
