package linear

import (
	"syscall"
	"unsafe"
)

// preferHugePages asks for a table that is yet to be touched to lie in huge pages.
// Reading a large one at random is otherwise bound by address translation.
func preferHugePages(table []Lanes) {
	const hugePage = 2 << 20
	memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), len(table)*int(unsafe.Sizeof(Lanes{})))
	if len(memory) >= 2*hugePage {
		toBoundary := -uintptr(unsafe.Pointer(&memory[0])) % uintptr(syscall.Getpagesize())
		_ = syscall.Madvise(memory[toBoundary:], syscall.MADV_HUGEPAGE) // It is only advice.
	}
}
