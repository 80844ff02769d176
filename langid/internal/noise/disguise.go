package noise

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// Unmasker is the room for rewriting text whose letters are disguised, so that its
// words can be found.
type Unmasker struct {
	letters []rune
	plain   []byte
}

// longestUnmasked bounds the room that an Unmasker keeps.
const longestUnmasked = 1 << 16

// dropped stands for a character that a rule has taken out.
const dropped rune = -1

// Unmask returns text without its disguises, valid until the next call, or "" if it has none.
// It looks for look-alike letters only if the caller has seen a word that mixes alphabets.
func (u *Unmasker) Unmask(text string, mixesAlphabets bool) string {
	if len(text) > longestUnmasked || !mixesAlphabets && !mayBeDisguised(text) {
		return ""
	}
	u.letters = u.letters[:0]
	for _, r := range text {
		u.letters = append(u.letters, r)
	}
	changes := u.apply(redecode)
	changes += u.apply(undecorate)
	changes += u.apply(joinSpaced)
	if mixesAlphabets {
		changes += u.apply(unmixScripts)
	}
	if changes == 0 {
		return ""
	}
	return u.text()
}

// apply runs a rule, which changes the letters in place and reports whether it did.
// It returns 1 if so.
func (u *Unmasker) apply(rule func(letters []rune) bool) int {
	if !rule(u.letters) {
		return 0
	}
	u.letters = slices.DeleteFunc(u.letters, func(r rune) bool { return r == dropped })
	return 1
}

func (u *Unmasker) text() string {
	u.plain = u.plain[:0]
	for _, r := range u.letters {
		u.plain = utf8.AppendRune(u.plain, r)
	}
	return unsafe.String(unsafe.SliceData(u.plain), len(u.plain))
}

// mayBeDisguised lets most texts pass with one look at each byte. It finds what every
// rule but unmixScripts needs to change anything.
func mayBeDisguised(text string) bool {
	const fewestSpacers = 4
	spacers, lastSpacer := 0, 0
	for i := 1; i < len(text); i++ {
		switch before, b := text[i-1], text[i]; {
		case b-'a' < 26: // as most are
		case endsSpacer(before, b):
			// A run goes on while only one character stands between spacers.
			const longestLetter = 3
			gap := i - lastSpacer
			goesOn := gap == 2 || gap <= longestLetter+2 && isOneCharacter(strings.TrimSuffix(text[lastSpacer+1:i], "\xC2"))
			spacers, lastSpacer = spacers*count(goesOn)+1, i
			if spacers == fewestSpacers {
				return true
			}
		case b >= utf8.RuneSelf:
			if showsWindows1252(text, i) || showsDecoration(before, b) {
				return true
			}
		}
	}
	return false
}

// endsSpacer reports whether b is the last byte of a sign that joinSpaced takes out.
func endsSpacer(before, b byte) bool {
	return b == ' ' || b == '.' || b == '-' || b == '_' || b == '*' || b == 0xB7 && before == 0xC2
}

// showsDecoration reports whether two bytes are of a block that undecorate reads.
func showsDecoration(before, b byte) bool {
	return before == 0xE2 && 0x92 <= b && b <= 0x93 || before == 0xE1 && b == 0xB4 || before == 0x9F && (b == 0x84 || b == 0x85)
}

func isDigit(b byte) bool { return b-'0' < 10 }

func isOneCharacter(text string) bool {
	_, size := utf8.DecodeRuneInString(text)
	return size == len(text) && size > 0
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
		n++
		if at+1 == len(letters) || letters[at+1] != letters[i+1] {
			break
		}
	}
	return n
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
