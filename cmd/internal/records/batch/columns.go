package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Column is a column of a table, or a field of JSON records.
type Column struct {
	Name   string
	Index  int      // in a table
	Path   []string // in JSON
	Sample string
	Holds  Kind
	Fixed  *Value // of a partition
}

// role is what a column is read for.
type role struct {
	noun string
	flag string
	// Usual names, folded. One in an earlier group wins over any in a later one.
	usual [2]string
}

// The roles.
var (
	TextRole = role{"text", "--text-column", [2]string{
		"text",
		"texts body content contents message msg review reviewtext sentence comment commenttext tweet tweettext fulltext document doc utterance query question description abstract article sms post feedback",
	}}
	LabelRole = role{"label", "--label-column", [2]string{
		"label labels",
		"class classes category categories target intent sentiment topic topics tag tags language lang",
	}}
	IDRole = role{"id", "--id-column", [2]string{"id", "docid documentid uid uuid"}}
)

// Fold reduces a name to its letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsSpace(char) || char == '_' || char == '-' || unicode.Is(unicode.Cf, char) {
			return -1
		}
		return unicode.ToLower(char)
	}, norm.NFC.String(name))
}

func (r *role) IsUsual(name string, group int) bool {
	return strings.Contains(" "+r.usual[group]+" ", " "+Fold(name)+" ")
}

// matches returns the columns with the best usual name, nested ones last.
func (r *role) matches(columns []Column) []Column {
	for _, nested := range []bool{false, true} {
		for group := range r.usual {
			found := filter(columns, func(c Column) bool {
				if nested {
					return len(c.Path) > 1 && r.noun == "text" && c.Holds != Object && r.IsUsual(c.Path[len(c.Path)-1], group)
				}
				return c.Holds != Object && r.IsUsual(c.Name, group)
			})
			if len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

func filter(columns []Column, keep func(Column) bool) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return !keep(c) })
}

// IsUnnamed also knows the names that pandas makes up for columns without one.
func IsUnnamed(name string) bool { return IsBlank(name) || strings.HasPrefix(name, "Unnamed: ") }

// chooser gives each role its columns.
type chooser struct {
	layout *Layout
	all    []Column
	free   []Column
}

// Choose sets the text, label and id columns from the options and usual names.
func (l *Layout) Choose(columns []Column) error {
	columns = l.withPartitions(columns)
	c := chooser{layout: l, all: columns}
	c.free = filter(columns, func(c Column) bool { return c.Holds != Object && (l.Options.NoHeader || !IsUnnamed(c.Name)) })
	if err := c.takeGiven(); err != nil {
		return err
	}
	if err := c.takeUsual(); err != nil {
		return err
	}
	if l.Syntax == JSONValues {
		for _, column := range l.ColumnsRead() {
			l.KeysRead = append(l.KeysRead, column.Path[0])
		}
	}
	return nil
}

func (l *Layout) withPartitions(columns []Column) []Column {
	for i, p := range l.Partitions {
		if !slices.ContainsFunc(columns, func(c Column) bool { return c.Name == p.Name }) {
			added := Column{Name: p.Name, Index: -1, Path: []string{p.Name}, Sample: p.Value.Raw, Holds: p.Value.Kind, Fixed: &l.Partitions[i].Value}
			columns = append(slices.Clip(columns), added)
		}
	}
	return columns
}

func (c *chooser) take(chosen Column) *Column {
	c.free = filter(c.free, func(other Column) bool { return other.Name != chosen.Name || other.Index != chosen.Index })
	return &chosen
}

func (c *chooser) takeText(names []string) error {
	for _, name := range names {
		found, err := c.given(&TextRole, name)
		if err != nil {
			return err
		}
		c.layout.Text = append(c.layout.Text, *found)
	}
	return nil
}

func (c *chooser) takeGiven() (err error) {
	l := c.layout
	if err := cmp.Or(c.takeText(l.Options.TextColumns), c.takeModelText(), c.takeForTraining()); err != nil {
		return err
	}
	if l.Options.LabelColumn != "" {
		if l.Label, err = c.given(&LabelRole, l.Options.LabelColumn); err != nil {
			return err
		}
	}
	if l.Options.IDColumn != "" {
		l.ID, err = c.given(&IDRole, l.Options.IDColumn)
	}
	return err
}

