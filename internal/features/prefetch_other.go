//go:build !amd64 || purego

package features

func prefetch([]slot, []uint32) {}
