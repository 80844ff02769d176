package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// Column is a column of a record, or a top-level field of a JSON one.
type Column struct {
	Name  string // distinct within the record
	Value string // "" for null
	// IsJSON marks a number, a boolean, a list, an object or null, which Value spells as JSON does.
	IsJSON bool
}

// KeepColumns makes the records of later passes have their Columns.
func (c *Corpus) KeepColumns() { c.allColumns, c.keepColumns = true, true }

func (c *Corpus) withColumns(record Record, row *batch.Row) Record {
	if !c.keepColumns {
		return record
	}
	cells, names := ownCells(row), row.Keys
	if row.Layout.Syntax != batch.JSONValues {
		names = ownColumns(row.Layout)
	}
	record.Columns = make([]Column, min(len(cells), len(names)))
	taken := make(map[string]bool, len(record.Columns))
	for i := range record.Columns {
		name := strings.Clone(names[i])
		if name == "" {
			name = "column" + strconv.Itoa(i+1)
		}
		for taken[name] {
			name += "_" + strconv.Itoa(i+1)
		}
		taken[name] = true
		isText := cells[i].Kind >= batch.Plain && cells[i].Kind < batch.Number
		record.Columns[i] = Column{name, strings.Clone(row.TextOf(cells[i])), !isText}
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
