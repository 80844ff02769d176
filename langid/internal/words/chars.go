package words

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Script numbers a writing system. The numbers move with Unicode versions, so
// files hold names.
type Script uint8

// Han includes the kana and bopomofo that are written among its characters.
const (
	Latin Script = 1
	Han   Script = 2
)

var scriptNames = sync.OnceValue(func() []string {
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(unicode.Scripts)), func(name string) bool {
		return name == "Latin" || name == "Common" || name == "Inherited" || isHan(name)
	})
	return append([]string{"", Latin: "Latin", Han: "Han"}, rest...)
})

func isHan(name string) bool {
	return name == "Han" || name == "Hiragana" || name == "Katakana" || name == "Bopomofo"
}

// ScriptNamed returns the script with a Unicode name such as "Cyrillic", or 0.
func ScriptNamed(name string) Script {
	if isHan(name) {
		return Han
	}
	return Script(max(0, slices.Index(scriptNames(), name)))
}

// Hangul returns the script of Korean.
var Hangul = sync.OnceValue(func() Script { return ScriptNamed("Hangul") })

// String returns the script's Unicode name.
func (s Script) String() string { return scriptNames()[s] }

// char is what the scanner knows of a code point: the letter that it folds to,
// flags, and its script. It is zero for whatever separates words.
type char uint32

const (
	letterMask char = lastLetter
	// A mark may combine with a base, and with no other letter.
	base char = 1 << 18
	// A mark that needsBase is irregular only after one. Several Indic vowel
	// signs are in most words, but seldom combine.
	needsBase char = 1 << 19
	// described tells a separator in the table from a place not yet filled.
	described char = 1 << 20
	capital   char = 1 << 21
	// An irregular char takes its word off the fast path. It is invisible (no
	// letter), may combine with the letter before, or folds to ASCII.
	irregular char = 1 << 22
	// A ligature stands for several letters.
	ligature char = 1 << 23

	classShift  = 22
	scriptShift = 24
)

func (c char) letter() rune   { return rune(c & letterMask) }
func (c char) script() Script { return Script(c >> scriptShift) }

// class is equal for the letters of one script that need no special handling.
func (c char) class() char { return c >> classShift }

// isPlainAfter reports whether an irregular c needs no special handling after a letter.
func (c char) isPlainAfter(letter char) bool {
	return c&needsBase != 0 && letter&base == 0 && c.script() == letter.script()
}

const lastLetter = 1<<18 - 1 // Unicode has none past its fourth plane.

// chars is filled as code points are met: all of it would take longer than the
// rest of a short run. It takes no memory until then.
var chars [lastLetter + 1]atomic.Uint32

func charOf(r rune) char {
	if r > lastLetter || utf16.IsSurrogate(r) {
		if isInvisible(r) {
			return irregular
		}
		return 0
	}
	if chars[r].Load() == 0 {
		c := describePlain(r)
		if c == 0 {
			c = describe(r)
		}
		chars[r].Store(uint32(c | described))
	}
	return char(chars[r].Load()) &^ described
}

// These give the char of the UTF-8 in b's low bytes without the calls that decode
// makes. It has class 0 if the bytes are of another size, or it is not described yet.

func twoByteChar(b uint32) char {
	if b&0xC0E0 != 0x80C0 || b&0x1E == 0 {
		return 0
	}
	return char(chars[b&0x1F<<6|b>>8&0x3F].Load())
}

func threeByteChar(b uint32) char {
	if b&0xC0C0F0 != 0x8080E0 || b&0x200F == 0 {
		return 0
	}
	return char(chars[b&0x0F<<12|b>>2&0xFC0|b>>16&0x3F].Load())
}

// describePlain is a short cut to describe for the two largest blocks of letters,
// which have no case, marks or other forms. It returns 0 for the rest.
func describePlain(r rune) char {
	switch {
	case 0x4E00 <= r && r <= 0x9FFF:
		return char(r) | char(Han)<<scriptShift
	case 0xAC00 <= r && r <= 0xD7A3:
		return char(r) | base | char(Hangul())<<scriptShift
	}
	return 0
}

// describe works out r's char.
func describe(r rune) char {
	if isInvisible(r) {
		return irregular
	}
	if !unicode.In(r, unicode.L, unicode.M) {
		return 0
	}
	var c char
	if unicode.IsUpper(r) || unicode.IsTitle(r) {
		c = capital
	}
	letters := []rune(norm.NFKC.String(string(r)))
	if len(letters) > 1 {
		c |= irregular | ligature
	}
	letter := fold(letters[0])
	script := scriptOf(letter)
	if script == 0 && !unicode.IsMark(letter) {
		return 0 // such as ʻ and ʼ, which people also type as an apostrophe
	}
	if script == 0 || letter < utf8.RuneSelf && r >= utf8.RuneSelf || combinesBackward(letter) {
		c |= irregular
	}
	// Burmese words can pass MaxLetters, and models hold the hash that scanIrregular gives those.
	if c == irregular && script != 0 && unicode.IsMark(letter) && !unicode.Is(unicode.Myanmar, letter) {
		c |= needsBase
	}
	if !norm.NFC.PropertiesString(string(letter)).BoundaryAfter() {
		c |= base
	}
	return c | char(letter) | char(script)<<scriptShift
}

func combinesBackward(r rune) bool {
	// Text is cut short where more of it could still change its normal form.
	n, _ := norm.NFC.SpanString(string(r), true)
	return n == 0
}

// isInvisible reports whether r is left out of words: formatting characters,
// and marks that one writer of a language adds and the next does not.
func isInvisible(r rune) bool {
	const tatweel, superscriptAlef = 0x640, 0x670
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point, unicode.Me) ||
		0x332 <= r && r <= 0x338 || // underlining and striking out
		r == tatweel || r == superscriptAlef ||
		0x64B <= r && r <= 0x652 || // Arabic vowel marks
		unicode.Is(unicode.Hebrew, r) && unicode.IsMark(r)
}

// fold lower-cases r, and unites letters that are used for one another.
func fold(r rune) rune {
	r = unicode.ToLower(r)
	switch r {
	case 'ş':
		return 'ș'
	case 'ţ':
		return 'ț'
	case 'ς':
		return 'σ'
	}
	return r
}

// lastScript is tried first, as new letters come in runs and there are many scripts to search.
var lastScript atomic.Uint32

func scriptOf(r rune) Script {
	const prolongedSoundMark = 'ー' // Unicode gives it no script, but only kana have it
	switch likely := max(Script(lastScript.Load()), Latin); {
	case unicode.Is(unicode.Scripts[likely.String()], r):
		return likely
	case r == prolongedSoundMark || unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo):
		return Han
	case unicode.In(r, unicode.Common, unicode.Inherited):
		return 0
	}
	for script, name := range scriptNames() {
		if script != 0 && unicode.Is(unicode.Scripts[name], r) {
			lastScript.Store(uint32(script))
			return Script(script)
		}
	}
	return 0
}
