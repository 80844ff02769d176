package records

import (
	"errors"
	"fmt"
	"strings"
)

// Quoting says what double quotes mean in CSV and TSV.
type Quoting string

// With QuotingAuto, CSV is read as with QuotingCSV. In TSV, which some tools quote
// and some do not, a cell is quoted only if its quotes are well formed.
const (
	QuotingAuto Quoting = "auto"
	QuotingCSV  Quoting = "csv"
	QuotingNone Quoting = "none"
)

// dialect is how a table is written. Unlike encoding/csv, its parser allocates
// nothing, keeps a record's own bytes, and resumes on the line after a bad quote.
type dialect struct {
	delimiter byte // '\n' for a table of one column
	quoting   Quoting
	spaced    bool // a space follows each delimiter
}

var errBadQuote = errors.New(`a cell starts with " but does not end with one; double any quote inside a cell (""), or give --quoting none if quotes are ordinary text`)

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
	for at < len(data) && data[at] == ' ' && d.delimiter != '\t' {
		at++
	}
	if at == len(data) || data[at] != '"' || d.quoting == QuotingNone {
		return bare, "", 0
	}
	for end = at + 1; ; end += 2 {
		next := strings.IndexByte(data[end:], '"')
		if next < 0 {
			if !atEnd {
				return unfinished, "", 0
			}
			return d.misquoted(), "", 0
		}
		if end += next; end+1 == len(data) || data[end+1] != '"' {
			break
		}
	}
	inside = data[at+1 : end]
	for end++; end < len(data) && (data[end] == ' ' && d.quoting == QuotingCSV || data[end] == '\r'); {
		end++
	}
	switch {
	case end == len(data) && !atEnd:
		return unfinished, "", 0
	case end == len(data), data[end] == d.delimiter, data[end] == '\n':
		return quoted, inside, end
	}
	return d.misquoted(), "", 0
}

func (d dialect) misquoted() cellForm {
	if d.quoting == QuotingCSV {
		return misquoted
	}
	return bare
}

// lineEnd returns the offset of the next line feed, or len(data).
func lineEnd(data string, at int) int {
	if end := strings.IndexByte(data[at:], '\n'); end >= 0 {
		return at + end
	}
	return len(data)
}

