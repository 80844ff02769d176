package batch

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/cmd/internal/result"
)

// Line returns the line on which the row starts. Lines are counted only on demand.
func (r *Row) Line() int {
	if r.Origin != nil {
		return r.Origin.Line
	}
	r.countedLine += strings.Count(View(r.Batch.Data[r.counted:r.offset]), "\n")
	r.counted = r.offset
	return r.countedLine
}

// Place names the file and line of a byte of the row.
func (r *Row) Place(offset int) string {
	switch {
	case r.Layout.Syntax == WholeFile:
		return fmt.Sprintf("%s, line %d", r.Origin.File, 1+strings.Count(r.Raw[:offset], "\n"))
	case r.Origin != nil:
		return r.Layout.Place(r.Line())
	}
	return r.Layout.Place(r.Line() + strings.Count(r.Raw[:offset], "\n"))
}

// After returns what follows the record in its batch.
func (r *Row) After() []byte { return r.Batch.Data[r.end:] }

// MostCells bounds the memory that a record of nothing but delimiters takes.
const MostCells = 1 << 20

// Row is a parsed record with all its columns. It and its strings are valid only
// until another record is parsed into it.
type Row struct {
	Text string
	Err  error // why the record is broken, under Options.Lenient

	Labels []string
	Multi  bool
	ID     Value
	Group  string
	Weight float64

	Raw     string  // the record as it stands in the batch
	Cells   []Value // its columns, or the members of its object
	Keys    []string
	Parsed  bool // Cells holds all of the record
	FaultAt int  // the offset in Raw of what is wrong with it
	Scratch []byte

	IsEdited bool // the text was changed, in Raw and Cells too

	Batch       *Batch
	Layout      *Layout
	Origin      *Origin
	validUTF8   bool
	offset, end int // of the record in the batch
	counted     int
	countedLine int
}

// Start readies r for the records of b.
func (r *Row) Start(b *Batch, validUTF8 bool) {
	r.Batch, r.Layout, r.Origin, r.validUTF8 = b, b.Layout, nil, validUTF8
	r.counted, r.countedLine = 0, b.FirstLine
	r.Scratch = KeepSmall(r.Scratch)
	r.ID, r.Labels = Value{}, r.Labels[:0]
}

// Load empties r for a record, and returns any fault that needs no parsing to see.
func (r *Row) Load(record RawRecord) (err error) {
	r.Raw, r.offset, r.Origin = record.Raw, record.offset, record.origin
	r.end = r.offset + len(r.Raw)
	r.Err, r.FaultAt, r.Parsed, r.IsEdited = nil, 0, false, false
	r.Cells, r.Scratch = r.Cells[:0], r.Scratch[:0]
	l := r.Layout
	if l.Syntax != Lines {
		r.ID, r.Labels, r.Multi, r.Keys = Value{}, r.Labels[:0], false, r.Keys[:0]
	}
	switch {
	case r.Origin != nil && r.Origin.Err != nil:
		return r.Origin.Err
	case int64(len(r.Raw)) > l.Options.MaxRecordSize && l.Format != Parquet: // which measures its values, not their JSON
		return TooLong(l.Options.MaxRecordSize)
	case !r.validUTF8:
		r.FaultAt, err = l.BadByte(r.Raw)
	}
	return err
}

// ErrManyLabels is for a record with more than MostCells labels.
var ErrManyLabels = errors.New("the record has over a million labels; check that they are labels")

// AddLabel adds a label in NFC and without space around it, unless it is blank.
func (r *Row) AddLabel(label string) {
	label = strings.TrimSpace(label)
	if label != "" && len(r.Labels) <= MostCells {
		r.Labels = append(r.Labels, norm.NFC.String(label))
	}
}

// TextOf returns what a value says, and "" for null.
func (r *Row) TextOf(v Value) string {
	switch v.Kind {
	case Missing, Null:
		return ""
	case JSONString:
		return v.Raw[1 : len(v.Raw)-1]
	case JSONEscaped:
		start := len(r.Scratch)
		r.Scratch = v.AppendText(r.Scratch)
		return View(r.Scratch[start:])
	}
	return v.Raw
}

// AddID adds the field "id" if the input has an id column.
func (r *Row) AddID(fields *result.Result) {
	switch {
	case r.Layout.ID == nil:
	case r.ID.Kind <= Null:
		fields.Null("id")
	case r.ID.Kind == Number:
		fields.Number("id", r.ID.Raw)
	default:
		fields.String("id", r.TextOf(r.ID))
	}
}

// WholeFile returns the name of the file, if all of it is this one text.
func (r *Row) WholeFile() (name string, ok bool) {
	if r.Layout.Syntax != WholeFile {
		return "", false
	}
	return r.Origin.File, true
}
