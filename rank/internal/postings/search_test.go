package postings

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/tfidf"
)

const columns = 400

// zipfVector has common columns that weigh little, and few distinct weights, so that many scores tie.
func zipfVector(random *rand.Rand, terms int, unit bool) (v tfidf.Vector) {
	for range terms {
		v.Columns = append(v.Columns, int32(math.Pow(columns, random.Float64())-1))
	}
	slices.Sort(v.Columns)
	v.Columns = slices.Compact(v.Columns)
	for _, column := range v.Columns {
		v.Values = append(v.Values, float64((1+column/8)*(2+random.Int32N(3)))/64)
	}
	for i, length := 0, math.Sqrt(v.Dot(v)); unit && i < len(v.Values); i++ {
		v.Values[i] /= length
	}
	return v
}

func TestPruningChangesNoHit(t *testing.T) {
	for _, unit := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 2))
		vectors := make([]tfidf.Vector, 2*windowSize+500)
		for i := range vectors {
			vectors[i] = zipfVector(random, random.IntN(9), unit)
		}
		inverted, lists := Invert(vectors, columns), make([][]byte, columns)
		for column := range lists {
			lists[column] = inverted.AppendList(nil, column)
			if !Valid(lists[column], len(vectors)) {
				t.Fatalf("list %d is not valid", column)
			}
		}
		var searcher Searcher
		entries, visited := 0, 0
		for round := range 60 {
			asked := zipfVector(random, 1+random.IntN(12), unit)
			query := Query{Top: []int{1, 3, 10, 200, 0}[round%5], UnitVectors: unit}
			if round%3 == 0 {
				query.Accept = func(document int) bool { return document%7 == 0 }
			}
			if round%4 == 0 {
				query.Least = asked.Dot(asked) / 2.001
			}
			if round%11 == 0 && !unit {
				asked.Values[0] *= -1
			}
			for i, column := range asked.Columns {
				query.Terms = append(query.Terms, Term{lists[column], asked.Values[i]})
				entries += inverted.starts[column+1] - inverted.starts[column]
			}
			searcher.Visited = 0
			got := searcher.Search(query)
			visited += searcher.Visited
			// Without the unit norm every sum is exact, so ties must fall the same way too.
			same := func(a, b Hit) bool { return a == b || unit && math.Abs(a.Score-b.Score) < 1e-12 }
			if want := scoreAll(vectors, asked, query); !slices.EqualFunc(got, want, same) {
				t.Fatalf("round %d: got %v, want %v", round, got, want)
			}
		}
		if visited > entries/2 {
			t.Errorf("%d of %d entries were visited", visited, entries)
		}
	}
}

func scoreAll(vectors []tfidf.Vector, asked tfidf.Vector, query Query) (hits []Hit) {
	for document, vector := range vectors {
		score := vector.Dot(asked)
		if score != 0 && (query.Least == 0 || score >= query.Least) && (query.Accept == nil || query.Accept(document)) {
			hits = append(hits, Hit{document, score})
		}
	}
	slices.SortFunc(hits, BestFirst)
	return hits[:min(len(hits), query.Top)]
}

func TestAFullWindowOfDistinctWeights(t *testing.T) {
	vectors := make([]tfidf.Vector, windowSize)
	for i := range vectors {
		vectors[i] = tfidf.Vector{Columns: []int32{0}, Values: []float64{float64(i + 1)}}
	}
	hits := new(Searcher).Search(Query{Terms: []Term{{Invert(vectors, 1).AppendList(nil, 0), 1}}, Top: math.MaxInt})
	if len(hits) != windowSize || slices.ContainsFunc(hits, func(h Hit) bool { return h.Score != float64(h.Document+1) }) {
		t.Errorf("%d hits, from %v", len(hits), hits[0])
	}
}
