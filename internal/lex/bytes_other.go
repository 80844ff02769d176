//go:build purego || !(amd64 || arm64)

package lex

func (r *splitRule) classify(block *[64]byte) (runs, specials uint64) {
	return r.classifyPortable(block)
}

func copyASCII(dst []byte, text string, caseBit byte) int {
	return copyASCIIPortable(dst, text, caseBit)
}

func listRuns(batch *[BatchSize]Word, n, base int, starts, ends uint64, minBytes int) int {
	return listRunsPortable(batch, n, base, starts, ends, minBytes)
}
