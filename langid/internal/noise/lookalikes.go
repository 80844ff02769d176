package noise

import (
	"slices"
	"sync"
	"unicode"

	"github.com/gramsift/gramsift/langid/internal/words"
)

var lookAlikeScripts = sync.OnceValue(func() [3]words.Script {
	return [...]words.Script{words.Latin, words.ScriptNamed("Cyrillic"), words.ScriptNamed("Greek")}
})

// HasLookAlikes reports whether a script has letters that pass for those of another.
func HasLookAlikes(id words.Script) bool {
	scripts := lookAlikeScripts()
	return slices.Contains(scripts[:], id)
}

// Each of latinShapes looks like the letter in the same place of the others, or has none there.
var (
	latinShapes    = []rune("aceijopsxyhdkuvABCEHIJKMNOPSTXYZ")
	cyrillicShapes = []rune("асеіјорѕхуһԁк..АВСЕНІЈКМ.ОРЅТХУ.")
	greekShapes    = []rune("αϲ.ι.ορ.χ...κυνΑΒϹΕΗΙ.ΚΜΝΟΡ.ΤΧΥΖ")

	alphabets = [...]struct {
		script *unicode.RangeTable
		shapes []rune
	}{{unicode.Latin, latinShapes}, {unicode.Cyrillic, cyrillicShapes}, {unicode.Greek, greekShapes}}
)

// alphabetOf returns a letter's place in alphabets, or -1, and its place among the shapes, or -1.
func alphabetOf(r rune) (alphabet, shape int) {
	if known := commonLetters(); int(r) < len(known) {
		return int(known[r][0]), int(known[r][1])
	}
	return searchAlphabets(r)
}

// commonLetters has the answers up to the end of Cyrillic. Much Ukrainian is typed with a Latin i.
var commonLetters = sync.OnceValue(func() [][2]int8 {
	known := make([][2]int8, 0x530)
	for r := range known {
		alphabet, shape := searchAlphabets(rune(r))
		known[r] = [2]int8{int8(alphabet), int8(shape)}
	}
	return known
})

func searchAlphabets(r rune) (alphabet, shape int) {
	for i, a := range alphabets {
		if unicode.Is(a.script, r) {
			return i, slices.Index(a.shapes, r)
		}
	}
	return -1, -1
}

// unmixScripts undoes look-alike letters, as in phishing. The letters that have no
// look-alike, in the words that mix alphabets, show which one is meant.
func unmixScripts(letters []rune) (isChanged bool) {
	const distinctVotes = 10
	var votes [len(alphabets)]int
	for word := range runsOf(letters, unicode.IsLetter) {
		var own [len(alphabets)]int
		for _, r := range word {
			if alphabet, shape := alphabetOf(r); alphabet >= 0 {
				own[alphabet] += 1 + distinctVotes*count(shape < 0)
			}
		}
		if isMixed := count(own[0] > 0)+count(own[1] > 0)+count(own[2] > 0) > 1; isMixed {
			for i := range votes {
				votes[i] += own[i]
			}
		}
	}
	if votes == [len(alphabets)]int{} {
		return false
	}
	meant := slices.Index(votes[:], slices.Max(votes[:]))
	inMeant := func(r rune) rune {
		switch alphabet, shape := alphabetOf(r); {
		case alphabet < 0 || alphabet == meant:
			return r
		case shape >= 0:
			return alphabets[meant].shapes[shape]
		}
		return '.'
	}
	for word := range runsOf(letters, unicode.IsLetter) {
		if slices.ContainsFunc(word, func(r rune) bool { return inMeant(r) == '.' }) {
			continue // it really is in another alphabet
		}
		for i, r := range word {
			word[i] = inMeant(r)
			isChanged = isChanged || word[i] != r
		}
	}
	return isChanged
}
