package records

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// column is a column of a table, or a field of JSON records.
type column struct {
	name   string
	index  int      // in a table
	path   []string // in JSON
	sample string
	holds  kind
}

// role is what a column is read for.
type role struct {
	noun string
	flag string
	// Usual names, folded. One in an earlier group wins over any in a later one.
	usual [2]string
}

var (
	textRole = role{"text", "--text-column", [2]string{
		"text",
		"texts body content contents message msg review reviewtext sentence comment commenttext tweet tweettext fulltext document doc utterance query question description abstract article sms post feedback",
	}}
	labelRole = role{"label", "--label-column", [2]string{
		"label labels",
		"class classes category categories target intent sentiment topic topics tag tags language lang",
	}}
	idRole = role{"id", "--id-column", [2]string{"id", "docid documentid uid uuid"}}
)

// fold reduces a name to its letters and digits, in lower case.
func fold(name string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsSpace(char) || char == '_' || char == '-' || unicode.Is(unicode.Cf, char) {
			return -1
		}
		return unicode.ToLower(char)
	}, norm.NFC.String(name))
}

func (r *role) isUsual(name string, group int) bool {
	return strings.Contains(" "+r.usual[group]+" ", " "+fold(name)+" ")
}

// matches returns the columns with the best usual name, nested ones last.
func (r *role) matches(columns []column) []column {
	for _, nested := range []bool{false, true} {
		for group := range r.usual {
			found := filter(columns, func(c column) bool {
				if nested {
					return len(c.path) > 1 && r.noun == "text" && c.holds != object && r.isUsual(c.path[len(c.path)-1], group)
				}
				return c.holds != object && r.isUsual(c.name, group)
			})
			if len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

func filter(columns []column, keep func(column) bool) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !keep(c) })
}

// isUnnamed also knows the names that pandas makes up for columns without one.
func isUnnamed(name string) bool { return isBlank(name) || strings.HasPrefix(name, "Unnamed: ") }

// chooser gives each role its columns.
type chooser struct {
	layout *layout
	all    []column
	free   []column
}

// choose sets the text, label and id columns from the options and usual names.
func (l *layout) choose(columns []column) error {
	c := chooser{layout: l, all: columns}
	c.free = filter(columns, func(c column) bool { return c.holds != object && (l.options.NoHeader || !isUnnamed(c.name)) })
	if err := c.takeGiven(); err != nil {
		return err
	}
	if err := c.takeUsual(); err != nil {
		return err
	}
	if l.syntax == jsonValues {
		for _, column := range l.text {
			l.keysRead = append(l.keysRead, column.path[0])
		}
		if l.label != nil {
			l.keysRead = append(l.keysRead, l.label.path[0])
		}
	}
	return nil
}

func (c *chooser) take(chosen column) *column {
	c.free = filter(c.free, func(other column) bool { return other.name != chosen.name || other.index != chosen.index })
	return &chosen
}

func (c *chooser) takeGiven() (err error) {
	l := c.layout
	for _, name := range l.options.TextColumns {
		found, err := c.given(&textRole, name)
		if err != nil {
			return err
		}
		l.text = append(l.text, *found)
	}
	if l.options.LabelColumn != "" {
		if l.label, err = c.given(&labelRole, l.options.LabelColumn); err != nil {
			return err
		}
	}
	if l.options.IDColumn != "" {
		l.id, err = c.given(&idRole, l.options.IDColumn)
	}
	return err
}

// given finds a column by exact name, folded name, number, or path into a list.
func (c *chooser) given(r *role, name string) (*column, error) {
	found := filter(c.all, func(c column) bool { return c.name == name })
	if len(found) == 0 {
		found = filter(c.all, func(c column) bool { return fold(c.name) == fold(name) })
	}
	if len(found) == 1 {
		return c.take(found[0]), nil
	} else if len(found) > 1 {
		return nil, c.errorf("%s are named %s; give %s with a number", plural(len(found), "column"), excerpt(name), r.flag)
	}
	top := filter(c.all, func(c column) bool { return len(c.path) <= 1 })
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(top) {
		return c.take(top[number-1]), nil
	}
	for _, outer := range c.all {
		if rest, ok := strings.CutPrefix(name, outer.name+"."); ok && outer.holds == list {
			steps := strings.Split(rest, ".")
			if _, err := strconv.Atoi(steps[0]); err == nil {
				return &column{name: name, path: slices.Concat(outer.path, steps)}, nil
			}
		}
	}
	if c.layout.syntax == jsonValues && c.layout.format != Parquet {
		return nil, c.errorf("the first records have no field %s; if later ones do, add it to the first as null, or else give %s one of these names or numbers", excerpt(name), r.flag)
	}
	return nil, c.errorf("there is no column %s; give %s one of these names or numbers", excerpt(name), r.flag)
}

