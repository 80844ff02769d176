package lex

import "testing"

func TestClassifyEqualsItsPortableTwin(t *testing.T) {
	for _, rule := range []*splitRule{standardRule(false), standardRule(true), sklearnRule(), spaceRule()} {
		for first := range 256 {
			var block [64]byte
			for i := range block {
				block[i] = byte(first + 5*i)
			}
			runs, specials := rule.classify(&block)
			if wantRuns, wantSpecials := rule.classifyPortable(&block); runs != wantRuns || specials != wantSpecials {
				t.Fatalf("%q gives %x and %x, want %x and %x", block, runs, specials, wantRuns, wantSpecials)
			}
		}
	}
}
