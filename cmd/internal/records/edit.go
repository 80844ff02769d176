package records

import (
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
	"github.com/gramsift/gramsift/fault"
)

// CheckEditable returns why [SetText] cannot change a row of this input, if it cannot.
// The error names the option that asked for that.
func CheckEditable(r *Row, option fault.Option) error {
	switch l := r.Layout; {
	case l.Syntax == batch.Lines || l.Syntax == batch.LabelledLines:
		return batch.OptionErrorf("%s is for records of several lines, and each line of %s is a record; give JSON Lines, a table, WET or a folder", option, l.Name)
	case l.Syntax == batch.WholeFile && l.Options.Whole:
		return batch.OptionErrorf("%s does not apply with %s, which writes no text; give the files' folder instead", option, fault.Option("whole"))
	case len(l.Text) > 1 || len(l.Text) == 1 && l.Text[0].Fixed != nil:
		return batch.OptionErrorf("%s can rewrite only one column; give one %s", option, batch.TextColumn)
	case l.Syntax == batch.JSONValues && r.Err == nil && find(r, &l.Text[0]).Kind == batch.List:
		return batch.OptionErrorf("%s cannot rewrite the list %s at %s; give a %s that holds a string", option, batch.Excerpt(l.Text[0].Name), r.Place(0), batch.TextColumn)
	}
	return nil
}

// SetText changes the text of a record that is not broken, and leaves the rest of
// it as it stands. The text must stay unchanged until the row has been written.
func SetText(r *Row, text string) {
	switch l := r.Layout; l.Syntax {
	case batch.JSONValues:
		json.Replace(r, find(r, &l.Text[0]), text)
	case batch.Delimited:
		delimited.ClearSpill(r, &l.Text[0])
		delimited.Replace(r, l.Text[0].Index, text)
	case batch.Pages:
		r.Cells[l.Text[0].Index] = batch.PlainValue(text)
	case batch.WholeFile:
		r.Raw = text
	}
	r.Text, r.IsEdited = text, true
}
