// Package modelfile is the container that holds every gramsift model and counts
// file: a header naming the kind and its format version, then checksummed
// sections. docs/model-format.md gives the byte layout.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/gramsift/gramsift/fault"
)

// Kind says what a file holds. It is at most 24 bytes.
type Kind string

// The kinds of file.
const (
	Detector   Kind = "detector"
	Vectorizer Kind = "vectorizer"
	Classifier Kind = "classifier"
	Counts     Kind = "counts"
	Index      Kind = "index"
)

// Damaged returns an fault.ErrDamaged for contents that break a kind's own rules.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%s); restore it from a copy or build it again", fault.ErrDamaged, fmt.Sprintf(format, args...))
}

func truncated(size int64) error {
	return fmt.Errorf("%w (it stops after %d bytes); copy or download it again", fault.ErrTruncated, size)
}

// HeaderSize is the number of bytes that ParseHeader needs.
const HeaderSize = blockSize

const (
	// As in PNG, the high bit and the line ends expose a transfer in text mode.
	magic = "\x89GSM\r\n\x1a\n"

	// Everything starts on a cache line, so tables can be used where they lie.
	blockSize = 64

	nameSize = 24
	sumAt    = blockSize - 4
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Header identifies a file.
type Header struct {
	Kind    Kind
	Version uint32 // of the kind's format, counted from 1
}

// ParseHeader reads the header from the first HeaderSize bytes of a file.
func ParseHeader(data []byte) (Header, error) {
	if len(data) == 0 {
		return Header{}, fmt.Errorf("%w (it is empty); copy or download it again", fault.ErrTruncated)
	}
	if n := min(len(data), len(magic)); string(data[:n]) != magic[:n] {
		if len(data) >= blockSize && sealed(0, append([]byte(magic), data[len(magic):blockSize]...)) {
			return Header{}, Damaged("its first bytes were changed")
		}
		return Header{}, fmt.Errorf("%w; give a file that gramsift wrote, uncompressed", fault.ErrNotModel)
	}
	if len(data) < blockSize {
		return Header{}, truncated(int64(len(data)))
	}
	if !sealed(0, data) {
		return Header{}, Damaged("wrong checksum in its header")
	}
	return Header{Kind: Kind(unpad(data[8:])), Version: binary.LittleEndian.Uint32(data[32:])}, nil
}

// check reports whether a reader of kind, up to format version newest, can use the file.
func (h Header) check(kind Kind, newest uint32) error {
	switch {
	case h.Kind != kind:
		return fmt.Errorf("%w: its kind is %q, and %q is needed", fault.ErrWrongKind, h.Kind, kind)
	case h.Version == 0:
		return Damaged("format version 0")
	case h.Version > newest:
		return fmt.Errorf("%w (%s format %d; this version reads up to %d); upgrade gramsift", fault.ErrNewer, kind, h.Version, newest)
	}
	return nil
}

// blockSum continues the previous block's checksum, so that a lost, repeated or
// moved section is noticed too.
func blockSum(previous uint32, block []byte) uint32 {
	return crc32.Update(previous, castagnoli, block[:sumAt])
}

func storedSum(block []byte) uint32 { return binary.LittleEndian.Uint32(block[sumAt:]) }

func sealed(previous uint32, block []byte) bool { return blockSum(previous, block) == storedSum(block) }

func unpad(field []byte) string { return string(bytes.TrimRight(field[:nameSize], "\x00")) }

func padding(size uint64) uint64 { return -size % blockSize }