// recordEnd returns the offset of the line end that closes the record at the
// offset, which is len(data) if it has none yet.
func (d dialect) recordEnd(data string, at int, atEnd bool) int {
	for limit := -1; ; at++ {
		switch form, _, end := d.quotedCell(data, at, atEnd); form {
		case unfinished:
			return len(data)
		case misquoted:
			return lineEnd(data, at)
		case quoted:
			at = end
		case bare:
			if limit < at {
				limit = lineEnd(data, at)
			}
			next := strings.IndexByte(data[at:limit], d.delimiter)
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

func (d dialect) cut(b *batch, data string, atEnd bool) (int, error) {
	at, nextQuote := 0, -1
	for at < len(data) {
		if nextQuote < at {
			if nextQuote = strings.IndexByte(data[at:], '"') + at; nextQuote < at {
				nextQuote = len(data)
			}
		}
		end := lineEnd(data, at)
		if nextQuote < end {
			end = d.recordEnd(data, at, atEnd)
		}
		if end == len(data) && !atEnd {
			break
		}
		b.spans = append(b.spans, span{at, at + len(trimCR(data[at:end]))})
		at = min(end+1, len(data))
	}
	return at, nil
}

// mostCells bounds the memory that a record of nothing but delimiters takes.
const mostCells = 1 << 20

// split fills r.cells from r.raw, which is one whole record.
func (r *Row) split(d dialect) error {
	data := r.raw
	for at := 0; at <= len(data); at++ {
		form, cell, end := bare, "", 0
		if at < len(data) && (data[at] == '"' || data[at] == ' ') {
			form, cell, end = d.quotedCell(data, at, true)
		}
		switch form {
		case misquoted:
			r.faultAt = at
			return errBadQuote
		case quoted:
			cell = r.unquote(cell)
		default:
			if end = strings.IndexByte(data[at:], d.delimiter) + at; end < at {
				end = len(data)
			}
			if cell = data[at:end]; d.spaced && at > 0 {
				cell = strings.TrimPrefix(cell, " ")
			}
		}
		if len(r.cells) == mostCells {
			return fmt.Errorf("the row has more than %d cells; check the file's line ends", mostCells)
		}
		r.cells, at = append(r.cells, value{cell, plain}), end
	}
	return nil
}

// unquote undoubles quotes, and turns CRLF into LF.
func (r *Row) unquote(inside string) string {
	if strings.IndexByte(inside, '"') < 0 && strings.IndexByte(inside, '\r') < 0 {
		return inside
	}
	start := len(r.scratch)
	for at := 0; at < len(inside); {
		end := nextSpecial(inside, at)
		r.scratch = append(r.scratch, inside[at:end]...)
		if end == len(inside) {
			break
		}
		if inside[end] == '"' || strings.HasPrefix(inside[end:], "\r\n") {
			end++
		}
		r.scratch, at = append(r.scratch, inside[end]), end+1
	}
	return view(r.scratch[start:])
}

// filled returns the number of cells up to the last that is not blank.
func filled(cells []value) int {
	n := len(cells)
	for n > 0 && isBlank(cells[n-1].raw) {
		n--
	}
	return n
}

func (r *Row) parseDelimited() (isRecord bool, err error) {
	l := r.layout
	if err := r.split(l.dialect); err != nil {
		return true, err
	}
	count := filled(r.cells)
	switch {
	case count == 0:
		// Tools write an empty text in a table of one column as "".
		return len(l.header) == 1 && len(r.cells) == 1 && !isBlank(r.raw), nil
	case count > len(l.header):
		return true, fmt.Errorf("the row has %s and the table has %s; put quotes around a cell that holds %s", plural(count, "cell"), plural(len(l.header), "column"), l.dialect.delimiterName())
	case len(r.cells) < l.leastCells:
		return true, fmt.Errorf("the row has %s and the table has %s; add the missing ones, or put quotes around a cell that holds a line break", plural(len(r.cells), "cell"), plural(len(l.header), "column"))
	case l.dialect.quoting == QuotingAuto && l.couldBeRows(r.raw):
		return true, errors.New("a quote joins lines that could each be a row; give --quoting none if quotes are ordinary text, or --quoting csv if they enclose cells")
	}
	if len(l.header) > 1 && strings.TrimPrefix(r.raw, "\uFEFF") == l.rawHeader {
		if r.batch.tally.headers++; r.batch.tally.headers == 1 {
			r.batch.tally.firstHeader = r.place(0)
		}
	}
	for _, index := range l.spillColumns {
		if index < count && !isBlank(r.cells[index].raw) {
			if r.batch.tally.spilled++; r.batch.tally.spilled == 1 {
				r.batch.tally.firstSpill, r.batch.tally.spillAdvice = r.place(0), l.spillAdvice()
			}
			break
		}
	}
	return true, nil
}

// couldBeRows reports whether a record of several lines would also fit the table
// if its quotes were ordinary text.
func (l *layout) couldBeRows(raw string) bool {
	if strings.IndexByte(raw, '\n') < 0 || len(l.header) == 1 {
		return false
	}
	for line := range strings.Lines(raw) {
		if !isBlank(line) && strings.Count(line, string(l.dialect.delimiter)) != len(l.header)-1 {
			return false
		}
	}
	return true
}

func (l *layout) spillAdvice() string {
	var flags strings.Builder
	for _, column := range l.text {
		fmt.Fprintf(&flags, " --text-column %d", column.index+1)
	}
	for _, index := range l.spillColumns[:min(len(l.spillColumns), 10)] {
		fmt.Fprintf(&flags, " --text-column %d", index+1)
	}
	return flags.String()
}

func (d dialect) delimiterName() string {
	switch d.delimiter {
	case ',':
		return "a comma"
	case ';':
		return "a semicolon"
	case '\t':
		return "a tab"
	}
	return fmt.Sprintf("%q", d.delimiter)
}
