package warc

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// Of a page's segments only the last has the total, which a page gains once it is whole.
const segmentNumber, segmentTotal = "WARC-Segment-Number", "WARC-Segment-Total-Length"

// mostUnjoined bounds the pages that wait for segments. A crawler writes those of one in a row.
const mostUnjoined = 16

// unjoined is a page whose later segments are yet to come.
type unjoined struct {
	header   header // of the first
	block    []byte
	segments int
	record   int // the first's number in the file
}

func (f *recordFields) awaitsSegments() bool { return f.segment != "" && f.segmentsLength == "" }

// awaited returns the index of the page that a record continues, or -1.
func (s *source) awaited(record header) int {
	return slices.IndexFunc(s.unjoined, func(u *unjoined) bool {
		return record.get("WARC-Type") == "continuation" && u.header.get("WARC-Record-ID") == record.get("WARC-Segment-Origin-ID")
	})
}

// holdFirst takes the record that b.Data has from start on.
func (s *source) holdFirst(b *batch.Batch, start int) {
	first, block := cutHeader(string(b.Data[start:]))
	b.Data = b.Data[:start]
	s.unjoined = append(s.unjoined, &unjoined{header: first, block: []byte(block), segments: 1, record: s.records})
	if len(s.unjoined) > mostUnjoined {
		s.giveUp(b, 0, nil)
	}
}

// join reads the block of a continuation of page i, and adds the page to b after its last.
func (s *source) join(b *batch.Batch, i int, next header, size int64) (err error) {
	u := s.unjoined[i]
	u.segments++
	if limit := s.layout.Options.MaxRecordSize; size > limit-int64(len(u.block)) {
		s.giveUp(b, i, batch.TooLong(limit))
		return s.skip(size)
	}
	u.block, err = s.appendBytes(u.block, size)
	total := next.get(segmentTotal)
	switch {
	case err != nil:
		return err
	case next.get(segmentNumber) != strconv.Itoa(u.segments), total != "" && total != strconv.Itoa(len(u.block)):
		s.giveUp(b, i, nil)
	case total != "":
		start := len(b.Data)
		b.Data = fmt.Appendf(b.Data, "%s%s: %s\r\nWARC-Truncated: %s\r\n\r\n%s", u.header, segmentTotal, total, next.get("WARC-Truncated"), u.block)
		b.Add(start, batch.Origin{Line: u.record})
		s.unjoined = slices.Delete(s.unjoined, i, i+1)
	}
	return nil
}

// giveUp adds only the header of page i to b, so that it is counted and not read.
func (s *source) giveUp(b *batch.Batch, i int, cause error) {
	start := len(b.Data)
	b.Data = append(b.Data, s.unjoined[i].header...)
	b.Add(start, batch.Origin{Line: s.unjoined[i].record, Err: cause})
	s.unjoined = slices.Delete(s.unjoined, i, i+1)
}
