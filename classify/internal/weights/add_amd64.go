//go:build !purego

package weights

import "golang.org/x/sys/cpu"

func (t *Table) addRows(sums []float64, starts []uint32, factors []float64) {
	if cpu.X86.HasAVX2 {
		addRowsAVX2(t, sums, starts, factors)
	} else {
		t.addRowsGo(sums, starts, factors)
	}
}

// addRowsAVX2 relies on Parse to have checked the rows.
//
//go:noescape
func addRowsAVX2(t *Table, sums []float64, starts []uint32, factors []float64)

func topTwo(sums []float64) (top, second float64) {
	if len(sums) >= 8 && cpu.X86.HasAVX2 {
		return topTwoAVX2(sums)
	}
	return topTwoGo(sums)
}

//go:noescape
func topTwoAVX2(sums []float64) (top, second float64)

// prefetch starts to load the first, middle and last bytes of each stretch of data.
//
//go:noescape
func prefetch(data []byte, starts, ends []uint32)
