package records

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
)

// ErrNoLabel is why a record with a blank label is broken.
var ErrNoLabel = errors.New("the record has no label")

func pickColumns(r *batch.Row) error {
	l := r.Layout
	if l.Text == nil { // no JSON record so far has had a field to choose
		return errors.New("the record has no fields; give it a text")
	}
	if l.ID != nil {
		r.ID = find(r, l.ID)
	}
	if len(l.Text) == 1 && l.Text[0].Spill == 0 {
		if found := find(r, &l.Text[0]); found.Kind != batch.Missing && found.Kind < batch.List {
			r.Text = r.TextOf(found)
			return pickLabels(r)
		}
	}
	if err := joinText(r); err != nil {
		return err
	}
	return pickLabels(r)
}

// joinText joins the text columns, and the items of lists in them, with spaces.
func joinText(r *batch.Row) error {
	start, anyFound := len(r.Scratch), false
	for i := range r.Layout.Text {
		isFound, err := appendColumn(r, &r.Layout.Text[i], start)
		if err != nil {
			return err
		}
		anyFound = anyFound || isFound
	}
	if !anyFound {
		return fmt.Errorf("the record has no %s; add it, or choose another field with --text-column", batch.Excerpt(r.Layout.Text[0].Name))
	}
	r.Text = batch.View(r.Scratch[start:])
	return nil
}

// appendColumn adds a column to the text that is in r.Scratch from start.
func appendColumn(r *batch.Row, column *batch.Column, start int) (isFound bool, _ error) {
	found := find(r, column)
	for item := range json.Items(found) {
		if item.Kind >= batch.List {
			return true, fmt.Errorf("%s holds %s, not text; name a field inside it with --text-column %s", batch.Excerpt(column.Name), batch.Excerpt(found.Raw), batch.ShellWord(column.Name+".NAME"))
		}
		if item.Kind <= batch.Null || item.Raw == "" || item == (batch.Value{Raw: `""`, Kind: batch.JSONString}) {
			continue
		}
		if len(r.Scratch) > start {
			r.Scratch = append(r.Scratch, ' ')
		}
		r.Scratch = item.AppendText(r.Scratch)
	}
	if column.Spill > 0 {
		delimited.AppendSpill(r, column)
	}
	return found.Kind != batch.Missing, nil
}

func pickLabels(r *batch.Row) error {
	if r.Layout.Label == nil {
		return nil
	}
	pick := pickLabelCell
	if r.Layout.Marks != nil {
		pick = pickMarks
	}
	if err := pick(r); err != nil {
		return err
	}
	return pickGroupAndWeight(r)
}

func pickLabelCell(r *batch.Row) error {
	found := find(r, r.Layout.Label)
	separator := r.Layout.LabelSeparator
	isList := found.Kind == batch.List
	r.Multi = isList || separator != ""
	for item := range json.Items(found) {
		text := strings.TrimSpace(r.TextOf(item))
		spelled, isSpelled := spelledList(text)
		switch {
		case item.Kind >= batch.List:
			return fmt.Errorf("%s is not a label; name a field inside it with --label-column %s", batch.Excerpt(found.Raw), batch.ShellWord(r.Layout.Label.Name+".NAME"))
		case isSpelled && found.Kind != batch.List:
			isList, r.Multi = true, true
			for _, label := range spelled {
				r.AddLabel(label)
			}
		case separator != "":
			for label := range strings.SplitSeq(text, separator) {
				r.AddLabel(label)
			}
		case item.Kind == batch.Number:
			r.AddLabel(numberLabel(item.Raw))
		default:
			r.AddLabel(text)
		}
	}
	if len(r.Labels) > batch.MostCells {
		return batch.ErrManyLabels
	}
	if len(r.Labels) == 0 && r.Layout.Options.KeepUnlabelled {
		r.Multi = isList
		return nil
	}
	if len(r.Labels) == 0 && !r.Multi && r.Layout.Options.Labels == batch.LabelsRequired {
		return fmt.Errorf("%w in %s; add one", ErrNoLabel, batch.Excerpt(r.Layout.Label.Name))
	}
	return nil
}

// numberLabel spells 1.0 as 1, since tools write whole numbers either way.
func numberLabel(raw string) string {
	if !strings.ContainsAny(raw, ".eE") {
		return raw
	}
	parsed, err := strconv.ParseFloat(raw, 64)
	if err != nil || math.Abs(parsed) >= 1<<53 || math.Abs(parsed) < 1e-9 && parsed != 0 {
		return raw
	}
	return strconv.FormatFloat(parsed, 'f', -1, 64)
}

// find returns the value of a column, or one of kind missing.
func find(r *batch.Row, c *batch.Column) batch.Value {
	if c.Fixed != nil {
		return *c.Fixed
	}
	if r.Layout.Syntax != batch.JSONValues {
		if c.Index < len(r.Cells) {
			return r.Cells[c.Index]
		}
		return batch.Value{Kind: batch.Null}
	}
	for i, key := range r.Keys {
		if key == c.Path[0] {
			found := r.Cells[i]
			for _, step := range c.Path[1:] {
				found = json.Child(found, step)
			}
			return found
		}
	}
	return batch.Value{}
}
