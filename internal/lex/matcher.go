package lex

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// program is a compiled pattern.
type program struct {
	*syntax.Prog
	// By instruction:
	forkOf []int       // its number among the forks
	ascii  [][2]uint64 // a bit for each ASCII character that it accepts
	forks  int
}

func newProgram(expression *syntax.Regexp) (*program, error) {
	compiled, err := syntax.Compile(expression.Simplify())
	if err != nil {
		return nil, err
	}
	p := &program{Prog: compiled, forkOf: make([]int, len(compiled.Inst)), ascii: make([][2]uint64, len(compiled.Inst))}
	for pc := range p.Inst {
		inst := &p.Inst[pc]
		if inst.Op == syntax.InstAlt {
			p.forkOf[pc] = p.forks
			p.forks++
		}
		for r := rune(0); r < utf8.RuneSelf && len(inst.Rune) > 0; r++ {
			p.ascii[pc][r/64] |= uint64(oneIf(inst.MatchRune(r))) << (r % 64)
		}
	}
	return p, nil
}

// matcher finds what regexp's FindAll does. That starts afresh after each match, so
// `\w+@\w+|\p{Han}` reads to the end of a Chinese text for every character. This
// backtracks, and remembers from one match to the next which forks led nowhere,
// so it takes each at most twice at any place.
type matcher struct {
	*program
	text string

	taken []uint64 // a bit for each fork at each place from base on
	base  int
	last  int // the furthest place in taken

	pending []thread
}

// thread is a way through the program that is yet to be tried.
type thread struct {
	pc    uint32
	at    int
	group Word
}

// each passes every match in text that is not empty to visit, with its group, if any.
func (m *matcher) each(text string, visit func(match, group Word)) {
	m.text, m.last = text, 0
	for start := 0; start < len(text); {
		if start >= m.last {
			m.taken, m.base = m.taken[:0], start
		}
		end, group, found := m.matchAt(start)
		if !found || end == start {
			_, size := utf8.DecodeRuneInString(text[start:])
			start += size
			continue
		}
		visit(Word{Start: start, End: end}, group)
		m.forget(end)
		start = end
	}
	m.text = ""
}

func (m *matcher) matchAt(start int) (end int, group Word, found bool) {
	m.pending = append(m.pending[:0], thread{pc: uint32(m.Start), at: start})
	for len(m.pending) > 0 {
		t := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		if m.follow(&t) {
			return t.at, t.group, true
		}
	}
	return 0, Word{}, false
}

// follow runs t until it matches or fails. It leaves the second branch of each fork pending.
func (m *matcher) follow(t *thread) bool {
	const groupStart = 2
	for alive := true; alive; t.pc = m.Inst[t.pc].Out {
		switch inst := &m.Inst[t.pc]; inst.Op {
		case syntax.InstMatch:
			return true
		case syntax.InstFail:
			return false
		case syntax.InstNop:
		case syntax.InstAlt:
			alive = m.take(m.forkOf[t.pc], t.at)
			if alive {
				m.pending = append(m.pending, thread{inst.Arg, t.at, t.group})
			}
		case syntax.InstCapture:
			t.group.End = t.at
			if inst.Arg == groupStart {
				t.group.Start = t.at
			}
		case syntax.InstEmptyWidth:
			alive = holdsAt(inst, m.text, t.at)
		default:
			alive = m.step(t)
		}
	}
	return false
}

// step moves t past a character, and reports whether its instruction accepts that.
func (m *matcher) step(t *thread) bool {
	if t.at == len(m.text) {
		return false
	}
	if b := m.text[t.at]; b < utf8.RuneSelf {
		t.at++
		return m.ascii[t.pc][b/64]>>(b%64)&1 == 1
	}
	r, size := utf8.DecodeRuneInString(m.text[t.at:])
	t.at += size
	return m.Inst[t.pc].MatchRune(r)
}

// take reports whether this is the first time at a fork.
func (m *matcher) take(fork, at int) bool {
	bit := uint((at-m.base)*m.forks + fork)
	if have, need := len(m.taken), int(bit/64)+1; have < need {
		m.taken = slices.Grow(m.taken, need-have)[:need]
		clear(m.taken[have:])
	}
	m.last = max(m.last, at)
	before := m.taken[bit/64]
	m.taken[bit/64] |= 1 << (bit % 64)
	return m.taken[bit/64] != before
}

// forget clears the forks at the end of a match, since those may have led to it.
func (m *matcher) forget(at int) {
	first := (at - m.base) * m.forks
	for bit := first; bit < min(first+m.forks, 64*len(m.taken)); bit++ {
		m.taken[bit/64] &^= 1 << (bit % 64)
	}
}

// holdsAt tests an assertion. Unlike regexp, it finds the ends of words in any script.
func holdsAt(inst *syntax.Inst, text string, at int) bool {
	isWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }
	before, after := runesAround(text, at)
	switch syntax.EmptyOp(inst.Arg) {
	case syntax.EmptyWordBoundary:
		return isWord(before) != isWord(after)
	case syntax.EmptyNoWordBoundary:
		return isWord(before) == isWord(after)
	}
	return inst.MatchEmptyWidth(before, after)
}

// runesAround gives -1 for an end of text.
func runesAround(text string, at int) (before, after rune) {
	before, after = -1, -1
	if at > 0 {
		before, _ = utf8.DecodeLastRuneInString(text[:at])
	}
	if at < len(text) {
		after, _ = utf8.DecodeRuneInString(text[at:])
	}
	return before, after
}
