package lex

import (
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// class is a character's part in splitting.
type class uint8

const (
	separator   class = iota // controls, private use, unassigned
	space                    // as Python's str.isspace
	letter                   // and the underscore
	digit                    // of any script, with fractions and the like
	unspaced                 // a letter of a script written without spaces
	mark                     // combines with what precedes it
	joiner                   // zero-width joiner and non-joiner
	symbol                   // emoji and other pictures
	currency                 // $, € and the like
	punctuation              // and mathematical and modifier signs
)

const (
	zeroWidthNonJoiner = '\u200C'
	zeroWidthJoiner    = '\u200D'
)

func classOf(r rune) class {
	switch {
	case unicode.IsSpace(r), 0x1C <= r && r <= 0x1F:
		return space
	case 0x2EBF0 <= r && r <= 0x2EE5D: // The Han of Unicode 15.1, which Python has and Go lacks.
		return unspaced
	case unicode.IsLetter(r):
		if r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
			unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
			return unspaced
		}
		return letter
	case r == '_':
		return letter
	case unicode.IsNumber(r):
		return digit
	case unicode.IsMark(r):
		return mark
	case r == zeroWidthJoiner, r == zeroWidthNonJoiner:
		return joiner
	case r == utf8.RuneError:
		return separator
	case unicode.Is(unicode.Sc, r):
		return currency
	case unicode.Is(unicode.So, r), 0x1F300 <= r && r <= 0x1FAFF: // The range holds emoji newer than Go's tables.
		return symbol
	case unicode.IsPunct(r), unicode.IsSymbol(r):
		return punctuation
	}
	return separator
}

func (c class) isAlphanumeric() bool { return c == letter || c == digit || c == unspaced }

// runeInfo is what an Analyzer needs to know of one character.
type runeInfo struct {
	normal   string // what it becomes when nothing attaches to it, unless it is settled
	attaches bool   // it must be normalised together with what precedes it
	settled  bool   // it is its own normal form, does not attach, and is not ASCII
	class    class
}

const runePageSize = 128

type runePage [runePageSize]atomic.Pointer[runeInfo]

// runeTable describes each character when a text first has it.
type runeTable struct {
	options *Options
	pages   [(unicode.MaxRune + 1) / runePageSize]atomic.Pointer[runePage]
}

// at describes the character at text[i], and returns its size.
func (t *runeTable) at(text string, i int) (*runeInfo, int) {
	r, size := rune(text[i]), 1
	if 0xE1 <= r && r <= 0xEF && r != 0xED && i+2 < len(text) && !utf8.RuneStart(text[i+1]) && !utf8.RuneStart(text[i+2]) {
		// Most of Chinese, Japanese and Korean, without the two calls of package utf8.
		r, size = r&0x0F<<12|rune(text[i+1]&0x3F)<<6|rune(text[i+2]&0x3F), 3
	} else if r >= utf8.RuneSelf {
		r, size = utf8.DecodeRuneInString(text[i:])
	}
	if page := t.pages[uint32(r)/runePageSize].Load(); page != nil {
		if info := page[uint32(r)%runePageSize].Load(); info != nil {
			return info, size
		}
	}
	return t.learn(r), size
}

// skipSettled returns the start of the last of the settled characters from text[i]
// on, as something may attach to that one. It returns i if there are none.
func (t *runeTable) skipSettled(text string, i int) int {
	last := i
	for i < len(text) {
		info, size := t.at(text, i)
		if !info.settled {
			break
		}
		last, i = i, i+size
	}
	return last
}

// classAt is the class of the character at text[i], or space at the end.
func (t *runeTable) classAt(text string, i int) (class, int) {
	if i >= len(text) {
		return space, 0
	}
	info, size := t.at(text, i)
	return info.class, size
}

// classBefore is the class of the character that ends at text[i], or space at the start.
func (t *runeTable) classBefore(text string, i int) (class, int) {
	if i == 0 {
		return space, 0
	}
	_, size := utf8.DecodeLastRuneInString(text[:i])
	return t.classAt(text[:i], i-size)
}

func (t *runeTable) learn(r rune) *runeInfo {
	page := &t.pages[r/runePageSize]
	if firstHan <= r && r <= lastHan && !t.options.OnlyASCII {
		page.Store(hanPage())
		return &han
	}
	if page.Load() == nil {
		page.CompareAndSwap(nil, new(runePage))
	}
	info := t.options.describe(r)
	page.Load()[r%runePageSize].Store(&info)
	return &info
}

func (o *Options) describe(r rune) runeInfo {
	info := runeInfo{normal: o.normalForm(string(r)), attaches: o.Normalize && attaches(r), class: classOf(r)}
	// RuneError also stands for bytes that are not UTF-8.
	info.settled = r >= utf8.RuneSelf && r != utf8.RuneError && !info.attaches && info.normal == string(r)
	if info.settled {
		info.normal = ""
	}
	return info
}

// The common Han characters fill whole pages, and no normalisation changes them.
const firstHan, lastHan = 0x4E00, 0x9FFF

var han = runeInfo{settled: true, class: unspaced}

// hanPage stands for each of those pages. One page stays in cache, and 164 do not.
var hanPage = sync.OnceValue(func() *runePage {
	page := new(runePage)
	for i := range page {
		page[i].Store(&han)
	}
	return page
})

// IsUnspaced reports whether r is a letter of a script that is written without spaces.
func IsUnspaced(r rune) bool { return classOf(r) == unspaced }
