// Package parquet reads and writes Parquet. Rows are read by way of JSON, so that
// columns are chosen and values are read as in other formats. From Parquet to Parquet
// values are carried as they are stored.
//
// It is built on parquet-go. Apache's arrow-go (18.9) could carry columns by itself, but
// it makes a program 26 MB larger, takes 5.0 ms to initialise against 1.3, and refuses
// six of the format's own test files.
package parquet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/parquet-go/parquet-go"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
)

// file is what a footer says about the columns.
type file struct {
	root     *node
	leaves   []*parquet.Column
	metadata map[string]string
	notes    []notes        // by top-level field
	numbers  map[string]int // of those fields, by name
	ranges   []indexRange   // the leaves after those that are stored
}

// row has the values of each leaf that is read.
type row [][]parquet.Value

func (r row) clone() row {
	copied, all := make(row, len(r)), slices.Concat(r...)
	for leaf, values := range r {
		copied[leaf], all = all[:len(values)], all[len(values):]
	}
	return copied
}

// source gives the rows of a Parquet file as JSON objects.
type source struct {
	*file
	content     *io.SectionReader
	layout      *batch.Layout
	renderer    *renderer
	routes      []route // of the values that are carried
	keepsValues bool    // in place of routes, for an output that is undecided
	wanted      []int   // the leaves that are read

	groups   []rowGroup // not yet opened
	readers  []*leafReader
	rowsLeft int64 // in the open group
	current  row
	ahead    []row // read to choose the columns
	number   int
	rowsRead int64

	read        *atomic.Int64
	bytesPerRow float64
}

func damaged(cause any) error {
	return fmt.Errorf("cannot read it as Parquet (%v); copy or export it again", cause)
}

// Open returns the rows of a file. Without allColumns they have only the fields that
// are read. If they are for a Parquet output, they carry what its table takes as it is
// stored. It adds to read the bytes that it has been through.
func Open(content *io.SectionReader, l *batch.Layout, allColumns bool, output *Table, read *atomic.Int64) (from batch.Source, err error) {
	defer batch.Survive(&err, damaged)
	var stored footer
	if err := readFooter(content, &stored); err != nil {
		return nil, damaged(err)
	}
	f, err := newFile(&stored, l)
	if err != nil {
		return nil, damaged(err)
	}
	s := &source{file: f, content: content, layout: l, groups: stored.RowGroups, read: read, current: make(row, f.root.end)}
	rows := 0.0
	for _, group := range s.groups {
		rows += float64(group.Rows)
	}
	if rows < float64(stored.Rows) { // some writers leave the total at 0
		return nil, damaged("row groups are missing")
	}
	s.bytesPerRow = float64(content.Size()) / max(rows, 1)
	l.Syntax, l.Native = batch.JSONValues, f

	if err := s.chooseColumns(); err != nil {
		return nil, err
	}
	if output == Undecided {
		s.keepsValues, output = true, nil
	}
	var rendered, carried []*node
	for _, field := range f.root.children {
		isCarried := output != nil && output.Carries(field.Name)
		isRead := slices.Contains(l.KeysRead, field.Name) || l.ID != nil && slices.Index(l.ID.Path, field.Name) == 0
		if isCarried {
			carried = append(carried, field)
		}
		if isRead || allColumns && !isCarried {
			rendered = append(rendered, field)
		}
	}
	s.want(rendered, carried)
	if output != nil {
		s.routes, err = output.routesFrom(f.root)
	}
	return s, err
}

func newFile(stored *footer, l *batch.Layout) (f *file, err error) {
	f = &file{metadata: map[string]string{}, numbers: map[string]int{}}
	f.root, f.leaves, err = newTree(stored.Schema)
	if err != nil {
		return nil, err
	}
	for _, entry := range stored.Metadata {
		f.metadata[entry.Key] = entry.Value
	}
	f.addRanges(stored, l)
	f.readNotes()
	taken, repeats := map[string]bool{}, map[string]int{}
	for _, field := range f.root.children {
		taken[field.Name] = true
	}
	for _, field := range f.root.children {
		if name := field.Name; repeats[name] == 0 {
			repeats[name] = 1
		} else {
			for taken[field.Name] {
				repeats[name]++
				field.Name = name + "_" + strconv.Itoa(repeats[name])
			}
			taken[field.Name] = true
			l.Options.Warn(fmt.Sprintf("%s: several columns are named %s, so the later ones get _2, _3 and so on", l.Name, batch.Excerpt(name)))
		}
		f.numbers[field.Name] = len(l.Fields)
		l.Fields = append(l.Fields, field.Name)
	}
	return f, nil
}

