package records

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/gramsift/gramsift/internal/result"
)

// columnType is the set of kinds of value that an output column holds.
type columnType uint8

const (
	holdsText columnType = 1 << iota
	holdsIntegers
	holdsFractions
	holdsBooleans
)

func typeOf(v value) columnType {
	switch v.kind {
	case missing, null:
		return 0
	case boolean:
		return holdsBooleans
	case number:
		if strings.ContainsAny(v.raw, ".eE") {
			if parsed, _ := strconv.ParseFloat(v.raw, 64); !math.IsInf(parsed, 0) {
				return holdsFractions
			}
		} else if _, err := strconv.ParseInt(v.raw, 10, 64); err == nil {
			return holdsIntegers
		}
	}
	return holdsText
}

func typeOfField(field result.Field) columnType {
	switch field.Kind() {
	case result.Int:
		return holdsIntegers
	case result.Float, result.Number:
		return holdsFractions
	case result.Bool:
		return holdsBooleans
	}
	return holdsText
}

// outputColumn is a column of an output.
type outputColumn struct {
	name   string // as the input has it
	unique string // for formats in which names cannot repeat or be empty
	holds  columnType
}

// schema is the columns of an output: those of all the inputs, then the results.
type schema struct {
	columns []outputColumn
	own     int            // how many come from the inputs
	byKey   map[string]int // see keysOf

	// parquet is set if every input is a Parquet file of this schema.
	parquet *parquet.Schema
}

// Records with more distinct fields than this are not the rows of a table.
const mostColumns = 16384

// ownColumns names the cells that Row.ownCells gives, except for JSON.
func (l *layout) ownColumns() []string {
	switch {
	case l.syntax == lines:
		return []string{"text"}
	case l.syntax == fastText:
		return []string{"label", "text"}
	case l.syntax == wholeFile && l.options.Whole:
		return []string{"file"}
	case l.syntax == wholeFile:
		return []string{"file", "label", "text"}
	}
	return l.header
}

// ownCells returns the record's columns, or none if it could not be parsed.
func (r *Row) ownCells() []value {
	l := r.layout
	switch {
	case l.syntax == wholeFile:
		r.cells = append(r.cells[:0], value{r.origin.file, plain}, value{r.origin.label, plain}, value{r.Text, plain})
	case !r.parsed:
		return nil
	case l.syntax == lines:
		r.cells = append(r.cells[:0], value{r.Text, plain})
	case l.syntax == fastText:
		r.cells = append(r.cells[:0], value{strings.Join(r.labels, " "), plain}, value{r.Text, plain})
	}
	return r.cells
}

// keysOf tells apart the columns that share a name.
func keysOf(names []string) []string {
	keys, seen := make([]string, len(names)), map[string]int{}
	for i, name := range names {
		if keys[i] = name; seen[name] > 0 {
			keys[i] += "\x00" + strconv.Itoa(seen[name])
		}
		seen[name]++
	}
	return keys
}

func (s *schema) column(key, name string) *outputColumn {
	at, ok := s.byKey[key]
	if !ok {
		at = len(s.columns)
		s.byKey[strings.Clone(key)] = at
		s.columns = append(s.columns, outputColumn{name: strings.Clone(name)})
	}
	return &s.columns[at]
}

// schema finds the columns of all the inputs. For JSON that takes a pass over them.
func (c *Corpus) schema(ctx context.Context) (*schema, error) {
	s := &schema{byKey: map[string]int{}}
	var schemas []*parquet.Schema
	for _, in := range c.inputs {
		l, err := c.addColumns(ctx, s, in)
		if err != nil {
			return nil, inFile(in.name(), err)
		}
		schemas = append(schemas, l.parquet)
	}
	if !slices.ContainsFunc(schemas, func(other *parquet.Schema) bool {
		return other == nil || schemas[0] == nil || !parquet.EqualNodes(other, schemas[0])
	}) {
		s.parquet = schemas[0]
	}
	s.own = len(s.columns)
	return s, nil
}

func (c *Corpus) addColumns(ctx context.Context, s *schema, in *input) (*layout, error) {
	if err := in.keep(); err != nil {
		return nil, err
	}
	var held resources
	defer held.release()
	from, l, err := c.openSource(in, &held)
	if err != nil {
		return nil, err
	}
	names := l.ownColumns()
	if l.parquet != nil {
		for _, field := range l.parquet.Fields() {
			s.column(field.Name(), field.Name())
		}
	}
	for i, key := range keysOf(names) {
		s.column(key, names[i]).holds |= holdsText
	}
	if l.syntax != jsonValues {
		return l, nil
	}
	visit := func(row *Row) error {
		for i, cell := range row.ownCells() {
			if i < len(s.columns) && s.columns[i].name == row.keys[i] {
				s.columns[i].holds |= typeOf(cell)
			} else {
				s.column(row.keys[i], row.keys[i]).holds |= typeOf(cell)
			}
			if len(s.columns) > mostColumns {
				return fmt.Errorf("the records have more than %d different fields, too many for a table; leave out -o", mostColumns)
			}
		}
		return ctx.Err()
	}
	var b batch
	for row := new(Row); err == nil; b.reset() {
		if err = from.fill(&b); err == nil {
			err = b.each(row, visit)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return l, err
}

// addResults appends the result columns under names that are not taken, and gives
// every column its unique name.
func (s *schema) addResults(fields []result.Field, warn func(string)) {
	taken := map[string]bool{}
	for _, column := range s.columns {
		taken[fold(column.name)] = true
	}
	free := func(name string) string {
		candidate := name
		for n := 2; taken[fold(candidate)]; n++ {
			candidate = name + "_" + strconv.Itoa(n)
		}
		taken[fold(candidate)] = true
		return candidate
	}
	used := map[string]bool{}
	for i := range s.columns {
		column := &s.columns[i]
		switch column.unique = column.name; {
		case column.name == "":
			column.unique = free("column" + strconv.Itoa(i+1))
		case used[column.name]:
			column.unique = free(column.name)
		}
		used[column.name] = true
	}
	for _, field := range fields {
		name := field.Name()
		if taken[fold(name)] {
			name = free("gramsift_" + name)
			warn(fmt.Sprintf("the input has a column %q already, so the result is in %q", field.Name(), name))
		}
		taken[fold(name)] = true
		s.columns = append(s.columns, outputColumn{name, name, typeOfField(field)})
	}
}
