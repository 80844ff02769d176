//go:build wasip1

// Command wasm is the engine of the JavaScript package, which builds it:
//
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared ./cmd/wasm
//
// Such a module's functions are called directly, with none of the globals that GOOS=js needs.
package main

import (
	"unsafe"

	"github.com/gramsift/gramsift/cmd/internal/bridge"
)

var (
	calls = bridge.New()
	// place is where the last reply lies: its address and its length.
	place [2]uint32
)

func locate(reply []byte) unsafe.Pointer {
	place = [2]uint32{uint32(uintptr(unsafe.Pointer(&reply[0]))), uint32(len(reply))}
	return unsafe.Pointer(&place)
}

//go:wasmexport reserve
func reserve(size uint32) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(calls.Reserve(int(size))))
}

//go:wasmexport open
func open(model uint32, isBuiltIn bool) unsafe.Pointer { return locate(calls.Open(model, isBuiltIn)) }

//go:wasmexport close
func closeModel(model uint32) { calls.Close(model) }

//go:wasmexport answer
func answer(model, size uint32) unsafe.Pointer { return locate(calls.Answer(model, int(size))) }

func main() {}
