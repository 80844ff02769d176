package lex

import "testing"

func TestHanIsDescribedLikeOtherCharacters(t *testing.T) {
	for _, options := range []Options{
		{}, {StripAccents: true}, {OnlyASCII: true},
		{Normalize: true}, {Normalize: true, KeepCase: true, StripAccents: true}, {Normalize: true, OnlyASCII: true},
	} {
		table := runeTable{options: &options}
		for r := rune(firstHan - 1); r <= lastHan+1; r++ {
			if got, _ := table.at(string(r), 0); *got != options.describe(r) {
				t.Fatalf("with %+v, %U is %+v, want %+v", options, r, *got, options.describe(r))
			}
		}
	}
}
