package lex

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

func TestEnglishEqualsSnowball(t *testing.T) {
	english, _ := FindLanguage("en")
	var ours, theirs Scanner
	check := func(t *testing.T, word []byte) { //nolint:thelper // Helper would take longer than the stemming.
		if got, want := english.stemEnglish(&ours, word), english.stem(&theirs, word); !bytes.Equal(got, want) {
			t.Fatalf("the stem of %q is %q, want %q", word, got, want)
		}
	}
	t.Run("made of suffixes", func(t *testing.T) {
		pieces := slices.Concat(doubleSuffixes[:], longSuffixes[:], lastSuffixes[:],
			strings.Fields(`sses ied ies us ss s eedly ingly edly eed ing ed ly at bl iz bb tt ll a e i o y y b l t w x 7 _ A Y ' é
				gener commun arsen skis skies dying lying tying idly gently singly ugly early only sky news howe atlas cosmos bias andes
				inning outing canning herring earring proceed exceed succeed`))
		random := rand.New(rand.NewPCG(3, 4))
		for range 300_000 {
			var word []byte
			for range 1 + random.IntN(5) {
				word = append(word, pieces[random.IntN(len(pieces))]...)
			}
			check(t, word)
		}
	})
	t.Run("newsgroups", func(t *testing.T) {
		text := bytes.ToLower(testenv.ReadShared(t, "data/classify/20ng/test.jsonl.zst"))
		seen := map[string]bool{}
		for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
			if !seen[string(word)] {
				seen[string(word)] = true
				check(t, word)
			}
		}
	})
}
