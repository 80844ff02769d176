package langid

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// unmasker rewrites text whose letters are disguised, so that its words can be found.
// Each step changes the letters in place, and reports whether it changed any.
type unmasker struct {
	letters []rune
	plain   []byte
}

// longestUnmasked bounds the room that an unmasker keeps.
const longestUnmasked = 1 << 16

// dropped stands for a character that a step has taken out.
const dropped rune = -1

// unmask returns text as it would be plainly written, valid until the next call.
// isGuess is set if digits were read as letters, which they may not be.
func (u *unmasker) unmask(text string, isEntwined bool) (plain []byte, isGuess bool) {
	if len(text) > longestUnmasked || !isEntwined && !mayBeDisguised(text) {
		return nil, false
	}
	u.letters = u.letters[:0]
	for _, r := range text {
		u.letters = append(u.letters, r)
	}
	isChanged := false
	steps := [...]func([]rune) bool{redecode, undecorate, joinSpaced, unmixScripts}
	for _, step := range steps[:len(steps)-count(!isEntwined)] {
		if step(u.letters) {
			isChanged, u.letters = true, slices.DeleteFunc(u.letters, func(r rune) bool { return r == dropped })
		}
	}
	if isGuess = !isChanged && strings.ContainsAny(text, letterLikeDigits) && readDigitsAsLetters(u.letters); !isChanged && !isGuess {
		return nil, false
	}
	u.plain = u.plain[:0]
	for _, r := range u.letters {
		u.plain = utf8.AppendRune(u.plain, r)
	}
	return u.plain, isGuess
}

// mayBeDisguised lets most texts pass with one look at each byte. It finds what every
// step but unmixScripts needs to change anything.
func mayBeDisguised(text string) bool {
	const fewestSigns, longestLetter = 4, 3
	signs, lastSign, digitsByLetters := 0, 0, 0
	isLetter := func(b byte) bool { return b >= utf8.RuneSelf || (b|0x20)-'a' < 26 }
	for i := 1; i < len(text); i++ {
		switch before, b := text[i-1], text[i]; {
		case b-'a' < 26 && before-'0' >= 10:
		case b == ' ' || b == '.' || b == '-' || b == '_' || b == '*' || b == 0xB7 && before == 0xC2:
			gap := i - lastSign
			isSpaced := gap == 2 || gap <= longestLetter+2 && isOneCharacter(strings.TrimSuffix(text[lastSign+1:i], "\xC2"))
			if signs, lastSign = signs*count(isSpaced)+1, i; signs == fewestSigns {
				return true
			}
		case b >= utf8.RuneSelf:
			isGarbled := i >= 2 && text[i-2] == 0xC3 && b >= 0xC2 && b != 0xC3 && b != 0xC4
			isDecorated := before == 0xE2 && 0x92 <= b && b <= 0x93 || before == 0xE1 && b == 0xB4 || before == 0x9F && (b == 0x84 || b == 0x85)
			if isGarbled || isDecorated {
				return true
			}
		case before-'0' < 10 && isLetter(b) || b-'0' < 10 && isLetter(before):
			digitsByLetters++
		}
	}
	return digitsByLetters >= 2
}

func isOneCharacter(text string) bool {
	_, size := utf8.DecodeRuneInString(text)
	return size == len(text) && size > 0
}

