package lex

import (
	"errors"
	"regexp/syntax"
	"strings"

	"github.com/gramsift/gramsift/fault"
)

// pattern is a regular expression for words. Go's \w, \d, \s and \b know only
// ASCII, which would cut "café" short, so they are given Python's meanings.
type pattern struct {
	*program
	hasGroup bool

	// Before trueBoundaries, \b stands only at the ends, and rejects a match without trying another.
	testsMatches, boundedStart, boundedEnd bool
}

func compilePattern(source string, version int) (*pattern, error) {
	p := &pattern{testsMatches: version < trueBoundaries}
	if err := p.compile(strings.TrimPrefix(source, "(?u)")); err != nil {
		return nil, fault.BadOption("token-pattern", "token pattern %#q: %w", source, err)
	}
	return p, nil
}

func (p *pattern) compile(source string) error {
	widened, err := p.widen(source)
	if err != nil {
		return err
	}
	expression, err := syntax.Parse(widened, syntax.Perl)
	if err != nil {
		return err
	}
	if expression.MaxCap() > 1 {
		return errors.New("it has several capturing groups; write (?:…) for all but the word")
	}
	p.hasGroup = expression.MaxCap() == 1
	p.program, err = newProgram(expression)
	return err
}

// widen gives the escapes their Unicode meanings, and notes a \b at either end.
func (p *pattern) widen(source string) (string, error) {
	var out strings.Builder
	var place nesting
	for i := 0; i < len(source); i++ {
		if source[i] != '\\' || i+1 == len(source) {
			place.pass(source, i)
			out.WriteByte(source[i])
			continue
		}
		var widened string
		var err error
		switch escape := source[i+1]; {
		case (escape == 'b' || escape == 'B') && p.testsMatches:
			err = p.noteBoundary(source, i)
		case place.inClass:
			widened, err = widenInClass(escape, source[i+2:])
		default:
			widened = widenOutsideClass(escape)
		}
		if err != nil {
			return "", err
		}
		out.WriteString(widened)
		i++
	}
	if place.hasAlternatives && (p.boundedStart || p.boundedEnd) {
		return "", errors.New(`\b must apply to every alternative; write \b(?:a|b)\b`)
	}
	return out.String(), nil
}

// nesting is where a reader stands among a pattern's brackets and parentheses.
type nesting struct {
	inClass         bool
	depth           int
	hasAlternatives bool // outside all parentheses
}

// pass moves over source[i], which is not escaped.
func (n *nesting) pass(source string, i int) {
	switch c := source[i]; {
	case c == '[':
		n.inClass = true
	case n.inClass:
		endsNamedClass := source[i-1] == ':' && strings.Contains(source[:i], "[:") // such as [:alpha:]
		n.inClass = c != ']' || endsNamedClass
	case c == '(':
		n.depth++
	case c == ')':
		n.depth--
	case c == '|' && n.depth == 0:
		n.hasAlternatives = true
	}
}

// noteBoundary takes the \b or \B that starts at source[i].
func (p *pattern) noteBoundary(source string, i int) error {
	switch isBoundary := source[i+1] == 'b'; {
	case isBoundary && i == 0:
		p.boundedStart = true
	case isBoundary && i+2 == len(source):
		p.boundedEnd = true
	default:
		return errors.New(`\b is allowed only at its very start and end, and \B nowhere`)
	}
	return nil
}

// unicodeClass returns what an escape stands for, as it is written inside brackets, or "".
func unicodeClass(escape byte) string {
	switch escape {
	case 'w':
		return `\pL\pN_`
	case 's':
		return `\s\v\x1c-\x1f\x85\pZ`
	case 'd':
		return `\p{Nd}`
	case 'D':
		return `\P{Nd}`
	}
	return ""
}

func widenOutsideClass(escape byte) string {
	switch class := unicodeClass(escape); {
	case class != "":
		return "[" + class + "]"
	case escape == 'W':
		return "[^" + unicodeClass('w') + "]"
	case escape == 'S':
		return "[^" + unicodeClass('s') + "]"
	}
	return string([]byte{'\\', escape})
}

// widenInClass is also given the rest of the pattern.
func widenInClass(escape byte, rest string) (string, error) {
	switch class := unicodeClass(escape); {
	case class != "":
		return class, nil
	case escape == 'W' && strings.Contains(rest, "_"):
		return `\pC\pM\pP\pS\pZ`, nil // Letters and numbers aside, which leaves the underscore in.
	case escape == 'W':
		return "", errors.New(`\W inside brackets is allowed only before _; write \pL for letters and \pN for digits`)
	case escape == 'S':
		return "", errors.New(`\S is not allowed inside brackets; write [^\s…] or move it out`)
	}
	return string([]byte{'\\', escape}), nil
}

func (s *Scanner) splitByPattern() {
	text := view(s.Text)
	s.matcher.program = s.pattern.program
	s.matcher.each(text, func(word, group Word) {
		if s.pattern.boundedStart && !s.isBoundary(text, word.Start) || s.pattern.boundedEnd && !s.isBoundary(text, word.End) {
			return
		}
		if s.pattern.hasGroup {
			word = group
		}
		if word.Start < word.End {
			s.emit(word)
		}
	})
}

func (s *Scanner) isBoundary(text string, i int) bool {
	before, _ := s.runes.classBefore(text, i)
	after, _ := s.runes.classAt(text, i)
	return before.isAlphanumeric() != after.isAlphanumeric()
}
