// Package warc reads the pages of a crawl from WARC files (ISO 28500), and from
// Common Crawl's WET files, which are WARC files of plain text.
//
// Only the records' bounds are found here in order. Workers decode the pages, which
// the libraries for WARC, being streams, would leave to one goroutine.
package warc

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// recordStart is followed by the version.
const recordStart = "WARC/"

// mostHeaderSize bounds the header of a record, and of the response in it.
const mostHeaderSize = 1 << 20

var errCutShort = errors.New("the file ends inside the record; copy or download it again")

// Signatures are the first lines by which a file without an extension is known.
var Signatures = []string{"WARC/1.0\r\n", "WARC/1.1\r\n", "WARC/1.0\n", "WARC/1.1\n"}

// source puts the records that are pages in batches, each with its header.
type source struct {
	r      *bufio.Reader
	layout *batch.Layout
	waits  bool // r is a pipe

	records, pages int
	unjoined       []*unjoined
	err            error // what ended the input
}

// Open returns the pages of a file, as rows with the columns that [Parse] gives.
func Open(r io.Reader, waits bool, l *batch.Layout) (batch.Source, error) {
	l.Syntax, l.Header = batch.Pages, []string{"url", "date", "record_id", "text"}
	columns := make([]batch.Column, len(l.Header))
	for i, name := range l.Header {
		columns[i] = batch.Column{Name: name, Index: i}
	}
	if err := l.Choose(columns); err != nil {
		return nil, err
	}
	if l.ID == nil {
		l.ID = &columns[0]
	}
	return &source{r: bufio.NewReaderSize(r, batch.Size), layout: l, waits: waits}, nil
}

func (s *source) Fill(b *batch.Batch) error {
	b.Layout = s.layout
	for s.err == nil && !b.Full() && (len(b.Spans) == 0 || !s.wouldWait()) {
		s.err = s.readRecord(b)
	}
	for errors.Is(s.err, io.EOF) && len(s.unjoined) > 0 {
		s.giveUp(b, 0, nil)
	}
	switch {
	case len(b.Spans) > 0:
		return nil
	case !errors.Is(s.err, io.EOF):
		return s.layout.ErrorAt(s.records, s.err)
	case s.pages == 0 && s.records > 0:
		s.layout.Options.Warn(fmt.Sprintf("%s: none of its %s is a page of HTML or text", s.layout.Name, batch.Plural(s.records, "record")))
	}
	return io.EOF
}

// wouldWait reports whether a pipe has delivered no more than the end of a record.
func (s *source) wouldWait() bool { return s.waits && s.r.Buffered() <= len("\r\n\r\n") }

// readRecord adds the next record to b if it is a page. Of any other it holds
// only the start, so a video may be of any size.
func (s *source) readRecord(b *batch.Batch) (err error) {
	start := len(b.Data)
	defer func() { b.Data = b.Data[:endOfRecords(b)] }()
	b.Data, err = s.appendHeader(b.Data)
	if err != nil {
		return err
	}
	record := header(batch.View(b.Data[start:]))
	size, err := strconv.ParseInt(record.get("Content-Length"), 10, 64)
	if err != nil || size < 0 {
		return errors.New("the record has no Content-Length that is a number; copy or download the file again")
	}
	if i := s.awaited(record); i >= 0 {
		next := header(b.Data[start:])
		b.Data = b.Data[:start]
		return s.join(b, i, next, size)
	}
	first := min(size, mostHeaderSize)
	b.Data, err = s.appendBytes(b.Data, first)
	if err != nil {
		return err
	}
	p, isPage := findPage(batch.View(b.Data[start:]))
	if !isPage {
		return s.skip(size - first)
	}

	s.pages++
	from := batch.Origin{Line: s.records}
	if limit := s.layout.Options.MaxRecordSize; size > limit {
		b.Data, from.Err = b.Data[:start], batch.TooLong(limit)
		if p.media == "" { // It is likelier a video than a page.
			from.Err = undecodable("it has no Content-Type, and %v", from.Err)
		}
		err = s.skip(size - first)
	} else {
		b.Data, err = s.appendBytes(b.Data, size-first)
	}
	switch {
	case err != nil:
	case from.Err == nil && p.record.awaitsSegments():
		s.holdFirst(b, start)
	default:
		b.Add(start, from)
	}
	return err
}

func endOfRecords(b *batch.Batch) int {
	if len(b.Spans) == 0 {
		return 0
	}
	return b.Spans[len(b.Spans)-1].End
}

// appendHeader appends the next header with the empty line after it, or returns io.EOF.
func (s *source) appendHeader(dst []byte) ([]byte, error) {
	if err := s.skipLineEnds(); err != nil {
		return dst, err
	}
	s.records++
	for start, lineStart := len(dst), len(dst); len(dst)-start <= mostHeaderSize; {
		piece, err := s.r.ReadSlice('\n')
		dst = append(dst, piece...)
		if soFar := batch.View(dst[start:]); !strings.HasPrefix(soFar, recordStart) && !strings.HasPrefix(recordStart, soFar) {
			return dst, fmt.Errorf("expected a line such as WARC/1.0 at %s; if the file is WARC, it was damaged or saved as text, so copy or download it again", batch.Excerpt(soFar))
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			return dst, inRecord(err)
		case batch.IsBlank(batch.View(dst[lineStart:])):
			return dst, nil
		default:
			lineStart = len(dst)
		}
	}
	return dst, errors.New("the record's header does not end; copy or download the file again")
}

func (s *source) skipLineEnds() error {
	for {
		char, err := s.r.ReadByte()
		if err != nil {
			return err
		}
		if !batch.IsSpace(char) {
			return s.r.UnreadByte()
		}
	}
}

func (s *source) appendBytes(dst []byte, n int64) ([]byte, error) {
	start := len(dst)
	dst = slices.Grow(dst, int(n))[:start+int(n)]
	_, err := io.ReadFull(s.r, dst[start:])
	return dst, inRecord(err)
}

func (s *source) skip(n int64) error {
	_, err := io.CopyN(io.Discard, s.r, n)
	return inRecord(err)
}

func inRecord(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return err
}
