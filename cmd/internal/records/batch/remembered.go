package batch

import (
	"slices"
	"strings"
)

// takeRemembered gives each role that no flag has settled the columns that a model
// or an index was made from.
func (c *chooser) takeRemembered() error {
	if c.layout.Options.NoHeader {
		return nil
	}
	if err := c.takeModelText(); err != nil {
		return err
	}
	if err := c.takeModelLabels(); err != nil {
		return err
	}
	return c.takeModelID()
}

func (c *chooser) takeModelText() error {
	l, wanted := c.layout, c.layout.Options.ModelTextColumns
	if l.Text != nil {
		return nil
	}
	missing := c.missing(wanted)
	if len(missing) == 0 {
		return c.takeText(wanted)
	}
	// A page has one text, and so has a table of one column, whatever its name.
	own := filter(c.all, func(c Column) bool { return c.Fixed == nil && !IsUnnamed(c.Name) })
	if l.Syntax == Pages || len(own) <= 1 {
		return nil
	}
	return c.errorf("the text was in %s before, and there is no %s here; choose the text with --text-column, by name or number", quoteAll(wanted), quoteAll(missing))
}

func (c *chooser) takeModelLabels() (err error) {
	l, wanted := c.layout, c.layout.Options.ModelLabelColumns
	areMarks := len(wanted) > 1
	if l.Label != nil || l.Options.Labels == LabelsIgnored || areMarks && l.LabelSeparator != "" {
		return nil
	}
	switch missing := c.missing(wanted); {
	case len(missing) == len(wanted):
		return nil
	case len(missing) > 0:
		return c.errorf("the model's labels were in %s, and there is no %s here; add what is missing, or choose the labels with --label-column", Plural(len(wanted), "column"), quoteAll(missing))
	case areMarks:
		return c.takeMarks(wanted)
	}
	l.Label, err = c.given(&LabelRole, wanted[0])
	return err
}

func (c *chooser) takeModelID() (err error) {
	l, wanted := c.layout, c.layout.Options.ModelIDColumn
	switch {
	case l.ID != nil || wanted == "":
	case c.has(wanted):
		l.ID, err = c.given(&IDRole, wanted)
	case l.Syntax != Pages:
		err = c.errorf("the ids were in %s before, and there is no such column here; choose the id with --id-column, by name or number", Excerpt(wanted))
	}
	return err
}

// useModelSeparator splits the labels of the column whose labels were split before.
func (l *Layout) useModelSeparator() {
	wanted := l.Options.ModelLabelColumns
	if l.LabelSeparator == "" && l.Label != nil && l.Marks == nil && len(wanted) == 1 && Fold(l.Label.Name) == Fold(wanted[0]) {
		l.LabelSeparator = l.Options.ModelLabelSeparator
	}
}

func (c *chooser) has(name string) bool {
	return slices.ContainsFunc(c.all, func(c Column) bool {
		return Fold(c.Name) == Fold(name) || c.Holds == List && strings.HasPrefix(name, c.Name+".")
	})
}

func (c *chooser) missing(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), c.has)
}

func quoteAll(names []string) string {
	const most = 5
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Excerpt(name))
	}
	if len(names) > most {
		quoted = append(quoted, Plural(len(names)-most, "other"))
	}
	return strings.Join(quoted, " and ")
}

// NamesOf returns the names by which the columns can be found in other files, or
// nil if they have none that tell them apart.
func (l *Layout) NamesOf(columns ...Column) (names []string) {
	for _, column := range columns {
		if IsUnnamed(column.Name) {
			continue
		}
		first := slices.Index(l.Header, column.Name)
		if l.Options.NoHeader || slices.Contains(l.Header[first+1:], column.Name) {
			return nil
		}
		names = append(names, column.Name)
	}
	return names
}
