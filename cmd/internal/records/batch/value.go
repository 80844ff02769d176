package batch

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Escapes has what each letter stands for after a backslash in JSON.
var Escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexPlusOne is one more than the value of each hexadecimal digit.
var hexPlusOne = [256]int8{
	'0': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10,
	'a': 11, 'b': 12, 'c': 13, 'd': 14, 'e': 15, 'f': 16,
	'A': 11, 'B': 12, 'C': 13, 'D': 14, 'E': 15, 'F': 16,
}

// Hex4 returns the value of four digits, which is negative if one is no digit.
func Hex4(s string) rune {
	return rune(hexPlusOne[s[3]]-1) | rune(hexPlusOne[s[2]]-1)<<4 | rune(hexPlusOne[s[1]]-1)<<8 | rune(hexPlusOne[s[0]]-1)<<12
}

// appendUnescaped appends the inside of a string that the scanner accepted. Half
// of a surrogate pair becomes U+FFFD.
func appendUnescaped(dst []byte, s string) []byte {
	for s != "" {
		switch {
		case s[0] != '\\':
			end := NextSpecial(s, 1)
			dst, s = append(dst, s[:end]...), s[end:]
		case s[1] != 'u':
			dst, s = append(dst, Escapes[s[1]]), s[2:]
		default:
			char := Hex4(s[2:])
			s = s[6:]
			if utf16.IsSurrogate(char) && strings.HasPrefix(s, `\u`) {
				char = utf16.DecodeRune(char, Hex4(s[2:]))
				if char != utf8.RuneError {
					s = s[6:]
				}
			}
			dst = utf8.AppendRune(dst, char)
		}
	}
	return dst
}

// Kind is the type of a value.
type Kind uint8

// The kinds. Code relies on their order: the empty ones first, containers last.
const (
	Missing Kind = iota
	Null
	Plain      // text as it is
	JSONString // between quotes, without escapes
	JSONEscaped
	Number
	Boolean
	List
	Object
)

// Value is a cell, or JSON as it was written.
type Value struct {
	Raw  string
	Kind Kind
}

// PlainValue is text as it is.
func PlainValue(text string) Value { return Value{text, Plain} }

// AppendText appends what a value says.
func (v Value) AppendText(dst []byte) []byte {
	switch v.Kind {
	case Missing, Null:
		return dst
	case JSONString, JSONEscaped:
		return appendUnescaped(dst, v.Raw[1:len(v.Raw)-1])
	}
	return append(dst, v.Raw...)
}
