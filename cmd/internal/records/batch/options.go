package batch

import (
	"cmp"
	"sync"
)

// Quoting says what double quotes and backslashes mean in CSV and TSV.
type Quoting string

// With QuotingAuto, CSV is read as with QuotingCSV. In TSV, which some tools quote
// and some do not, a cell is quoted only if its quotes are well formed.
// QuotingBackslash is that of databases, or QuotingBackslashQuotes if the table is
// not as they write it.
const (
	QuotingAuto Quoting = "auto"
	QuotingCSV  Quoting = "csv"
	QuotingNone Quoting = "none"

	QuotingBackslash       Quoting = "backslash"
	QuotingBackslashQuotes Quoting = "backslash-quotes"
)

// Format is a file format.
type Format string

// The formats.
const (
	Text      Format = "text"
	CSV       Format = "csv"
	TSV       Format = "tsv"
	JSONLines Format = "jsonl"
	JSON      Format = "json"
	FastText  Format = "fasttext"
	Parquet   Format = "parquet"
	XLSX      Format = "xlsx"
	WARC      Format = "warc"
)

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
	// ExactText keeps CRLF in the text, so that offsets into it hold for the output.
	// Whole implies it.
	ExactText bool

	// Columns are names, dotted paths or numbers from 1.
	TextColumns    []string
	LabelColumn    string
	IDColumn       string
	Labels         LabelUse
	LabelSeparator string
	// MarkColumns, in place of LabelColumn, each say by 1 or 0 whether a record has
	// their name as a label.
	MarkColumns               []string
	GroupColumn, WeightColumn string
	// SameColumns must agree for two records to be alike. KeepFields gives records their
	// values, and each text column by itself.
	SameColumns []string
	KeepFields  bool
	// Deletes says that records will be dropped for their text, which is then not guessed
	// if they may differ in other columns.
	Deletes bool
	// KeepUnlabelled lets a record that needs a label have a blank in its place. It
	// then has no labels, and is not Multi.
	KeepUnlabelled bool
	// WithTitle reads a title or subject column before a text column that was guessed.
	WithTitle bool

	// These are what a model or an index was made from. Each is the default for its
	// flag. Input whose columns have no names, such as lines, ignores them.

	// ModelTextColumns must all be there, unless the table has only one column.
	ModelTextColumns []string
	// ModelIDColumn must be there.
	ModelIDColumn string
	// ModelLabelColumns is one column of labels, or several of marks. A table with none
	// of them is read by the usual names, and one with only some is an error.
	ModelLabelColumns []string
	// ModelLabelSeparator applies only when the one of ModelLabelColumns is read.
	ModelLabelSeparator string

	NoHeader  bool
	Delimiter byte
	Quoting   Quoting
	Sheet     string

	Lenient    bool
	Reread     bool // keep pipes in a temporary file, for a second pass
	NoChecksum bool // there will be no second pass to compare with the first

	MaxRecordSize   int64
	MaxExpandedSize int64
	MaxJSONDepth    int

	// Warn receives each warning once.
	Warn func(message string)
	// Progress receives the bytes of input read in this pass, and their total or
	// -1. They are equal when the pass ends, however it ends.
	Progress func(done, total int64)

	warned *sync.Map // of the messages of [Layout.warnOnce]
}

// WithDefaults returns o with its zero limits and callbacks filled in.
func (o Options) WithDefaults() Options {
	const largest = 1<<31 - 1<<20 // buffers are indexed by int, on any machine
	o.MaxRecordSize = min(cmp.Or(o.MaxRecordSize, DefaultMaxRecordSize), largest)
	o.MaxExpandedSize = cmp.Or(o.MaxExpandedSize, DefaultMaxExpandedSize)
	o.MaxJSONDepth = cmp.Or(o.MaxJSONDepth, DefaultMaxJSONDepth)
	o.warned = new(sync.Map)
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	if o.Progress == nil {
		o.Progress = func(int64, int64) {}
	}
	return o
}
