package rank

import (
	"cmp"
	"slices"
)

type scored struct {
	id    int
	score float64
}

func bestFirst(a, b scored) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.id, b.id))
}

// top keeps the n best of what it is offered. It sorts whenever it holds twice
// that many, after which most offers lose to the nth at one comparison.
type top struct {
	n      int
	kept   []scored
	hasBar bool
}

func newTop(n int) *top { return &top{n: max(n, 0)} }

// offer returns false if s cannot be among the best.
func (t *top) offer(s scored) bool {
	if t.n == 0 || t.hasBar && s.score < t.kept[t.n-1].score {
		return false
	}
	if t.kept = append(t.kept, s); len(t.kept)/2 >= t.n {
		t.kept, t.hasBar = t.sorted(), true
	}
	return true
}

func (t *top) sorted() []scored {
	slices.SortFunc(t.kept, bestFirst)
	return t.kept[:min(t.n, len(t.kept))]
}
