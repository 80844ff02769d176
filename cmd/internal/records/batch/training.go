package batch

import (
	"slices"
	"strings"
)

// The roles that only a flag gives.
var (
	groupRole  = role{noun: "group", flag: "--group-column"}
	weightRole = role{noun: "weight", flag: "--weight-column"}
)

// takeForTraining takes the columns of marks, groups and weights.
func (c *chooser) takeForTraining() (err error) {
	l := c.layout
	for _, name := range l.Options.MarkColumns {
		found, err := c.given(&LabelRole, name)
		if err != nil {
			return err
		}
		if IsUnnamed(found.Name) {
			return c.errorf("column %s has no name to be its label; name it in the header", name)
		}
		l.Marks, l.Label = append(l.Marks, *found), found
	}
	if name := l.Options.GroupColumn; name != "" {
		if l.Group, err = c.given(&groupRole, name); err != nil {
			return err
		}
	}
	if name := l.Options.WeightColumn; name != "" {
		l.Weight, err = c.given(&weightRole, name)
	}
	return err
}

// takeModelText takes the text from the columns that a model was trained on. Input
// with none of them is read as usual, but a part of them would be misread.
func (c *chooser) takeModelText() error {
	l, wanted := c.layout, c.layout.Options.ModelTextColumns
	if len(l.Options.TextColumns) > 0 || len(wanted) == 0 || l.Options.NoHeader {
		return nil
	}
	missing := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		return slices.ContainsFunc(c.all, func(c Column) bool {
			return Fold(c.Name) == Fold(name) || c.Holds == List && strings.HasPrefix(name, c.Name+".")
		})
	})
	switch len(missing) {
	case len(wanted):
		l.Options.Warn(l.Name + ": the model was trained on the text of " + quoteAll(wanted) + ", which is missing here; to choose the text, give --text-column")
		return nil
	case 0:
		return c.takeText(wanted)
	}
	return c.errorf("the model was trained on the text of %s, and %s is missing; add it, or choose the text with --text-column", quoteAll(wanted), quoteAll(missing))
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = Excerpt(name)
	}
	return strings.Join(quoted, " and ")
}

// TextNames returns the names by which the text's columns can be found in other
// files, or nil if they have none, or just the one that is always looked for.
func (l *Layout) TextNames() (names []string) {
	for _, column := range l.Text {
		if IsUnnamed(column.Name) {
			continue
		}
		first := slices.Index(l.Header, column.Name)
		if isRepeated := slices.Contains(l.Header[first+1:], column.Name); isRepeated || l.Options.NoHeader {
			return nil
		}
		names = append(names, column.Name)
	}
	if len(names) == 1 && TextRole.IsUsual(names[0], 0) {
		return nil
	}
	return names
}

// ColumnsRead returns those that have a role, but for the id.
func (l *Layout) ColumnsRead() []Column {
	read := slices.Concat(l.Text, l.Marks)
	for _, column := range []*Column{l.Label, l.Group, l.Weight} {
		if column != nil {
			read = append(read, *column)
		}
	}
	return read
}
