// Package words splits text into the words that the language detector weighs.
//
// A word is a run of letters and marks in one script, in NFKC and lower case,
// without invisible characters. Each Han character is a word, and so is each
// pair of them. Markup, addresses and other text in no language are skipped.
package words

import (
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

// Word is the place of a word in the text.
type Word struct {
	Start, End int
	Script     Script
	Capital    bool // it starts with one
	Pair       bool // two Han characters, each of which is also a word
}

// Scanner reads a text's words in batches. Its zero value is ready for Reset,
// and it stops allocating once warm.
type Scanner struct {
	text   string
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
}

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
			if i++; s.count >= fullBatch {
				break
			}
		}
	}
	s.pos = i
}

func isASCIILetter(b byte) bool { return (b|0x20)-'a' < 26 }

func (s *Scanner) add(hash uint64, word Word) {
	// Copying word whole would stall on the small stores that have just made it.
	w := &s.words[uint(s.count)%Batch]
	w.Start, w.End, w.Script, w.Capital, w.Pair = word.Start, word.End, word.Script, word.Capital, word.Pair
	s.hashes[uint(s.count)%Batch] = hash
	s.count++
}

// scanLatin reads the word at start and returns its end. It finds and hashes
// ASCII letters eight at a time, which spares a branch for each.
func (s *Scanner) scanLatin(start int, isCapital bool) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	text, i, hash := s.text, start, uint64(Seed)
	for {
		block := load8(text, i) | 0x20*ones
		ascii := block &^ highs
		others := (^(ascii + (0x80-'a')*ones) | (ascii + (0x7F-'z')*ones) | block) & highs
		if others == 0 {
			hash = Absorb(hash, block)
			i += 8
			continue
		}
		length := bits.TrailingZeros64(others) / 8
		if length > 0 {
			hash = Absorb(hash, block&(1<<(8*length&63)-1))
			i += length
		}
		if byte(block>>(8*length&63)) < utf8.RuneSelf {
			break
		}
		c, size := decode(text, i)
		if c.class() != char(Latin)<<(scriptShift-classShift) {
			if c&irregular != 0 {
				return s.scanIrregular(start)
			}
			break
		}
		hash = absorbLetter(hash, c.letter())
		i += size
	}
	s.add(hash, Word{Start: start, End: i, Script: Latin, Capital: isCapital})
	return i
}

// load8 returns the eight bytes at i, with zeros for those past the end.
func load8(text string, i int) (block uint64) {
	if len(text) < 8 {
		for j := len(text) - 1; j >= i; j-- {
			block = block<<8 | uint64(text[j])
		}
		return block
	}
	from := min(i, len(text)-8)
	b := text[from : from+8]
	block = uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
	return block >> uint(8*(i-from))
}

func decode(text string, i int) (char, int) {
	r, size := utf8.DecodeRuneInString(text[i:])
	return charOf(r), size
}

// scanOther reads whatever starts with the non-ASCII character at start, and
// returns its end.
func (s *Scanner) scanOther(start int) int {
	first, size := decode(s.text, start)
	switch {
	case first.script() == 0:
		return start + size
	case first&irregular != 0:
		return s.scanIrregular(start)
	case first.script() == Latin:
		return s.scanLatin(start, first&capital != 0)
	}

	text, i := s.text, start+size
	hash := absorbLetter(Seed, first.letter())
	for i < len(text) && text[i] >= utf8.RuneSelf {
		// Decoding in line makes this loop twice as fast.
		var r rune
		if b := text[i]; b-0xC2 < 0xE0-0xC2 && i+1 < len(text) && !utf8.RuneStart(text[i+1]) {
			r, size = rune(b&0x1F)<<6|rune(text[i+1]&0x3F), 2
		} else if b-0xE1 < 0xED-0xE1 || b == 0xE0 && i+1 < len(text) && text[i+1] >= 0xA0 {
			if i+2 >= len(text) || utf8.RuneStart(text[i+1]) || utf8.RuneStart(text[i+2]) {
				break
			}
			r, size = rune(b&0x0F)<<12|rune(text[i+1]&0x3F)<<6|rune(text[i+2]&0x3F), 3
		} else {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		page := pages[uint32(r)/pageSize].Load()
		if page == nil {
			page = buildPage(r / pageSize)
		}
		c := page[uint32(r)%pageSize]
		if c.class() != first.class() || first.script() == Han {
			if c&irregular != 0 {
				return s.scanIrregular(start)
			}
			break
		}
		hash = absorbLetter(hash, c.letter())
		i += size
	}
	word := Word{Start: start, End: i, Script: first.script(), Capital: first&capital != 0}
	if word.Script == Han {
		s.addPair(word, first.letter())
	}
	s.add(hash, word)
	return i
}

// addPair adds the pair that a Han character makes with the one before it.
func (s *Scanner) addPair(word Word, letter rune) {
	if last := s.count - 1; last >= 0 && s.words[last].Script == Han && s.words[last].End == word.Start {
		s.add(absorbLetter(s.hashes[last], letter), Word{Start: s.words[last].Start, End: word.End, Script: Han, Pair: true})
	}
}
