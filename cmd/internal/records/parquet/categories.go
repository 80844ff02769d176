package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
)

// pandas and R keep the categories of a column, their order and the unused ones too, only
// as the dictionary of its pages. So an output's dictionary starts with the input's.

// readCategories notes the dictionaries of such columns, while the first row group is open.
func (s *source) readCategories() {
	for i, field := range s.root.children {
		if s.readers == nil || !field.isString() || !s.notes[i].arrow.isDictionary() {
			continue
		}
		if dictionary := s.readers[field.first].pages.dictionary; dictionary != nil {
			for index := range int32(dictionary.Len()) {
				s.notes[i].categories = append(s.notes[i].categories, dictionary.Index(index))
			}
		}
	}
}

// withCategories returns the library's schema for t, with their categories given to columns.
func (t *Table) withCategories(root parquet.Node) *parquet.Schema {
	fields := slices.Clone(root.Fields())
	for at, c := range t.columns {
		if categories := c.ownNotes().categories; categories != nil {
			fields[at] = categoricalField{fields[at], categoricalType{fields[at].Type(), categories}}
		}
	}
	return parquet.NewSchema(t.root.Name, groupOf{root, fields})
}

type groupOf struct {
	parquet.Node
	fields []parquet.Field
}

func (g groupOf) Fields() []parquet.Field { return g.fields }

type categoricalField struct {
	parquet.Field
	kind categoricalType
}

func (f categoricalField) Type() parquet.Type { return f.kind }

type categoricalType struct {
	parquet.Type
	categories []parquet.Value
}

func (t categoricalType) NewDictionary(column, count int, data encoding.Values) parquet.Dictionary {
	dictionary := categoricalDictionary{t.Type.NewDictionary(column, count, data), t.categories}
	dictionary.Reset()
	return dictionary
}

type categoricalDictionary struct {
	parquet.Dictionary
	categories []parquet.Value
}

func (d categoricalDictionary) Reset() {
	d.Dictionary.Reset()
	d.Insert(make([]int32, len(d.categories)), d.categories)
}