// chooseColumns looks at every field of the first rows, and keeps those rows.
func (s *source) chooseColumns() error {
	const mostRows = 100
	s.want(s.root.children, nil)
	sample := batch.Batch{Layout: s.layout}
	for size := 0; len(s.ahead) < mostRows && size < batch.Size; {
		if err := s.readRow(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if len(s.ahead) == 0 {
			s.readCategories()
		}
		kept := s.current.clone()
		s.ahead, size = append(s.ahead, kept), size+s.sizeOf(kept)
		start := len(sample.Data)
		sample.Data, _ = s.renderer.appendRow(sample.Data, kept)
		sample.Add(start, batch.Origin{})
	}
	return json.ChooseFrom(s.layout, &sample)
}

// want limits the reading to some top-level fields.
func (s *source) want(rendered, carried []*node) {
	s.renderer, s.wanted = newRenderer(s.root, rendered, s.layout), nil
	for _, field := range slices.Concat(rendered, carried) {
		for leaf := field.first; leaf < min(field.end, len(s.leaves)); leaf++ {
			s.wanted = append(s.wanted, leaf)
		}
	}
	slices.Sort(s.wanted)
	s.wanted = slices.Compact(s.wanted)
}

func (s *source) sizeOf(r row) (size int) {
	for _, leaf := range s.wanted {
		for _, v := range r[leaf] {
			size += sizeOf(v)
		}
	}
	return size
}

// sizeOf is about the bytes that a value takes in a page.
func sizeOf(v parquet.Value) int {
	if kind := v.Kind(); kind == parquet.ByteArray || kind == parquet.FixedLenByteArray {
		return 4 + len(v.ByteArray())
	}
	return 8
}

func (s *source) Fill(b *batch.Batch) (err error) {
	defer batch.Survive(&err, damaged)
	b.Layout = s.layout
	for size := 0; size < 4*batch.Size && !b.Full(); {
		next := s.current
		if len(s.ahead) > 0 {
			next, s.ahead[0], s.ahead = s.ahead[0], nil, s.ahead[1:]
		} else if err := s.readRow(); errors.Is(err, io.EOF) && len(b.Spans) > 0 {
			break
		} else if err != nil {
			return err
		}
		s.number++
		if err := s.add(b, next); err != nil {
			return s.layout.ErrorAt(s.number, err)
		}
		size += s.sizeOf(next)
	}
	s.read.Add(int64(s.bytesPerRow * float64(len(b.Spans))))
	return nil
}

func (s *source) add(b *batch.Batch, r row) error {
	start, from := len(b.Data), batch.Origin{Line: s.number}
	b.Data, from.Err = s.renderer.appendRow(b.Data, r)
	if s.routes != nil {
		// A row can repeat a value of its dictionary, and so be far larger than its pages.
		if limit := s.layout.Options.MaxExpandedSize; int64(s.sizeOf(r)) > limit {
			return batch.TooExpanded(limit)
		}
		carried, err := carry(r, s.routes)
		if err != nil {
			return err
		}
		from.Native = carried
	} else if s.keepsValues {
		from.Native = r.clone()
	}
	b.Add(start, from)
	return nil
}

// readRow fills s.current, or returns io.EOF.
func (s *source) readRow() error {
	for s.rowsLeft == 0 {
		if err := s.nextGroup(); err != nil {
			return err
		}
	}
	for i, r := range s.ranges {
		leaf := len(s.leaves) + i
		s.current[leaf] = append(s.current[leaf][:0], r.at(s.rowsRead))
	}
	s.rowsLeft--
	s.rowsRead++
	for _, leaf := range s.wanted {
		var err error
		s.current[leaf], err = s.readers[leaf].next()
		switch {
		case err == nil:
		case errors.Is(err, errNoRoom):
			return batch.TooExpanded(s.layout.Options.MaxExpandedSize)
		case errors.Is(err, io.EOF):
			return damaged(fmt.Sprintf("rows are missing after row %d", s.number))
		default:
			return damaged(err)
		}
	}
	return nil
}

func (s *source) nextGroup() error {
	for _, leaf := range s.wanted {
		if s.readers == nil {
			break
		}
		if _, err := s.readers[leaf].next(); !errors.Is(err, io.EOF) {
			return damaged("a column has more values than there are rows")
		}
	}
	s.readers = nil
	if len(s.groups) == 0 {
		return io.EOF
	}
	group, room := s.groups[0], s.layout.Options.MaxExpandedSize
	if len(group.Columns) != len(s.leaves) || group.Rows < 0 || len(s.leaves) == 0 && group.Rows > 0 {
		return damaged("a row group does not fit the schema")
	}
	s.groups, s.rowsLeft, s.readers = s.groups[1:], group.Rows, make([]*leafReader, len(s.leaves))
	for _, leaf := range s.wanted {
		column := group.Columns[leaf]
		if column.FilePath != "" {
			return errors.New("it only describes other Parquet files; name their folder instead")
		}
		s.readers[leaf] = &leafReader{pages: newPageReader(s.content, s.leaves[leaf], column.Chunk, &room)}
	}
	return nil
}
