package similar

import (
	"context"

	"github.com/gramsift/gramsift/rank/internal/fingerprint"
	"github.com/gramsift/gramsift/tfidf"
)

// Groups returns, for each vector, one that stands for its group, and its mean cosine with
// the others there. It takes the links in order, and joins two groups if the mean cosine
// between their members clears the link's bar. So a weak link cannot chain two groups
// that are unlike as wholes.
func Groups(ctx context.Context, vectors []tfidf.Vector, links []Link) (leaders []int32, scores []float64, _ error) {
	f := forest{parents: make([]int32, len(vectors)), groups: make([]group, len(vectors))}
	for i, vector := range vectors {
		f.parents[i], f.groups[i] = int32(i), group{sum: vector, size: 1}
	}
	// A mean stands until either group grows.
	type meeting struct{ a, b, sizeA, sizeB int32 }
	refused := map[meeting]float64{}
	for _, link := range links {
		a, b := f.root(link.A), f.root(link.B)
		a, b = min(a, b), max(a, b)
		x, y := f.groups[a], f.groups[b]
		if a == b {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		met := meeting{a, b, x.size, y.size}
		mean, isKnown := refused[met]
		if !isKnown {
			mean = Rounded(dot(x, y) / (float64(x.size) * float64(y.size)))
		}
		if mean >= link.Bar {
			f.parents[b], f.groups[a], f.groups[b] = a, unite(x, y), group{}
		} else {
			refused[met] = mean
		}
	}
	scores = make([]float64, len(vectors))
	for i, vector := range vectors {
		f.parents[i], scores[i] = f.root(int32(i)), 1
		if whole := f.groups[f.parents[i]]; whole.size > 1 {
			withOthers := dot(whole, group{sum: vector, size: 1}) - 1
			scores[i] = min(Rounded(withOthers/float64(whole.size-1)), fingerprint.NearlyOne)
		}
	}
	return f.parents, scores, nil
}

// group has the sum of its vectors: the dot product of two sums adds up all the cosines between them.
type group struct {
	sum  tfidf.Vector
	size int32
	// placeOf finds the columns of a large group, which are then in no order. So it
	// takes in a small one without being copied.
	placeOf map[int32]int
}

// indexedFirst returns first the group that has placeOf, or the longer if both do.
func indexedFirst(x, y group) (group, group) {
	if len(x.placeOf) < len(y.placeOf) {
		return y, x
	}
	return x, y
}

func dot(x, y group) (sum float64) {
	x, y = indexedFirst(x, y)
	if x.placeOf == nil {
		return x.sum.Dot(y.sum)
	}
	for i, column := range y.sum.Columns {
		if place, ok := x.placeOf[column]; ok {
			sum += x.sum.Values[place] * y.sum.Values[i]
		}
	}
	return sum
}

// unite may reuse the memory of x and y.
func unite(x, y group) group {
	const large = 64
	x, y = indexedFirst(x, y)
	united := group{x.sum, x.size + y.size, x.placeOf}
	switch {
	case united.size < large:
		united.sum = add(x.sum, y.sum)
	case united.placeOf == nil:
		united.sum, united.placeOf = tfidf.Vector{}, map[int32]int{}
		united.absorb(x.sum)
		fallthrough
	default:
		united.absorb(y.sum)
	}
	return united
}

func (g *group) absorb(vector tfidf.Vector) {
	for i, column := range vector.Columns {
		if place, ok := g.placeOf[column]; ok {
			g.sum.Values[place] += vector.Values[i]
		} else {
			g.placeOf[column] = len(g.sum.Columns)
			g.sum.Columns, g.sum.Values = append(g.sum.Columns, column), append(g.sum.Values, vector.Values[i])
		}
	}
}

type forest struct {
	parents []int32
	groups  []group // of the roots
}

func (f *forest) root(i int32) int32 {
	for f.parents[i] != i {
		f.parents[i] = f.parents[f.parents[i]]
		i = f.parents[i]
	}
	return i
}

func add(a, b tfidf.Vector) tfidf.Vector {
	most := len(a.Columns) + len(b.Columns)
	sum := tfidf.Vector{Columns: make([]int32, 0, most), Values: make([]float64, 0, most)}
	i := 0
	for k, column := range b.Columns {
		value := b.Values[k]
		for ; i < len(a.Columns) && a.Columns[i] < column; i++ {
			sum.Columns, sum.Values = append(sum.Columns, a.Columns[i]), append(sum.Values, a.Values[i])
		}
		if i < len(a.Columns) && a.Columns[i] == column {
			value += a.Values[i]
			i++
		}
		sum.Columns, sum.Values = append(sum.Columns, column), append(sum.Values, value)
	}
	return tfidf.Vector{Columns: append(sum.Columns, a.Columns[i:]...), Values: append(sum.Values, a.Values[i:]...)}
}
