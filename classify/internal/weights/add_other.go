//go:build purego || !(amd64 || arm64)

package weights

func (t *Table) addRows(sums []float64, starts []uint32, factors []float64) {
	t.addRowsGo(sums, starts, factors)
}

func topTwo(sums []float64) (top, second float64) { return topTwoGo(sums) }

func prefetch([]byte, []uint32, []uint32) {}
