package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/parquet"
)

// Column is a column of a record, or a top-level field of a JSON one.
type Column struct {
	Name  string // distinct within the record
	Value string // "" for null
	// IsJSON marks a number, a boolean, a list, an object or null, which Value spells as JSON does.
	IsJSON bool
	Type   CellType
}

// CellType is what a [ColumnSet] needs beside its text to write a value as it was read.
// The zero value is for text.
type CellType struct {
	kind  batch.Kind
	typed *batch.Typed
}

func (c Column) cell() batch.Cell {
	return batch.Cell{Value: batch.Value{Raw: c.Value, Kind: cmp.Or(c.Type.kind, batch.Plain)}, Typed: c.Type.typed}
}

// KeepColumns makes the records of later passes have their Columns.
func (c *Corpus) KeepColumns() { c.allColumns, c.keepColumns, c.output = true, true, parquet.Undecided }

func (c *Corpus) withColumns(record Record, row *batch.Row) Record {
	if !c.keepColumns {
		return record
	}
	cells, names := ownCells(row), row.Keys
	if row.Layout.Syntax != batch.JSONValues {
		names = ownColumns(row.Layout)
	}
	record.Columns = make([]Column, 0, len(names)+len(row.Layout.Partitions))
	taken := make(map[string]bool, len(names))
	add := func(name string, cell batch.Cell) {
		number := len(record.Columns) + 1
		if name == "" {
			name = "column" + strconv.Itoa(number)
		}
		for taken[name] {
			name += "_" + strconv.Itoa(number)
		}
		taken[name] = true
		kind := cell.Kind
		if kind == batch.JSONString || kind == batch.JSONEscaped {
			kind = batch.Plain
		}
		record.Columns = append(record.Columns, Column{strings.Clone(name), strings.Clone(row.TextOf(cell.Value)), kind != batch.Plain, CellType{kind, cell.Typed}})
	}
	typer, _ := row.Layout.Native.(batch.Typer)
	for i, name := range names {
		if i < len(cells) {
			add(name, moved(cellAt(row, i, typer)))
		} else {
			add(name, batch.Cell{Value: batch.Value{Kind: batch.Null}})
		}
	}
	for p := range addedPartitions(row.Layout, row.Keys) {
		add(p.Name, batch.Cell{Value: p.Value})
	}
	return record
}

// FindColumn returns the place among names of the column that a user gave, or -1.
// As with the text column, case, spaces, hyphens and underscores need not match.
func FindColumn(names []string, given string) int {
	if at := slices.Index(names, given); at >= 0 {
		return at
	}
	return slices.IndexFunc(names, func(name string) bool { return batch.Fold(name) == batch.Fold(given) })
}

// MostColumns is the most that a table can have.
const MostColumns = batch.MostColumns

// ShareOptions returns the options for the input at path, of those given for it and
// another: it goes without what only the other's format can use.
func ShareOptions(o Options, path, other string) Options {
	onlyOther := func(formats ...Format) bool {
		return slices.Contains(formats, cmp.Or(o.Format, formatOf(other))) && !slices.Contains(formats, cmp.Or(o.Format, formatOf(path)))
	}
	if onlyOther(batch.CSV, batch.TSV, batch.XLSX, batch.JSON, batch.JSONLines, batch.Parquet) {
		o.TextColumns, o.IDColumn = nil, ""
	}
	if onlyOther(batch.CSV, batch.TSV, batch.XLSX) {
		o.NoHeader = false
	}
	if onlyOther(batch.CSV, batch.TSV) {
		o.Delimiter, o.Quoting = 0, ""
	}
	if onlyOther(batch.XLSX) {
		o.Sheet = ""
	}
	return o
}
