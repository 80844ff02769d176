package records

import (
	"cmp"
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
	row.start(b, b.isValidUTF8())
	for record := range b.records {
		isRecord, err := b.parse(row, record)
		if isRecord {
			err = visit(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachGroup is each for as many records at a time as there are rows.
func (b *batch) eachGroup(rows []Row, visit func([]Row) error) error {
	// A long record starts a group, so that only one row's buffers ever swell.
	const longRecord = 4 << 10
	validUTF8, filled := b.isValidUTF8(), 0
	for i := range rows {
		rows[i].start(b, validUTF8)
	}
	for record := range b.records {
		if filled == len(rows) || filled > 0 && len(record.raw) > longRecord {
			if err := visit(rows[:filled]); err != nil {
				return err
			}
			filled = 0
		}
		isRecord, err := b.parse(&rows[filled], record)
		if err != nil {
			return cmp.Or(visit(rows[:filled]), err)
		}
		if isRecord {
			filled++
		}
	}
	return visit(rows[:filled])
}

// Two files could each hold half of a character, so they are checked apart.
func (b *batch) isValidUTF8() bool { return b.layout.syntax != wholeFile && utf8.Valid(b.data) }

type rawRecord struct {
	raw    string
	offset int
	origin *origin
}

func (b *batch) records(yield func(rawRecord) bool) {
	data := view(b.data)
	if b.byLine {
		for rest := data; rest != ""; {
			record := rawRecord{offset: len(data) - len(rest)}
			if record.raw, rest = cutLine(rest); !yield(record) {
				return
			}
		}
		return
	}
	for i, at := range b.spans {
		record := rawRecord{raw: data[at.start:at.end], offset: at.start}
		if len(b.origins) > 0 {
			record.origin = &b.origins[i]
		}
		if !yield(record) {
			return
		}
	}
}

// parse reports whether it has filled row with a record.
func (b *batch) parse(row *Row, record rawRecord) (bool, error) {
	row.raw, row.offset, row.origin = record.raw, record.offset, record.origin
	isRecord, err := row.parse()
	if err != nil {
		if err := b.noteBroken(row, err); err != nil {
			return false, err
		}
	} else if !isRecord {
		return false, nil
	}
	b.tally.records++
	return true, nil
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
