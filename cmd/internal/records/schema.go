package records

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/parquet"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// ownColumns names the cells that ownCells gives, except for JSON.
func ownColumns(l *batch.Layout) []string {
	switch {
	case l.Syntax == batch.Lines:
		return []string{"text"}
	case l.Syntax == batch.LabelledLines:
		return []string{"label", "text"}
	case l.Syntax == batch.WholeFile && l.Options.Whole:
		return []string{"file"}
	case l.Syntax == batch.WholeFile:
		return []string{"file", "label", "text"}
	}
	return l.Header
}

// ownCells returns the record's columns, or none if it could not be parsed.
func ownCells(r *batch.Row) []batch.Value {
	l := r.Layout
	switch {
	case l.Syntax == batch.WholeFile:
		r.Cells = append(r.Cells[:0], batch.PlainValue(r.Origin.File), batch.PlainValue(r.Origin.Label), batch.PlainValue(strings.ToValidUTF8(r.Raw, "\uFFFD")))
	case !r.Parsed:
		return nil
	case l.Syntax == batch.Lines:
		r.Cells = append(r.Cells[:0], batch.PlainValue(r.Text))
	case l.Syntax == batch.LabelledLines:
		r.Cells = append(r.Cells[:0], batch.PlainValue(strings.Join(r.Labels, " ")), batch.PlainValue(r.Text))
	}
	return r.Cells
}

// keysOf tells apart the columns that share a name.
func keysOf(names []string) []string {
	keys, seen := make([]string, len(names)), map[string]int{}
	for i, name := range names {
		keys[i] = name
		if seen[name] > 0 {
			keys[i] += "\x00" + strconv.Itoa(seen[name])
		}
		seen[name]++
	}
	return keys
}

// findColumns adds the columns of all the inputs to s, and tells typed of them,
// unless that is nil. For JSON it takes a pass over the records.
func (c *Corpus) findColumns(ctx context.Context, s *batch.Schema, typed *parquet.Table) error {
	for _, in := range c.inputs {
		if err := c.addColumns(ctx, s, typed, in); err != nil {
			return batch.InFile(in.name(), err)
		}
	}
	s.Own = len(s.Columns)
	if typed == nil || !typed.NeedsCells() {
		return nil
	}
	for _, in := range c.inputs {
		if in.format != batch.Parquet {
			continue
		}
		if err := c.addParquetCells(ctx, s, typed, in); err != nil {
			return batch.InFile(in.name(), err)
		}
	}
	return nil
}

// addParquetCells tells typed of the values that it cannot carry as they are stored.
func (c *Corpus) addParquetCells(ctx context.Context, s *batch.Schema, typed *parquet.Table, in *input) error {
	var held batch.Resources
	defer held.Release()
	from, _, err := c.lookAt(in, &held)
	if err != nil {
		return err
	}
	return eachRow(from, func(row *batch.Row) error {
		typer, _ := row.Layout.Native.(batch.Typer)
		for i := range ownCells(row) {
			if !typed.Carries(row.Keys[i]) {
				typed.AddCell(s.ByKey[row.Keys[i]], cellAt(row, i, typer))
			}
		}
		return ctx.Err()
	})
}

func (c *Corpus) addColumns(ctx context.Context, s *batch.Schema, typed *parquet.Table, in *input) error {
	// One pipe may have to end before the next can start.
	isPipe := func(in *input) bool { return in.size < 0 }
	precedesPipe := isPipe(in) && slices.ContainsFunc(c.inputs[slices.Index(c.inputs, in)+1:], isPipe)
	readsAll := in.format == batch.Parquet || in.format == batch.XLSX || isJSON(in.format) && !s.IsSample
	if readsAll || precedesPipe {
		if err := in.keep(); err != nil {
			return err
		}
	}
	var held batch.Resources
	defer held.Release()
	from, l, err := c.lookAt(in, &held)
	if err != nil {
		return err
	}
	var places []int
	for _, name := range l.Fields {
		places = append(places, s.Column(name, name))
	}
	names := ownColumns(l)
	for i, key := range keysOf(names) {
		places = append(places, s.Column(key, names[i]))
	}
	if typed != nil {
		typed.AddInput(l, places)
	}
	if l.Syntax == batch.JSONValues && l.Fields == nil {
		if err := addFields(ctx, s, typed, from); err != nil {
			return err
		}
	}
	if l.Format == batch.XLSX && typed != nil {
		if err := addSheetCells(ctx, typed, from, places); err != nil {
			return err
		}
	}
	for p := range addedPartitions(l, nil) {
		at := s.Column(p.Name, p.Name)
		if typed != nil {
			typed.AddCell(at, batch.Cell{Value: p.Value})
		}
	}
	return nil
}

