package full_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

func opening(text string, words int) string {
	all := strings.Fields(text)
	return strings.Join(all[:min(words, len(all))], " ")
}

// Each floor lies between the accuracy with the rule and that without it.
func TestRulesForScriptsEarnTheirPlace(t *testing.T) {
	english, hindi, random := devSet(t, "wide", "en"), devSet(t, "wide", "hi"), rand.New(rand.NewPCG(1, 2))
	foreign := func(words int) string { return strings.ToLower(opening(prose(random, english, 1+words/8), words)) }
	letters := func(text string, n int) string { all := []rune(text); return string(all[:min(n, len(all))]) }
	for rule, c := range map[string]struct {
		language string
		mix      func(string) string
		floor    float64
	}{
		"echoes":           {"ru", func(s string) string { return opening(s, 2) + strings.Repeat(" null", 30) }, 85},
		"lone letters":     {"en", func(s string) string { return opening(s, 3) + " α x β" }, 85},
		"names":            {"en", func(s string) string { return opening(s, 5) + " Лев Толстой" }, 80},
		"codes":            {"ru", func(s string) string { return opening(s, 1) + " a-10 to-220 in5" }, 65},
		"opening word":     {"en", func(s string) string { return opening(s, 3) + " спасибо" }, 43},
		"unspaced words":   {"th", func(s string) string { return opening(s, 1) + " " + foreign(4) }, 80},
		"hiragana":         {"ja", func(s string) string { return letters(s, 12) + " " + foreign(4) }, 85},
		"long: symbols":    {"en", func(s string) string { return opening(s, 8) + strings.Repeat(" α x β y γ z δ w λ k μ n", 8) }, 85},
		"long: names":      {"ru", func(s string) string { return s + " " + strings.ToUpper(foreign(70)) }, 85},
		"long: Devanagari": {"en", func(string) string { h := prose(random, hindi, 1); return h + foreign(len(strings.Fields(h))*5/2) }, 80},
		"long: Han":        {"zh", func(s string) string { return s + " " + foreign(len(s)/5) }, 70},
	} {
		examples := devSet(t, "wide", c.language)
		for i := range examples {
			examples[i].text = c.mix(examples[i].text)
		}
		atLeast(t, rule, accuracy(full.Detector(), examples), c.floor)
	}
}

func TestDisguisedSentencesAreAsSureAsPlainOnes(t *testing.T) {
	sure, err := full.Detector().With(langid.Config{MinConfidence: 0.9})
	if err != nil {
		t.Fatal(err)
	}
	plain := devSet(t, "wide", "cs", "de", "en", "fi", "fr", "hu", "tr", "vi", "yo", "zu")
	for disguise, c := range map[string]struct {
		spoil    func(string) string
		mostLoss float64
	}{
		"look-alikes": {strings.NewReplacer("o", "о").Replace, 0.5},
		"spaced":      {func(s string) string { return strings.Join(strings.Split(s, ""), " ") }, 1},
		"Windows-1252": {func(s string) string {
			garbled, _ := charmap.Windows1252.NewDecoder().String(s)
			return garbled
		}, 3},
	} {
		var spoilt []example
		for _, e := range plain {
			spoilt = append(spoilt, example{e.language, c.spoil(e.text)})
		}
		atMost(t, disguise+": loss", accuracy(sure, plain)-accuracy(sure, spoilt), c.mostLoss)
	}
}
