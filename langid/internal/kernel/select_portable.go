//go:build purego || !(amd64 || arm64)

package kernel

func prefetchBuckets([]byte, []uint64) {}

func prefetchRows([]byte, int, []uint16) {}

func prefetchAt([]byte, []uint32) {}

func find(values []uint16, table []byte, hashes []uint64) { findPortable(values, table, hashes) }

func sumRows(sums, start []uint16, rows []byte, ids []uint16, limits []uint8) {
	sumRowsPortable(sums, start, rows, ids, limits)
}

func addExcess(sums, costs []uint16, floor, limit uint16) {
	addExcessPortable(sums, costs, floor, limit)
}

func extend(paths, origins, priors, costs []uint16, step Step) {
	extendPortable(paths, origins, priors, costs, step)
}

func least(values []uint16) uint16 { return leastPortable(values) }

func atMost(dst *[MaxWidth]uint8, values []uint16, limit uint16) int {
	return atMostPortable(dst, values, limit)
}