// redecode mends UTF-8 that was taken for Windows-1252, as in "cafÃ©" and "itâ€™s".
// It leaves the letters of other scripts garbled: such text is no use as it stands.
func redecode(letters []rune) (isChanged bool) {
	const noBreakSpace, afterLatin, afterVietnamese = 0xA0, 0x250, 0x1F00
	for i := 0; i < len(letters); i++ {
		if letters[i] < 0xC2 || letters[i] > 0xF0 {
			continue
		}
		var room [utf8.UTFMax]byte
		encoded := append(room[:0], byte(letters[i]))
		for _, r := range letters[i+1 : min(i+len(room), len(letters))] {
			b, ok := charmap.Windows1252.EncodeRune(r)
			switch {
			case r == ' ' && letters[i] == 'Ã' && isChanged:
				b = noBreakSpace // which seldom survives
			case !ok && r <= 0xFF:
				b = byte(r)
			}
			encoded = append(encoded, b)
		}
		r, size := utf8.DecodeRune(encoded)
		if size > 1 && (r < afterLatin || 0x1E00 <= r && r < afterVietnamese || 0x2000 <= r && r < 0x2800 || size == utf8.UTFMax) {
			letters[i], isChanged = r, true
			for range size - 1 {
				i++
				letters[i] = dropped
			}
		}
	}
	return isChanged
}

// smallCapitals is in the order of the alphabet.
var smallCapitals = []rune("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ")

// undecorate gives plain letters for enclosed ones and small capitals. The scanner
// itself reads bold, italic and the like.
func undecorate(letters []rune) (isChanged bool) {
	// Some alphabets have one or two of the small capitals as letters of their own.
	const fewestDecorated, firstDecorated = 3, 0x262
	var seen uint32
	for _, r := range letters {
		if r >= firstDecorated {
			seen |= 1 << placeInAlphabet(r) >> 1
		}
	}
	if bits.OnesCount32(seen) < fewestDecorated {
		return false
	}
	for i, r := range letters {
		if place := placeInAlphabet(r); place > 0 {
			letters[i] = 'a' + rune(place) - 1
		}
	}
	return true
}

// placeInAlphabet returns 1 for a decorated A, 26 for a Z, and 0 for anything else.
func placeInAlphabet(r rune) int {
	// Parenthesised, circled, squared, and their negatives.
	for _, a := range [...]rune{0x249C, 0x24B6, 0x24D0, 0x1F110, 0x1F130, 0x1F150, 0x1F170} {
		if a <= r && r < a+26 {
			return int(r-a) + 1
		}
	}
	if r < 0x2A0 || 0x1D00 <= r && r <= 0x1D22 || 0xA730 <= r && r <= 0xA731 {
		return slices.Index(smallCapitals, r) + 1
	}
	return 0
}

// joinSpaced closes up "s p a c e d" and "d.o.t.t.e.d" words.
func joinSpaced(letters []rune) (isChanged bool) {
	// Once a long word shows the habit, short ones are taken to follow it.
	const long, short = 5, 2
	longest := 0
	for i := 0; i < len(letters); i++ {
		n := spacedAt(letters, i)
		longest, i = max(longest, n), i+max(2*n-2, 0)
	}
	if longest < long {
		return false
	}
	for i := 0; i < len(letters); i++ {
		if n := spacedAt(letters, i); n >= short {
			for range n - 1 {
				letters[i+1], i = dropped, i+2
			}
		}
	}
	return true
}

// spacedAt returns the number of lone letters from i on with one same sign between them.
func spacedAt(letters []rune, i int) (n int) {
	isLetter := func(i int) bool { return 0 <= i && i < len(letters) && unicode.IsLetter(letters[i]) }
	if i+2 >= len(letters) || letters[i+1] >= utf8.RuneSelf && letters[i+1] != '·' || !strings.ContainsRune(" .-_*·", letters[i+1]) || isLetter(i-1) {
		return 0
	}
	for at := i; isLetter(at) && !isLetter(at+1); at += 2 {
		if n++; at+1 == len(letters) || letters[at+1] != letters[i+1] {
			break
		}
	}
	return n
}

// Each of latinTwins looks like the letter in the same place of the others, or has none there.
var (
	latinTwins    = []rune("aceijopsxyhdkuvABCEHIJKMNOPSTXYZ")
	cyrillicTwins = []rune("асеіјорѕхуһԁк..АВСЕНІЈКМ.ОРЅТХУ.")
	greekTwins    = []rune("αϲ.ι.ορ.χ...κυνΑΒϹΕΗΙ.ΚΜΝΟΡ.ΤΧΥΖ")

	alphabets = [...]struct {
		script *unicode.RangeTable
		twins  []rune
	}{{unicode.Latin, latinTwins}, {unicode.Cyrillic, cyrillicTwins}, {unicode.Greek, greekTwins}}
)

