//go:build !amd64 || purego

package weights

func addFull(sums []float64, values []byte, step float64) { addFullGo(sums, values, step) }

func prefetch([]byte, []uint32, []uint32) {}
