package delimited

import (
	"errors"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// A text whose commas were not quoted is cut into several cells. Once a spreadsheet has
// saved the file, those lie in columns without a name.

var errShifted = errors.New("the text seems to run on into the next cells, and to push them into a column without a name; put quotes around the text, or name that column in the header")

// findSpill finds the unnamed columns that are not read: those right after a text, into
// which it may run on, and those at the right of the table, which a row may leave out.
func findSpill(l *batch.Layout, columns []batch.Column, rows int) {
	read := l.ColumnsRead()
	if l.ID != nil {
		read = append(read, *l.ID)
	}
	isSpare := func(index int) bool {
		isRead := slices.ContainsFunc(read, func(c batch.Column) bool { return c.Index == index })
		return batch.IsUnnamed(l.Header[index]) && !isRead && !holdsOwnValues(columns[index], rows)
	}
	next := 0
	for i := range l.Text {
		text := &l.Text[i]
		for text.Fixed == nil && text.Index+text.Spill+1 < len(columns) && isSpare(text.Index+text.Spill+1) {
			text.Spill++
		}
		next = max(next, text.Index+1)
		l.HasSpare = l.HasSpare || text.Spill > 0
	}
	l.LeastCells = len(l.Header)
	for l.LeastCells > 1 && batch.IsUnnamed(l.Header[l.LeastCells-1]) {
		l.LeastCells--
	}
	if next < l.LeastCells && l.LeastCells < len(columns) && isSpare(l.LeastCells) {
		l.HasSpare, l.MayShift = true, true
	}
}

// holdsOwnValues knows a column that merely lacks a name. It has numbers, or is filled in
// most rows, and nowhere starts with the space that follows a comma in prose.
func holdsOwnValues(c batch.Column, rows int) bool {
	if len(c.Samples) < 2 || slices.ContainsFunc(c.Samples, startsWithSpace) {
		return false
	}
	return c.HoldsNumbers() || 2*len(c.Samples) > rows
}

func startsWithSpace(cell string) bool { return strings.HasPrefix(cell, " ") }

// spill returns the cells into which a text runs on. One that an empty cell sets apart is
// a note in the margin. So is any beside a tab or in a workbook, where typing makes no
// new cell, unless it starts as the rest of a sentence does.
func spill(r *batch.Row, text *batch.Column) []batch.Value {
	cells := r.Cells[min(text.Index+1, len(r.Cells)):min(text.Index+1+text.Spill, len(r.Cells))]
	cells = cells[:filled(cells)]
	if len(cells) == 0 {
		return nil
	}
	isMargin := r.Layout.Format == batch.XLSX || r.Layout.Dialect.Delimiter == '\t'
	if isMargin && !startsWithSpace(cells[0].Raw) {
		return nil
	}
	for i := 1; i < len(cells); i++ {
		isSetApart := batch.IsBlank(cells[i-1].Raw) && !batch.IsBlank(cells[i].Raw) && !startsWithSpace(cells[i].Raw)
		if isSetApart {
			return cells[:filled(cells[:i])]
		}
	}
	return cells
}

// AppendSpill appends the rest of a text to r.Scratch, with the delimiters that cut it.
func AppendSpill(r *batch.Row, text *batch.Column) {
	for _, cell := range spill(r, text) {
		r.Scratch = append(r.Scratch, r.Layout.Dialect.Delimiter)
		if r.Layout.Dialect.Spaced {
			r.Scratch = append(r.Scratch, ' ')
		}
		r.Scratch = append(r.Scratch, cell.Raw...)
	}
}

// ClearSpill empties the cells into which a text ran on, as it is about to be replaced.
func ClearSpill(r *batch.Row, text *batch.Column) {
	for i := range spill(r, text) {
		Replace(r, text.Index+1+i, "")
	}
}

// checkSpare counts a row that has something in unnamed columns, and refuses one whose
// named cells have moved.
func checkSpare(r *batch.Row, count int) error {
	l, tally := r.Layout, &r.Batch.Tally
	isJoined, isLeft := false, l.MayShift && count > l.LeastCells
	for i := range l.Text {
		text := &l.Text[i]
		after := min(text.Index+1, count)
		joined := len(spill(r, text))
		isJoined = isJoined || joined > 0
		isLeft = isLeft || filled(r.Cells[after:min(after+text.Spill, count)]) > joined
		if l.MayShift && count > l.LeastCells && joined == 0 && after < l.LeastCells && startsWithSpace(r.Cells[after].Raw) {
			return errShifted
		}
	}
	if isJoined {
		tally.Spilled.Note(r)
	}
	if isLeft {
		tally.Margins.Note(r)
	}
	return nil
}
