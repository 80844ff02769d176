package batch

import (
	"fmt"
	"slices"
	"strings"
)

// role is what a column is read for.
type role struct {
	flag string
	// Usual names, folded. One in an earlier group wins over any in a later one.
	usual [2]string
}

// The roles.
var (
	TextRole = role{"--text-column", [2]string{
		"text",
		"texts body content contents message msg review reviewtext sentence comment commenttext tweet tweettext fulltext document doc utterance query question description abstract article sms post feedback",
	}}
	LabelRole = role{"--label-column", [2]string{
		"label labels",
		"class classes category categories target intent sentiment topic topics tag tags language lang",
	}}
	IDRole    = role{"--id-column", [2]string{"id", "docid documentid uid uuid"}}
	titleRole = role{usual: [2]string{
		"title headline heading reviewtitle reviewheadline posttitle questiontitle articletitle",
		"subject subjectline emailsubject",
	}}
)

// IsUsual reports whether a name is among the role's first choices, group 0, or its others.
func (r *role) IsUsual(name string, group int) bool {
	return strings.Contains(" "+r.usual[group]+" ", " "+Fold(name)+" ")
}

func (r *role) knows(name string) bool { return r.IsUsual(name, 0) || r.IsUsual(name, 1) }

// IsUsualName reports whether any role goes by the name.
func IsUsualName(name string) bool {
	return TextRole.knows(name) || LabelRole.knows(name) || IDRole.knows(name) || titleRole.knows(name)
}

// matches returns the columns with the best usual name. Only a text may be nested.
func (r *role) matches(columns []Column) []Column {
	for _, nested := range []bool{false, true} {
		for group := range r.usual {
			found := filter(columns, func(c Column) bool {
				if nested {
					return len(c.Path) > 1 && r == &TextRole && r.IsUsual(c.lastName(), group)
				}
				return r.IsUsual(c.Name, group)
			})
			if len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

// mayBeText refuses numbers. One record, which may be all that a pipe has delivered,
// is too little to overrule the name "text".
func mayBeText(c Column) bool {
	return !c.HoldsNumbers() || len(c.Samples) == 1 && TextRole.IsUsual(c.Name, 0)
}

// guess settles the roles that are still open.
func (c *chooser) guess() error {
	l := c.layout
	isTextGiven := l.Text != nil
	if ids := IDRole.matches(c.free); l.ID == nil && len(ids) == 1 {
		l.ID = c.take(ids[0])
	}
	if texts := TextRole.matches(filter(c.free, mayBeText)); l.Text == nil && len(texts) == 1 {
		l.Text = []Column{*c.take(texts[0])}
	}
	labels := LabelRole.matches(c.free)
	if l.Label == nil && len(labels) == 1 {
		l.Label = c.take(labels[0])
	}

	// A role that no name settles goes to the only column left, if there is one.
	own := filter(c.free, func(c Column) bool { return c.Fixed == nil })
	if l.Text == nil && len(own) == 1 && (mayBeText(own[0]) || c.isOnlyColumn(own[0])) && own[0].Holds != List {
		l.Text = []Column{*c.take(own[0])}
	}
	if l.Label == nil && l.Options.Labels == LabelsRequired && l.Text != nil && len(c.free) == 1 {
		l.Label = c.take(c.free[0])
		l.warnOnce("taking the labels from %s, the only other column", Excerpt(l.Label.Name))
	}
	if err := c.checkSettled(); err != nil {
		return err
	}
	if !isTextGiven {
		if err := c.checkSafeToDelete(); err != nil {
			return err
		}
		c.finishText()
	}
	switch {
	case l.Options.Labels == LabelsIgnored:
		l.Label = nil
	case l.Label == nil && len(labels) > 1 && !l.Options.KeepUnlabelled:
		return c.errorf("%s could each hold the label; choose with --label-column, by name or number", quoteAll(namesOf(labels)))
	}
	return nil
}

// isOnlyColumn reports whether there is nothing to guess, as in a list of phone numbers.
// To compare records, such a list may have ids. A number for a name is its first record.
func (c *chooser) isOnlyColumn(column Column) bool {
	return (len(c.all) == 1 || c.layout.Options.KeepFields) && !IsNumber(column.Name)
}

func (c *chooser) checkSettled() error {
	l, why := c.layout, ""
	needsLabel := l.Label == nil && l.Options.Labels == LabelsRequired
	isRefused := func(column Column) bool {
		return !mayBeText(column) && (len(c.free) == 1 || TextRole.knows(column.lastName()))
	}
	if at := slices.IndexFunc(c.free, isRefused); at >= 0 {
		why = fmt.Sprintf(", as %s holds numbers", Excerpt(c.free[at].Name))
	}
	switch {
	case l.Text == nil && needsLabel:
		return c.errorf("cannot tell which columns hold the text and the label%s; choose with --text-column and --label-column, by name or number", why)
	case l.Text == nil:
		return c.errorf("cannot tell which column holds the text%s; choose with --text-column, by name or number", why)
	case needsLabel:
		return c.errorf("cannot tell which column holds the label; choose with --label-column, by name or number")
	}
	return nil
}

// finishText adds its title to a text that was guessed, and says what was passed over.
func (c *chooser) finishText() {
	l, body := c.layout, c.layout.Text[0]
	if body.Holds == List {
		l.warnOnce("%s is a list, whose items are joined into one text for each record", Excerpt(body.Name))
	}
	if title, found := c.titleOf(body); found && l.Options.WithTitle {
		l.Text = []Column{*c.take(title), body}
	}
	if others := filter(c.free, Column.holdsProse); len(others) > 0 {
		l.warnOnce("reading the text from %s, and not from %s; choose with --text-column, or repeat it to join several", quoteAll(namesOf(l.Text)), quoteAll(namesOf(others)))
	}
}

// titleOf finds the title beside a text. A subject that repeats is a school subject or
// a section of a paper, and may well give away the label.
func (c *chooser) titleOf(body Column) (title Column, found bool) {
	for group := range titleRole.usual {
		for _, column := range c.free {
			isTitle := titleRole.IsUsual(column.lastName(), group) && column.Holds < List && !column.HoldsNumbers()
			isCategory := group > 0 && column.holdsCategories() && !slices.ContainsFunc(column.Samples, IsProse)
			if isTitle && !isCategory && column.Fixed == nil && slices.Equal(column.parent(), body.parent()) {
				return column, true
			}
		}
	}
	return Column{}, false
}

func namesOf(columns []Column) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}
