// Package batch is what the formats of package records share: a batch of records
// not yet parsed, a parsed row, the layout of an input and the parts of an output.
package batch

import (
	"bytes"
	"slices"

	"github.com/segmentio/asm/utf8"
)

// Batch is some whole records of one input, not yet parsed.
type Batch struct {
	Layout    *Layout
	Data      []byte
	FirstLine int

	// The records are the lines of Data, or else its Spans.
	ByLine bool
	Spans  []Span
	// origins has one entry a span where Data is not the file's own text.
	origins []Origin

	Part  Part
	Tally Tally
	Err   error // what stopped the parsing
}

// Span is where a record lies in Batch.Data.
type Span struct{ Start, End int }

// Origin is what a source knows about a record beyond its bytes.
type Origin struct {
	Line   int
	File   string // for a file that is one text
	Label  string
	Err    error
	Native any // the record as its format holds it, for an output in that format
}

// Reset empties b, and keeps its buffers unless a huge record swelled them.
func (b *Batch) Reset() {
	clear(b.origins)
	*b = Batch{Data: KeepSmall(b.Data), Spans: KeepSmall(b.Spans), origins: b.origins[:0], Part: b.Part}
	b.Part.Reset()
}

// KeepSmall empties a buffer for reuse, or drops it if a huge record swelled it.
func KeepSmall[T any](buffer []T) []T {
	if cap(buffer) > 16*Size {
		return nil
	}
	return buffer[:0]
}

// Add makes a record of what was appended to b.Data from start on.
func (b *Batch) Add(start int, from Origin) {
	b.Spans = append(b.Spans, Span{start, len(b.Data)})
	b.origins = append(b.origins, from)
}

// IsHuge reports whether b is so large that few like it should be under way.
func (b *Batch) IsHuge() bool { return len(b.Data) > 4<<20 }

// Full reports whether a source that renders its records should stop.
func (b *Batch) Full() bool { return len(b.Data) >= Size || len(b.Spans) >= MostRecords }

// IsValidUTF8 reports whether no record needs its bytes checked. Whole files always
// do, as two could each hold half of a character. Pages name their own encodings.
func (b *Batch) IsValidUTF8() bool {
	if b.Layout.Replaces {
		return !bytes.Contains(b.Data, []byte("\uFFFD"))
	}
	return b.Layout.Syntax == Pages || b.Layout.Syntax != WholeFile && utf8.Valid(b.Data)
}

// RawRecord is a record that has not been parsed.
type RawRecord struct {
	Raw    string
	offset int
	origin *Origin
}

// Records yields b's records in order.
func (b *Batch) Records(yield func(RawRecord) bool) {
	data := View(b.Data)
	if b.ByLine {
		for rest := data; rest != ""; {
			record := RawRecord{offset: len(data) - len(rest)}
			record.Raw, rest = CutLine(rest)
			if !yield(record) {
				return
			}
		}
		return
	}
	for i, at := range b.Spans {
		record := RawRecord{Raw: data[at.Start:at.End], offset: at.Start}
		if len(b.origins) > 0 {
			record.origin = &b.origins[i]
		}
		if !yield(record) {
			return
		}
	}
}

const (
	// Size fits a core's cache, yet makes the cost of a batch negligible.
	Size = 64 << 10
	// MostRecords keeps a batch of very short records from yielding megabytes of output.
	MostRecords = 4096

	// EagerSize is the size past which a record of many lines is looked at again only
	// once it has doubled, which keeps the time linear.
	EagerSize = 1 << 20
)

// Resources is what must be released once an input has been read.
type Resources []func()

// Add notes one more thing to release.
func (r *Resources) Add(release func()) { *r = append(*r, release) }

// Release releases everything, the latest first.
func (r *Resources) Release() {
	for _, release := range slices.Backward(*r) {
		release()
	}
}

// A Source is an open input. Its Fill puts the next records in an empty batch, or
// returns io.EOF.
type Source interface {
	Fill(b *Batch) error
}
