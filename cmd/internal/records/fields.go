package records

import (
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// AppendFields appends the text of each of a sound row's text columns, which serves as long as the row.
func AppendFields(fields []string, r *Row) []string {
	if len(r.Layout.Text) < 2 {
		return append(fields, r.Text)
	}
	for i := range r.Layout.Text {
		start := len(r.Scratch)
		_, _ = appendColumn(r, &r.Layout.Text[i], start) // It did not fail when the row was parsed.
		fields = append(fields, batch.View(r.Scratch[start:]))
	}
	return fields
}

// AppendSame is AppendFields for [Options].SameColumns. Where records are deleted, the
// labels of fastText are such a column, as no option could name them.
func AppendSame(values []string, r *Row) []string {
	if r.Layout.Syntax == batch.LabelledLines && r.Layout.Options.Deletes {
		return append(values, r.Labels...)
	}
	for i := range r.Layout.Same {
		values = append(values, r.TextOf(find(r, &r.Layout.Same[i])))
	}
	if options := r.Layout.Options; options.Deletes && len(options.TextColumns) == 0 && r.Layout.Syntax == batch.JSONValues {
		return appendLateFields(values, r)
	}
	return values
}

// appendLateFields appends the names and values of the fields that are not read. The text
// was guessed because the first records had none, but later ones may differ in nothing else.
func appendLateFields(values []string, r *Row) []string {
	l := r.Layout
	for i, key := range r.Keys {
		isRead := slices.Contains(l.KeysRead, key) || l.ID != nil && slices.Index(l.ID.Path, key) == 0
		if !isRead && r.Cells[i].Kind != batch.Null {
			values = append(values, key, r.TextOf(r.Cells[i]))
		}
	}
	return values
}

// withFields gives a record its Fields and Same, if they were asked for.
func withFields(record Record, row *Row) Record {
	if !row.Layout.Options.KeepFields {
		return record
	}
	record.Fields, record.Same = []string{record.Text}, cloneAll(AppendSame(nil, row))
	if len(row.Layout.Text) > 1 {
		record.Fields = cloneAll(AppendFields(nil, row))
	}
	return record
}

func cloneAll(texts []string) []string {
	for i, text := range texts {
		texts[i] = strings.Clone(text)
	}
	return texts
}
