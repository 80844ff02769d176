package batch

import "slices"

var sameRole = role{flag: "--same"}

func (c *chooser) takeSame() error {
	for _, name := range c.layout.Options.SameColumns {
		found, err := c.given(&sameRole, name)
		if err != nil {
			return err
		}
		c.layout.Same = append(c.layout.Same, *found)
	}
	return nil
}

// checkSafeToDelete refuses a guessed text beside columns that could tell two records
// apart. An id differs even between copies, and a page's other columns are no content.
func (c *chooser) checkSafeToDelete() error {
	l := c.layout
	if !l.Options.Deletes || l.Syntax == Pages {
		return nil
	}
	compared := slices.Concat(l.Text, l.Same)
	if l.ID != nil {
		compared = append(compared, *l.ID)
	}
	others := filter(c.all, func(column Column) bool {
		isCompared := slices.ContainsFunc(compared, func(o Column) bool { return o.Name == column.Name && o.Index == column.Index })
		return !isCompared && column.Holds != Object && (len(column.Samples) > 0 || !IsUnnamed(column.Name))
	})
	if len(others) == 0 {
		return nil
	}
	return c.errorf("comparing only %s could drop records that differ in %s; give --text-column for each column to compare, by name or number",
		Excerpt(l.Text[0].Name), Excerpt(others[0].Name))
}
