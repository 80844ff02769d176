package parquet

import (
	"bytes"
	"io"
	"maps"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

const (
	pageSize       = 128 << 10
	dictionarySize = 1 << 20 // past which a column of strings does without
	rowGroupSize   = 32 << 20
)

// sink writes a Parquet file.
type sink struct {
	table  *Table
	out    io.Writer
	target struct{ io.Writer } // of the writer
	writer *parquet.Writer     //nolint:staticcheck // its successor panics on some of our schemas

	whole     []parquet.Value // rows with their nulls filled in
	rows      []parquet.Row
	unflushed []int // bytes, by leaf
	buffered  int
	siblings  *int // the number of files that share the memory for row groups
}

// NewSink starts a file for the parts that AddRow fills.
func (t *Table) NewSink(w io.Writer, siblings *int) (batch.Sink, error) {
	empty, err := openSchema(t.root.appendElements(nil))
	if err != nil {
		return nil, err
	}
	leaves := leavesOf(empty.Root())
	config := parquet.DefaultWriterConfig()
	config.Schema = t.withCategories(empty.Root())
	config.Compression, config.DataPageVersion, config.DataPageStatistics = &parquet.Snappy, 1, false
	config.PageBufferSize, config.DictionaryMaxBytes, config.WriteBufferSize = min(pageSize, rowGroupSize/max(len(leaves), 1)), dictionarySize, -1
	config.ColumnPageBuffers = parquet.NewChunkBufferPool(config.PageBufferSize / 4)
	config.Encodings = map[parquet.Kind]encoding.Encoding{parquet.ByteArray: &parquet.RLEDictionary}
	for _, leaf := range leaves {
		// The library would store the least and greatest texts whole, and order some other types wrongly.
		if kind := leaf.Type().Kind(); kind == parquet.ByteArray || kind == parquet.FixedLenByteArray || kind == parquet.Int96 {
			config.SkipPageBounds = append(config.SkipPageBounds, leaf.Path())
		}
	}
	s := &sink{table: t, out: w, unflushed: make([]int, len(leaves)), siblings: siblings}
	s.target.Writer = w
	s.writer = parquet.NewWriter(&s.target, config, parquet.DataPageStatistics(false))
	return s, nil
}

func (s *sink) Write(part *batch.Part) error {
	for rows := *batch.RowsOf[parquet.Row](part); len(rows) > 0; {
		mostValues := max(4096, 16*len(s.unflushed)) // the library visits every column for each call
		s.whole, s.rows = s.whole[:0], s.rows[:0]
		for ; len(rows) > 0 && len(s.whole) < mostValues; rows = rows[1:] {
			start := len(s.whole)
			s.appendWhole(rows[0])
			s.rows = append(s.rows, s.whole[start:])
		}
		if _, err := s.writer.WriteRows(s.rows); err != nil {
			return err
		}
		clear(s.whole) // they keep pages of the input in memory
		if err := s.flush(); err != nil {
			return err
		}
	}
	return nil
}

// appendWhole adds a row to s.whole, with a null for each leaf that it leaves out.
func (s *sink) appendWhole(r parquet.Row) {
	for leaf := range s.unflushed {
		if len(r) == 0 || r[0].Column() != leaf {
			s.whole = append(s.whole, parquet.Value{}.Level(0, 0, leaf))
			s.buffered++
		}
		for ; len(r) > 0 && r[0].Column() == leaf; r = r[1:] {
			size := sizeOf(r[0])
			s.whole = append(s.whole, r[0])
			s.unflushed[leaf] += size
			s.buffered += size
		}
	}
}

// flush ends the row group, or the pages, that are full. The library looks at the size of
// a dictionary only at the end of a page, and measures such a page by its indexes.
func (s *sink) flush() error {
	if s.buffered >= rowGroupSize / *s.siblings {
		s.buffered = 0
		clear(s.unflushed)
		return s.writer.Flush()
	}
	for leaf, size := range s.unflushed {
		if size < dictionarySize/2 {
			continue
		}
		s.unflushed[leaf] = 0
		if err := s.writer.ColumnWriters()[leaf].Flush(); err != nil {
			return err
		}
	}
	return nil
}

// Finish amends the library's footer. That lacks the types that the library does not know,
// and its page index has empty bounds for texts, by which Spark would pass over rows.
func (s *sink) Finish() error {
	if err := s.writer.Flush(); err != nil {
		return err
	}
	var end bytes.Buffer
	s.target.Writer = &end
	if err := s.writer.Close(); err != nil {
		return err
	}
	var metadata format.FileMetaData
	if err := readFooter(io.NewSectionReader(bytes.NewReader(end.Bytes()), 0, int64(end.Len())), &metadata); err != nil {
		return err
	}
	metadata.Schema = s.table.root.appendElements(nil)
	described, err := s.table.metadata(metadata.NumRows)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(described)) {
		metadata.KeyValueMetadata = append(metadata.KeyValueMetadata, format.KeyValue{Key: key, Value: described[key]})
	}
	for _, group := range metadata.RowGroups {
		for i := range group.Columns {
			c := &group.Columns[i]
			c.ColumnIndexOffset, c.ColumnIndexLength, c.OffsetIndexOffset, c.OffsetIndexLength = 0, 0, 0, 0
		}
	}
	var start []byte
	if len(metadata.RowGroups) == 0 {
		start = []byte(magic)
	}
	data, err := appendFooter(start, &metadata)
	if err == nil {
		_, err = s.out.Write(data)
	}
	return err
}
