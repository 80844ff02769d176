//go:build !purego

package weights

func (t *Table) addRows(sums []float64, starts []uint32, factors []float64) {
	addRowsNEON(t, sums, starts, factors)
}

// addRowsNEON relies on Parse to have checked the rows.
//
//go:noescape
func addRowsNEON(t *Table, sums []float64, starts []uint32, factors []float64)

func topTwo(sums []float64) (top, second float64) {
	if len(sums) >= 8 {
		return topTwoNEON(sums)
	}
	return topTwoGo(sums)
}

//go:noescape
func topTwoNEON(sums []float64) (top, second float64)

// prefetch starts to load the first, middle and last bytes of each stretch of data.
//
//go:noescape
func prefetch(data []byte, starts, ends []uint32)
