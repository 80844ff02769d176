//go:build !purego && (amd64 || arm64)

package kernel

import "golang.org/x/sys/cpu"

// Without AVX2 the amd64 assembly jumps to the portable twins. Every arm64 has NEON.
var hasAVX2 = cpu.X86.HasAVX2 //nolint:unused // read by kernel_amd64.s

//go:noescape
func find(values []uint16, table []byte, hashes []uint64)

//go:noescape
func addRows(sums []uint16, rows []byte, ids []uint16, limits []uint8)

//go:noescape
func addExcess(sums, costs []uint16, floor, limit uint16)

//go:noescape
func least(values []uint16) uint16

//go:noescape
func atMost(dst *[MaxWidth]uint8, values []uint16, limit uint16) int
