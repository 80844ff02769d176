package lex

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
)

func randomPattern(random *rand.Rand, depth int) string {
	pick := func(choices string) string {
		all := strings.Split(choices, " ")
		return all[random.IntN(len(all))]
	}
	if depth == 0 {
		return pick(`a b é 我 @ . (?s:.) [ab] [^a] \pL (?i:É) (?i:A) ^ $ (?m:^) (?m:$) (?:)`)
	}
	a, b := randomPattern(random, depth-1), randomPattern(random, random.IntN(depth))
	switch random.IntN(4) {
	case 0:
		return pick("(?: (?: (") + a + "|" + b + ")"
	case 1:
		return pick("(?: (?: (") + a + ")" + pick("* + ? *? +? ?? {2} {1,3}")
	}
	return a + b
}

func TestMatcherEqualsRegexp(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 1)), []rune("aaabbé我@ \n")
	for range 5000 {
		source := randomPattern(random, 1+random.IntN(4))
		reference := regexp.MustCompile(source)
		if reference.NumSubexp() > 1 {
			continue
		}
		expression, _ := syntax.Parse(source, syntax.Perl)
		compiled, err := newProgram(expression)
		if err != nil {
			t.Fatal(err)
		}
		m := matcher{program: compiled}
		for range 5 {
			text := strings.Map(func(rune) rune { return letters[random.IntN(len(letters))] }, strings.Repeat("a", random.IntN(40)))
			var got, want []Word
			m.each(text, func(match, group Word) { got = append(got, match, group) })
			for _, at := range reference.FindAllStringSubmatchIndex(text, -1) {
				at = append(at, 0, 0)
				if at[0] < at[1] {
					want = append(want, Word{Start: at[0], End: at[1]}, Word{Start: max(at[2], 0), End: max(at[3], 0)})
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%#q in %q finds\n%v, want\n%v", source, text, got, want)
			}
		}
	}
}
