// Package noise holds the rules for letters that are not plain prose: symbols, code,
// repeats, stretched words, wrong decoding and disguises.
//
// Each rule looks only at a text and its words, never at a model. The detector decides
// when to ask, and what a finding costs. Markup and addresses never get this far, as
// package words skips them.
package noise

// ShortText is the most words of a text in which any one of them may decide.
const ShortText = 8

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
