package lex

import (
	"math/bits"
	"unicode/utf8"
)

// splitRule finds words in two steps. A table of bytes cuts the text into runs,
// 64 bytes at a time and without a branch per byte. A run of plain ASCII is a
// word; any other goes to splitRun, which looks at each character.
type splitRule struct {
	bytes    [256]uint16 // of inRun and special
	minBytes int
	splitRun func(s *Scanner, text string, start int) // The run is text[start:].
}

const (
	inRun   = 1
	special = 1<<8 | inRun
)

func newRule(minBytes int, splitRun func(*Scanner, string, int), ascii func(b byte, c class) uint16) *splitRule {
	rule := &splitRule{minBytes: minBytes, splitRun: splitRun}
	for b := range rule.bytes {
		rule.bytes[b] = special
		if b < utf8.RuneSelf {
			rule.bytes[b] = ascii(byte(b), classOf(rune(b)))
		}
	}
	return rule
}

// classify returns a bit for each byte that is in a run, and for each special one.
func (r *splitRule) classify(block *[64]byte) (runs, specials uint64) {
	t := &r.bytes
	for i := 56; i >= 0; i -= 8 {
		b := (*[8]byte)(block[i:])
		both := t[b[0]] | t[b[1]]<<1 | t[b[2]]<<2 | t[b[3]]<<3 | t[b[4]]<<4 | t[b[5]]<<5 | t[b[6]]<<6 | t[b[7]]<<7
		runs = runs<<8 | uint64(both&0xFF)
		specials = specials<<8 | uint64(both>>8)
	}
	return runs, specials
}

func (s *Scanner) split(rule *splitRule) {
	text := s.Text
	start, hasSpecial := -1, false // of a run that is still open
	var carry uint64
	for base := 0; base <= len(text); base += 64 {
		var runs, specials uint64
		if rest := text[base:]; len(rest) >= 64 {
			runs, specials = rule.classify((*[64]byte)(rest))
		} else {
			var last [64]byte
			copy(last[:], rest)
			runs, specials = rule.classify(&last)
			runs &= 1<<len(rest) - 1
		}
		follows := runs<<1 | carry
		carry = runs >> 63
		starts := runs &^ follows
		for ends := follows &^ runs; ends != 0; ends &= ends - 1 {
			if start < 0 {
				start = base + bits.TrailingZeros64(starts)
				starts &= starts - 1
			}
			end := base + bits.TrailingZeros64(ends)
			if upToEnd := ends ^ (ends - 1); hasSpecial || specials&upToEnd != 0 {
				specials &^= upToEnd
				hasSpecial = false
				rule.splitRun(s, view(text[:end]), start)
			} else {
				// Writing every run and counting only the long enough saves a branch.
				s.batch[s.batched] = Word{Start: start, End: end}
				s.batched += oneIf(end-start >= rule.minBytes)
				if s.batched == BatchSize {
					s.flush()
				}
			}
			start = -1
		}
		if starts != 0 {
			start = base + bits.TrailingZeros64(starts)
		}
		hasSpecial = hasSpecial || specials != 0
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// spaceRule is Python's str.split.
func spaceRule() *splitRule {
	isField := func(c class) bool { return c != space }
	return newRule(1, func(s *Scanner, text string, start int) { s.emitRuns(text, start, 1, isField) },
		func(_ byte, c class) uint16 { return uint16(oneIf(isField(c))) })
}

// sklearnRule is Python's regular expression \b\w\w+\b.
func sklearnRule() *splitRule {
	return newRule(2, func(s *Scanner, text string, start int) { s.emitRuns(text, start, 2, class.isAlphanumeric) },
		func(_ byte, c class) uint16 { return uint16(oneIf(c.isAlphanumeric())) })
}

// emitRuns emits each run of at least minRunes wanted characters in text[start:].
func (s *Scanner) emitRuns(text string, start, minRunes int, wanted func(class) bool) {
	for i, runes := start, 0; i <= len(text); {
		c, size := s.runes.classAt(text, i)
		if wanted(c) {
			i, runes = i+size, runes+1
			continue
		}
		if runes >= minRunes {
			s.emit(Word{Start: start, End: i})
		}
		i += max(size, 1)
		start, runes = i, 0
	}
}
