package batch

import (
	"strings"
)

// Part is the output for one batch of records.
type Part struct {
	Data    []byte
	Escaped int // the cells of Data that would have been formulas

	Native any     // the rows, for a format that does not write them to Data
	Layout *Layout // of the records in Data, where they are copied as they stand
	Groups map[string]*Part
	aside  *Part
}

// Reset empties p for reuse.
func (p *Part) Reset() {
	p.Data, p.Escaped, p.Native, p.Layout = KeepSmall(p.Data), 0, nil, nil
	// Hundreds of groups must not each keep room for a whole batch.
	clear(p.Groups)
	if p.aside != nil {
		p.aside.Reset()
	}
}

// Aside returns the part for a second output of the same batch.
func (p *Part) Aside() *Part {
	if p.aside == nil {
		p.aside = new(Part)
	}
	return p.aside
}

// Group returns the part of p that goes to the named file of a folder.
func (p *Part) Group(name string) *Part {
	found := p.Groups[name]
	if found == nil {
		if p.Groups == nil {
			p.Groups = map[string]*Part{}
		}
		found = new(Part)
		p.Groups[strings.Clone(name)] = found
	}
	return found
}

// RowsOf returns the native rows of a part, for a format that keeps them in a slice.
func RowsOf[T any](p *Part) *[]T {
	if p.Native == nil {
		p.Native = new([]T)
	}
	return p.Native.(*[]T)
}

// OutputColumn is a column of an output.
type OutputColumn struct {
	Name   string // as the input has it
	Unique string // for formats in which names cannot repeat or be empty
}

// Schema is the columns of an output: those of all the inputs, then the results.
type Schema struct {
	Columns  []OutputColumn
	Own      int            // how many come from the inputs
	IsSample bool           // later JSON records may have other fields too
	ByKey    map[string]int // the place of each name, with a suffix where an input repeats it
}

// Column returns the place of a column, which it adds if the key is new.
func (s *Schema) Column(key, name string) int {
	at, ok := s.ByKey[key]
	if !ok {
		at = len(s.Columns)
		s.ByKey[strings.Clone(key)] = at
		s.Columns = append(s.Columns, OutputColumn{Name: strings.Clone(name)})
	}
	return at
}

// A Sink writes parts in one format.
type Sink interface {
	Write(part *Part) error
	Finish() error
}
