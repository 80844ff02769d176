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

// sumRowsPortable is a third of the detector's time in WebAssembly. So it takes a
// strip of Lanes columns through all the rows, with its sums in four words.
func sumRowsPortable(sums, start []uint16, rows []byte, ids []uint16, limits []uint8) {
	const mostRows = 256 // that cannot carry from one lane into the next
	width := copy(sums, start)
	for len(ids) > 0 {
		count := min(len(ids), mostRows)
		for column := 0; column < width; column += Lanes {
			var lowEven, lowOdd, highEven, highOdd uint64
			for n, id := range ids[:count] {
				at, limit := int(id)*width, uint64(limits[n])*laneOnes
				if at > len(rows)-width {
					at = 0
				}
				strip := (*[Lanes]byte)(rows[at+column:])
				low, high := binary.LittleEndian.Uint64(strip[:]), binary.LittleEndian.Uint64(strip[8:])
				lowEven += limitLowBytes(low, limit)
				lowOdd += limitLowBytes(low>>8, limit)
				highEven += limitLowBytes(high, limit)
				highOdd += limitLowBytes(high>>8, limit)
			}
			addInterleaved((*[8]uint16)(sums[column:]), lowEven, lowOdd)
			addInterleaved((*[8]uint16)(sums[column+8:]), highEven, highOdd)
		}
		ids, limits = ids[count:], limits[count:]
	}
}

// limitLowBytes returns the low byte of each lane of x, or that lane of limit if it is less.
func limitLowBytes(x, limit uint64) uint64 {
	const lowBytes, ninthBits = 0xFF * laneOnes, 0x100 * laneOnes
	x &= lowBytes
	excess := (x | ninthBits) - limit
	reached := excess & ninthBits
	return x - excess&(reached-reached>>8)
}

func addInterleaved(sums *[8]uint16, even, odd uint64) {
	for i := 0; i < len(sums); i += 2 {
		sums[i] += uint16(even)
		sums[i+1] += uint16(odd)
		even, odd = even>>16, odd>>16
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
