package rank

import (
	"container/heap"
	"context"
	"slices"

	"github.com/gramsift/gramsift/rank/internal/postings"
)

// pairOneToOne takes the best pair, then the best of the rest, and so on. It is given
// the best choices of each wording, and returns the pair of each left row that gets one.
func (m *matcher) pairOneToOne(ctx context.Context, best [][]choice) ([]Pair, error) {
	var waiting suitors
	for wording, choices := range best {
		if len(choices) > 0 {
			waiting = append(waiting, suitor{wording, m.leftRows[wording], choices, len(choices)})
		}
	}
	heap.Init(&waiting)
	var searcher postings.Searcher
	var pairs []Pair
	free := slices.Clone(m.rightRows)
	isFree := func(wording int) bool { return len(free[wording]) > 0 }
	for len(waiting) > 0 && len(pairs) < m.rights && ctx.Err() == nil {
		s := &waiting[0]
		switch first := s.choices[0]; {
		case isFree(first.wording):
			pairs = append(pairs, Pair{s.rows[0], free[first.wording][0], first.score})
			s.rows, free[first.wording] = s.rows[1:], free[first.wording][1:]
		case len(s.choices) > 1:
			s.choices = s.choices[1:]
		default:
			// Asking for more each time keeps the searches few when many want the same.
			s.asked = min(4*s.asked, mostChoices)
			s.choices = m.best(&searcher, s.wording, s.asked, isFree)
		}
		if len(s.choices) == 0 || len(s.rows) == 0 {
			heap.Pop(&waiting)
		} else {
			heap.Fix(&waiting, 0)
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return a.Left - b.Left })
	return pairs, ctx.Err()
}

const mostChoices = 256

// suitor is the left rows of one wording that have no pair, and the best choices that
// were free when it last asked.
type suitor struct {
	wording int
	rows    []int
	choices []choice
	asked   int
}

// suitors is a heap, with the best first choice on top.
type suitors []suitor

func (s suitors) Len() int      { return len(s) }
func (s suitors) Swap(i, j int) { s[i], s[j] = s[j], s[i] }
func (s *suitors) Push(x any)   { *s = append(*s, x.(suitor)) }

func (s suitors) Less(i, j int) bool {
	a, b := s[i].choices[0], s[j].choices[0]
	if a.score != b.score {
		return a.score > b.score
	}
	if isCopy := a.wording == s[i].wording; isCopy != (b.wording == s[j].wording) {
		return isCopy
	}
	return s[i].rows[0] < s[j].rows[0]
}

func (s *suitors) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}
