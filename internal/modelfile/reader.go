package modelfile

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
)

// Reader reads a file one section at a time, for files too large to hold.
type Reader struct {
	Header

	// take returns the next n bytes, or fewer at the end of the file.
	take      func(n int) ([]byte, error)
	offset    int64
	sum       uint32
	trustData bool
}

// NewReader reads the header from r, and checks that the file is of the given
// kind and of a format version no later than newest.
func NewReader(r io.Reader, kind Kind, newest uint32) (*Reader, error) {
	return newReader(func(n int) ([]byte, error) { return readUpTo(r, n) }, kind, newest)
}

func newReader(take func(int) ([]byte, error), kind Kind, newest uint32) (*Reader, error) {
	block, err := take(blockSize)
	if err != nil {
		return nil, err
	}
	header, err := ParseHeader(block)
	if err != nil {
		return nil, err
	}
	if err := header.check(kind, newest); err != nil {
		return nil, err
	}
	return &Reader{Header: header, take: take, offset: blockSize, sum: storedSum(block)}, nil
}

// Next returns the next section, which the caller may keep, or io.EOF after the last.
func (r *Reader) Next() (name string, data []byte, err error) {
	start := r.offset
	name, block, size, err := r.nextHeader()
	if err != nil {
		return "", nil, err
	}
	data, err = r.exactly(int(size + padding(size)))
	if err != nil {
		return "", nil, err
	}
	if !r.trustData && crc32.Checksum(data, castagnoli) != binary.LittleEndian.Uint32(block[32:]) {
		return "", nil, Damaged("wrong checksum in section %q at byte %d", name, start)
	}
	return name, data[:size:size], nil
}

// nextHeader reads the block before a section's data, or gives io.EOF after the last.
func (r *Reader) nextHeader() (name string, block []byte, size uint64, err error) {
	start := r.offset
	block, err = r.exactly(blockSize)
	if err != nil {
		return "", nil, 0, err
	}
	size = binary.LittleEndian.Uint64(block[24:])
	if !sealed(r.sum, block) || size > math.MaxInt-blockSize {
		return "", nil, 0, Damaged("bad section header at byte %d", start)
	}
	r.sum = storedSum(block)
	name = unpad(block)
	if name == "" {
		return "", nil, 0, r.end()
	}
	return name, block, size, nil
}

func (r *Reader) end() error {
	extra, err := r.take(1)
	if err != nil {
		return err
	}
	if len(extra) > 0 {
		return Damaged("stray data after byte %d", r.offset)
	}
	return io.EOF
}

func (r *Reader) exactly(n int) ([]byte, error) {
	data, err := r.take(n)
	if err != nil {
		return nil, err
	}
	r.offset += int64(len(data))
	if len(data) < n {
		return nil, truncated(r.offset)
	}
	return data, nil
}

// readUpTo reads n bytes, or all that is left. The buffer grows only as data
// arrives, so a false length cannot claim memory.
func readUpTo(r io.Reader, n int) ([]byte, error) {
	const growthShift = 3
	steps := 0
	for n>>(growthShift*steps) > 1<<20 {
		steps++
	}
	var data []byte
	for ; steps >= 0; steps-- {
		filled := len(data)
		grown := make([]byte, n>>(growthShift*steps))
		copy(grown, data)
		data = grown
		got, err := io.ReadFull(r, data[filled:])
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return data[:filled+got], nil
		} else if err != nil {
			return nil, err
		}
	}
	return data, nil
}
