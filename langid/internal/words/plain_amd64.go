//go:build !purego

package words

import "golang.org/x/sys/cpu"

var hasPlainKernel = cpu.X86.HasAVX && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// scanPlain does what scan would from i on, for as long as nothing needs special
// handling and the batch is far from full. It returns where scan is to go on.
func (s *Scanner) scanPlain(i int) int {
	if !hasPlainKernel {
		return i
	}
	return scanPlainBMI(s, i)
}

//go:noescape
func scanPlainBMI(s *Scanner, i int) int
