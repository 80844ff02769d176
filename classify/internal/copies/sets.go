package copies

// Sets is a partition of the numbers below some n, whose parts can be joined.
type Sets struct {
	parents []int // a root has its set's size, negated
}

// NewSets puts each number below n in a set of its own.
func NewSets(n int) *Sets {
	s := &Sets{make([]int, n)}
	for i := range s.parents {
		s.parents[i] = -1
	}
	return s
}

func (s *Sets) root(i int) int {
	for s.parents[i] >= 0 {
		i = s.parents[i]
	}
	return i
}

// Size returns the size of i's set.
func (s *Sets) Size(i int) int { return -s.parents[s.root(i)] }

// Join makes one set of those of a and b, and reports whether they were two.
func (s *Sets) Join(a, b int) bool {
	a, b = s.root(a), s.root(b)
	if a == b {
		return false
	}
	if s.Size(a) < s.Size(b) {
		a, b = b, a
	}
	s.parents[a], s.parents[b] = s.parents[a]+s.parents[b], a
	return true
}

// All returns the sets, each in order, in the order of their first members.
func (s *Sets) All() (sets [][]int) {
	place := make([]int, len(s.parents)) // of each root's set, from 1
	for i := range s.parents {
		root := s.root(i)
		if place[root] == 0 {
			sets = append(sets, make([]int, 0, s.Size(root)))
			place[root] = len(sets)
		}
		sets[place[root]-1] = append(sets[place[root]-1], i)
	}
	return sets
}
