//go:build !purego

package lex

//go:noescape
func classifyNEON(block *[64]byte, complements *[2][16]byte) (runs, specials uint64)

func (r *splitRule) classify(block *[64]byte) (runs, specials uint64) {
	return classifyNEON(block, &r.complements)
}

// copyASCIINEON is copyASCIIPortable for the leading blocks of 16 bytes that are all ASCII.
//
//go:noescape
func copyASCIINEON(dst []byte, text string, caseBit byte) int

func copyASCII(dst []byte, text string, caseBit byte) int {
	n := copyASCIINEON(dst[:len(text)], text, caseBit)
	return n + copyASCIIPortable(dst[n:], text[n:], caseBit)
}

func listRuns(batch *[BatchSize]Word, n, base int, starts, ends uint64, minBytes int) int {
	return listRunsPortable(batch, n, base, starts, ends, minBytes)
}
