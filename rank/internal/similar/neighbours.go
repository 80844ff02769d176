package similar

import (
	"cmp"
	"context"
	"slices"

	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

const (
	// A vector reads so many entries of the lists of its rarest columns, which bounds its
	// cost however many vectors there are.
	entriesRead = 400
	// It is then compared in full with so many of those that it met.
	mostNeighbours = 12
	// It is also compared with so many that follow it, which finds a name of common words.
	nextInOrder = 3
)

// neighbours links each vector to its nearest, as far as they score least. It may miss
// a pair that shares only common columns. Each pair comes once, in order.
func neighbours(ctx context.Context, vectors []tfidf.Vector, columns int, least float64, threads int) ([]Link, error) {
	lists := invert(vectors, columns)
	seekers := make([]seeker, parallel.Workers(threads))
	err := parallel.For(ctx, len(seekers), len(vectors), func(worker, i int) error {
		s := &seekers[worker]
		if s.sums == nil {
			s.sums, s.weights = make([]float32, len(vectors)), make([]float64, columns)
		}
		s.meet(lists, int32(i), vectors[i])
		for next := i + 1; next < min(i+1+nextInOrder, len(vectors)); next++ {
			if len(vectors[next].Columns) > 0 {
				s.nearest = append(s.nearest, entry{vector: int32(next)})
			}
		}
		s.compare(vectors, int32(i), least)
		return nil
	})
	links := seekers[0].links
	for _, s := range seekers[1:] {
		links = append(links, s.links...)
	}
	slices.SortFunc(links, func(x, y Link) int { return cmp.Compare(x.key(), y.key()) })
	return slices.CompactFunc(links, func(x, y Link) bool { return x.key() == y.key() }), err
}

type entry struct {
	vector int32
	weight float32
}

// invert returns the entries of each column, in order.
func invert(vectors []tfidf.Vector, columns int) [][]entry {
	sizes, total := make([]int32, columns), 0
	for _, vector := range vectors {
		total += len(vector.Columns)
		for _, column := range vector.Columns {
			sizes[column]++
		}
	}
	lists, room := make([][]entry, columns), make([]entry, total)
	for column, size := range sizes {
		lists[column], room = room[:0:size], room[size:]
	}
	for number, vector := range vectors {
		for i, column := range vector.Columns {
			lists[column] = append(lists[column], entry{int32(number), float32(vector.Values[i])})
		}
	}
	return lists
}

// seeker finds neighbours on one goroutine.
type seeker struct {
	sums    []float32 // by vector; zero between searches
	weights []float64 // by column; likewise
	met     []int32
	nearest []entry
	links   []Link
	touched float64 // only so that the compiler keeps the reads
}

// meet sets nearest to the vectors that share most with this one's rarest columns.
func (s *seeker) meet(lists [][]entry, self int32, vector tfidf.Vector) {
	s.met, s.nearest = s.met[:0], s.nearest[:0]
	left := entriesRead
	for i, column := range vector.Columns {
		list, weight := lists[column], float32(vector.Values[i])
		if len(list) > left {
			if left < entriesRead/2 {
				break
			}
			at, _ := slices.BinarySearchFunc(list, self, func(e entry, self int32) int { return cmp.Compare(e.vector, self) })
			list = list[min(max(at-left/2, 0), len(list)-left):][:left]
		}
		left -= len(list) - 1
		for _, e := range list {
			if s.sums[e.vector] == 0 {
				s.met = append(s.met, e.vector)
			}
			s.sums[e.vector] += weight * e.weight
		}
	}
	for _, other := range s.met {
		if other != self {
			s.keep(entry{other, s.sums[other]})
		}
		s.sums[other] = 0
	}
}

// keep adds to nearest, which is in falling order of weight.
func (s *seeker) keep(e entry) {
	if len(s.nearest) < mostNeighbours {
		s.nearest = append(s.nearest, e)
	} else if e.weight <= s.nearest[mostNeighbours-1].weight {
		return
	}
	at := len(s.nearest) - 1
	for ; at > 0 && s.nearest[at-1].weight < e.weight; at-- {
		s.nearest[at] = s.nearest[at-1]
	}
	s.nearest[at] = e
}

func (s *seeker) compare(vectors []tfidf.Vector, self int32, least float64) {
	own := vectors[self]
	for i, column := range own.Columns {
		s.weights[column] = own.Values[i]
	}
	// Touching all of them first lets the waits for memory overlap.
	for _, e := range s.nearest {
		other := &vectors[e.vector]
		last := len(other.Columns) - 1
		s.touched += float64(other.Columns[0]+other.Columns[last]) + other.Values[0] + other.Values[last/2] + other.Values[last]
	}
	for _, e := range s.nearest {
		other, sum := vectors[e.vector], 0.0
		for i, column := range other.Columns {
			sum += s.weights[column] * other.Values[i]
		}
		if sum >= least {
			s.links = append(s.links, Link{A: min(self, e.vector), B: max(self, e.vector), Score: Rounded(sum)})
		}
	}
	for _, column := range own.Columns {
		s.weights[column] = 0
	}
}
