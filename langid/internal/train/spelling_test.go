package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// However much is pruned, the weights must add up to a distribution over words.
func TestSpellingsSumToOne(t *testing.T) {
	const letters, testOrder = "abcd", 3 // all that an alphabet of 1 leaves room for
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 300)
	for i := range vocabulary {
		for range random.IntN(3) {
			vocabulary[i] += string(letters[min(random.IntN(4), random.IntN(4))])
		}
	}
	s := learnSpelling(vocabulary, testOrder, 1, 1)
	s.unseen = 1
	for _, threshold := range []float32{0, 0.1, 1} {
		costs := map[uint64]float64{}
		perLetter := s.weights(threshold, func(g *gram, cost float64) { costs[g.hash] = cost })
		costOfLast := func(padded []rune) float64 {
			cost, hash := perLetter, uint64(words.Seed)
			for i := len(padded) - 1; i >= max(0, len(padded)-testOrder); i-- {
				hash = words.Absorb(hash, uint64(padded[i]))
				cost += costs[hash]
			}
			return cost
		}
		var mass func(padded []rune, cost float64) float64
		mass = func(padded []rune, cost float64) float64 {
			total := math.Exp(-cost - costOfLast(append(padded, model.WordEnd)))
			for _, letter := range letters {
				if longer := slices.Concat(padded, []rune{letter}); len(longer) <= 9 {
					total += mass(longer, cost+costOfLast(longer))
				}
			}
			return total
		}
		if total := mass([]rune{model.WordStart}, 0); total < 0.99 || total > 1.0001 {
			t.Errorf("with %d n-grams, the words of up to eight letters have probability %v", len(costs), total)
		}
	}
}
