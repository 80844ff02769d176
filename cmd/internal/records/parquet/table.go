package parquet

import (
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// Table is the columns of a Parquet output, with their types. Once it has been told
// of the inputs, their values and the results, it serves any number of goroutines.
//
// A column is carried as it is stored if one type holds what all inputs have in it.
// Any other is made from cells, and typed by their values.
type Table struct {
	schema  *batch.Schema
	warn    func(string)
	columns []column
	inputs  int
	shared  map[string]string // the metadata on which all Parquet inputs agree
	first   map[string]string // that of the first

	root *node
}

type column struct {
	field *node
	holds cellTypes // of its cells

	inputs    int // the Parquet files that have it
	conflicts bool
	isTyped   bool    // one of them has other than strings
	notes     []notes // one for each type that they give it

	// For a joined column.
	sources []storedCell // one from each Parquet input that has it
	routes  map[*file][]route
}

func (c *column) isCarried() bool { return c.inputs > 0 && !c.conflicts && c.holds == 0 }

// NewTable returns the table for s, whose columns may still be to come.
func NewTable(s *batch.Schema, warn func(string)) *Table {
	return &Table{schema: s, warn: warn, first: map[string]string{}}
}

func (t *Table) column(at int) *column {
	for len(t.columns) <= at {
		t.columns = append(t.columns, column{})
	}
	return &t.columns[at]
}

// AddInput notes an input whose known columns are in the schema at places.
func (t *Table) AddInput(l *batch.Layout, places []int) {
	t.inputs++
	f, isParquet := l.Native.(*file)
	if isParquet {
		t.addMetadata(f.metadata)
	}
	for i, at := range places {
		c := t.column(at)
		if isParquet {
			c.addField(f, i)
		} else if l.Format != batch.XLSX {
			c.holds |= holdsText
		}
	}
}

// addField widens the column to hold a top-level field of an input.
func (c *column) addField(f *file, number int) {
	field := f.root.children[number]
	c.inputs++
	if c.inputs == 1 {
		c.field = field.clone()
	} else if !c.conflicts {
		c.field = merge(c.field, field)
		c.conflicts = c.field == nil
	}
	c.isTyped = c.isTyped || !field.isString() && !field.isNull()
	c.addNotes(f.notes[number])
}

// AddCell notes a cell of a column.
func (t *Table) AddCell(at int, cell batch.Cell) { t.column(at).holds |= typeOf(cell) }

// NeedsCells reports, once all inputs have been added, whether the type of a column
// depends on the values that Parquet inputs have in it.
func (t *Table) NeedsCells() bool {
	return slices.ContainsFunc(t.columns, func(c column) bool { return c.inputs > 0 && !c.isCarried() })
}

// AddResults notes the types of the last columns, and completes the table.
func (t *Table) AddResults(fields []result.Field) error {
	for i, field := range fields {
		if joined, ok := field.Carried().(*JoinedColumn); ok {
			t.join(t.schema.Own+i, joined)
		} else {
			t.column(t.schema.Own + i).holds = typeOfField(field)
		}
	}
	t.root = &node{SchemaElement: format.SchemaElement{Name: "schema"}}
	for at, named := range t.schema.Columns {
		switch c := t.column(at); {
		case !c.isCarried():
			c.field = c.holds.newField(named.Unique)
			t.warnOfText(c)
		case c.inputs < t.inputs:
			c.field = merge(c.field, nil)
		}
		t.root.children = append(t.root.children, t.columns[at].field)
	}
	t.root.number(&node{})
	if t.root.end > parquet.MaxColumnIndex {
		return fmt.Errorf("the inputs have more than %d fields, too many for Parquet; write .jsonl instead", parquet.MaxColumnIndex)
	}
	for at := t.schema.Own; at < len(t.columns); at++ {
		if c := &t.columns[at]; c.isCarried() {
			c.routeJoined()
		}
	}
	return nil
}

func (t *Table) warnOfText(c *column) {
	switch name := batch.Excerpt(c.field.Name); {
	case !c.field.isString():
	case c.holds != 0 && c.holds&^holdsNumbers == 0:
		t.warn(fmt.Sprintf("%s is written as strings, since no one type of number holds all its values exactly", name))
	case c.isTyped:
		t.warn(fmt.Sprintf("%s is written as strings, since its type differs between the inputs", name))
	case c.holds&^holdsText != 0:
		t.warn(fmt.Sprintf("%s is written as strings, since its values are of several types", name))
	}
}

// Carries reports whether a column is taken from Parquet inputs as it is stored.
func (t *Table) Carries(name string) bool {
	at, ok := t.schema.ByKey[name]
	return ok && at < len(t.columns) && t.columns[at].isCarried()
}

// routesFrom says how to carry the fields of an input, in the order of the output.
func (t *Table) routesFrom(root *node) (routes []route, err error) {
	fields := make([]*node, len(t.columns))
	for _, field := range root.children {
		at, ok := t.schema.ByKey[field.Name]
		if !ok {
			return nil, errChanged
		}
		fields[at] = field
	}
	for at, in := range fields[:t.schema.Own] {
		c := &t.columns[at]
		if !c.isCarried() {
			continue
		}
		if merged := merge(c.field, in); merged == nil || merged.RepetitionType != c.field.RepetitionType || !isAlike(merged, c.field) {
			return nil, errChanged
		}
		if in != nil {
			routes = appendRoutes(routes, c.field, in, root, []int{0})
		}
	}
	return routes, nil
}

// AddRow adds a row that has a cell for each column that is not carried. The record may
// be nil. Missing values are left out, as a table from JSON may be nearly all nulls.
func (t *Table) AddRow(part *batch.Part, record *batch.Row, cells []batch.Cell) (err error) {
	var carried parquet.Row
	if record != nil && record.Origin != nil {
		carried, _ = record.Origin.Native.(parquet.Row)
	}
	if carried != nil && record.IsEdited {
		if err := t.replaceText(carried, record); err != nil {
			return err
		}
	}
	out := make(parquet.Row, 0, len(carried)+min(len(cells), 8))
	for at, cell := range cells {
		c := &t.columns[at]
		for len(carried) > 0 && carried[0].Column() < c.field.end {
			out, carried = append(out, carried[0]), carried[1:]
		}
		if c.routes != nil {
			out, err = c.appendJoined(out, cell)
			if err != nil {
				return err
			}
		}
		if cell.JSON().Kind <= batch.Null || c.isCarried() {
			continue
		}
		v, ok := valueOf(cell, c.field)
		if !ok {
			err := fmt.Errorf("%s in %s is not of the type that the column had at first; the input may have changed while it was being read", batch.Excerpt(cell.Raw), batch.Excerpt(c.field.Name))
			if record != nil {
				err = fmt.Errorf("%s: %w", record.Place(0), err)
			}
			return err
		}
		out = append(out, v.Level(0, 1, c.field.first))
	}
	rows := batch.RowsOf[parquet.Row](part)
	*rows = append(*rows, out)
	return nil
}

// replaceText puts a record's edited text among the values that it carries.
func (t *Table) replaceText(carried parquet.Row, record *batch.Row) error {
	text, leaf := record.Layout.Text[0], t.root
	if !t.Carries(text.Path[0]) {
		return nil
	}
	for _, step := range text.Path {
		leaf = leaf.child(step)
		if leaf == nil || leaf.repeat > 0 {
			return fmt.Errorf("cannot rewrite %s inside a list or map of Parquet; write JSON Lines instead", batch.Excerpt(text.Name))
		}
	}
	for i, v := range carried {
		if v.Column() == leaf.first && v.Kind() == parquet.ByteArray {
			carried[i] = parquet.ByteArrayValue([]byte(record.Text)).Level(0, v.DefinitionLevel(), v.Column())
		}
	}
	return nil
}
