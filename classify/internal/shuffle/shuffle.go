// Package shuffle replays more records than memory holds, in random order.
//
// Records go to a temporary file in small chunks. A pass reads the chunks in random
// order, about a thousand at a time, and shuffles the records of those. Each such
// window is a fair sample of the whole, even if the records came sorted.
package shuffle

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/gramsift/gramsift/internal/disk"
)

// Deck is a list of records. Defer Close.
type Deck struct {
	chunkBytes, windowBytes int

	file   disk.Scratch
	starts []int64 // of the chunks, and the end of the last
	chunk  []byte  // not yet written
	window []byte
}

// New returns an empty Deck.
func New() *Deck { return &Deck{chunkBytes: 64 << 10, windowBytes: 64 << 20, starts: []int64{0}} }

// Add appends a copy of record.
func (d *Deck) Add(record []byte) error {
	d.chunk = append(binary.AppendUvarint(d.chunk, uint64(len(record))), record...)
	if len(d.chunk) < d.chunkBytes {
		return nil
	}
	_, err := d.file.Write(d.chunk)
	d.starts, d.chunk = append(d.starts, d.file.Size()), d.chunk[:0]
	return err
}

// Deal yields every record once, in an order that depends only on seed. A record
// lasts until the next, and passes must not overlap.
func (d *Deck) Deal(seed uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		random := rand.New(rand.NewPCG(seed, 0))
		var offsets []int
		for chunks := random.Perm(len(d.starts)); len(chunks) > 0; {
			var err error
			chunks, err = d.fillWindow(chunks)
			if err != nil {
				yield(nil, fmt.Errorf("cannot read a temporary file: %w", err))
				return
			}
			offsets = offsets[:0]
			for at := 0; at < len(d.window); _, at = d.recordAt(at) {
				offsets = append(offsets, at)
			}
			random.Shuffle(len(offsets), func(i, j int) { offsets[i], offsets[j] = offsets[j], offsets[i] })
			for _, at := range offsets {
				if record, _ := d.recordAt(at); !yield(record, nil) {
					return
				}
			}
		}
	}
}

// fillWindow reads the first of the chunks, and returns the rest. The windows of a
// pass are of even size, since a small last one would be a poor sample.
func (d *Deck) fillWindow(chunks []int) (rest []int, err error) {
	left := int64(len(d.chunk))
	for _, chunk := range chunks {
		left += d.starts[min(chunk+1, len(d.starts)-1)] - d.starts[chunk]
	}
	size := int(left/(left/int64(d.windowBytes)+1)) + 1
	d.window = slices.Grow(d.window[:0], size+2*d.chunkBytes)
	for ; len(chunks) > 0 && len(d.window) < size; chunks = chunks[1:] {
		if chunks[0] == len(d.starts)-1 {
			d.window = append(d.window, d.chunk...)
			continue
		}
		start, end, filled := d.starts[chunks[0]], d.starts[chunks[0]+1], len(d.window)
		d.window = slices.Grow(d.window, int(end-start))[:filled+int(end-start)]
		if _, err := io.ReadFull(d.file.Section(start, end), d.window[filled:]); err != nil {
			return nil, err
		}
	}
	return chunks, nil
}

func (d *Deck) recordAt(at int) (record []byte, end int) {
	length, size := binary.Uvarint(d.window[at:])
	end = at + size + int(length)
	return d.window[at+size : end], end
}

// Close removes the temporary file.
func (d *Deck) Close() { d.file.Close() }
