package records

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
	"github.com/gramsift/gramsift/cmd/internal/records/parquet"
	"github.com/gramsift/gramsift/cmd/internal/records/xlsx"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// encoder lays records and their results out in a table. It serves one goroutine.
type encoder struct {
	format batch.Format
	schema *batch.Schema
	typed  *parquet.Table    // for Parquet
	table  delimited.Encoder // for CSV and TSV

	layout       *batch.Layout
	places       []int // of the layout's columns in the schema
	movesColumns bool
	cells        []batch.Cell
	fields       []result.Field
	text         []byte
}

// encode adds one row, made of a record, if there is one, and its result, if any.
func (e *encoder) encode(part *batch.Part, row *batch.Row, answer *result.Result) error {
	s := e.schema
	e.text, e.fields = batch.KeepSmall(e.text), e.fields[:0]
	if answer != nil {
		e.fields = answer.Fields(e.fields)
	}
	if len(e.fields) != len(s.Columns)-s.Own {
		panic("records: results differ in their fields")
	}
	if e.cells == nil {
		e.cells = make([]batch.Cell, len(s.Columns))
	}
	clear(e.cells)
	for i, field := range e.fields {
		if joined, ok := field.Carried().(*batch.Cell); ok {
			e.cells[s.Own+i] = *joined
		} else {
			e.cells[s.Own+i].Value = e.valueOf(field)
		}
	}

	switch {
	case row == nil:
	case isJSON(e.format) && isObject(row):
		// The object keeps its own bytes, and gains no field that only others have.
		object := strings.TrimPrefix(strings.TrimSpace(row.Raw), "\uFEFF")
		columns, cells := s.Columns[s.Own:], e.cells[s.Own:]
		if row.Layout.Partitions != nil {
			columns, cells = withPartitions(row, columns, cells)
		}
		part.Data = json.AppendObject(part.Data, e.format, object, columns, cells)
		return e.checkLateFields(row)
	default:
		if err := e.place(row); err != nil {
			return batch.InFile(row.Layout.Name, err)
		}
	}
	switch e.format {
	case batch.Parquet:
		return e.typed.AddRow(part, row, e.cells)
	case batch.XLSX:
		return xlsx.AddRow(part, s, row, e.cells)
	case batch.CSV, batch.TSV:
		e.table.Add(part, e.cells)
	default:
		part.Data = json.AppendObject(part.Data, e.format, "{}", s.Columns, e.cells)
	}
	return nil
}

// isObject reports whether the record's own bytes are a sound JSON object.
func isObject(row *batch.Row) bool {
	isSound := row.Parsed && (row.Err == nil || utf8.ValidString(row.Raw))
	return row.Layout.Syntax == batch.JSONValues && isSound && strings.HasSuffix(strings.TrimSpace(row.Raw), "}")
}

// withPartitions puts a record's partitions before the columns of its results.
func withPartitions(row *batch.Row, results []batch.OutputColumn, answers []batch.Cell) (columns []batch.OutputColumn, cells []batch.Cell) {
	for p := range addedPartitions(row.Layout, row.Keys) {
		columns, cells = append(columns, batch.OutputColumn{Unique: p.Name}), append(cells, batch.Cell{Value: p.Value})
	}
	return append(columns, results...), append(cells, answers...)
}

// checkLateFields refuses a field with a result's name that the first records lacked.
func (e *encoder) checkLateFields(row *batch.Row) error {
	if !e.schema.IsSample {
		return nil
	}
	for _, column := range e.schema.Columns[e.schema.Own:] {
		if slices.Contains(row.Keys, column.Unique) {
			return fmt.Errorf("%s: the record has a field %q, as the results do, and the first records have none; add it to the first as null", row.Place(0), column.Unique)
		}
	}
	return nil
}

func (e *encoder) valueOf(field result.Field) batch.Value {
	of := batch.Number
	switch field.Kind() {
	case result.String:
		return batch.PlainValue(field.Text())
	case result.Bool:
		of = batch.Boolean
	case result.List:
		of = batch.List
	case result.Object:
		of = batch.Object
	}
	start := len(e.text)
	e.text = field.AppendJSON(e.text)
	if e.text[start] == 'n' {
		of = batch.Null
	}
	return batch.Value{Raw: batch.View(e.text[start:]), Kind: of}
}

// place puts the record's cells in their columns.
func (e *encoder) place(row *batch.Row) error {
	for p := range addedPartitions(row.Layout, row.Keys) {
		e.cells[e.schema.ByKey[p.Name]].Value = p.Value
	}
	own := ownCells(row)
	var typer batch.Typer
	if e.format != batch.CSV && e.format != batch.TSV {
		typer, _ = row.Layout.Native.(batch.Typer)
	}
	if row.Layout.Syntax == batch.JSONValues {
		for i := range own {
			if at, ok := e.schema.ByKey[row.Keys[i]]; ok {
				e.cells[at] = cellAt(row, i, typer)
			}
		}
		return nil
	}
	if row.Layout != e.layout {
		e.layout, e.places, e.movesColumns = row.Layout, e.places[:0], false
		for _, key := range keysOf(ownColumns(row.Layout)) {
			at, ok := e.schema.ByKey[key]
			if !ok {
				return errChanged
			}
			e.movesColumns = e.movesColumns || at != len(e.places)
			e.places = append(e.places, at)
		}
	}
	for i := range min(len(own), len(e.places)) {
		cell := cellAt(row, i, typer)
		if e.movesColumns {
			cell = moved(cell)
		}
		e.cells[e.places[i]] = cell
	}
	return nil
}

// cellAt returns one of a record's own cells, with its type unless typer is nil.
func cellAt(row *batch.Row, at int, typer batch.Typer) batch.Cell {
	cell := batch.Cell{Value: row.Cells[at]}
	if typer != nil {
		cell.Typed = typer.TypeOf(row, at)
	}
	return cell
}

// moved returns a cell for another column than its own, where a formula would read the
// wrong cells and so is text.
func moved(cell batch.Cell) batch.Cell {
	if cell.Type() == batch.Formula {
		cell.Typed = nil
	}
	return cell
}