// addSheetCells finds the types of a sheet's columns, which are in the output at places.
func addSheetCells(ctx context.Context, typed *parquet.Table, from batch.Source, places []int) error {
	return eachRow(from, func(row *batch.Row) error {
		typer, _ := row.Layout.Native.(batch.Typer)
		for i := range min(len(ownCells(row)), len(places)) {
			typed.AddCell(places[i], cellAt(row, i, typer))
		}
		return ctx.Err()
	})
}

// addFields finds the columns of JSON records.
func addFields(ctx context.Context, s *batch.Schema, typed *parquet.Table, from batch.Source) error {
	if s.IsSample {
		from = &firstRecords{Source: from}
	}
	return eachRow(from, func(row *batch.Row) error {
		for at, cell := range ownCells(row) {
			if key := row.Keys[at]; at >= len(s.Columns) || s.Columns[at].Name != key {
				at = s.Column(key, key)
			}
			if len(s.Columns) > batch.MostColumns {
				return fmt.Errorf("the records have more than %d different fields, too many for a table; leave out -o", batch.MostColumns)
			}
			if typed != nil {
				typed.AddCell(at, batch.Cell{Value: cell})
			}
		}
		return ctx.Err()
	})
}

// lookAt opens an input so that a pipe can be read again, as only its start is wanted.
func (c *Corpus) lookAt(in *input, held *batch.Resources) (batch.Source, *batch.Layout, error) {
	in.looking = true
	defer func() { in.looking = false }()
	return c.openSource(in, held)
}

// findCrawls finds the inputs that only their contents show to be WARC. A pipe after
// the first input may not have started yet.
func (c *Corpus) findCrawls() error {
	for i, in := range c.inputs {
		if in.format != "" || in.isWhole || in.size < 0 && i > 0 {
			continue
		}
		var held batch.Resources
		_, l, err := c.lookAt(in, &held)
		held.Release()
		if err != nil {
			return batch.InFile(in.name(), err)
		}
		if l.Format == batch.WARC {
			in.format = batch.WARC
		}
	}
	return nil
}

// firstRecords ends a source after the batch from which its columns were chosen.
type firstRecords struct {
	batch.Source
	done bool
}

func (s *firstRecords) Fill(b *batch.Batch) error {
	if s.done {
		return io.EOF
	}
	err := s.Source.Fill(b)
	s.done = err != nil || b.Layout.Text != nil
	return err
}

// addResults appends the result columns under names that are not taken, and gives
// every column its unique name.
func addResults(s *batch.Schema, fields []result.Field, warn func(string)) {
	taken := map[string]bool{}
	for _, column := range s.Columns {
		taken[batch.Fold(column.Name)] = true
	}
	lastNumber := map[string]int{} // so that thousands of one name take linear time
	free := func(name string) string {
		candidate, folded := name, batch.Fold(name)
		for taken[batch.Fold(candidate)] {
			lastNumber[folded] = max(lastNumber[folded], 1) + 1
			candidate = name + "_" + strconv.Itoa(lastNumber[folded])
		}
		taken[batch.Fold(candidate)] = true
		return candidate
	}
	used := map[string]bool{}
	for i := range s.Columns {
		column := &s.Columns[i]
		column.Unique = column.Name
		switch {
		case column.Name == "":
			column.Unique = free("column" + strconv.Itoa(i+1))
		case used[column.Name]:
			column.Unique = free(column.Name)
		}
		used[column.Name] = true
	}
	for _, field := range fields {
		name := field.Name()
		if taken[batch.Fold(name)] {
			name = free("gramsift_" + name)
			warn(fmt.Sprintf("the input has a column %q already, so the result is in %q", field.Name(), name))
		}
		taken[batch.Fold(name)] = true
		s.Columns = append(s.Columns, batch.OutputColumn{Name: name, Unique: name})
	}
}
