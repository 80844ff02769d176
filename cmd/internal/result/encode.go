package result

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"unicode/utf8"
)

// AppendJSON appends r as one JSON object, without a line end.
func (r *Result) AppendJSON(dst []byte) []byte {
	dst, _ = appendItems(append(dst, '{'), r.tokens, true)
	return append(dst, '}')
}

// appendItems appends values up to the end of their list or object, and returns
// the tokens after that.
func appendItems(dst []byte, tokens []token, named bool) ([]byte, []token) {
	start := len(dst)
	for len(tokens) > 0 {
		t := &tokens[0]
		if t.kind == end {
			return dst, tokens[1:]
		}
		if t.hidden&InJSON != 0 {
			tokens = tokens[extent(tokens):]
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		if named && t.dataName {
			dst = append(AppendString(dst, t.name), ':')
		} else if named {
			dst = append(append(append(dst, '"'), t.name...), '"', ':')
		}
		dst, tokens = appendValue(dst, tokens)
	}
	return dst, nil
}

func appendValue(dst []byte, tokens []token) ([]byte, []token) {
	t, rest := &tokens[0], tokens[1:]
	switch t.kind {
	case String:
		return AppendString(dst, t.text), rest
	case Int:
		return strconv.AppendInt(dst, t.integer, 10), rest
	case Float:
		if !math.IsNaN(t.float) && !math.IsInf(t.float, 0) {
			return appendDecimal(dst, t.float), rest
		}
	case Bool, Number:
		return append(dst, t.text...), rest
	case List:
		dst, rest = appendItems(append(append(dst, '['), t.text...), rest, false)
		return append(dst, ']'), rest
	case Object:
		dst, rest = appendItems(append(dst, '{'), rest, true)
		return append(dst, '}'), rest
	}
	return append(dst, "null"...), rest
}

// AppendText appends r's values at every depth, separated by tabs and escaped as
// by Escape, without a line end.
func (r *Result) AppendText(dst []byte) []byte {
	first := true
	for i := range r.tokens {
		t := &r.tokens[i]
		if t.kind >= List || t.hidden&InText != 0 {
			continue
		}
		if !first {
			dst = append(dst, '\t')
		}
		first = false
		switch t.kind {
		case String, Bool, Number:
			dst = appendCell(dst, t.text)
		case Int:
			dst = strconv.AppendInt(dst, t.integer, 10)
		case Float:
			dst = appendDecimal(dst, t.float)
		}
	}
	return dst
}

// appendCell is appendEscaped, with a short cut for tags and labels.
func appendCell(dst []byte, s string) []byte {
	const short = 8
	if len(s) > short {
		return appendEscaped(dst, s, false)
	}
	start := len(dst)
	for i := range len(s) {
		if s[i]-' ' >= 0x7f-' ' || s[i] == '\\' {
			return appendEscaped(dst[:start], s, false)
		}
		dst = append(dst, s[i])
	}
	return dst
}

// appendDecimal writes four decimals, several times faster than strconv does.
func appendDecimal(dst []byte, value float64) []byte {
	size := math.Abs(value)
	if size >= 1e9 || math.IsNaN(size) {
		return strconv.AppendFloat(dst, value, 'f', 4, 64)
	}
	scaled := uint64(float64(size*1e4) + 0.5) // the conversion forbids a fused multiply-add
	if value < 0 && scaled != 0 {
		dst = append(dst, '-')
	}
	whole, part := scaled/1e4, uint32(scaled%1e4)
	if whole < 10 {
		dst = append(dst, '0'+byte(whole))
	} else {
		dst = strconv.AppendUint(dst, whole, 10)
	}
	// Both pairs of digits are split at once, in the halves of a word: n×103>>10 is n/10 below 100.
	pairs := part/100 | part%100<<16
	tens := pairs * 103 >> 10 & 0xF000F
	return binary.LittleEndian.AppendUint32(append(dst, '.'), tens|(pairs-10*tens)<<8|0x30303030)
}

// AppendString appends s as a JSON string. Bytes that are not UTF-8 become U+FFFD.
func AppendString(dst []byte, s string) []byte {
	return append(appendEscaped(append(dst, '"'), s, true), '"')
}

// Escape makes s safe as a cell of a tab-separated line, and on a terminal:
// backslashes, tabs, line breaks and control characters are written as in JSON.
func Escape(s string) string { return string(appendEscaped(nil, s, false)) }

func appendEscaped(dst []byte, s string, quotes bool) []byte {
	const longText = 64
	done, skips := 0, len(s) >= longText && utf8.ValidString(s)
	for i := 0; i < len(s); {
		if skips {
			i = skipPlain(s, i)
			if i == len(s) {
				break
			}
		}
		char, size := rune(s[i]), 1
		if char >= ' ' && char < 0x7f && char != '\\' && (char != '"' || !quotes) {
			i++
			continue
		}
		if char >= utf8.RuneSelf {
			char, size = utf8.DecodeRuneInString(s[i:])
			if size > 1 && char > 0x9f && char != '\u2028' && char != '\u2029' {
				i += size
				continue
			}
		}
		dst = appendEscape(append(dst, s[done:i]...), char)
		i += size
		done = i
	}
	return append(dst, s[done:]...)
}

// skipPlain passes over valid UTF-8 that needs no escape, eight bytes at a time, as the
// pages of a crawl spend their time here. It stops at the start of a character.
func skipPlain(s string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(s); at += 8 {
		word := binary.LittleEndian.Uint64([]byte(s[at : at+8]))
		// Subtracting sets the high bit of the first byte that was too small.
		below := func(word, limit uint64) uint64 { return (word - ones*limit) &^ word }
		equal := func(char uint64) uint64 { return below(word^ones*char, 1) }
		// 0xC2 starts the controls from U+0080, and 0xE2 starts U+2028 and U+2029.
		found := below(word, ' ') | equal('"') | equal('\\') | equal(0x7f) | equal(0xC2) | equal(0xE2)
		found &= highs
		if found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(s) && !utf8.RuneStart(s[at]) {
		at++
	}
	return at
}

func appendEscape(dst []byte, char rune) []byte {
	const hex = "0123456789abcdef"
	switch char {
	case '"', '\\':
		return append(dst, '\\', byte(char))
	case '\t':
		return append(dst, '\\', 't')
	case '\n':
		return append(dst, '\\', 'n')
	case '\r':
		return append(dst, '\\', 'r')
	}
	return append(dst, '\\', 'u', hex[char>>12&15], hex[char>>8&15], hex[char>>4&15], hex[char&15])
}
