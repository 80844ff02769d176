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
	Name    string
	Index   int      // in a table
	Path    []string // in JSON
	Samples []string // the values of the first records, but for blank ones
	Spill   int      // how many unnamed columns after it a text may run on into
	Holds   Kind
	Fixed   *Value // of a partition
}

// lastName is the name of a nested field within its object.
func (c Column) lastName() string {
	if len(c.Path) > 1 {
		return c.Path[len(c.Path)-1]
	}
	return c.Name
}

func (c Column) parent() []string { return c.Path[:max(len(c.Path)-1, 0)] }

// Fold reduces a name to its letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsSpace(char) || char == '_' || char == '-' || unicode.Is(unicode.Cf, char) {
			return -1
		}
		return unicode.ToLower(char)
	}, norm.NFC.String(name))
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

// Choose sets the text, label and id columns from the flags, or else from what a model
// remembers, or else by a guess.
func (l *Layout) Choose(columns []Column) error {
	columns = l.withPartitions(columns)
	c := chooser{layout: l, all: columns}
	c.free = filter(columns, func(c Column) bool { return c.Holds != Object && (l.Options.NoHeader || !IsUnnamed(c.Name)) })
	l.LabelSeparator = l.Options.LabelSeparator
	for _, step := range []func() error{c.takeGiven, c.takeRemembered, c.guess} {
		if err := step(); err != nil {
			return err
		}
	}
	l.useModelSeparator()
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
			added := Column{Name: p.Name, Index: -1, Path: []string{p.Name}, Samples: []string{p.Value.Raw}, Holds: p.Value.Kind, Fixed: &l.Partitions[i].Value}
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
	if err := cmp.Or(c.takeText(l.Options.TextColumns), c.takeSame(), c.takeForTraining()); err != nil {
		return err
	}
	if l.Options.LabelColumn != "" {
		l.Label, err = c.given(&LabelRole, l.Options.LabelColumn)
		if err != nil {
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
		fmt.Fprintf(&listing, "\n  %3s  %-16s  %s", position, name, Excerpt(column.Sample()))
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
