package weights

import (
	"math"
	"slices"
)

// Lead returns the place of the first of the largest sums, that sum, and the next
// largest, which is -Inf if there is none.
func Lead(sums []float64) (place int, top, second float64) {
	top, second = topTwo(sums)
	return max(0, slices.Index(sums, top)), top, second
}

// topTwoGo is the portable version of the assembly, for sums that are not NaN.
func topTwoGo(sums []float64) (top, second float64) {
	top, second = math.Inf(-1), math.Inf(-1)
	for _, sum := range sums {
		if sum > second {
			second = sum
			if sum > top {
				top, second = sum, top
			}
		}
	}
	return top, second
}
