package records

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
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

func (s *scanner) fail(expected string) value {
	switch {
	case s.err != nil:
	case s.at >= len(s.data):
		s.at, s.err = len(s.data), errCutShort
	default:
		s.err = fmt.Errorf("invalid JSON: expected %s at %s; mend the record", expected, excerpt(s.data[s.at:]))
	}
	return value{}
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.data); s.at++ {
		if char := s.data[s.at]; char > ' ' || !isSpace(char) {
			return char
		}
	}
	return 0
}

func isSpace(char byte) bool { return char == ' ' || char == '\n' || char == '\t' || char == '\r' }

func skipSpace(data string, at int) int {
	for at < len(data) && isSpace(data[at]) {
		at++
	}
	return at
}

// value scans a value that lies inside depth lists and objects.
func (s *scanner) value(depth int) value {
	switch char := s.peek(); char {
	case '"':
		return s.string()
	case '{', '[':
		return s.container(depth+1, nil)
	case 't':
		return s.word("true", boolean)
	case 'f':
		return s.word("false", boolean)
	case 'n':
		return s.word("null", null)
	case 'N':
		return s.word("NaN", null)
	case 'I':
		return s.word("Infinity", null)
	}
	if strings.HasPrefix(s.data[s.at:], "-I") {
		return s.word("-Infinity", null)
	}
	start := s.at
	end, ok := numberEnd(s.data, start)
	if s.at = end; !ok {
		return s.fail("a value")
	}
	return value{s.data[start:end], number}
}

func (s *scanner) word(word string, of kind) value {
	rest := s.data[s.at:]
	if !strings.HasPrefix(rest, word) {
		if strings.HasPrefix(word, rest) {
			s.at = len(s.data)
		}
		return s.fail("a value")
	}
	s.at += len(word)
	return value{word, of}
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
func (s *scanner) container(depth int, visit func(key, member value) bool) value {
	if depth > s.maxDepth {
		s.err = fmt.Errorf("the JSON is nested more than %d deep; raise --max-json-depth if that is intended", s.maxDepth)
		return value{}
	}
	start, closer, of := s.at, byte(']'), list
	if s.data[start] == '{' {
		closer, of = '}', object
	}
	s.at++
	for first := true; s.peek() != closer; first = false {
		if !first {
			if s.peek() != ',' {
				return s.fail("a comma or " + string(closer))
			}
			s.at++
		}
		var key value
		if of == object {
			if s.peek() != '"' {
				return s.fail("a name in double quotes")
			}
			if key = s.string(); s.err != nil || s.peek() != ':' {
				return s.fail("a colon")
			}
			s.at++
		}
		member := s.value(depth)
		if s.err != nil || visit != nil && !visit(key, member) {
			return value{}
		}
	}
	s.at++
	return value{s.data[start:s.at], of}
}

func (s *scanner) string() value {
	data, start, of := s.data, s.at, jsonString
	for at := start + 1; ; {
		at = nextSpecial(data, at)
		switch {
		case at < len(data) && data[at] == '"':
			s.at = at + 1
			return value{data[start:s.at], of}
		case at == len(data) || data[at] != '\\':
			s.at = at
			return s.fail("a closing quote, or an escape for this control character,")
		}
		of = jsonEscaped
		for at < len(data) && data[at] == '\\' {
			switch {
			case at+6 <= len(data) && data[at+1] == 'u' && hex4(data[at+2:]) >= 0:
				at += 6
			case at+2 <= len(data) && escapes[data[at+1]] != 0:
				at += 2
			default:
				if s.at = at; len(data)-at < 6 && !strings.Contains(data[at:], `"`) {
					s.at = len(data)
				}
				return s.fail("a valid escape")
			}
		}
	}
}

// nextSpecial returns the offset of the next quote, backslash or control
// character, or len(data). It tests eight bytes at a time.
func nextSpecial(data string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	bytes := unsafe.Slice(unsafe.StringData(data), len(data))
	for ; at+8 <= len(bytes); at += 8 {
		word := binary.LittleEndian.Uint64(bytes[at:])
		// Subtracting sets the high bit of the first byte that was too small.
		found := ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones) | (word - ones*' ')
		if found &= highs &^ word; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(data) && data[at] >= ' ' && data[at] != '"' && data[at] != '\\' {
		at++
	}
	return at
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexPlusOne is one more than the value of each hexadecimal digit.
var hexPlusOne = [256]int8{
	'0': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10,
	'a': 11, 'b': 12, 'c': 13, 'd': 14, 'e': 15, 'f': 16,
	'A': 11, 'B': 12, 'C': 13, 'D': 14, 'E': 15, 'F': 16,
}

// hex4 returns the value of four digits, which is negative if one is no digit.
func hex4(s string) rune {
	return rune(hexPlusOne[s[3]]-1) | rune(hexPlusOne[s[2]]-1)<<4 | rune(hexPlusOne[s[1]]-1)<<8 | rune(hexPlusOne[s[0]]-1)<<12
}

// appendUnescaped appends the inside of a string that the scanner accepted. Half
// of a surrogate pair becomes U+FFFD.
func appendUnescaped(dst []byte, s string) []byte {
	for s != "" {
		switch {
		case s[0] != '\\':
			end := nextSpecial(s, 1)
			dst, s = append(dst, s[:end]...), s[end:]
		case s[1] != 'u':
			dst, s = append(dst, escapes[s[1]]), s[2:]
		default:
			char := hex4(s[2:])
			if s = s[6:]; utf16.IsSurrogate(char) && strings.HasPrefix(s, `\u`) {
				if char = utf16.DecodeRune(char, hex4(s[2:])); char != utf8.RuneError {
					s = s[6:]
				}
			}
			dst = utf8.AppendRune(dst, char)
		}
	}
	return dst
}

// eachMember visits the members of a list or object that the scanner accepted.
func eachMember(v value, visit func(key, member value) bool) {
	s := scanner{data: v.raw, maxDepth: math.MaxInt}
	s.container(0, visit)
}

// items yields the items of a list, or else the value itself.
func items(v value) iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.kind != list {
			yield(v)
			return
		}
		eachMember(v, func(_, item value) bool { return yield(item) })
	}
}

// child returns the member of an object by name, or of a list by number from 0.
func child(v value, step string) (found value) {
	switch v.kind {
	case null:
		return v
	case object:
		eachMember(v, func(key, member value) bool {
			if key.kind == jsonString && key.raw[1:len(key.raw)-1] == step || key.kind == jsonEscaped && string(key.appendText(nil)) == step {
				found = member
			}
			return true
		})
	case list:
		left, err := strconv.Atoi(step)
		eachMember(v, func(_, item value) bool {
			if err == nil && left == 0 {
				found = item
			}
			left--
			return left >= 0
		})
	}
	return found
}
