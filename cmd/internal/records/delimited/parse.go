package delimited

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// dialect parses a table. Unlike encoding/csv, it allocates nothing, keeps a
// record's own bytes, and resumes on the line after a bad quote.
type dialect batch.Dialect

var errBadQuote = errors.New(`a cell starts with " but does not end with one; double any quote inside a cell (""), or give --quoting none if quotes are ordinary text`)

var errUnclosed = errors.New(`a cell starts with " but does not end with one; write \" for a quote inside a cell, and \\ for a backslash at its end`)

// cellForm says how a cell was written.
type cellForm int

const (
	bare cellForm = iota
	quoted
	misquoted
	unfinished // more data is needed to tell
)

// quotedCell looks for a quoted cell at the offset. It returns the inside of the
// quotes, and the offset of the delimiter or line end after them.
func (d dialect) quotedCell(data string, at int, atEnd bool) (form cellForm, inside string, end int) {
	for at < len(data) && data[at] == ' ' && d.Delimiter != '\t' {
		at++
	}
	if at == len(data) || data[at] != '"' || d.Quoting == batch.QuotingNone || d.Quoting == batch.QuotingBackslash {
		return bare, "", 0
	}
	end = d.closingQuote(data, at+1)
	switch {
	case end == len(data) && !atEnd:
		return unfinished, "", 0
	case end == len(data):
		return d.misquoted(), "", 0
	}
	inside = data[at+1 : end]
	for end++; end < len(data) && (data[end] == ' ' && d.Quoting == batch.QuotingCSV || data[end] == '\r'); {
		end++
	}
	switch {
	case end == len(data) && !atEnd:
		return unfinished, "", 0
	case end == len(data), data[end] == d.Delimiter, data[end] == '\n':
		return quoted, inside, end
	}
	return d.misquoted(), "", 0
}

// closingQuote returns the offset of the quote that ends a cell, or len(data).
func (d dialect) closingQuote(data string, at int) int {
	if d.Quoting == batch.QuotingBackslashQuotes {
		return nextUnescaped(data, at, '"', '"')
	}
	for ; ; at += len(`""`) {
		next := strings.IndexByte(data[at:], '"')
		if next < 0 {
			return len(data)
		}
		at += next
		if at+1 == len(data) || data[at+1] != '"' {
			return at
		}
	}
}

func (d dialect) misquoted() cellForm {
	if d.Quoting == batch.QuotingAuto {
		return bare
	}
	return misquoted
}

// recordEnd returns the offset of the line end that closes the record at the
// offset, which is len(data) if it has none yet.
func (d dialect) recordEnd(data string, at int, atEnd bool) int {
	if d.Quoting == batch.QuotingBackslash {
		return nextUnescaped(data, at, '\n', '\n')
	}
	for limit := -1; ; at++ {
		switch form, _, end := d.quotedCell(data, at, atEnd); form {
		case unfinished:
			return len(data)
		case misquoted:
			return batch.LineEnd(data, at)
		case quoted:
			at = end
		case bare:
			if limit < at {
				limit = batch.LineEnd(data, at)
			}
			next := strings.IndexByte(data[at:limit], d.Delimiter)
			if next < 0 {
				return limit
			}
			at += next
		}
		if at == len(data) || data[at] == '\n' {
			return at
		}
	}
}

func (d dialect) cut(b *batch.Batch, data string, atEnd bool) (int, error) {
	at, nextQuote := 0, -1
	for at < len(data) {
		if nextQuote < at {
			nextQuote = strings.IndexByte(data[at:], '"') + at
			if nextQuote < at {
				nextQuote = len(data)
			}
		}
		end := batch.LineEnd(data, at)
		if nextQuote < end || d.Quoting == batch.QuotingBackslash {
			end = d.recordEnd(data, at, atEnd)
		}
		if end == len(data) && !atEnd {
			break
		}
		b.Spans = append(b.Spans, batch.Span{Start: at, End: at + len(batch.TrimCR(data[at:end]))})
		at = min(end+1, len(data))
	}
	return at, nil
}

// split fills r.Cells from r.Raw, which is one whole record.
func split(r *batch.Row, d dialect) error {
	for at := 0; at <= len(r.Raw); at++ {
		cell, end, err := d.readCell(r, at)
		if err != nil {
			r.FaultAt = at
			return err
		}
		if len(r.Cells) == batch.MostCells {
			return fmt.Errorf("the row has more than %d cells; check the file's line ends", batch.MostCells)
		}
		r.Cells, at = append(r.Cells, cell), end
	}
	return nil
}

