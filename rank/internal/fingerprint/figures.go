package fingerprint

import "github.com/twmb/murmur3"

// Figures counts a text's numbers and symbols by their hashes, modulo 256. Two letters
// from one template share nearly all their runs, and differ in these.
type Figures [64]uint8

// add counts a token in each quarter, so that only one change in 16⁴ goes unseen.
func (f *Figures) add(token string) {
	const width = 16
	hash := murmur3.StringSum64(token)
	for start := 0; start < len(f); start += width {
		f[start+int(hash%width)]++
		hash /= width
	}
}

// conflicts reports whether each has a figure that the other lacks.
func (f *Figures) conflicts(other *Figures) bool {
	var hasMore, hasFewer bool
	for i, count := range f {
		surplus := int8(count - other[i])
		hasMore, hasFewer = hasMore || surplus > 0, hasFewer || surplus < 0
	}
	return hasMore && hasFewer
}
