package records

import "github.com/gramsift/gramsift/cmd/internal/records/batch"

// TextColumns names the columns of the text, for [Options].ModelTextColumns. Like the
// methods below, it speaks of the first record, once that has been read, and gives
// nothing for input whose columns have no names.
func (c *Corpus) TextColumns() []string { return c.first.NamesOf(c.first.Text...) }

// IDColumn names the column of the ids, for [Options].ModelIDColumn.
func (c *Corpus) IDColumn() string {
	if c.first.ID == nil {
		return ""
	}
	if names := c.first.NamesOf(*c.first.ID); names != nil {
		return names[0]
	}
	return ""
}

// LabelColumns names the column of the labels, or the columns of marks, for
// [Options].ModelLabelColumns.
func (c *Corpus) LabelColumns() []string {
	if c.first.Marks == nil && c.first.Label != nil {
		return c.first.NamesOf(*c.first.Label)
	}
	return c.first.NamesOf(c.first.Marks...)
}

// LabelColumn names the column in which an output has the first record's labels, or
// is "" if there is none.
func (c *Corpus) LabelColumn() string {
	switch l := c.first; {
	case l.Label != nil:
		return l.Label.Name
	case l.Syntax == batch.LabelledLines, l.Syntax == batch.WholeFile:
		return "label" // as in ownColumns
	}
	return ""
}
