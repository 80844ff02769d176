package noise_test

import (
	"testing"

	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

func TestUnmask(t *testing.T) {
	var u noise.Unmasker
	for text, want := range map[string]string{
		"nothing to hide":    "",
		"a b c":              "",
		"un cafÃ© noir":      "un café noir",
		"ⓒⓘⓡⓒⓛⓔⓓ ᴡᴏʀᴅ":       "circled word",
		"s p a c e d  o.u.t": "spaced  out",
	} {
		if got := u.Unmask(text, false); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	const phishing = "y\u043eur \u0430ccount, Пушкин"
	if got := u.Unmask(phishing, true); got != "your account, Пушкин" {
		t.Errorf("%q gives %q", phishing, got)
	}
}

func TestRulesOnWords(t *testing.T) {
	startsWithNonWord := func(text string, all []words.Word) bool { return noise.IsNonWord(text, &all[0]) }
	for _, c := range []struct {
		rule    func(string, []words.Word) bool
		yes, no string
	}{
		{noise.IsSymbols, "25 °C", "25 km"},
		{noise.IsCode, "if(a) { b[c] = d }", "if a, then b or c"},
		{noise.IsListOfNames, "Anna Berg, Piet Smit, Jan Novak", "Anna Berg And Piet Smit"},
		{startsWithNonWord, "vt750", "vt 750"},
		{startsWithNonWord, "ya33", "ya3"},
		{startsWithNonWord, "hehehe", "hhhhhh"},
		{startsWithNonWord, "jajaja", "jaja"},
	} {
		for text, want := range map[string]bool{c.yes: true, c.no: false} {
			var scanner words.Scanner
			scanner.Reset(text)
			scanner.Next()
			if got := c.rule(text, scanner.Words()); got != want {
				t.Errorf("%q gives %v", text, got)
			}
		}
	}
}

func TestRunsOfKeysAreNoStretchedWord(t *testing.T) {
	for word, want := range map[string]bool{"nooo": true, "noo": false, "aaasssddd": false} {
		if got := noise.IsStretched([]rune(word)); got != want {
			t.Errorf("%q gives %v", word, got)
		}
	}
}

func TestTwoWordsOfOneSlotAreBothRemembered(t *testing.T) {
	var r noise.Repeats
	r.Reset()
	for i, hash := range []uint64{7, 8, 7, 8} {
		if got := r.IsNew(hash); got != (i < 2) {
			t.Errorf("word %d gives %v", i, got)
		}
	}
}
