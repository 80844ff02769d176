// Package records reads users' files as records of text, labels and an id, and
// writes results beside those records. docs/files.md describes the formats.
//
// Every input is cut into batches of whole records by one goroutine at a time,
// and each batch is parsed by whichever worker takes it. Parquet files and
// workbooks are first rendered as JSON and CSV, so that columns are chosen and
// values are read in the same way for every format.
package records

import (
	"cmp"
	"fmt"
	"strconv"
	"unsafe"
)

// Record is one text with what its file says about it.
type Record struct {
	Text   string
	Labels []string // in NFC; empty if the record has none
	Multi  bool     // the labels were given as a list
	ID     string   // from the id column, or the path of a file that is one text
	Number int      // among all records, broken ones too, from 1
	File   string
	Line   int // where it starts, or its row; 0 for a file that is one text
}

// Label returns the first label, or "".
func (r Record) Label() string {
	if len(r.Labels) == 0 {
		return ""
	}
	return r.Labels[0]
}

// Name returns the record's id, or its number if it has none.
func (r Record) Name() string {
	if r.ID != "" {
		return r.ID
	}
	return strconv.Itoa(r.Number)
}

// Place returns FILE:LINE.
func (r Record) Place() string {
	if r.Line == 0 {
		return r.File
	}
	return r.File + ":" + strconv.Itoa(r.Line)
}

// LabelUse says what a command does with labels.
type LabelUse int

// With LabelsRequired, a record without a label is broken.
const (
	LabelsIgnored LabelUse = iota
	LabelsOptional
	LabelsRequired
)

// The default limits.
const (
	DefaultMaxRecordSize   = 64 << 20
	DefaultMaxExpandedSize = 512 << 20
	DefaultMaxJSONDepth    = 1000
)

// Options say how to read. The zero value reads by extension, as UTF-8. Errors
// name the options by their command-line flags.
type Options struct {
	Format   Format
	Encoding string
	Whole    bool // each file is one text

	// Columns are names, dotted paths or numbers from 1.
	TextColumns    []string
	LabelColumn    string
	IDColumn       string
	Labels         LabelUse
	LabelSeparator string

	NoHeader  bool
	Delimiter byte
	Quoting   Quoting
	Sheet     string

	Lenient bool
	Reread  bool // keep pipes in a temporary file, for a second pass

	MaxRecordSize   int64
	MaxExpandedSize int64
	MaxJSONDepth    int

	// Warn receives each warning once.
	Warn func(message string)
	// Progress receives the bytes of input read in this pass, and their total or
	// -1. They are equal when the pass ends, however it ends.
	Progress func(done, total int64)
}

func (o Options) withDefaults() Options {
	const largest = 1<<31 - 1<<20 // buffers are indexed by int, on any machine
	o.MaxRecordSize = min(cmp.Or(o.MaxRecordSize, DefaultMaxRecordSize), largest)
	o.MaxExpandedSize = cmp.Or(o.MaxExpandedSize, DefaultMaxExpandedSize)
	o.MaxJSONDepth = cmp.Or(o.MaxJSONDepth, DefaultMaxJSONDepth)
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	if o.Progress == nil {
		o.Progress = func(int64, int64) {}
	}
	return o
}

// OptionError is an option that is wrong in itself, or for the input.
type OptionError struct{ error }

func optionErrorf(format string, args ...any) error { return OptionError{fmt.Errorf(format, args...)} }

// BrokenError is a fault in one record, which Options.Lenient passes over.
type BrokenError struct {
	Place string
	Cause error
}

func (e *BrokenError) Error() string { return e.Place + ": " + e.Cause.Error() }
func (e *BrokenError) Unwrap() error { return e.Cause }

// view returns data as a string, which is valid while data is unchanged.
func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// excerpt quotes the start of s for a message.
func excerpt(s string) string {
	const most = 40
	count := 0
	for i := range s {
		if count++; count > most {
			return strconv.QuoteToGraphic(s[:i] + "…")
		}
	}
	return strconv.QuoteToGraphic(s)
}

// plural returns "1 row" or "2 rows".
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
