package cli

import (
	"slices"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

// hitTable writes a row for each hit: the results, then the document's own columns.
type hitTable struct {
	columns *records.ColumnSet
	// A collection holds values as text, so this has their types, by document.
	types [][]records.CellType

	withQuery, withExcerpt, withID, withText bool

	table *records.Table
	row   result.Result
	own   []records.Column
}

// note is given each document that is read from a file.
func (t *hitTable) note(record records.Record) {
	t.columns.Note(record.Columns)
	types := make([]records.CellType, len(record.Columns))
	for i, column := range record.Columns {
		types[i] = column.Type
	}
	t.types = append(t.types, types)
}

// create leaves out the id and the text if the columns hold them.
func (t *hitTable) create(inv *invocation, out tableFlags, info rank.CollectionInfo) (err error) {
	t.withID, t.withText = info.IDColumn != "id", info.TextColumn == ""
	if t.types == nil {
		for _, name := range info.Columns {
			t.columns.Note([]records.Column{{Name: name}})
		}
	}
	t.addResults("", rank.Result{})
	var names []string
	for _, field := range t.row.Fields(nil) {
		name := field.Name()
		for records.FindColumn(t.columns.Names(), name) >= 0 {
			name = "gramsift_" + name
		}
		names = append(names, name)
	}
	if t.table, err = inv.outputs.table(out.path, slices.Concat(names, t.columns.Names())...); err != nil {
		return err
	}
	t.table.EscapeFormulas(!out.noFormulaEscape)
	t.columns.AddSample(&t.row, "")
	return t.table.UseTypes(&t.row)
}

// addResults starts a row with the fields that come before the columns.
func (t *hitTable) addResults(query string, hit rank.Result) {
	t.row.Reset()
	if t.withQuery {
		t.row.String("query", query)
	}
	t.row.Float("score", hit.Score)
	if t.withExcerpt {
		t.row.String("excerpt", hit.Excerpt)
	}
	if t.withID {
		t.row.String("id", hit.ID)
	}
	if t.withText {
		t.row.String("text", hit.Text)
	}
}

func (t *hitTable) write(answers []answered) error {
	for _, answer := range answers {
		for _, hit := range answer.hits {
			t.own = t.own[:0]
			for i, column := range hit.Columns {
				t.own = append(t.own, records.Column{Name: column.Name, Value: column.Value})
				if t.types != nil {
					t.own[i].Type = t.types[hit.Number][i]
				}
			}
			t.addResults(answer.query, hit)
			t.columns.Add(&t.row, t.own)
			if err := t.table.Write(&t.row); err != nil {
				return err
			}
		}
	}
	return nil
}
