package kernel

import (
	"encoding/binary"
	"slices"
)

// Four 16-bit lanes are worked on at once in a uint64.
const (
	laneOnes  = 0x0001_0001_0001_0001
	laneHighs = 0x8000 * laneOnes
)

func findPortable(values []uint16, table []byte, hashes []uint64) {
	buckets := len(table) / BucketSize
	for i, hash := range hashes {
		bucket := (*[BucketSize]byte)(table[Bucket(hash, buckets)*BucketSize:])
		wanted := uint64(uint16(hash)) * laneOnes
		found := zeroLanes(binary.LittleEndian.Uint64(bucket[0:])^wanted)&binary.LittleEndian.Uint64(bucket[16:]) |
			zeroLanes(binary.LittleEndian.Uint64(bucket[8:])^wanted)&binary.LittleEndian.Uint64(bucket[24:])
		found |= found >> 32
		values[i] = uint16(found | found>>16)
	}
}

// zeroLanes returns all ones in each lane of x that is zero.
func zeroLanes(x uint64) uint64 {
	nonzero := (x&^laneHighs + (laneHighs - laneOnes)) | x
	return (^nonzero & laneHighs >> 15) * 0xFFFF
}

func sumRowsPortable(sums, start []uint16, rows []byte, ids []uint16, limits []uint8) {
	width := copy(sums, start)
	for n, id := range ids {
		at, limit := int(id)*width, uint32(limits[n])
		if at > len(rows)-width {
			at = 0
		}
		for i, cost := range rows[at:][:width] {
			sums[i] += uint16(min(uint32(cost), limit))
		}
	}
}

func addExcessPortable(sums, costs []uint16, floor, limit uint16) {
	for i, cost := range costs[:len(sums)] {
		sums[i] += min(cost-floor, limit)
	}
}

func extendPortable(paths, origins, priors, costs []uint16, step Step) {
	for i := range paths {
		path := paths[i] + step.Shift
		if anew := priors[i] + step.Entry; anew < path {
			path, origins[i] = anew, step.Origin
		}
		paths[i] = path + costs[i]
	}
}

func leastPortable(values []uint16) uint16 { return slices.Min(values) }

func atMostPortable(dst *[MaxWidth]uint8, values []uint16, limit uint16) (n int) {
	for i, value := range values {
		if value <= limit {
			dst[n] = uint8(i)
			n++
		}
	}
	return n
}
