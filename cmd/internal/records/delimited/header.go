package delimited

import (
	"slices"
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// HeadRows is the number of rows, not counting empty ones, among which the header is looked for.
const HeadRows = 30

// headRow is a row near the top of a table.
type headRow struct {
	cells      []string
	filled     int // cells that are not blank
	start, end int // end is past the line end
	afterGap   bool
}

// width counts the cells that are not blank, and the empty one that pandas and R
// write above their index.
func (r headRow) width() int {
	namesAllButAnIndex := r.filled > 1 && r.filled == len(r.cells)-1 && batch.IsBlank(r.cells[0])
	if namesAllButAnIndex {
		return len(r.cells)
	}
	return r.filled
}

// Reading is the top of a table in one dialect.
type Reading struct {
	dialect dialect
	rows    []headRow
	Header  int  // index in rows
	Named   bool // the header has a name that was given or is usual
}

// ReadHead reads the top of a table that result.AppendCell wrote with commas.
func ReadHead(head string, options *batch.Options) Reading {
	return readHead(dialect{Delimiter: ',', Quoting: batch.QuotingCSV}, head, true, options)
}

// IsEmpty reports whether the table has no rows at all.
func (r *Reading) IsEmpty() bool { return len(r.rows) == 0 }

func readHead(d dialect, head string, atEnd bool, options *batch.Options) Reading {
	found := Reading{dialect: d}
	afterGap := false
	for start := 0; start < len(head); {
		end := d.recordEnd(head, start, atEnd)
		if end == len(head) && !atEnd {
			break
		}
		at := batch.Span{Start: start, End: start + len(batch.TrimCR(head[start:end]))}
		start = min(end+1, len(head))
		row := batch.Row{Raw: head[at.Start:at.End]}
		if split(&row, d) != nil {
			row.Cells = []batch.Value{batch.PlainValue(row.Raw)}
		}
		next := headRow{start: at.Start, end: start, afterGap: afterGap}
		for _, cell := range row.Cells[:min(len(row.Cells), batch.MostColumns+1)] {
			next.cells = append(next.cells, cell.Raw)
			if !batch.IsBlank(cell.Raw) {
				next.filled++
			}
		}
		afterGap = next.filled == 0
		if !afterGap {
			found.rows = append(found.rows, next)
			if len(found.rows) == HeadRows {
				break
			}
		}
	}
	if !options.NoHeader {
		if found.hasRowNumbers(head) {
			found.rows[0].cells = slices.Insert(found.rows[0].cells, 0, "")
		}
		found.findHeader(options)
	}
	return found
}

// hasRowNumbers knows R's write.table, which starts each row with its number in quotes,
// and gives that column no cell in the header.
func (r *Reading) hasRowNumbers(head string) bool {
	if len(r.rows) < 2 || head[r.rows[0].start] != '"' {
		return false
	}
	return !slices.ContainsFunc(r.rows[1:], func(row headRow) bool {
		_, notNumber := strconv.Atoi(row.cells[0])
		return notNumber != nil || head[row.start] != '"' || len(row.cells) != len(r.rows[0].cells)+1
	})
}

// findHeader passes over titles: rows that are narrower than the header, or that
// an empty row sets apart from it.
func (r *Reading) findHeader(options *batch.Options) {
	r.Header, r.Named = r.namedHeader(options)
	if !r.Named {
		r.Header = r.rowUnderTitles()
	}
}

// namedHeader looks for a row with a known name. A lone name may be a title, as in
// "Feedback", so a regular table below it with as good a name takes its place.
func (r *Reading) namedHeader(options *batch.Options) (header int, found bool) {
	widest, needed := 0, usualName
	for i, row := range r.rows {
		name := row.evidence(widest, options)
		widest = max(widest, row.width())
		if name < needed {
			continue
		}
		startsTable := row.filled > 1 && r.fits(i)
		if found && !startsTable {
			continue
		}
		header, found, needed = i, true, name
		couldBeTitle := row.filled == 1 && !batch.TextRole.IsUsual(row.cells[0], 0)
		if !couldBeTitle {
			break
		}
	}
	return header, found
}

// evidence weighs the names in a row, given the width of the widest row above it.
func (r headRow) evidence(widestAbove int, options *batch.Options) evidence {
	if r.filled > widestAbove {
		return bestName(r.cells, options)
	}
	// A usual name is also an ordinary label, so a gap alone does not make it a header.
	isSetApart := r.afterGap && r.filled > 1
	if isSetApart && bestName(r.cells, options) == sureName {
		return sureName
	}
	return noName
}

// rowUnderTitles is the header of a table without a known name. There, only rows
// of one cell above a regular table are titles.
func (r *Reading) rowUnderTitles() int {
	first := slices.IndexFunc(r.rows, func(row headRow) bool { return row.filled > 1 })
	if first <= 0 {
		return 0
	}
	hasRecords := first+1 < len(r.rows)
	dwarfsTitles := len(r.rows)-first > 2*first
	if hasRecords && r.fits(first) && (r.rows[first].afterGap || dwarfsTitles) {
		return first
	}
	return 0
}

// fits reports whether nearly all rows after the given one are as wide as it.
func (r *Reading) fits(header int) bool { return r.regularity(header) >= 0.9 }

func (r *Reading) regularity(header int) float64 {
	same := 0
	for _, row := range r.rows[header:] {
		if len(row.cells) == len(r.rows[header].cells) {
			same++
		}
	}
	return float64(same) / float64(len(r.rows)-header)
}

func (r *Reading) width() int {
	if len(r.rows) == 0 {
		return 0
	}
	return len(r.rows[r.Header].cells)
}

// score ranks the readings of one table. A known name in the first row counts most,
// then rows that are all equally wide, then a known name further down, which a
// text cut at the wrong delimiter can also yield.
func (r *Reading) score() float64 {
	if r.width() <= 1 {
		if r.Named {
			return 3
		}
		return 0
	}
	score := 1 + r.regularity(r.Header)
	if r.regularity(0) == 1 {
		score += 2
	}
	if r.Named && r.Header == 0 {
		score += 4
	} else if r.Named {
		score += 1.5
	}
	return score
}

// evidence is how strongly a row's cells suggest a header.
type evidence int

const (
	noName    evidence = iota
	usualName          // one, such as "message"
	sureName           // one that was given or is a first choice, or two usual ones
)

func bestName(cells []string, options *batch.Options) evidence {
	given := slices.Concat(options.TextColumns, options.ModelTextColumns, options.MarkColumns, options.ModelLabelColumns,
		options.SameColumns, []string{options.LabelColumn, options.IDColumn, options.ModelIDColumn, options.GroupColumn, options.WeightColumn})
	found, hasOtherRole := noName, false
	for _, cell := range cells {
		if len(cell) > 2000 || batch.IsBlank(cell) {
			continue
		}
		isGiven := func(name string) bool {
			_, err := strconv.Atoi(name)
			return err != nil && batch.Fold(name) == batch.Fold(cell)
		}
		switch {
		case slices.ContainsFunc(given, isGiven), batch.TextRole.IsUsual(cell, 0), batch.LabelRole.IsUsual(cell, 0):
			return sureName
		case batch.TextRole.IsUsual(cell, 1):
			found = usualName
		case batch.LabelRole.IsUsual(cell, 1), batch.IDRole.IsUsual(cell, 0):
			hasOtherRole = true
		}
	}
	if found == usualName && hasOtherRole {
		return sureName
	}
	return found
}

// bestReading tries each delimiter. The first wins a tie.
func bestReading(delimiters string, head string, atEnd bool, options *batch.Options) Reading {
	var best Reading
	for i := range len(delimiters) {
		d := dialect{Delimiter: delimiters[i], Quoting: options.Quoting}
		switch d.Quoting {
		case "", batch.QuotingAuto:
			d.Quoting = batch.QuotingCSV
			if d.Delimiter == '\t' {
				d.Quoting = batch.QuotingAuto
			}
		case batch.QuotingBackslash:
			d.Quoting = backslashQuoting(d.Delimiter, head)
		}
		if next := readHead(d, head, atEnd, options); i == 0 || next.score() > best.score() {
			best = next
		}
	}
	return best
}
