//go:build purego || !(amd64 || arm64)

package features

func prefetch([]slot, []uint32) {}
