// Package suggest finds what a mistyped name was probably meant to be.
package suggest

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the choices with the fewest edits from name, ignoring case, in
// their given order. It returns none if every choice needs more than half of
// name changed.
func Nearest(name string, choices []string) []string {
	name = strings.ToLower(name)
	fewest := (len([]rune(name)) + 1) / 2
	var nearest []string
	for _, choice := range choices {
		edits := levenshtein.Distance(name, strings.ToLower(choice), nil)
		if edits < fewest {
			fewest, nearest = edits, nil
		}
		if edits == fewest {
			nearest = append(nearest, choice)
		}
	}
	return nearest
}
