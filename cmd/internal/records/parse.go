package records

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/fasttext"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
	"github.com/gramsift/gramsift/cmd/internal/records/warc"
)

// eachOfBatch parses b's records one after another into row, and visits them. A broken
// record is an error, or under Options.Lenient a row with Err set.
func eachOfBatch(b *batch.Batch, row *batch.Row, visit func(*batch.Row) error) error {
	row.Start(b, b.IsValidUTF8())
	for record := range b.Records {
		isRecord, err := parseRecord(b, row, record)
		if isRecord {
			err = visit(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachGroup is eachOfBatch for as many records at a time as there are rows.
func eachGroup(b *batch.Batch, rows []batch.Row, visit func([]batch.Row) error) error {
	// A long record starts a group, so that only one row's buffers ever swell.
	const longRecord = 4 << 10
	validUTF8, filled := b.IsValidUTF8(), 0
	for i := range rows {
		rows[i].Start(b, validUTF8)
	}
	for record := range b.Records {
		if filled == len(rows) || filled > 0 && len(record.Raw) > longRecord {
			if err := visit(rows[:filled]); err != nil {
				return err
			}
			filled = 0
		}
		isRecord, err := parseRecord(b, &rows[filled], record)
		if err != nil {
			return cmp.Or(visit(rows[:filled]), err)
		}
		if isRecord {
			filled++
		}
	}
	return visit(rows[:filled])
}

// parseRecord reports whether it has filled row with a record.
func parseRecord(b *batch.Batch, row *batch.Row, record batch.RawRecord) (bool, error) {
	isRecord, err := true, row.Load(record)
	if err == nil {
		isRecord, err = parseRow(row)
	} else if b.Layout.Options.Lenient {
		salvage(row)
	}
	if err != nil {
		if err := noteBroken(b, row, err); err != nil {
			return false, err
		}
	} else if !isRecord {
		return false, nil
	}
	b.Tally.Records++
	return true, nil
}

// salvage finds the cells of a record whose fault is not one of syntax, so that an output
// keeps them.
func salvage(r *batch.Row) {
	if syntax := r.Layout.Syntax; r.Raw == "" || syntax != batch.Delimited && syntax != batch.JSONValues {
		return
	}
	raw, faultAt := r.Raw, r.FaultAt
	r.Raw = strings.ToValidUTF8(raw, "\uFFFD")
	_, _ = parseRow(r) // The first fault is the one to report.
	r.Raw, r.FaultAt = raw, faultAt
}

func noteBroken(b *batch.Batch, row *batch.Row, cause error) error {
	if batch.IsFatal(cause) {
		return b.Layout.ErrorAt(row.Line(), cause)
	}
	broken := &batch.BrokenError{Place: row.Place(row.FaultAt), Cause: cause}
	if !b.Layout.Options.Lenient && !errors.Is(cause, batch.ErrUndecodable) {
		return broken
	}
	finding := b.Tally.Unread(cause)
	finding.Count++
	if finding.Count == 1 {
		finding.First = broken.Error()
	}
	row.Text, row.Labels, row.Err = "", row.Labels[:0], broken
	return nil
}

func parseFile(r *batch.Row) {
	r.Text, r.ID, r.Parsed = withoutCRLF(r, r.Raw), batch.PlainValue(r.Origin.File), true
	r.AddLabel(r.Origin.Label)
}

// parseRow fills r from the record that it holds. A table's empty row, or its header again, is no record.
func parseRow(r *batch.Row) (isRecord bool, err error) {
	switch r.Layout.Syntax {
	case batch.Lines:
		r.Text, r.Parsed = r.Raw, true
		return true, nil
	case batch.LabelledLines:
		return fasttext.Parse(r)
	case batch.WholeFile:
		parseFile(r)
		return true, nil
	case batch.Delimited:
		isRecord, err = delimited.Parse(r)
	case batch.JSONValues:
		isRecord, err = json.Parse(r)
	case batch.Pages:
		isRecord, err = true, warc.Parse(r)
	}
	if !isRecord || err != nil {
		return isRecord, err
	}
	r.Parsed = true
	err = pickColumns(r)
	if r.Layout.Syntax == batch.Delimited {
		r.Text = withoutCRLF(r, r.Text)
	}
	return true, err
}

// withoutCRLF gives models the same text however a file's lines end. What is written
// out keeps its own.
func withoutCRLF(r *batch.Row, text string) string {
	if options := r.Layout.Options; options.Whole || options.ExactText || strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// eachRow visits all the rows of a source, on this goroutine.
func eachRow(from batch.Source, visit func(*batch.Row) error) error {
	var b batch.Batch
	for row := new(batch.Row); ; b.Reset() {
		if err := from.Fill(&b); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := eachOfBatch(&b, row, visit); err != nil {
			return err
		}
	}
}
