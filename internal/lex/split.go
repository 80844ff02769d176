package lex

import (
	"math/bits"
	"unicode/utf8"
)

// splitRule finds words in two steps. A table of bytes cuts the text into runs,
// 64 bytes at a time and without a branch per byte. A run of plain ASCII is a
// word; any other goes to splitRun, which looks at each character.
type splitRule struct {
	bytes [256]uint16 // of inRun and special
	// For vector code, the ASCII that is not in a run and that is not special: bit b/16 of byte b%16.
	complements [2][16]byte
	minBytes    int
	splitRun    func(s *Scanner, text string, start int) // The run is text[start:].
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
			rule.complements[0][b%16] |= byte(oneIf(rule.bytes[b] == 0)) << (b / 16)
			rule.complements[1][b%16] |= byte(oneIf(rule.bytes[b] != special)) << (b / 16)
		}
	}
	return rule
}

// classifyPortable returns a bit for each byte that is in a run, and for each special one.
func (r *splitRule) classifyPortable(block *[64]byte) (runs, specials uint64) {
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
	// Each block starts where the last whole run of the one before ended.
	for text, base := s.Text, 0; base < len(text); {
		runs, specials := rule.classifyAt(text, base)
		if runs == 1<<64-1 {
			base = s.splitLongRun(rule, base)
			continue
		}
		whole := 64 - bits.LeadingZeros64(^runs)
		runs &= 1<<whole - 1
		specials &= runs
		starts, ends := runs&^(runs<<1), runs<<1&^runs
		for specials != 0 {
			// Carrying the first special bit upwards lands on the end of its run.
			end := (runs + specials&-specials) &^ runs
			start := 63 - bits.LeadingZeros64(starts&(end-1))
			s.emitPlain(base, starts, ends&(end-1), rule.minBytes)
			rule.splitRun(s, view(text[:base+bits.TrailingZeros64(end)]), base+start)
			later := ^(end | (end - 1))
			starts, ends, specials = starts&later, ends&later, specials&later
		}
		s.emitPlain(base, starts, ends, rule.minBytes)
		base += whole
	}
}

// classifyAt classifies up to 64 bytes from text[base].
func (r *splitRule) classifyAt(text []byte, base int) (runs, specials uint64) {
	rest := text[base:]
	if len(rest) >= 64 {
		return r.classify((*[64]byte)(rest))
	}
	var last [64]byte
	copy(last[:], rest)
	runs, specials = r.classify(&last)
	return runs & (1<<len(rest) - 1), specials
}

// splitLongRun splits the run that starts at s.Text[start], and returns its end.
func (s *Scanner) splitLongRun(rule *splitRule, start int) int {
	for end := start; ; end += 64 {
		if runs, _ := rule.classifyAt(s.Text, end); runs != 1<<64-1 {
			end += bits.TrailingZeros64(^runs)
			rule.splitRun(s, view(s.Text[:end]), start)
			return end
		}
	}
}

// emitPlain emits a word for each bit of ends.
func (s *Scanner) emitPlain(base int, starts, ends uint64, minBytes int) {
	const mostInBlock = 32
	if s.batched+mostInBlock >= BatchSize {
		s.flush()
	}
	s.batched = listRuns(&s.batch, s.batched, base, starts, ends, minBytes)
}

// listRunsPortable adds the runs of at least minBytes to the n words of batch, and returns their number.
func listRunsPortable(batch *[BatchSize]Word, n, base int, starts, ends uint64, minBytes int) int {
	for ; ends != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
		start, end := bits.TrailingZeros64(starts), bits.TrailingZeros64(ends)
		// Writing every run and counting only the long enough saves a branch.
		batch[uint8(n)] = Word{Start: base + start, End: base + end}
		n += oneIf(end-start >= minBytes)
	}
	return n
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
