// Package records reads users' files as records of text, labels and an id, and
// writes results beside those records. docs/files.md describes the formats.
//
// Every input is cut into batches of whole records by one goroutine at a time,
// and each batch is parsed by whichever worker takes it. Each format has a
// subpackage; what they share is in [batch] and, for text, in stream. Commands
// import this package alone.
package records

import (
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

type (
	// Options say how to read.
	Options = batch.Options
	// Format is a file format.
	Format = batch.Format
	// LabelUse says what a command does with labels.
	LabelUse = batch.LabelUse
	// Row is a parsed record with all its columns.
	Row = batch.Row
	// Part is the output for one batch of records.
	Part = batch.Part
	// BrokenError is a fault in one record.
	BrokenError = batch.BrokenError
)

// The values that commands give to Options.
const (
	LabelsIgnored  = batch.LabelsIgnored
	LabelsOptional = batch.LabelsOptional
	LabelsRequired = batch.LabelsRequired

	QuotingAuto = batch.QuotingAuto

	XLSX = batch.XLSX

	DefaultMaxRecordSize   = batch.DefaultMaxRecordSize
	DefaultMaxExpandedSize = batch.DefaultMaxExpandedSize
	DefaultMaxJSONDepth    = batch.DefaultMaxJSONDepth
)

// ErrUndecodable is the cause in [Row].Err of a page that has no text.
var ErrUndecodable = batch.ErrUndecodable

// Record is one text with what its file says about it.
type Record struct {
	Text    string
	Labels  []string // in NFC; empty if the record has none
	Multi   bool     // the labels were given as a list
	ID      string   // from the id column, or the path of a file that is one text
	Group   string
	Weight  float64  // from the weight column, if there is one
	Number  int      // among all records, broken ones too, from 1
	Columns []Column // after Corpus.KeepColumns
	// With Options.KeepFields, the text of each text column, and of each of Options.SameColumns.
	Fields, Same []string
	File         string
	Line         int // where it starts, or its row; 0 for a file that is one text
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