// readCell returns the cell at an offset of r.Raw, and the offset of what ends it.
func (d dialect) readCell(r *batch.Row, at int) (cell batch.Value, end int, err error) {
	data := r.Raw
	if d.Quoting == batch.QuotingBackslash {
		end = nextUnescaped(data, at, d.Delimiter, d.Delimiter)
		cell, err = d.unescape(r, data[at:end])
		return cell, end, err
	}
	if at < len(data) && (data[at] == '"' || data[at] == ' ') {
		switch form, inside, end := d.quotedCell(data, at, true); {
		case form == quoted:
			return batch.PlainValue(d.unquote(r, inside)), end, nil
		case d.Quoting != batch.QuotingNone && d.isBackslashQuoted(data, at):
			return cell, 0, errBackslashQuote
		case form == misquoted && d.Quoting == batch.QuotingBackslashQuotes:
			return cell, 0, errUnclosed
		case form == misquoted:
			return cell, 0, errBadQuote
		}
	}
	end = strings.IndexByte(data[at:], d.Delimiter) + at
	if end < at {
		end = len(data)
	}
	if d.Spaced && at > 0 {
		return batch.PlainValue(strings.TrimPrefix(data[at:end], " ")), end, nil
	}
	return batch.PlainValue(data[at:end]), end, nil
}

// unquote undoubles quotes, or unescapes them.
func (d dialect) unquote(r *batch.Row, inside string) string {
	if d.Quoting == batch.QuotingBackslashQuotes {
		return unescapeQuoted(r, inside)
	} else if strings.IndexByte(inside, '"') < 0 {
		return inside
	}
	start := len(r.Scratch)
	for {
		quote := strings.IndexByte(inside, '"')
		if quote < 0 {
			r.Scratch = append(r.Scratch, inside...)
			return batch.View(r.Scratch[start:])
		}
		r.Scratch, inside = append(r.Scratch, inside[:quote+1]...), inside[quote+len(`""`):]
	}
}

// filled returns the number of cells up to the last that is not blank. A null counts.
func filled(cells []batch.Value) int {
	n := len(cells)
	for n > 0 && cells[n-1].Kind != batch.Null && batch.IsBlank(cells[n-1].Raw) {
		n--
	}
	return n
}

// Parse splits a record into cells. An empty row is no record, nor is the header again.
func Parse(r *batch.Row) (isRecord bool, err error) {
	l := r.Layout
	err = split(r, dialect(l.Dialect))
	count := filled(r.Cells)
	if mayRepeatHeader(r, count) && !l.Options.NoHeader {
		if repeats, err := repeatsHeader(r); err != nil {
			return true, err
		} else if repeats {
			r.Batch.Tally.Headers.Note(r)
			return false, nil
		}
	}
	if err == nil {
		if count == 0 {
			return isEmptyText(r), nil
		}
		err = checkWidth(r, count)
		if err == nil {
			return true, checkCells(r, count)
		}
	}
	takesBackslashForText := l.Dialect.Quoting == batch.QuotingAuto || l.Dialect.Quoting == batch.QuotingCSV
	if takesBackslashForText && strings.Contains(r.Raw, `\"`) {
		err = errBackslashQuote
	}
	return true, err
}

// isEmptyText reports whether a row without text is a record. In a table of one column
// it is, as a blank line of text is: Polars writes a null so, and answers must line up.
func isEmptyText(r *batch.Row) bool { return len(r.Layout.Header) == 1 && len(r.Cells) == 1 }

func checkWidth(r *batch.Row, count int) error {
	switch l := r.Layout; {
	case count > len(l.Header):
		return fmt.Errorf("the row has %s and the table has %s; put quotes around a cell that holds %s", batch.Plural(count, "cell"), batch.Plural(len(l.Header), "column"), dialect(l.Dialect).delimiterName())
	case len(r.Cells) < l.LeastCells:
		return fmt.Errorf("the row has %s and the table has %s; add the missing ones, or put quotes around a cell that holds a line break", batch.Plural(len(r.Cells), "cell"), batch.Plural(len(l.Header), "column"))
	case l.Dialect.Quoting == batch.QuotingAuto && couldBeRows(l, r.Raw):
		return errors.New("a quote joins lines that could each be a row; give --quoting none if quotes are ordinary text, or --quoting csv if they enclose cells")
	}
	return nil
}

// checkCells looks for a row that fits the table, but may not mean what it seems to.
func checkCells(r *batch.Row, count int) error {
	if r.Layout.Dialect.Quoting == batch.QuotingAuto && looksEscaped(r.Raw) {
		if slices.Contains(r.Cells, batch.PlainValue(null)) {
			return errEscapes
		}
		r.Batch.Tally.Escaped.Note(r)
	}
	if r.Layout.HasSpare {
		return checkSpare(r, count)
	}
	return nil
}

// couldBeRows reports whether a record of several lines would also fit the table
// if its quotes were ordinary text.
func couldBeRows(l *batch.Layout, raw string) bool {
	if strings.IndexByte(raw, '\n') < 0 || len(l.Header) == 1 {
		return false
	}
	for line := range strings.Lines(raw) {
		if !batch.IsBlank(line) && strings.Count(line, string(l.Dialect.Delimiter)) != len(l.Header)-1 {
			return false
		}
	}
	return true
}

func (d dialect) delimiterName() string {
	switch d.Delimiter {
	case ',':
		return "a comma"
	case ';':
		return "a semicolon"
	case '\t':
		return "a tab"
	}
	return fmt.Sprintf("%q", d.Delimiter)
}
