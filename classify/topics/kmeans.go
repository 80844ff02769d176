package topics

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/wordvec"
	"github.com/gramsift/gramsift/internal/parallel"
)

// findCentres is spherical k-means on points of length 1, from several starts. It returns up to k
// centres: fewer if the points are in fewer places.
func findCentres(ctx context.Context, points [][]float32, k, threads int) ([][]float32, error) {
	// Few points settle on the nearest of many poor answers, and cost little to try again.
	const fewestStarts, mostStarts, budget = 3, 50, 200_000
	starts := min(max(budget/(len(points)*k), fewestStarts), mostStarts)
	centres, fits := make([][][]float32, starts), make([]float64, starts)
	err := parallel.For(ctx, threads, starts, func(_, start int) (err error) {
		centres[start] = seed(ctx, points, k, rand.New(rand.NewPCG(11, uint64(start))))
		fits[start], err = settle(ctx, points, centres[start])
		return err
	})
	return centres[slices.Index(fits, slices.Max(fits))], err
}

// seed is greedy k-means++: each centre is the best of some points drawn by their distance from the earlier ones.
func seed(ctx context.Context, points [][]float32, k int, random *rand.Rand) [][]float32 {
	const samePlace = 1e-5
	distances := slices.Repeat([]float32{2}, len(points))
	cosines := make([]linear.Lanes, len(points))
	var centres [][]float32
	var row linear.DenseRow
	for len(centres) < k && ctx.Err() == nil {
		running, total := make([]float64, len(points)), 0.0
		for i, distance := range distances {
			if distance > samePlace {
				total += float64(distance)
			}
			running[i] = total
		}
		if total == 0 {
			break
		}
		candidates := make([][]float32, linear.Width)
		for c := range candidates {
			at, _ := slices.BinarySearch(running, (1-random.Float64())*total)
			candidates[c] = points[at]
		}
		var left [linear.Width]float64
		factor := linear.NewFactor(transposed(candidates))
		for i, point := range points {
			row.Set(point)
			row.Times(cosines[i][:], factor)
			for c, cosine := range cosines[i] {
				left[c] += float64(min(distances[i], 1-cosine))
			}
		}
		best := slices.Index(left[:], slices.Min(left[:]))
		centres = append(centres, slices.Clone(candidates[best]))
		for i := range distances {
			distances[i] = min(distances[i], 1-cosines[i][best])
		}
	}
	return centres
}

// settle moves each centre to the mean of its points until few of them change sides. It
// returns the sum of their cosines with their centres.
func settle(ctx context.Context, points, centres [][]float32) (fit float64, _ error) {
	const mostRounds, settledShare = 50, 500
	owners := slices.Repeat([]int{-1}, len(points))
	sums := make([][]float64, len(centres))
	for c := range sums {
		sums[c] = make([]float64, len(points[0]))
	}
	move := func(point []float32, centre int, sign float64) {
		for j, x := range point {
			sums[centre][j] += sign * float64(x)
		}
	}
	for range mostRounds {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		finder, moved := newFinder(centres), 0
		fit = 0
		for i, point := range points {
			nearest, cosine := finder.nearest(point)
			fit += float64(cosine)
			if nearest == owners[i] {
				continue
			}
			if owners[i] >= 0 {
				move(point, owners[i], -1)
			}
			move(point, nearest, 1)
			owners[i], moved = nearest, moved+1
		}
		for c, centre := range centres {
			for j, sum := range sums[c] {
				centre[j] = float32(sum)
			}
			wordvec.Normalize(centre)
		}
		if moved <= len(points)/settledShare {
			break
		}
	}
	return fit, nil
}

// finder finds the centres of points, on one goroutine.
type finder struct {
	centres linear.Factor
	row     linear.DenseRow
	cosines []float32
}

func newFinder(centres [][]float32) *finder {
	return &finder{centres: linear.NewFactor(transposed(centres)), cosines: make([]float32, len(centres))}
}

func (f *finder) nearest(point []float32) (centre int, cosine float32) {
	f.row.Set(point)
	f.row.Times(f.cosines, f.centres)
	for c, x := range f.cosines {
		if x > f.cosines[centre] {
			centre = c
		}
	}
	return centre, f.cosines[centre]
}

func transposed(rows [][]float32) [][]float32 {
	columns := slices.Collect(slices.Chunk(make([]float32, len(rows)*len(rows[0])), len(rows)))
	for i, row := range rows {
		for j, x := range row {
			columns[j][i] = x
		}
	}
	return columns
}
