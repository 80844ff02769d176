package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// postponeCollection lets the heap reach 8 MB, not 4, before it is first collected.
// The linked libraries fill most of 4 MB as they start, so even one answer would
// pay for a collection that frees next to nothing.
func postponeCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(200)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
