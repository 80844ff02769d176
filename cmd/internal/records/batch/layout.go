package batch

import (
	"fmt"

	"github.com/gramsift/gramsift/fault"
)

// Dialect is how a table is written.
type Dialect struct {
	Delimiter byte // '\n' for a table of one column
	Quoting   Quoting
	Spaced    bool // a space follows each delimiter
}

// MostColumns is the most that a table can have, as in Excel.
const MostColumns = 16384

// syntax says how the records of a batch are parsed.
type syntax int

// The syntaxes.
const (
	Lines syntax = iota
	LabelledLines
	WholeFile
	Delimited
	JSONValues
	Pages
)

// Partition is a column that has one value throughout a file, from the name of a folder.
type Partition struct {
	Name  string
	Value Value
}

// Layout is what is known about one input. It does not change once a batch has it.
type Layout struct {
	Name    string
	Options *Options
	Format  Format
	Syntax  syntax

	Text, Same    []Column
	Label, ID     *Column
	Marks         []Column // Label is then one of them
	Group, Weight *Column
	KeysRead      []string

	LabelSeparator string

	Dialect     Dialect
	Header      []string
	RawHeader   string
	NameLengths uint64 // a bit for the length of each name, so that few rows are compared with a wide header
	CRLF        bool
	LeastCells  int
	HasSpare    bool // there are unnamed columns that a text may spill into
	MayShift    bool // named columns lie between the text and some of those

	// Replaces says that U+FFFD can only stand for a byte that Options.Encoding lacks.
	Replaces bool

	Partitions []Partition

	// Fields names the top-level fields, if a format of JSON values declares them.
	Fields []string
	// Native is what the format's own package keeps about the input.
	Native any
}

// Place names the file and a line or row of it.
func (l *Layout) Place(line int) string {
	switch l.Format {
	case Parquet, XLSX:
		return fmt.Sprintf("%s, row %d", l.Name, line)
	case WARC:
		return fmt.Sprintf("%s, record %d", l.Name, line)
	}
	return fmt.Sprintf("%s, line %d", l.Name, line)
}

// warnOnce warns of the first input only, as a folder may have thousands of like parts.
func (l *Layout) warnOnce(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if _, isRepeated := l.Options.warned.LoadOrStore(message, true); !isRepeated {
		l.Options.Warn(l.Name + ": " + message)
	}
}

// CheckOptions refuses the options that the format would ignore.
func (l *Layout) CheckOptions() error {
	o := l.Options
	isTable := l.Format == CSV || l.Format == TSV
	hasColumns := l.Format != Text && l.Format != FastText && l.Syntax != WholeFile
	for _, option := range []struct {
		flag           fault.Option
		given, applies bool
	}{
		{"text-column", len(o.TextColumns) > 0, hasColumns},
		{"label-column", o.LabelColumn != "" || len(o.MarkColumns) > 0, hasColumns},
		{"group-column", o.GroupColumn != "", hasColumns},
		{"weight-column", o.WeightColumn != "", hasColumns},
		{"same", len(o.SameColumns) > 0, hasColumns},
		{"id-column", o.IDColumn != "", hasColumns},
		{"label-separator", o.LabelSeparator != "", hasColumns},
		{"no-header", o.NoHeader, isTable || l.Format == XLSX},
		{"delimiter", o.Delimiter != 0, isTable},
		{"quoting", o.Quoting != "" && o.Quoting != QuotingAuto, isTable},
		{"encoding", o.Encoding != "", l.Format != WARC},
		{"sheet", o.Sheet != "", l.Format == XLSX},
	} {
		if !option.given || option.applies {
			continue
		}
		if l.Syntax == WholeFile {
			return OptionErrorf("%s does not apply where each file is one text", option.flag)
		}
		return OptionErrorf("%s does not apply to the format %q; leave it out, or name another format with %s", option.flag, l.Format, InputFormat)
	}
	return nil
}
