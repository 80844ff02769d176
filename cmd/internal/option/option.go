// Package option declares each setting of a job once, with its name, type, limits
// and help. The command line makes flags of a [Table], and the other front ends set it from JSON.
package option

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/suggest"
)

// FrontEnd is who gives the options. A few options suit only some.
type FrontEnd int

// The front ends.
const (
	Flags FrontEnd = iota
	Python
	HTTP
	JavaScript
)

// Option is one setting.
type Option struct {
	Name string // in lower case with hyphens, as in a [fault.Option]
	// Key is the name in JSON, if it is not Name with underscores.
	Key   string
	Short string
	// Help may have a word in backquotes, which then stands for the value.
	Help     string
	Section  string
	Required bool
	Value

	Given bool
	// Texts is what the command line gave.
	Texts []string
}

// Table is the options of one job, bound to its fields.
type Table struct {
	FrontEnd FrontEnd
	Options  []*Option
	section  string
}

// Add declares an option. The value's target holds its default.
func (t *Table) Add(name string, value Value, help string) *Option {
	o := &Option{Name: name, Help: help, Section: t.section, Value: value}
	t.Options = append(t.Options, o)
	return o
}

// Section gives a title to the options that declare adds.
func (t *Table) Section(title string, declare func(*Table)) {
	outer := t.section
	t.section = title
	declare(t)
	t.section = outer
}

// Lookup returns the option of that name, or nil.
func (t *Table) Lookup(name string) *Option {
	for _, o := range t.Options {
		if o.Name == name {
			return o
		}
	}
	return nil
}

// Given returns the first of names that was given, or "".
func (t *Table) Given(names ...string) fault.Option {
	for _, name := range names {
		if o := t.Lookup(name); o != nil && o.Given {
			return fault.Option(name)
		}
	}
	return ""
}

// Names returns the names of the options in the given sections.
func (t *Table) Names(sections ...string) (names []string) {
	for _, o := range t.Options {
		if slices.Contains(sections, o.Section) {
			names = append(names, o.Name)
		}
	}
	return names
}

// Exclusive refuses name together with any of others.
func (t *Table) Exclusive(name string, others ...string) error {
	one, other := t.Given(name), t.Given(others...)
	if one == "" || other == "" {
		return nil
	}
	return fault.BadOption(other, "give %s or %s, not both", one, other)
}

// Spell names an option as the front end does, for [fault.Spell].
func (t *Table) Spell(name fault.Option) string {
	if t.FrontEnd == Flags {
		return Flag(name)
	}
	if o := t.Lookup(string(name)); o != nil {
		return t.key(o)
	}
	return t.key(&Option{Name: string(name)})
}

// Flag spells an option for the command line.
func Flag(name fault.Option) string { return "--" + string(name) }

// JSONName spells an option for JSON.
func JSONName(name fault.Option) string { return strings.ReplaceAll(string(name), "-", "_") }

// key is min_confidence, or in JavaScript minConfidence.
func (t *Table) key(o *Option) string {
	key := cmp.Or(o.Key, JSONName(fault.Option(o.Name)))
	if t.FrontEnd != JavaScript {
		return key
	}
	words := strings.Split(key, "_")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

// want says what a value must be, in the front end's words.
func (t *Table) want(o *Option) string {
	if t.FrontEnd == JavaScript {
		return strings.NewReplacer("a list", "an array", "lists", "arrays").Replace(o.Want)
	}
	return o.Want
}

// Keys returns the options' names in JSON.
func (t *Table) Keys() []string {
	keys := make([]string, len(t.Options))
	for i, o := range t.Options {
		keys[i] = t.key(o)
	}
	return keys
}

// Set takes one occurrence of a flag.
func (o *Option) Set(text string) error {
	name := fault.Option(o.Name)
	switch {
	case o.Given && !o.Repeats && text != o.Texts[0]:
		return fault.BadOption(name, "%s takes one value, and was given both %q and %q; leave one out", name, o.Texts[0], text)
	case text == "" && (o.IsPath() || o.refusesEmpty):
		return o.errEmpty()
	}
	if err := o.Parse(text); err != nil {
		return fault.BadOption(name, "invalid argument %q for %s: %v", text, name, err)
	}
	o.Given, o.Texts = true, append(o.Texts, text)
	return nil
}

// errEmpty keeps an unset variable, as in --model "$M", or a list that was filtered
// down to nothing, from passing for no option.
func (o *Option) errEmpty() error {
	name := fault.Option(o.Name)
	return fault.BadOption(name, "%s is empty; give it a value, or leave it out", name)
}

// SetJSON takes the value of a key. Null leaves the default.
func (t *Table) SetJSON(key string, value []byte) error {
	at := slices.IndexFunc(t.Options, func(o *Option) bool { return t.key(o) == key })
	if at < 0 {
		return &UnknownError{key, t.Keys()}
	}
	o, name := t.Options[at], fault.Option(t.Options[at].Name)
	if string(value) == "null" {
		return nil
	}
	if string(value) == `""` && (o.IsPath() || o.refusesEmpty) || o.refusesEmpty && isEmptyList(value) {
		return o.errEmpty()
	}
	// In Python a string is one item of a list, as in stop_words="en".
	if text, isText := decoded[string](value); isText && o.Repeats && t.FrontEnd == Python {
		return o.Set(text)
	}
	if !o.Decode(value) {
		return fault.BadOption(name, "%s must be %s", name, t.want(o))
	}
	o.Given = true
	return nil
}

// UnknownError is for a key that no option has.
type UnknownError struct {
	Key   string
	Known []string
}

func (e *UnknownError) Error() string {
	if nearest := suggest.Nearest(e.Key, e.Known); len(nearest) > 0 {
		return fmt.Sprintf("there is no option %q; did you mean %s?", e.Key, strings.Join(nearest, " or "))
	}
	return fmt.Sprintf("there is no option %q; choose from %s", e.Key, strings.Join(e.Known, ", "))
}
