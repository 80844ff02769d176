package records

import (
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/parquet"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// ColumnSet lays the columns of records that are held in memory out as fields of a
// result, which a table then writes as it does a record's own.
type ColumnSet struct {
	format  Format
	names   []string
	placeOf map[string]int
	types   []parquet.JoinedColumn
	cells   []batch.Cell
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
			s.names, s.types, s.cells = append(s.names, column.Name), append(s.types, parquet.JoinedColumn{}), append(s.cells, batch.Cell{})
		}
		if s.format == batch.Parquet {
			s.types[at].Add(column.cell())
		}
	}
}

// AddSample adds a field of each column's type, named by prefix and the column.
func (s *ColumnSet) AddSample(sample *result.Result, prefix string) {
	for i, name := range s.names {
		sample.Carry(prefix+name, &s.types[i])
	}
}

// Add adds a field for each column of the set, which is null if columns lacks it. The
// fields hold until the next call.
func (s *ColumnSet) Add(fields *result.Result, columns []Column) {
	clear(s.cells)
	for _, column := range columns {
		s.cells[s.placeOf[column.Name]] = column.cell()
	}
	for i, name := range s.names {
		fields.Carry(name, &s.cells[i])
	}
}
