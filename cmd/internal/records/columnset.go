package records

import (
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/parquet"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// ColumnSet lays the columns of records that are held in memory out as fields of a
// result. Numbers, booleans and nulls stay what they are.
type ColumnSet struct {
	format  Format
	names   []string
	placeOf map[string]int
	types   []parquet.ColumnType
	cells   []Column
}

// NewColumnSet returns an empty set for a table of the given format.
func NewColumnSet(format Format) *ColumnSet {
	return &ColumnSet{format: format, placeOf: map[string]int{}}
}

// Names lists the columns, in order of appearance.
func (s *ColumnSet) Names() []string { return s.names }

// Note takes in one record's columns. All records are noted before any is added.
func (s *ColumnSet) Note(columns []Column) {
	for _, column := range columns {
		at, seen := s.placeOf[column.Name]
		if !seen {
			at, s.placeOf[column.Name] = len(s.names), len(s.names)
			s.names, s.types, s.cells = append(s.names, column.Name), append(s.types, parquet.ColumnType{}), append(s.cells, Column{})
		}
		s.types[at].Add(batch.Value{Raw: column.Value, Kind: column.kind()})
	}
}

func (c Column) kind() batch.Kind {
	switch {
	case !c.IsJSON:
		return batch.Plain
	case c.Value == "":
		return batch.Null
	case c.Value == "true" || c.Value == "false":
		return batch.Boolean
	case c.Value[0] == '[':
		return batch.List
	case c.Value[0] == '{':
		return batch.Object
	}
	return batch.Number
}

// AddSample adds a field of each column's type, named by prefix and the column.
func (s *ColumnSet) AddSample(sample *result.Result, prefix string) {
	for i, name := range s.names {
		s.types[i].AddSample(sample, prefix+name)
	}
}

// Add adds a field for each column of the set, which is null if columns lacks it.
func (s *ColumnSet) Add(fields *result.Result, columns []Column) {
	for i := range s.cells {
		s.cells[i] = Column{IsJSON: true}
	}
	for _, column := range columns {
		s.cells[s.placeOf[column.Name]] = column
	}
	for i, cell := range s.cells {
		switch kind := cell.kind(); {
		case kind == batch.Null:
			fields.Null(s.names[i])
		case kind == batch.Boolean:
			fields.Bool(s.names[i], cell.Value == "true")
		// Number writes any JSON as it stands, but a workbook would round it.
		case kind == batch.Number && s.format != batch.XLSX, cell.IsJSON && isJSON(s.format):
			fields.Number(s.names[i], cell.Value)
		default:
			fields.String(s.names[i], cell.Value)
		}
	}
}
