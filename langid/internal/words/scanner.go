// Package words splits text into the words that the language detector weighs.
//
// A word is a run of letters and marks in one script, in NFKC and lower case,
// without invisible characters. Each Han character is a word, and so is each
// pair of them. Markup, addresses and other text in no language are skipped.
package words

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

const (
	// Batch is the most words that a Scanner holds at once.
	Batch = 256
	// A batch ends at a space once it has this many words, so that an address
	// is seldom cut in two.
	fullBatch = Batch - 32
)

// Word is the place of a word in the text. The assembly relies on its layout.
type Word struct {
	Start, End int
	Script     Script
	Capital    bool // it starts with one
	Pair       bool // two Han characters, each of which is also a word
}

// Tables holds a hash table for each Script, in which a hash's top bits give its place.
type Tables [256][]byte

// Scanner reads a text's words in batches. Its zero value is ready for Reset,
// and it stops allocating once warm.
type Scanner struct {
	// Tables, if set, have each word's place in them brought into the cache as the word
	// is found. A burst of such requests afterwards would stall.
	Tables *Tables

	text   string
	tail   uint64 // its last eight bytes
	pos    int
	count  int
	words  [Batch]Word
	hashes [Batch]uint64

	noiseState
	letterState
}

// Reset starts on a text.
func (s *Scanner) Reset(text string) {
	s.text, s.pos, s.count, s.noiseState = text, 0, 0, noiseState{}
	if len(text) >= 8 {
		s.tail = binary.LittleEndian.Uint64([]byte(text[len(text)-8:][:8]))
		return
	}
	for i := range len(text) {
		s.tail = s.tail>>8 | uint64(text[i])<<56
	}
}

// Text returns the text that is being read.
func (s *Scanner) Text() string { return s.text }

// Words returns the current batch, in order of their ends.
func (s *Scanner) Words() []Word { return s.words[:s.count] }

// Hashes returns the Hash of each of Words.
func (s *Scanner) Hashes() []uint64 { return s.hashes[:s.count] }

// Done reports whether the text has been read to its end.
func (s *Scanner) Done() bool { return s.pos == len(s.text) }

// Next reads a batch, and reports whether it has any words.
func (s *Scanner) Next() bool {
	start := s.pos
	s.scan()
	if s.count == 0 && start == 0 && s.skippedNames {
		// Hashtags and identifiers are all that there is to go by.
		s.pos, s.noiseState = 0, noiseState{keepNames: true}
		s.scan()
	}
	return s.count > 0
}

func (s *Scanner) scan() {
	text, i := s.text, s.pos
	s.count = 0
	for i < len(text) && s.count < Batch-1 {
		i = s.scanPlain(i)
		if i == len(text) {
			break
		}
		switch b := text[i]; {
		case isASCIILetter(b):
			i = s.scanLatin(i, b < 'a')
		case b >= utf8.RuneSelf:
			i = s.scanOther(i)
		case mayBeNoise[b] && i+1 < len(text) && text[i+1] > ' ':
			i = s.skipNoise(i)
		default:
			i++
		}
		if i < len(text) && text[i] == ' ' {
			i++
			if s.count >= fullBatch {
				break
			}
		}
	}
	s.pos = i
}

func isASCIILetter(b byte) bool { return (b|0x20)-'a' < 26 }

func (s *Scanner) add(hash uint64, start, end int, script Script, isCapital bool) {
	// Copying a whole Word would stall on the small stores that have just made it.
	at := uint(s.count) % Batch
	w := &s.words[at]
	w.Start, w.End, w.Script, w.Capital, w.Pair = start, end, script, isCapital, false
	s.hashes[at] = hash
	s.count++
}

// load returns the eight bytes at i, with zeros for those past the end.
func (s *Scanner) load(i int) uint64 {
	if past := i + 8 - len(s.text); past > 0 {
		return s.tail >> uint(8*past)
	}
	return binary.LittleEndian.Uint64([]byte(s.text[i : i+8]))
}