// alphabetOf returns a letter's place in alphabets, or -1, and its place among the twins, or -1.
func alphabetOf(r rune) (alphabet, twin int) {
	if known := commonLetters(); int(r) < len(known) {
		return int(known[r][0]), int(known[r][1])
	}
	return searchAlphabets(r)
}

// commonLetters has the answers up to the end of Cyrillic. Much Ukrainian is typed with a Latin i.
var commonLetters = sync.OnceValue(func() [][2]int8 {
	known := make([][2]int8, 0x530)
	for r := range known {
		alphabet, twin := searchAlphabets(rune(r))
		known[r] = [2]int8{int8(alphabet), int8(twin)}
	}
	return known
})

func searchAlphabets(r rune) (alphabet, twin int) {
	for i, a := range alphabets {
		if unicode.Is(a.script, r) {
			return i, slices.Index(a.twins, r)
		}
	}
	return -1, -1
}

// unmixScripts undoes look-alike letters, as in phishing. The letters that have no
// twin, in the words that mix alphabets, show which one is meant.
func unmixScripts(letters []rune) (isChanged bool) {
	const untwinnedVotes = 10
	var votes [len(alphabets)]int
	for word := range runsOf(letters, unicode.IsLetter) {
		var own [len(alphabets)]int
		for _, r := range word {
			if alphabet, twin := alphabetOf(r); alphabet >= 0 {
				own[alphabet] += 1 + untwinnedVotes*count(twin < 0)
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
	twinOf := func(r rune) rune {
		switch alphabet, twin := alphabetOf(r); {
		case alphabet < 0 || alphabet == meant:
			return r
		case twin >= 0:
			return alphabets[meant].twins[twin]
		}
		return '.'
	}
	for word := range runsOf(letters, unicode.IsLetter) {
		if slices.ContainsFunc(word, func(r rune) bool { return twinOf(r) == '.' }) {
			continue // it really is in another alphabet
		}
		for i, r := range word {
			word[i], isChanged = twinOf(r), isChanged || twinOf(r) != r
		}
	}
	return isChanged
}

const letterLikeDigits = "013457"

// readDigitsAsLetters reads "g3t fr33 m0n3y". It takes two such words, as one is
// more often the name of a product.
func readDigitsAsLetters(letters []rune) bool {
	const digits, meant = letterLikeDigits, "oieast"
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	isLeet := func(word []rune) bool {
		return slices.ContainsFunc(word, unicode.IsLetter) && slices.ContainsFunc(word, unicode.IsDigit) &&
			!slices.ContainsFunc(word, func(r rune) bool { return unicode.IsDigit(r) && !strings.ContainsRune(digits, r) })
	}
	n := 0
	for word := range runsOf(letters, inWord) {
		n += count(isLeet(word))
	}
	if n < 2 {
		return false
	}
	for word := range runsOf(letters, inWord) {
		for i, wasLeet := 0, isLeet(word); wasLeet && i < len(word); i++ {
			if at := strings.IndexRune(digits, word[i]); at >= 0 {
				word[i] = rune(meant[at])
			}
		}
	}
	return true
}

// runsOf yields the longest runs of letters for which belongs is true.
func runsOf(letters []rune, belongs func(rune) bool) iter.Seq[[]rune] {
	return func(yield func([]rune) bool) {
		for start := 0; start < len(letters); start++ {
			end := start
			for end < len(letters) && belongs(letters[end]) {
				end++
			}
			if end > start && !yield(letters[start:end]) {
				return
			}
			start = end
		}
	}
}
