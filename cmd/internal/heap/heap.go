// Package heap is the one place that tunes the garbage collector. A user who sets
// GOGC gets just that pace while there is work.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

func userSetsPace() bool { return os.Getenv("GOGC") != "" }

func setGrowth(percent int) (restore func()) {
	if userSetsPace() {
		return func() {}
	}
	usual := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(usual) }
}

// PostponeFirstCollection lets the heap reach 8 MB, not 4, before it is first collected.
// The linked libraries fill most of 4 MB as they start, so even one answer would
// pay for a collection that frees next to nothing.
func PostponeFirstCollection() {
	runtime.AddCleanup(new(*byte), func(restore func()) { restore() }, setGrowth(200))
}

// KeepTight keeps garbage from doubling the heap. That costs little in training,
// whose heap is a few large arrays without pointers.
func KeepTight() (restore func()) { return setGrowth(10) }

// Pad suits a server of the built-in model, which lies outside the heap. That is then so
// small that it would be collected dozens of times a second. The bytes are never paged in.
func Pad() (release func()) {
	if userSetsPace() {
		return func() {}
	}
	ballast := make([]byte, 12<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// Dropped is told of a buffer that was let go. Garbage would otherwise grow as large
// as the largest records.
func Dropped(bytes int) {
	if bytes > 16<<20 && !userSetsPace() {
		runtime.GC()
	}
}

// Return gives back what an idle process would otherwise keep for minutes.
func Return() {
	runtime.GC() // Pools empty over two collections.
	debug.FreeOSMemory()
}
