package delimited

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// Resembles returns the format of a table whose start is head, or "" if that could as well
// be lines of prose. A pipe may have delivered no more than the header.
func Resembles(head string, options *batch.Options) batch.Format {
	if first, _ := batch.CutLine(head); excelDelimiter(first) != "" {
		return batch.CSV
	}
	named := *options
	named.NoHeader = false
	isWhole := !strings.Contains(head, "\n")
	top := bestReading(",;\t|", head, isWhole, &named)
	if top.width() == 1 && top.isColumnOfTexts() {
		return batch.CSV
	}
	if top.width() < 2 || top.isMarkdown() || !top.namesNumbers() && !top.isSurelyTable() {
		return ""
	}
	if top.dialect.Delimiter == '\t' {
		return batch.TSV
	}
	return batch.CSV
}

// isColumnOfTexts knows the name "text" above phrases. Above single words it may be one of a list.
func (r *Reading) isColumnOfTexts() bool {
	return batch.TextRole.IsUsual(r.rows[0].cells[0], 0) && slices.ContainsFunc(r.rows[1:], headRow.hasSpace)
}

// isMarkdown knows a table that is drawn in a document, with a bar at each end of a row.
func (r *Reading) isMarkdown() bool {
	header := r.rows[r.Header].cells
	return r.dialect.Delimiter == '|' && batch.IsBlank(header[0]) && batch.IsBlank(header[len(header)-1])
}

// namesNumbers knows a regular table, whatever its names and language, by a column that has
// a word at its top, or the blank of pandas' index, and only numbers below.
func (r *Reading) namesNumbers() bool {
	header, body := r.rows[r.Header].cells, r.rows[r.Header+1:]
	if len(body) < 2 || !r.fits(r.Header) || slices.ContainsFunc(header[1:], startsWithSpace) {
		return false
	}
	for i, name := range header {
		lacksNumber := func(row headRow) bool { return i >= len(row.cells) || !batch.IsNumber(row.cells[i]) }
		isName := !isUnlikeName(name) && !strings.ContainsFunc(name, unicode.IsDigit)
		if isName && !slices.ContainsFunc(body, lacksNumber) {
			return true
		}
	}
	return false
}

func (r headRow) hasSpace() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, " ") })
}

// isSurelyTable needs a row of names, and the more evidence the more that row is like
// prose, which has a space after each comma.
func (r *Reading) isSurelyTable() bool {
	header, body := r.rows[r.Header], r.rows[r.Header+1:]
	if header.filled < 2 || slices.ContainsFunc(header.cells, isUnlikeName) {
		return false
	}
	usual := 0
	for _, cell := range header.cells {
		if batch.IsUsualName(cell) {
			usual++
		}
	}
	hasRecords := len(body) > 0 && r.regularity(r.Header) > 0.5
	switch {
	case r.Header > 0 && !hasRecords:
		return false
	case slices.ContainsFunc(header.cells[1:], startsWithSpace):
		return usual > 1 && hasRecords && r.fits(r.Header)
	case usual > 1:
		return true
	case usual == 1 || r.Named:
		return hasRecords || len(body) == 0 && !header.hasSpace()
	}
	return len(body) > 1 && r.fits(r.Header) && !header.hasSpace() && slices.ContainsFunc(body, headRow.hasSpace)
}

// isUnlikeName knows a number or a sentence.
func isUnlikeName(cell string) bool {
	const mostBytes = 64
	cell = strings.TrimSpace(cell)
	endsSentence := strings.HasSuffix(cell, ".") || strings.HasSuffix(cell, "!")
	return len(cell) > mostBytes || endsSentence || batch.IsProse(cell) || cell != "" && !strings.ContainsFunc(cell, unicode.IsLetter)
}