// given finds a column by exact name, folded name, number, or path into a list.
func (c *chooser) given(r *role, name string) (*Column, error) {
	found := filter(c.all, func(c Column) bool { return c.Name == name })
	if len(found) == 0 {
		found = filter(c.all, func(c Column) bool { return Fold(c.Name) == Fold(name) })
	}
	if len(found) == 1 {
		return c.take(found[0]), nil
	} else if len(found) > 1 {
		return nil, c.errorf("%s are named %s; give %s with a number", Plural(len(found), "column"), Excerpt(name), r.flag)
	}
	top := filter(c.all, func(c Column) bool { return len(c.Path) <= 1 })
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(top) {
		return c.take(top[number-1]), nil
	}
	for _, outer := range c.all {
		if rest, ok := strings.CutPrefix(name, outer.Name+"."); ok && outer.Holds == List {
			steps := strings.Split(rest, ".")
			if _, err := strconv.Atoi(steps[0]); err == nil {
				return &Column{Name: name, Path: slices.Concat(outer.Path, steps)}, nil
			}
		}
	}
	if c.layout.Syntax == JSONValues && c.layout.Format != Parquet {
		return nil, c.errorf("the first records have no field %s; if later ones do, add it to the first as null, or else give %s one of these names or numbers", Excerpt(name), r.flag)
	}
	return nil, c.errorf("there is no column %s; give %s one of these names or numbers", Excerpt(name), r.flag)
}

func (c *chooser) takeUsual() error {
	l := c.layout
	if ids := IDRole.matches(c.free); l.ID == nil && len(ids) == 1 {
		l.ID = c.take(ids[0])
	}
	if texts := TextRole.matches(c.free); l.Text == nil && len(texts) == 1 {
		l.Text = []Column{*c.take(texts[0])}
	}
	labels := LabelRole.matches(c.free)
	if l.Label == nil && len(labels) == 1 {
		l.Label = c.take(labels[0])
	}

	// A role that no name settles goes to the only column left, if there is one.
	own := filter(c.free, func(c Column) bool { return c.Fixed == nil })
	if l.Text == nil && len(own) == 1 && own[0].Holds != Number && own[0].Holds != List {
		l.Text = []Column{*c.take(own[0])}
	}
	needsLabel := l.Label == nil && l.Options.Labels == LabelsRequired
	if needsLabel && l.Text != nil && len(c.free) == 1 {
		l.Label, needsLabel = c.take(c.free[0]), false
		l.Options.Warn(fmt.Sprintf("%s: taking the labels from %s, the only other column", l.Name, Excerpt(l.Label.Name)))
	}
	switch {
	case l.Text == nil && needsLabel:
		return c.errorf("cannot tell which columns hold the text and the label; choose with --text-column and --label-column, by name or number")
	case l.Text == nil:
		return c.errorf("cannot tell which column holds the text; choose with --text-column, by name or number")
	case needsLabel:
		return c.errorf("cannot tell which column holds the label; choose with --label-column, by name or number")
	}
	if l.Text[0].Holds == List && len(l.Options.TextColumns)+len(l.Options.ModelTextColumns) == 0 {
		l.Options.Warn(fmt.Sprintf("%s: %s is a list, whose items are joined into one text for each record", l.Name, Excerpt(l.Text[0].Name)))
	}
	switch {
	case l.Options.Labels == LabelsIgnored:
		l.Label = nil
	case l.Label == nil && len(labels) > 1:
		l.Options.Warn(fmt.Sprintf("%s: no labels are read, as both %s and %s could hold them; choose with --label-column", l.Name, Excerpt(labels[0].Name), Excerpt(labels[1].Name)))
	}
	return nil
}

// errorf adds the list of columns, each with a sample, to a message.
func (c *chooser) errorf(format string, args ...any) error {
	const most = 50
	var listing strings.Builder
	number := 0
	for _, column := range c.all[:min(len(c.all), most)] {
		position, name := "", ShellWord(column.Name)
		if len(column.Path) <= 1 {
			number++
			position = strconv.Itoa(number)
		}
		if IsBlank(column.Name) {
			name = "(no name)"
		}
		fmt.Fprintf(&listing, "\n  %3s  %-16s  %s", position, name, Excerpt(column.Sample))
	}
	if len(c.all) > most {
		fmt.Fprintf(&listing, "\n  and %d more", len(c.all)-most)
	}
	if c.layout.Syntax == Delimited && !c.layout.Options.NoHeader {
		listing.WriteString("\nIf these names are really the first record, add --no-header.")
	}
	if c.layout.Format != Parquet && slices.ContainsFunc(c.all, func(c Column) bool { return c.Holds >= List }) {
		listing.WriteString("\nIf the records are inside one of these, export them as an array or one to a line, as with jq -c '.data[]' or pandas' orient=\"records\".")
	}
	return Placed(fmt.Errorf("%s: %s:%s", c.layout.Name, fmt.Sprintf(format, args...), listing.String()))
}
