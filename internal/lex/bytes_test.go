package lex

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestClassifyEqualsItsPortableVersion(t *testing.T) {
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

func TestListRunsMatchesItsPortableVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		runs, n, minBytes := random.Uint64()>>random.IntN(64)>>1, random.IntN(200), 1+random.IntN(3)
		starts, ends := runs&^(runs<<1), runs<<1&^runs
		var got [BatchSize]Word
		got[n].Joined = true
		want := got
		if listRuns(&got, n, 100, starts, ends, minBytes) != listRunsPortable(&want, n, 100, starts, ends, minBytes) || got != want {
			t.Fatalf("%b gives %v, want %v", runs, got[n:], want[n:])
		}
	}
}

func TestCopyASCIILowersUpToTheFirstOtherByte(t *testing.T) {
	var ascii []byte
	for b := range byte(128) {
		ascii = append(ascii, b)
	}
	for _, copyASCII := range []func([]byte, string, byte) int{copyASCII, copyASCIIPortable} {
		for n := range len(ascii) + 1 {
			for _, rest := range []string{"", "é", "\xffA" + string(ascii)} {
				text, dst := string(ascii[len(ascii)-n:]), make([]byte, n+len(rest))
				if got := dst[:copyASCII(dst, text+rest, 0x20)]; string(got) != strings.ToLower(text) {
					t.Fatalf("%q is lowered to %q", text+rest, got)
				}
				if got := dst[:copyASCII(dst, text+rest, 0)]; string(got) != text {
					t.Fatalf("%q is copied as %q", text+rest, got)
				}
			}
		}
	}
}
