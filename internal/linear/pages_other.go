//go:build !linux

package linear

func preferHugePages([]Lanes) {}
