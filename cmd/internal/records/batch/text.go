package batch

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"

	"github.com/segmentio/asm/utf8"
)

// CutLine splits off the first line of data, without its LF or CRLF.
func CutLine(data string) (line, rest string) {
	end := LineEnd(data, 0)
	return TrimCR(data[:end]), data[min(end+1, len(data)):]
}

// TrimCR takes off several, as CRLF written in text mode on Windows becomes CR CR LF.
func TrimCR(line string) string {
	for line != "" && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return line
}

// IsBlank reports whether s is nothing but white space.
func IsBlank(s string) bool { return SkipSpace(s, 0) == len(s) }

// LineEnd returns the offset of the next line feed, or len(data).
func LineEnd(data string, at int) int {
	if end := strings.IndexByte(data[at:], '\n'); end >= 0 {
		return at + end
	}
	return len(data)
}

// IsSpace knows the white space of JSON.
func IsSpace(char byte) bool { return char == ' ' || char == '\n' || char == '\t' || char == '\r' }

// SkipSpace returns the offset of the next byte that is not white space.
func SkipSpace(data string, at int) int {
	for at < len(data) && IsSpace(data[at]) {
		at++
	}
	return at
}

// NextSpecial returns the offset of the next quote, backslash or control
// character, or len(data). It tests eight bytes at a time.
func NextSpecial(data string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	bytes := unsafe.Slice(unsafe.StringData(data), len(data))
	for ; at+8 <= len(bytes); at += 8 {
		word := binary.LittleEndian.Uint64(bytes[at:])
		// Subtracting sets the high bit of the first byte that was too small.
		found := ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones) | (word - ones*' ')
		found &= highs &^ word
		if found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(data) && data[at] >= ' ' && data[at] != '"' && data[at] != '\\' {
		at++
	}
	return at
}

// View returns data as a string, which is valid while data is unchanged.
func View(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// ToValidUTF8 is strings.ToValidUTF8 with U+FFFD, many times faster on valid text.
func ToValidUTF8(text string) string {
	if utf8.Valid(unsafe.Slice(unsafe.StringData(text), len(text))) {
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
