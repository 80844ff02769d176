//go:build !purego && (amd64 || arm64)

package kernel

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// Without AVX2 the amd64 assembly jumps to the portable versions. Every arm64 has NEON.
var hasAVX2 = cpu.X86.HasAVX2 //nolint:unused // read by kernel_amd64.s

// placesOfBits holds, for each byte, the places of its set bits, a byte each.
var placesOfBits = func() (places [256]uint64) { //nolint:unused // read by kernel_amd64.s
	for mask := 1; mask < len(places); mask++ {
		places[mask] = places[mask&(mask-1)]<<8 | uint64(bits.TrailingZeros(uint(mask)))
	}
	return places
}()

//go:noescape
func prefetchBuckets(table []byte, hashes []uint64)

//go:noescape
func prefetchRows(rows []byte, width int, ids []uint16)

//go:noescape
func prefetchAt(table []byte, places []uint32)

//go:noescape
func find(values []uint16, table []byte, hashes []uint64)

//go:noescape
func sumRows(sums, start []uint16, rows []byte, ids []uint16, limits []uint8)

//go:noescape
func addExcess(sums, costs []uint16, floor, limit uint16)

//go:noescape
func extend(paths, origins, priors, costs []uint16, step Step)

//go:noescape
func least(values []uint16) uint16

//go:noescape
func atMost(dst *[MaxWidth]uint8, values []uint16, limit uint16) int
