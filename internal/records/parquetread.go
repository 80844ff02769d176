package records

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// parquetSource gives the rows of a Parquet file as JSON objects.
type parquetSource struct {
	layout    *layout
	renderer  *renderer
	keepsRows bool

	groups   []parquet.RowGroup // not yet opened
	rows     parquet.Rows
	rowsLeft int64 // in the open group
	buffer   [64]parquet.Row
	pending  []parquet.Row
	number   int

	read        *atomic.Int64
	bytesPerRow float64
}

func damagedParquet(cause any) error {
	return fmt.Errorf("cannot read it as Parquet (%v); copy or export it again", cause)
}

// survive turns a panic, which the library may meet on a damaged file, into an error.
func survive(err *error, explain func(cause any) error) {
	if cause := recover(); cause != nil {
		*err = explain(cause)
	}
}

func openParquet(content *io.SectionReader, l *layout, allColumns bool, read *atomic.Int64, held *resources) (from source, err error) {
	defer survive(&err, damagedParquet)
	file, err := parquet.OpenFile(content, content.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damagedParquet(err)
	}
	if err := checkPages(content, file.Metadata(), l.options.MaxExpandedSize); err != nil {
		return nil, err
	}
	l.syntax, l.parquet = jsonValues, file.Schema()
	render := newRenderer(l.parquet, l.options.MaxRecordSize)

	sampler := &parquetSource{layout: l, renderer: render, groups: file.RowGroups(), read: new(atomic.Int64)}
	defer sampler.close()
	for sample := new(batch); l.text == nil; sample.reset() {
		if err = sampler.fill(sample); errors.Is(err, io.EOF) {
			break
		} else if err == nil {
			err = l.chooseFrom(sample)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, field := range render.fields {
		field.isRead = slices.Contains(l.keysRead, field.name)
		field.skip = !allColumns && l.text != nil && !field.isRead && (l.id == nil || l.id.path[0] != field.name)
	}
	s := &parquetSource{
		layout: l, renderer: render, keepsRows: allColumns, groups: file.RowGroups(),
		read: read, bytesPerRow: float64(content.Size()) / float64(max(file.NumRows(), 1)),
	}
	held.add(s.close)
	return s, nil
}

func (s *parquetSource) close() {
	if s.rows != nil {
		_ = s.rows.Close()
		s.rows = nil
	}
}

func (s *parquetSource) fill(b *batch) (err error) {
	defer survive(&err, damagedParquet)
	b.layout = s.layout
	for !b.full() {
		if len(s.pending) == 0 {
			if err := s.readRows(); errors.Is(err, io.EOF) && len(b.spans) > 0 {
				break
			} else if err != nil {
				return err
			}
		}
		s.number++
		start, from := len(b.data), origin{line: s.number}
		if b.data, from.err = s.renderer.appendRow(b.data, s.pending[0]); from.err != nil {
			b.data = b.data[:start]
		}
		if s.keepsRows {
			from.row = s.pending[0].Clone()
		}
		b.add(start, from)
		s.pending = s.pending[1:]
	}
	s.read.Add(int64(s.bytesPerRow * float64(len(b.spans))))
	return nil
}

func (s *parquetSource) readRows() error {
	for s.rowsLeft <= 0 {
		if s.close(); len(s.groups) == 0 {
			return io.EOF
		}
		s.rows, s.rowsLeft, s.groups = s.groups[0].Rows(), s.groups[0].NumRows(), s.groups[1:]
	}
	n, err := s.rows.ReadRows(s.buffer[:min(int64(len(s.buffer)), s.rowsLeft)])
	if err != nil && !errors.Is(err, io.EOF) {
		return damagedParquet(err)
	} else if n == 0 {
		return damagedParquet(fmt.Sprintf("rows are missing after row %d", s.number))
	}
	s.pending, s.rowsLeft = s.buffer[:n], s.rowsLeft-int64(n)
	return nil
}

// checkPages refuses a file before the library allocates what its page headers
// ask for: a dictionary and a page of every column at once.
func checkPages(content *io.SectionReader, metadata *format.FileMetaData, limit int64) error {
	for _, group := range metadata.RowGroups {
		var need int64
		for _, chunk := range group.Columns {
			size, err := chunkMemory(content, &chunk.MetaData)
			if err != nil {
				return damagedParquet(err)
			}
			if need += size; need > limit {
				return tooExpanded(limit)
			}
		}
	}
	return nil
}

func chunkMemory(content *io.SectionReader, chunk *format.ColumnMetaData) (int64, error) {
	at := chunk.DataPageOffset
	if chunk.DictionaryPageOffset != 0 {
		at = chunk.DictionaryPageOffset
	}
	end := at + chunk.TotalCompressedSize
	if at < 0 || end < at || end > content.Size() {
		return 0, errors.New("a column lies outside the file")
	}
	var dictionary, largest, values int64
	for at < end {
		header, length, err := readPageHeader(content, at, end)
		if err != nil {
			return 0, err
		}
		if at += length + int64(header.CompressedPageSize); header.CompressedPageSize < 0 || at > end {
			return 0, errors.New("a page lies outside its column")
		}
		const bytesPerValue = 16                                                                // once decoded, with its levels
		size := int64(header.CompressedPageSize) + 2*max(int64(header.UncompressedPageSize), 0) // it is copied once
		count := max(int64(header.DataPageHeader.V.NumValues), int64(header.DataPageHeaderV2.V.NumValues), 0)
		if header.Type == format.DictionaryPage {
			dictionary += size + bytesPerValue*max(int64(header.DictionaryPageHeader.V.NumValues), 0)
		}
		largest, values = max(largest, size+bytesPerValue*count), values+count
	}
	if values != chunk.NumValues {
		return 0, errors.New("a column's pages do not add up")
	}
	return dictionary + largest, nil
}

func readPageHeader(content io.ReaderAt, at, end int64) (header format.PageHeader, length int64, err error) {
	// Headers are short, unless they hold long strings as statistics.
	for window := int64(256); ; window *= 16 {
		data := make([]byte, min(window, end-at))
		if _, err := content.ReadAt(data, at); err != nil {
			return header, 0, err
		}
		header = format.PageHeader{}
		reader := new(thrift.CompactProtocol).NewReaderFromBytes(data)
		err := thrift.NewDecoder(reader).Decode(&header)
		if err == nil || at+window >= end || window >= 256<<20 {
			return header, int64(reader.BytesRead()), err
		}
	}
}
