package engine

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/gramsift/gramsift/fault"
)

// Host is what a front end lends to a job.
type Host interface {
	Warn(Warning)
	// Progress is told the steps of a stage, from 0 to total. Calls do not overlap.
	Progress(stage string, done, total int)
	// Lines and Unpack read a file that an option names, decompressed.
	Lines(path string) iter.Seq2[string, error]
	Unpack(path string, read func(io.Reader) error) error
}

// Warning is something about the data that a right result may suffer from.
type Warning struct {
	Kind WarningKind
	text error
}

// Message spells the options that the warning names.
func (w Warning) Message(spell func(fault.Option) string) string { return fault.Spell(w.text, spell) }

// WarningKind lets a program tell warnings apart.
type WarningKind string

// The kinds of warning.
const (
	Duplicates        WarningKind = "duplicates"
	ConflictingLabels WarningKind = "conflicting_labels"
	FewExamples       WarningKind = "few_examples"
	AmbiguousLabel    WarningKind = "ambiguous_label"
	ForeignLabels     WarningKind = "foreign_labels"
	Unconverged       WarningKind = "unconverged"
	DoubtfulTarget    WarningKind = "doubtful_target"
	BlankTexts        WarningKind = "blank_texts"
	UnusedTerms       WarningKind = "unused_terms"
	MissingIDs        WarningKind = "missing_ids"
	FewTexts          WarningKind = "few_texts"
	NoHelp            WarningKind = "no_help"
)

// warnf takes options as arguments of type [fault.Option].
func warnf(host Host, kind WarningKind, format string, args ...any) {
	host.Warn(Warning{kind, fault.BadOption("", format, args...)})
}

// Plural returns "1 row" or "2 rows".
func Plural(n int, noun string) string { return fmt.Sprint(n, " ", english.PluralWord(n, noun, "")) }

// ListSome joins the first few items.
func ListSome[T any](items []T, spell func(T) string) string {
	const shown = 3
	var parts []string
	for _, item := range items[:min(len(items), shown)] {
		parts = append(parts, spell(item))
	}
	if len(items) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(items)-shown))
	}
	return strings.Join(parts, ", ")
}
