package suggest

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	choices := []string{"en", "es", "French", "German"}
	for name, want := range map[string][]string{
		"frnch":   {"French"},
		"GERMAN":  {"German"},
		"ez":      {"en", "es"},
		"klingon": nil,
		"":        nil,
	} {
		if got := Nearest(name, choices); !slices.Equal(got, want) {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}
