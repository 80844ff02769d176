//go:build race

package langid_test

func init() { raceEnabled = true }
