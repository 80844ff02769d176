package json

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// scanner checks JSON and finds its values in place. It is several times faster
// than encoding/json, which would take longer than classifying the text does.
// Beyond RFC 8259 it takes NaN and Infinity, which Python writes, for null.
type scanner struct {
	data     string
	at       int
	maxDepth int
	err      error
}

var errCutShort = errors.New("the JSON ends too soon; the record is cut short, or has a line break inside")

func (s *scanner) fail(expected string) batch.Value {
	switch {
	case s.err != nil:
	case s.at >= len(s.data):
		s.at, s.err = len(s.data), errCutShort
	default:
		s.err = fmt.Errorf("invalid JSON: expected %s at %s; mend the record", expected, batch.Excerpt(s.data[s.at:]))
	}
	return batch.Value{}
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.data); s.at++ {
		if char := s.data[s.at]; char > ' ' || !batch.IsSpace(char) {
			return char
		}
	}
	return 0
}

// value scans a value that lies inside depth lists and objects.
func (s *scanner) value(depth int) batch.Value {
	switch char := s.peek(); char {
	case '"':
		return s.string()
	case '{', '[':
		return s.container(depth+1, nil)
	case 't':
		return s.word("true", batch.Boolean)
	case 'f':
		return s.word("false", batch.Boolean)
	case 'n':
		return s.word("null", batch.Null)
	case 'N':
		return s.word("NaN", batch.Null)
	case 'I':
		return s.word("Infinity", batch.Null)
	}
	if strings.HasPrefix(s.data[s.at:], "-I") {
		return s.word("-Infinity", batch.Null)
	}
	start := s.at
	end, ok := numberEnd(s.data, start)
	s.at = end
	if !ok {
		return s.fail("a value")
	}
	return batch.Value{Raw: s.data[start:end], Kind: batch.Number}
}

func (s *scanner) word(word string, of batch.Kind) batch.Value {
	rest := s.data[s.at:]
	if !strings.HasPrefix(rest, word) {
		if strings.HasPrefix(word, rest) {
			s.at = len(s.data)
		}
		return s.fail("a value")
	}
	s.at += len(word)
	return batch.Value{Raw: word, Kind: of}
}

// numberEnd returns where the JSON number at the offset ends, or goes wrong.
func numberEnd(data string, at int) (end int, ok bool) {
	accept := func(a, b byte) bool {
		found := at < len(data) && (data[at] == a || data[at] == b)
		if found {
			at++
		}
		return found
	}
	digits := func() bool {
		start := at
		for at < len(data) && data[at]-'0' <= 9 {
			at++
		}
		return at > start
	}
	accept('-', '-')
	ok = accept('0', '0') || digits()
	if ok && accept('.', '.') {
		ok = digits()
	}
	if ok && accept('e', 'E') {
		accept('+', '-')
		ok = digits()
	}
	return at, ok
}

// container scans a list or an object, and gives its members to visit, if set,
// until that returns false.
func (s *scanner) container(depth int, visit func(key, member batch.Value) bool) batch.Value {
	if depth > s.maxDepth {
		s.err = fmt.Errorf("the JSON is nested more than %d deep; raise --max-json-depth if that is intended", s.maxDepth)
		return batch.Value{}
	}
	start, closer, of := s.at, byte(']'), batch.List
	if s.data[start] == '{' {
		closer, of = '}', batch.Object
	}
	s.at++
	for first := true; s.peek() != closer; first = false {
		if !first {
			if s.peek() != ',' {
				return s.fail("a comma or " + string(closer))
			}
			s.at++
		}
		var key batch.Value
		if of == batch.Object {
			if s.peek() != '"' {
				return s.fail("a name in double quotes")
			}
			key = s.string()
			if s.err != nil || s.peek() != ':' {
				return s.fail("a colon")
			}
			s.at++
		}
		member := s.value(depth)
		if s.err != nil || visit != nil && !visit(key, member) {
			return batch.Value{}
		}
	}
	s.at++
	return batch.Value{Raw: s.data[start:s.at], Kind: of}
}

func (s *scanner) string() batch.Value {
	data, start, of := s.data, s.at, batch.JSONString
	for at := start + 1; ; {
		at = batch.NextSpecial(data, at)
		switch {
		case at < len(data) && data[at] == '"':
			s.at = at + 1
			return batch.Value{Raw: data[start:s.at], Kind: of}
		case at == len(data) || data[at] != '\\':
			s.at = at
			return s.fail("a closing quote, or an escape for this control character,")
		}
		of = batch.JSONEscaped
		for at < len(data) && data[at] == '\\' {
			switch {
			case at+6 <= len(data) && data[at+1] == 'u' && batch.Hex4(data[at+2:]) >= 0:
				at += 6
			case at+2 <= len(data) && batch.Escapes[data[at+1]] != 0:
				at += 2
			default:
				s.at = at
				if len(data)-at < 6 && !strings.Contains(data[at:], `"`) {
					s.at = len(data)
				}
				return s.fail("a valid escape")
			}
		}
	}
}

// eachMember visits the members of a list or object that the scanner accepted.
func eachMember(v batch.Value, visit func(key, member batch.Value) bool) {
	s := scanner{data: v.Raw, maxDepth: math.MaxInt}
	s.container(0, visit)
}

// Items yields the items of a list, or else the value itself.
func Items(v batch.Value) iter.Seq[batch.Value] {
	return func(yield func(batch.Value) bool) {
		if v.Kind != batch.List {
			yield(v)
			return
		}
		eachMember(v, func(_, item batch.Value) bool { return yield(item) })
	}
}

// Child returns the member of an object by name, or of a list by number from 0.
func Child(v batch.Value, step string) (found batch.Value) {
	switch v.Kind {
	case batch.Null:
		return v
	case batch.Object:
		eachMember(v, func(key, member batch.Value) bool {
			if key.Kind == batch.JSONString && key.Raw[1:len(key.Raw)-1] == step || key.Kind == batch.JSONEscaped && string(key.AppendText(nil)) == step {
				found = member
			}
			return true
		})
	case batch.List:
		left, err := strconv.Atoi(step)
		eachMember(v, func(_, item batch.Value) bool {
			if err == nil && left == 0 {
				found = item
			}
			left--
			return left >= 0
		})
	}
	return found
}
