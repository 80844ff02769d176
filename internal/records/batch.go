package records

import (
	"fmt"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/segmentio/asm/utf8"
)

// batch is some whole records of one input, not yet parsed.
type batch struct {
	layout    *layout
	data      []byte
	firstLine int

	// The records are the lines of data, or else its spans.
	byLine bool
	spans  []span
	// origins has one entry a span where data is not the file's own text.
	origins []origin

	part  Part
	tally tally
	err   error // what stopped the parsing
}

type span struct{ start, end int }

// origin is what a source knows about a record beyond its bytes.
type origin struct {
	line  int
	file  string // for a file that is one text
	label string
	err   error
	row   parquet.Row // with its columns' own types
}

// tally counts what is reported at the end of a pass.
type tally struct {
	records     int
	broken      int
	firstBroken error
	spilled     int
	firstSpill  string
	spillAdvice string
	headers     int // rows that repeat the header
	firstHeader string
}

func (t *tally) add(other tally) {
	if t.broken == 0 {
		t.firstBroken = other.firstBroken
	}
	if t.spilled == 0 {
		t.firstSpill, t.spillAdvice = other.firstSpill, other.spillAdvice
	}
	if t.headers == 0 {
		t.firstHeader = other.firstHeader
	}
	t.headers += other.headers
	t.records += other.records
	t.broken += other.broken
	t.spilled += other.spilled
}

// reset empties b, and keeps its buffers unless a huge record swelled them.
func (b *batch) reset() {
	clear(b.origins)
	*b = batch{data: keepSmall(b.data), spans: keepSmall(b.spans), origins: b.origins[:0], part: b.part}
	b.part.reset()
}

func keepSmall[T any](buffer []T) []T {
	if cap(buffer) > 16*batchSize {
		return nil
	}
	return buffer[:0]
}

// add makes a record of what was appended to b.data from start on.
func (b *batch) add(start int, from origin) {
	b.spans = append(b.spans, span{start, len(b.data)})
	b.origins = append(b.origins, from)
}

func (b *batch) isHuge() bool { return len(b.data) > 4<<20 }

// full reports whether a source that renders its records should stop.
func (b *batch) full() bool { return len(b.data) >= batchSize || len(b.spans) >= batchRecords }

// each parses b's records one after another into row, and visits them. A broken
// record is an error, or under Options.Lenient a row with Err set.
func (b *batch) each(row *Row, visit func(*Row) error) error {
	data := view(b.data)
	// Two files could each hold half of a character, so they are checked apart.
	row.start(b, b.layout.syntax != wholeFile && utf8.Valid(b.data))
	if b.byLine {
		for rest := data; rest != ""; {
			row.offset = len(data) - len(rest)
			row.raw, rest = cutLine(rest)
			if err := b.visit(row, visit); err != nil {
				return err
			}
		}
		return nil
	}
	for i, at := range b.spans {
		row.offset, row.raw = at.start, data[at.start:at.end]
		if len(b.origins) > 0 {
			row.origin = &b.origins[i]
		}
		if err := b.visit(row, visit); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) visit(row *Row, visit func(*Row) error) error {
	isRecord, err := row.parse()
	if err != nil {
		if err := b.noteBroken(row, err); err != nil {
			return err
		}
	} else if !isRecord {
		return nil
	}
	b.tally.records++
	return visit(row)
}

func (b *batch) noteBroken(row *Row, cause error) error {
	broken := &BrokenError{Place: row.place(row.faultAt), Cause: cause}
	if !b.layout.options.Lenient {
		return broken
	}
	if b.tally.broken++; b.tally.broken == 1 {
		b.tally.firstBroken = broken
	}
	row.Text, row.labels, row.Err = "", row.labels[:0], broken
	return nil
}

// line returns the line on which the row starts. Lines are counted only on demand.
func (r *Row) line() int {
	if r.origin != nil {
		return r.origin.line
	}
	r.countedLine += strings.Count(view(r.batch.data[r.counted:r.offset]), "\n")
	r.counted = r.offset
	return r.countedLine
}

// place names the file and line of a byte of the row.
func (r *Row) place(offset int) string {
	switch {
	case r.layout.syntax == wholeFile:
		return fmt.Sprintf("%s, line %d", r.origin.file, 1+strings.Count(r.raw[:offset], "\n"))
	case r.origin != nil:
		return r.layout.place(r.line())
	}
	return r.layout.place(r.line() + strings.Count(r.raw[:offset], "\n"))
}
