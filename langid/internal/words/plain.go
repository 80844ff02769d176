//go:build !purego && (amd64 || arm64)

package words

import (
	"cmp"
	"runtime"

	"golang.org/x/sys/cpu"
)

var hasPlainKernel = runtime.GOARCH == "arm64" || cpu.X86.HasAVX && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// scanPlain does what scan would from i on, for as long as nothing needs special
// handling and the batch is far from full. It returns where scan is to go on.
func (s *Scanner) scanPlain(i int) int {
	if !hasPlainKernel {
		return i
	}
	return plainKernel(s, i, cmp.Or(s.Tables, &noTables))
}

var noTables Tables

//go:noescape
func plainKernel(s *Scanner, i int, tables *Tables) int
