// Package delimited reads and writes CSV and TSV, and finds the header of any table.
package delimited

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// Open finds the delimiter and the header, and leaves text after them.
func Open(text *stream.Source, head string) (batch.Source, error) {
	c, l := text.Chunker, text.Layout
	delimiters := ",;\t|"
	if l.Format == batch.TSV {
		delimiters = "\t,;"
	}
	if at := strings.IndexAny(head, "\r\n"); at >= 0 && at+1 < len(head) && head[at] == '\r' && head[at+1] != '\n' && head[at+1] != '\r' {
		c.UseCR()
	}
	if first, _ := batch.CutLine(batch.View(c.Buffer)); excelDelimiter(first) != "" {
		delimiters = excelDelimiter(first)
		c.Skip(min(batch.LineEnd(batch.View(c.Buffer), 0)+1, len(c.Buffer)))
	}
	if l.Options.Delimiter != 0 {
		delimiters = string([]byte{l.Options.Delimiter})
	}

	best, head, err := readTop(c, l, delimiters)
	if err != nil {
		return nil, err
	}
	if best.width() == 1 && l.Options.Delimiter == 0 {
		best.dialect.Delimiter = '\n'
	}
	lineAt := func(offset int) int { return c.Line + strings.Count(head[:offset], "\n") }
	n, err := UseHeader(l, best, head, lineAt)
	if err != nil {
		return nil, err
	}
	if best.dialect.mayBeDump(head) {
		return nil, l.ErrorAt(lineAt(strings.IndexByte(head, '\\')), errEscapes)
	}
	c.Skip(n)
	text.Cut = dialect(l.Dialect).cut
	return text, nil
}

// excelDelimiter returns what a first line such as "sep=;" names, or "".
func excelDelimiter(line string) string {
	hint, ok := strings.CutPrefix(strings.ToLower(strings.TrimPrefix(line, `"`)), "sep=")
	if !ok || hint == "" || strings.Trim(hint[1:], `" `+hint[:1]) != "" {
		return ""
	}
	return strings.Clone(hint[:1])
}

// readTop reads until the header and a record are known, or a batch is full and holds a row.
func readTop(c *stream.Chunker, l *batch.Layout, delimiters string) (best Reading, head string, err error) {
	head, err = c.Head(func(head string) bool {
		best := bestReading(delimiters, head, false, l.Options)
		return best.Named && len(best.rows) > best.Header+1 || l.Options.NoHeader && len(best.rows) > 0 && len(delimiters) == 1
	})
	for err == nil {
		best = bestReading(delimiters, head, c.AtEnd, l.Options)
		if len(best.rows) > 0 || c.AtEnd {
			break
		}
		if c.OverLimit() {
			return best, "", l.ErrorAt(c.Line, batch.TooLong(l.Options.MaxRecordSize))
		}
		for err == nil && len(c.Buffer) < 2*len(head) && !c.AtEnd && !c.OverLimit() {
			err = c.More()
		}
		head = string(c.Buffer)
	}
	return best, head, err
}

// isSpaced reports whether a row was typed with a space after every delimiter.
func isSpaced(cells []string) bool {
	return len(cells) > 1 && !slices.ContainsFunc(cells[1:], func(cell string) bool { return !startsWithSpace(cell) })
}

// UseHeader sets up the table, and returns the offset of its first record.
func UseHeader(l *batch.Layout, top Reading, head string, lineAt func(offset int) int) (int, error) {
	l.Syntax, l.Dialect = batch.Delimited, batch.Dialect(top.dialect)
	if len(top.rows) == 0 {
		return len(head), nil
	}
	header, body, start := top.rows[top.Header], top.rows[top.Header+1:], top.rows[top.Header].end
	if l.Options.NoHeader {
		body, start = top.rows, 0
		for i := range header.cells {
			l.Header = append(l.Header, "column"+strconv.Itoa(i+1))
		}
	} else {
		l.Header, l.RawHeader = header.cells, strings.TrimRight(head[header.start:header.end], "\r\n")
		if _, err := l.BadByte(l.RawHeader); err != nil {
			return 0, l.ErrorAt(lineAt(header.start), err)
		}
	}
	l.Dialect.Spaced = l.Format != batch.XLSX && isSpaced(header.cells)
	l.CRLF = strings.HasSuffix(head[:header.end], "\r\n")

	if len(l.Header) > batch.MostColumns {
		return 0, fmt.Errorf("the table has more than %d columns; check its line ends and --delimiter", batch.MostColumns)
	}
	columns := make([]batch.Column, len(l.Header))
	for i, name := range l.Header {
		columns[i] = batch.Column{Name: strings.TrimSpace(name), Index: i}
		l.NameLengths |= lengthBit(columns[i].Name)
		for _, row := range body {
			if i < len(row.cells) && row.cells[i] != name { // which would be the header again
				columns[i].AddSample(row.cells[i])
			}
		}
	}
	if err := l.Choose(columns); err != nil {
		return 0, err
	}
	findSpill(l, columns, len(body))

	place := l.Place(lineAt(header.start))
	if top.Header > 0 {
		title, _ := batch.CutLine(head[top.rows[0].start:])
		l.Options.Warn(fmt.Sprintf("%s: taking this for the header, and what is above it (%s) for a title; if that is the header, give --text-column a name from it", place, batch.Excerpt(title)))
	} else if !top.Named && !l.Options.NoHeader {
		if isRecord(l, columns, body) {
			return 0, l.ErrorAt(lineAt(header.start), fmt.Errorf("%s looks like a record; give --no-header, or if it is the header, give --text-column a name from it", batch.Excerpt(l.RawHeader)))
		}
		l.Options.Warn(fmt.Sprintf("%s: taking %s for the header; if it is a record, give --no-header", place, batch.Excerpt(l.RawHeader)))
	}
	return start, nil
}

// isRecord reports whether a header without a known name is like the rows under it: it has
// a sentence for the text, a number above numbers, or a value that comes again.
// The header 0,1,2 is what pandas writes for columns without names.
func isRecord(l *batch.Layout, columns []batch.Column, body []headRow) bool {
	text := l.Text[0].Name
	if batch.IsNumber(text) {
		return false
	}
	isValue := func(c batch.Column) bool {
		recurs := func(row headRow) bool {
			return c.Index < len(row.cells) && row.cells[c.Index] == c.Name && !slices.Equal(row.cells, l.Header)
		}
		return c.Name != "" && slices.ContainsFunc(body, recurs) || batch.IsNumber(c.Name) && c.HoldsNumbers()
	}
	return batch.IsProse(text) || slices.ContainsFunc(columns, isValue)
}