// scanLatin reads the word at start and the plain ones after it, and returns
// their end. It finds and hashes ASCII letters eight at a time, which spares a
// branch for each.
func (s *Scanner) scanLatin(start int, isCapital bool) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i, hash := start, uint64(Seed); ; {
		block := s.load(i) | 0x20*ones
		ascii := block &^ highs
		others := (^(ascii + (0x80-'a')*ones) | (ascii + (0x7F-'z')*ones) | block) & highs
		if others == 0 {
			hash = Absorb(hash, block)
			i += 8
			continue
		}
		longer := Absorb(hash, block&((others&-others)>>7-1))
		if byte(others) == 0 {
			hash = longer
		}
		i += bits.TrailingZeros64(others) / 8
		next := uint32(s.load(i))
		if byte(next) >= utf8.RuneSelf {
			c, size := twoByteChar(next), 2
			if c.class() == 0 {
				c, size = decode(s.text, i)
			}
			if c.class() == char(Latin)<<(scriptShift-classShift) {
				hash = absorbLetter(hash, c.letter())
				i += size
				continue
			} else if c&irregular != 0 {
				return s.scanIrregular(start)
			}
		}
		s.add(hash, start, i, Latin, isCapital)
		if byte(next) != ' ' || !isASCIILetter(byte(next>>8)) || s.count >= fullBatch {
			return i
		}
		i++
		start, hash, isCapital = i, Seed, byte(next>>8) < 'a'
	}
}

func decode(text string, i int) (char, int) {
	if i+4 <= len(text) {
		b := binary.LittleEndian.Uint32([]byte(text[i : i+4]))
		if c := twoByteChar(b); c != 0 {
			return c &^ described, 2
		} else if c := threeByteChar(b); c != 0 {
			return c &^ described, 3
		}
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return charOf(r), size
}

// scanOther reads whatever starts with the non-ASCII character at start, and
// returns its end.
func (s *Scanner) scanOther(start int) int {
	text := s.text
	first, size := decode(text, start)
	switch {
	case first.script() == 0:
		return start + size
	case first&irregular != 0:
		return s.scanIrregular(start)
	case first.script() == Latin:
		return s.scanLatin(start, first&capital != 0)
	}

	i, hash, isHan := start+size, absorbLetter(Seed, first.letter()), first.script() == Han
	for {
		if !isHan {
			i, hash = absorbRun(text, i, hash, first.class())
		}
		if i == len(text) || text[i] < utf8.RuneSelf {
			break
		}
		c, size := decode(text, i)
		if c&irregular != 0 {
			if before, _ := utf8.DecodeLastRuneInString(text[:i]); isHan || !c.isPlainAfter(charOf(before)) {
				return s.scanIrregular(start)
			}
		} else if isHan || c.class() != first.class() {
			break
		}
		hash = absorbLetter(hash, c.letter())
		i += size
	}
	if isHan {
		s.addPair(start, i, first.letter())
	}
	s.add(hash, start, i, first.script(), first&capital != 0)
	return i
}

// absorbRun absorbs the letters of a class from i on, and returns where it
// stopped, which may be early. It makes no call, so all stays in registers.
//
//go:noinline
func absorbRun(text string, i int, hash uint64, class char) (int, uint64) {
	rest := []byte(text[i:])
	for ; len(rest) > 2; rest = rest[2:] {
		c := twoByteChar(uint32(binary.LittleEndian.Uint16(rest)))
		if c.class() != class {
			break
		}
		hash = absorbLetter(hash, c.letter())
	}
	for ; len(rest) > 3; rest = rest[3:] {
		c := threeByteChar(binary.LittleEndian.Uint32(rest))
		if c.class() != class {
			break
		}
		hash = absorbLetter(hash, c.letter())
	}
	return len(text) - len(rest), hash
}

// addPair adds the pair that a Han character makes with the one before it.
func (s *Scanner) addPair(start, end int, letter rune) {
	if last := s.count - 1; last >= 0 && s.words[last].Script == Han && s.words[last].End == start {
		s.add(absorbLetter(s.hashes[last], letter), s.words[last].Start, end, Han, false)
		s.words[last+1].Pair = true
	}
}
