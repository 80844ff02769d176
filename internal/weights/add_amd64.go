//go:build !purego

package weights

import "golang.org/x/sys/cpu"

func addFull(sums []float64, values []byte, step float64) {
	if len(sums) >= 4 && cpu.X86.HasAVX2 {
		addFullAVX2(sums, values, step)
	} else {
		addFullGo(sums, values, step)
	}
}

//go:noescape
func addFullAVX2(sums []float64, values []byte, step float64)

// prefetch starts to load the first, middle and last bytes of each stretch of data.
//
//go:noescape
func prefetch(data []byte, starts, ends []uint32)
