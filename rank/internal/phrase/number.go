package phrase

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramsift/gramsift/rank/internal/stops"
)

// numbered are words whose number is a name, and never a count of what follows.
var numbered = []string{"type", "typ", "tipo", "stage", "phase", "level", "version", "class", "grade", "tier", "generation", "omega"}

// joinNumbers makes one token of a name and its number, as in Windows 11. That is a pair
// that recurs, or a word with a capital and a number that does not seem to count anything.
func joinNumbers(tokens []token, languages stops.Languages) []token {
	isPair := func(i int) bool {
		name, number := tokens[i-1], tokens[i]
		return number.isNumber && number.follows && !name.isStop && !name.unspaced && name.words < mostWordsInToken
	}
	counts := map[string]int{}
	for i := 1; i < len(tokens); i++ {
		if isPair(i) {
			counts[termOf(tokens[i-1:i+1])]++
		}
	}
	isName := func(i int) bool {
		name := tokens[i-1]
		if counts[termOf(tokens[i-1:i+1])] > 1 || slices.Contains(numbered, name.spelling) || name.isCamelCase {
			return true
		}
		mayCount := i+1 < len(tokens) && tokens[i+1].follows && !tokens[i+1].isStop && !tokens[i+1].cannotEnd
		// Any word has a capital at the start of a sentence, and in German any noun has.
		capitalTells := i > 1 && name.follows && (languages&stops.English != 0 || languages&stops.Only("de") == 0)
		return name.isCapital && !name.cannotEnd && (capitalTells || !mayCount)
	}
	joined := make([]token, 0, len(tokens))
	for i, t := range tokens {
		if i == 0 || !isPair(i) || !isName(i) {
			joined = append(joined, t)
			continue
		}
		name := &joined[len(joined)-1]
		name.end, name.terms, name.words, name.cannotEnd = t.end, slices.Concat(name.terms, t.terms), name.words+1, false
	}
	return joined
}

// isNumber is true of 11 and 3.12 in text, and not of a share or a time.
func isNumber(t *token, text string) bool {
	rest := strings.TrimLeftFunc(text[t.end:], func(r rune) bool { return unicode.Is(unicode.Zs, r) })
	isTime := len(rest) > 1 && rest[0] == ':' && '0' <= rest[1] && rest[1] <= '9'
	return t.words == 1 && len(t.terms) == 1 && strings.Trim(t.spelling, "0123456789.") == "" && !strings.HasPrefix(rest, "%") && !isTime
}
