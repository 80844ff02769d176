//go:build !amd64 || purego

package lex

func (r *splitRule) classify(block *[64]byte) (runs, specials uint64) {
	return r.classifyPortable(block)
}
