package postings

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/tfidf"
)

func TestPoolsEqualScoringEveryDocument(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	vectors := make([]tfidf.Vector, windowSize+5000)
	for i := range vectors {
		vectors[i] = zipfVector(random, random.IntN(9), false)
	}
	inverted := Invert(vectors, columns)
	var searcher Searcher
	for round := range 24 {
		query, scores := Query{Top: []int{1, 10, 200}[round%3]}, make([]float64, len(vectors))
		for range 1 + random.IntN(5) {
			members, pool := zipfVector(random, 1+random.IntN(5), false), Pool{Weight: 0.1 + random.Float64(), K1: 1.2}
			for i, column := range members.Columns {
				pool.Terms = append(pool.Terms, Term{inverted.AppendList(nil, int(column)), members.Values[i]})
			}
			query.Pools = append(query.Pools, pool)
			for document, vector := range vectors {
				frequency := vector.Dot(members)
				scores[document] += pool.Weight * frequency / (frequency + pool.K1)
			}
		}
		want := slices.Sorted(slices.Values(scores))
		slices.Reverse(want)
		want = slices.DeleteFunc(want[:query.Top], func(score float64) bool { return score == 0 })
		same := func(hit Hit, score float64) bool {
			return math.Abs(hit.Score-score) < 1e-12 && math.Abs(scores[hit.Document]-score) < 1e-12
		}
		if got := searcher.Search(query); !slices.EqualFunc(got, want, same) {
			t.Fatalf("round %d: got %v, want %v", round, got, want)
		}
	}
}
