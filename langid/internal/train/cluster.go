package train

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/langid/internal/model"
)

// Millions of words share a few thousand rows. Words are sorted into a tree by
// their sketches, and a branch gets a row of its own if it is met often enough.
// So a common word has an exact row, and a rare one keeps its best languages.

// sketch lists a row's likeliest column, then for each of the next likeliest
// its column and its rough cost. It ends with noColumn where they stop mattering.
type sketch [15]byte

const noColumn = math.MaxUint8

// roughCost steps more finely among the costs that are near the best.
func roughCost(cost int) byte { return byte(2 * math.Sqrt(float64(cost)/model.PerNat)) }

func (s *script) sketchOf(row []byte, maxCost uint8) sketch {
	// Each is a cost with its prior, above a column.
	var best [len(sketch{})/2 + 1]int
	for i := range best {
		best[i] = math.MaxInt
	}
	for column := range row {
		prior := model.OtherPrior
		if column < len(s.columns) {
			prior = int(s.columns[column].prior)
		}
		key := (int(row[column])+prior)<<8 | column
		for i := len(best) - 1; row[column] < maxCost && i >= 0 && key < best[i]; i-- {
			if i+1 < len(best) {
				best[i+1] = best[i]
			}
			best[i] = key
		}
	}
	result := sketch(bytes.Repeat([]byte{noColumn}, len(sketch{})))
	for i, key := range best {
		if key != math.MaxInt && i == 0 {
			result[0] = byte(key)
		} else if key != math.MaxInt {
			result[2*i-1], result[2*i] = byte(key), roughCost(key>>8-best[0]>>8)
		}
	}
	return result
}

// cluster is the words that share a row.
type cluster struct {
	members       []*candidate
	meanFrequency float64
}

// branch is the words whose sketches start alike.
type branch struct {
	members  []*candidate // in order of sketch
	need     float64      // for a row of its own
	branches []branch     // none if their sketches are the same
}

// weight is less than in proportion to frequency, as short texts turn on rare words.
func (c *candidate) weight() float64 { return math.Pow(float64(c.frequency), 0.65) }

// clusterWords returns each script's clusters, as many as fit in budget bytes.
func clusterWords(scripts []*script, listed [][]*candidate, budget int) [][]cluster {
	roots := make([]branch, len(scripts))
	for i, members := range listed {
		slices.SortFunc(members, func(a, b *candidate) int {
			return cmp.Or(bytes.Compare(a.sketch[:], b.sketch[:]), cmp.Compare(a.hash, b.hash))
		})
		weights := make([]float64, len(members))
		for j, c := range members {
			weights[j] = c.weight()
		}
		roots[i] = grow(members, weights, 0)
	}
	// A narrow row is cheap, so it needs to earn less.
	thresholds := make([]float64, len(scripts))
	size := func(perByte float64) (total int) {
		for i, s := range scripts {
			total += (roots[i].count(max(perByte*float64(s.Width()), thresholds[i])) + 1) * s.Width()
		}
		return total
	}
	for i := range scripts {
		thresholds[i] = leastThat(func(t float64) bool { return roots[i].count(t) < math.MaxUint16 })
	}
	perByte := leastThat(func(t float64) bool { return size(t) <= budget })
	clusters := make([][]cluster, len(scripts))
	for i, s := range scripts {
		clusters[i] = roots[i].appendClusters(nil, max(perByte*float64(s.Width()), thresholds[i]))
	}
	return clusters
}

// leastThat returns about the least threshold that fits.
func leastThat(fits func(threshold float64) bool) float64 {
	low, high := -30.0, 10.0
	for range 16 {
		if middle := (low + high) / 2; fits(math.Exp(middle)) {
			high = middle
		} else {
			low = middle
		}
	}
	return math.Exp(high)
}

func grow(members []*candidate, weights []float64, depth int) branch {
	b := branch{members: members}
	if len(members) < 2 || members[0].sketch == members[len(members)-1].sketch {
		return b
	}
	for start, end := 0, 0; start < len(members); start = end {
		for end < len(members) && members[end].sketch[depth] == members[start].sketch[depth] {
			end++
		}
		child := grow(members[start:end], weights[start:end], depth+1)
		for i := start; i < end; i++ {
			child.need += weights[i] * members[i].sketch.relevance(depth)
		}
		b.branches = append(b.branches, child)
	}
	return b
}

// relevances holds exp(-nats/4) for the middle of each rough cost.
var relevances = [...]float64{0.98, 0.87, 0.68, 0.47, 0.28, 0.15, 0.07}

// relevance is how much it matters to keep the sketch's byte at depth: less for
// a language that is far behind the best.
func (s *sketch) relevance(depth int) float64 {
	if depth == 0 {
		return math.MaxFloat32
	}
	return relevances[min(int(s[(depth+1)&^1]), len(relevances)-1)]
}

func (b *branch) count(threshold float64) (rows int) {
	rest := len(b.members)
	for i := range b.branches {
		if child := &b.branches[i]; child.need >= threshold {
			rows += child.count(threshold)
			rest -= len(child.members)
		}
	}
	return rows + min(rest, 1)
}

func (b *branch) appendClusters(clusters []cluster, threshold float64) []cluster {
	var rest cluster
	if b.branches == nil {
		rest.members = b.members
	}
	for i := range b.branches {
		if child := &b.branches[i]; child.need >= threshold {
			clusters = child.appendClusters(clusters, threshold)
		} else {
			rest.members = append(rest.members, child.members...)
		}
	}
	for _, c := range rest.members {
		rest.meanFrequency += float64(c.frequency) / float64(len(rest.members))
	}
	if len(rest.members) == 0 {
		return clusters
	}
	return append(clusters, rest)
}

// meanPower makes a cluster's row something between its members' mean cost (0)
// and the cost of their mean probability (1).
const meanPower = 0.8

var softOdds = sync.OnceValue(func() *[math.MaxUint8 + 1]float64 {
	table := new([math.MaxUint8 + 1]float64)
	for cost := range table {
		table[cost] = math.Exp(-meanPower * float64(cost) / model.PerNat)
	}
	return table
})

// row returns a mean of the members' rows that leans towards the lower costs, but
// for the last column, the Background, where that would understate every gain.
func (cl *cluster) row(width int, maxCost uint8) []byte {
	last := len(cl.members[0].row) - 1
	odds, oddsOf := make([]float64, last), softOdds()
	var background, weights float64
	for _, c := range cl.members {
		weight := c.weight()
		for i, cost := range c.row[:last] {
			odds[i] += weight * oddsOf[cost]
		}
		background += weight * float64(c.row[last])
		weights += weight
	}
	row, best := slices.Repeat([]byte{maxCost}, width), slices.Max(odds)
	for i := range odds {
		row[i] = byte(math.Round(math.Log(best/odds[i]) / meanPower * model.PerNat))
	}
	row[last] = byte(math.Round(background / weights))
	return row
}