func (c *chooser) takeUsual() error {
	l := c.layout
	if ids := idRole.matches(c.free); l.id == nil && len(ids) == 1 {
		l.id = c.take(ids[0])
	}
	if texts := textRole.matches(c.free); l.text == nil && len(texts) == 1 {
		l.text = []column{*c.take(texts[0])}
	}
	labels := labelRole.matches(c.free)
	if l.label == nil && len(labels) == 1 {
		l.label = c.take(labels[0])
	}

	// A role that no name settles goes to the only column left, if there is one.
	if l.text == nil && len(c.free) == 1 && c.free[0].holds != number && c.free[0].holds != list {
		l.text = []column{*c.take(c.free[0])}
	}
	needsLabel := l.label == nil && l.options.Labels == LabelsRequired
	if needsLabel && l.text != nil && len(c.free) == 1 {
		l.label, needsLabel = c.take(c.free[0]), false
		l.options.Warn(fmt.Sprintf("%s: taking the labels from %s, the only other column", l.name, excerpt(l.label.name)))
	}
	switch {
	case l.text == nil && needsLabel:
		return c.errorf("cannot tell which columns hold the text and the label; choose with --text-column and --label-column, by name or number")
	case l.text == nil:
		return c.errorf("cannot tell which column holds the text; choose with --text-column, by name or number")
	case needsLabel:
		return c.errorf("cannot tell which column holds the label; choose with --label-column, by name or number")
	}
	if l.text[0].holds == list && len(l.options.TextColumns) == 0 {
		l.options.Warn(fmt.Sprintf("%s: %s is a list, whose items are joined into one text for each record", l.name, excerpt(l.text[0].name)))
	}
	switch {
	case l.options.Labels == LabelsIgnored:
		l.label = nil
	case l.label == nil && len(labels) > 1:
		l.options.Warn(fmt.Sprintf("%s: no labels are read, as both %s and %s could hold them; choose with --label-column", l.name, excerpt(labels[0].name), excerpt(labels[1].name)))
	}
	return nil
}

// errorf adds the list of columns, each with a sample, to a message.
func (c *chooser) errorf(format string, args ...any) error {
	const most = 50
	var listing strings.Builder
	number := 0
	for _, column := range c.all[:min(len(c.all), most)] {
		position, name := "", shellWord(column.name)
		if len(column.path) <= 1 {
			number++
			position = strconv.Itoa(number)
		}
		if isBlank(column.name) {
			name = "(no name)"
		}
		fmt.Fprintf(&listing, "\n  %3s  %-16s  %s", position, name, excerpt(column.sample))
	}
	if len(c.all) > most {
		fmt.Fprintf(&listing, "\n  and %d more", len(c.all)-most)
	}
	if c.layout.syntax == delimited && !c.layout.options.NoHeader {
		listing.WriteString("\nIf these names are really the first record, add --no-header.")
	}
	if c.layout.format != Parquet && slices.ContainsFunc(c.all, func(c column) bool { return c.holds >= list }) {
		listing.WriteString("\nIf the records are inside one of these, export them as an array or one to a line, as with jq -c '.data[]' or pandas' orient=\"records\".")
	}
	return placedError{fmt.Errorf("%s: %s:%s", c.layout.name, fmt.Sprintf(format, args...), listing.String())}
}

// shellWord quotes a name if it could not be typed as it is.
func shellWord(name string) string {
	needsQuotes := func(char rune) bool {
		return !unicode.In(char, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("._-", char)
	}
	if len(name) > 80 || strings.ContainsFunc(name, needsQuotes) {
		return excerpt(name)
	}
	return name
}
