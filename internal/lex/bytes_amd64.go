//go:build !purego

package lex

import "golang.org/x/sys/cpu"

//go:noescape
func classifyAVX2(block *[64]byte, complements *[2][16]byte) (runs, specials uint64)

func (r *splitRule) classify(block *[64]byte) (runs, specials uint64) {
	if cpu.X86.HasAVX2 {
		return classifyAVX2(block, &r.complements)
	}
	return r.classifyPortable(block)
}

// copyASCIIAVX2 is copyASCIIPortable for the whole blocks of 32 bytes.
//
//go:noescape
func copyASCIIAVX2(dst []byte, text string, caseBit byte) int

func copyASCII(dst []byte, text string, caseBit byte) int {
	n := 0
	if cpu.X86.HasAVX2 {
		n = copyASCIIAVX2(dst[:len(text)], text, caseBit)
	}
	return n + copyASCIIPortable(dst[n:], text[n:], caseBit)
}

// listRunsBMI is for TZCNT. The compiler's BSF is several times slower on AMD.
//
//go:noescape
func listRunsBMI(batch *[BatchSize]Word, n, base int, starts, ends uint64, minBytes int) int

func listRuns(batch *[BatchSize]Word, n, base int, starts, ends uint64, minBytes int) int {
	if cpu.X86.HasBMI1 {
		return listRunsBMI(batch, n, base, starts, ends, minBytes)
	}
	return listRunsPortable(batch, n, base, starts, ends, minBytes)
}
