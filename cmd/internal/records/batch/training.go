package batch

import "slices"

// The roles that only a flag gives.
var (
	groupRole  = role{flag: "--group-column"}
	weightRole = role{flag: "--weight-column"}
)

// takeForTraining takes the columns of marks, groups and weights.
func (c *chooser) takeForTraining() (err error) {
	l := c.layout
	if err := c.takeMarks(l.Options.MarkColumns); err != nil {
		return err
	}
	if name := l.Options.GroupColumn; name != "" {
		l.Group, err = c.given(&groupRole, name)
		if err != nil {
			return err
		}
	}
	if name := l.Options.WeightColumn; name != "" {
		l.Weight, err = c.given(&weightRole, name)
	}
	return err
}

func (c *chooser) takeMarks(names []string) error {
	l := c.layout
	for _, name := range names {
		found, err := c.given(&LabelRole, name)
		if err != nil {
			return err
		}
		if IsUnnamed(found.Name) {
			return c.errorf("column %s has no name to be its label; name it in the header", name)
		}
		l.Marks, l.Label = append(l.Marks, *found), found
	}
	return nil
}

// ColumnsRead returns those that have a role, but for the id.
func (l *Layout) ColumnsRead() []Column {
	read := slices.Concat(l.Text, l.Same, l.Marks)
	for _, column := range []*Column{l.Label, l.Group, l.Weight} {
		if column != nil {
			read = append(read, *column)
		}
	}
	return read
}
