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
	if top.width() < 2 || !top.isSurelyTable() {
		return ""
	}
	if top.dialect.Delimiter == '\t' {
		return batch.TSV
	}
	return batch.CSV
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
	hasSpace := func(cell string) bool { return strings.Contains(cell, " ") }
	hasText := func(row headRow) bool { return slices.ContainsFunc(row.cells, hasSpace) }
	hasRecords := len(body) > 0 && r.regularity(r.Header) > 0.5
	switch {
	case r.Header > 0 && !hasRecords:
		return false
	case slices.ContainsFunc(header.cells[1:], startsWithSpace):
		return usual > 1 && hasRecords && r.fits(r.Header)
	case usual > 1:
		return true
	case usual == 1 || r.Named:
		return hasRecords || len(body) == 0 && !hasText(header)
	}
	return len(body) > 1 && r.fits(r.Header) && !hasText(header) && slices.ContainsFunc(body, hasText)
}

// isUnlikeName knows a number or a sentence.
func isUnlikeName(cell string) bool {
	const mostBytes = 64
	cell = strings.TrimSpace(cell)
	endsSentence := strings.HasSuffix(cell, ".") || strings.HasSuffix(cell, "!")
	return len(cell) > mostBytes || endsSentence || batch.IsProse(cell) || cell != "" && !strings.ContainsFunc(cell, unicode.IsLetter)
}
