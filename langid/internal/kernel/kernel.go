// Package kernel holds the language detector's inner loops. Each has an
// assembly version for amd64 (AVX2) and arm64 (NEON), and a portable version with
// the same results, which the build tag purego selects everywhere.
//
// Vectors are a multiple of Lanes long, and their sums wrap around.
package kernel

const (
	// Lanes divides the length of every vector.
	Lanes = 16
	// MaxWidth is the length of the longest vector.
	MaxWidth = 256

	// Slots is the number of keys in a bucket of a hash table.
	Slots = 8
	// BucketSize is a bucket's size in bytes: its 16-bit fingerprints, then
	// their 16-bit values, little-endian. An empty slot is all zeros.
	BucketSize = 4 * Slots
)

// Bucket returns which of n buckets a hash belongs in. Its fingerprint there is
// its low 16 bits.
func Bucket(hash uint64, n int) int { return int((hash >> 32) * uint64(n) >> 32) }

// Find sets values[i] to the value that table holds for hashes[i], or to 0. If a
// damaged bucket holds several, it may give any number.
func Find(values []uint16, table []byte, hashes []uint64) {
	if len(values) < len(hashes) || len(table) < BucketSize {
		panic("kernel: Find needs a bucket, and room for every value")
	}
	find(values, table, hashes)
}

// PrefetchBuckets starts to bring what Find will read into the cache.
func PrefetchBuckets(table []byte, hashes []uint64) { prefetchBuckets(table, hashes) }

// PrefetchRows starts to bring what SumRows will read into the cache.
func PrefetchRows(rows []byte, width int, ids []uint16) { prefetchRows(rows, width, ids) }

// PrefetchAt starts to bring a few bytes from each of places in table into the cache.
func PrefetchAt(table []byte, places []uint32) { prefetchAt(table, places) }

// SumRows sets sums to start plus each row that ids names, with no value above that row's
// limit. A row is len(sums) bytes of rows. An id past the last row means row 0.
func SumRows(sums, start []uint16, rows []byte, ids []uint16, limits []uint8) {
	checkWidth(sums)
	if len(start) < len(sums) || len(rows) < len(sums) || len(limits) < len(ids) {
		panic("kernel: SumRows needs a start, a row, and a limit for every id")
	}
	sumRows(sums, start, rows, ids, limits)
}

// Zeros is a start for SumRows. Nothing may change it.
var Zeros = make([]uint16, MaxWidth)

// AddExcess adds min(costs[i]-Min(costs), limit) to sums[i].
func AddExcess(sums, costs []uint16, limit uint16) {
	addExcess(sums, costs[:len(sums)], Min(costs[:len(sums)]), limit)
}

// Step is what Extend does to every lane.
type Step struct{ Shift, Entry, Origin uint16 }

// Extend takes a step of the Viterbi algorithm. Each path goes on at paths[i]+Shift,
// unless it is cheaper to start anew from Origin at priors[i]+Entry. Then it adds costs[i].
func Extend(paths, origins, priors, costs []uint16, step Step) {
	checkWidth(paths)
	extend(paths, origins[:len(paths)], priors[:len(paths)], costs[:len(paths)], step)
}

// Min returns the least of values.
func Min(values []uint16) uint16 {
	checkWidth(values)
	return least(values)
}

// AtMost returns the positions of the values that are at most limit, in order,
// as a slice of dst.
func AtMost(dst *[MaxWidth]uint8, values []uint16, limit uint16) []uint8 {
	checkWidth(values)
	return dst[:atMost(dst, values, limit)]
}

func checkWidth(vector []uint16) {
	if len(vector)%Lanes != 0 || uint(len(vector)-1) >= MaxWidth {
		panic("kernel: bad vector length")
	}
}
