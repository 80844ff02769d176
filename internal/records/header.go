package records

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The header is looked for in this many rows that are not empty.
const headRows = 30

// headRow is a row near the top of a table.
type headRow struct {
	cells      []string
	filled     int // cells that are not blank
	start, end int // end is past the line end
	afterGap   bool
}

// namesAllButAnIndex knows the header that pandas and R write, whose first cell is empty.
func (r headRow) namesAllButAnIndex() bool {
	return r.filled > 1 && r.filled == len(r.cells)-1 && isBlank(r.cells[0])
}

// reading is the top of a table in one dialect.
type reading struct {
	dialect dialect
	rows    []headRow
	header  int  // index in rows
	named   bool // the header has a name that was given or is usual
}

func readHead(d dialect, head string, atEnd bool, options *Options) reading {
	found := reading{dialect: d}
	afterGap := false
	for start := 0; start < len(head); {
		end := d.recordEnd(head, start, atEnd)
		if end == len(head) && !atEnd {
			break
		}
		at := span{start, start + len(trimCR(head[start:end]))}
		start = min(end+1, len(head))
		row := Row{raw: head[at.start:at.end]}
		if row.split(d) != nil {
			row.cells = []value{{row.raw, plain}}
		}
		next := headRow{start: at.start, end: start, afterGap: afterGap}
		for _, cell := range row.cells[:min(len(row.cells), mostColumns+1)] {
			next.cells = append(next.cells, cell.raw)
			if !isBlank(cell.raw) {
				next.filled++
			}
		}
		if afterGap = next.filled == 0; !afterGap {
			if found.rows = append(found.rows, next); len(found.rows) == headRows {
				break
			}
		}
	}
	if !options.NoHeader {
		found.findHeader(options)
	}
	return found
}

// findHeader passes over titles: rows that are narrower than the header, or that
// an empty row sets apart from it.
func (r *reading) findHeader(options *Options) {
	widest, needed := 0, usualName
	for i, row := range r.rows {
		name := noName
		if row.filled > widest || row.afterGap && row.filled > 1 {
			name = bestName(row.cells, options)
		}
		// A usual name is also an ordinary label, so a gap alone does not make it a header.
		isCandidate := row.filled > widest || name == sureName
		if isCandidate && name >= needed && (!r.named || row.filled > 1 && r.fits(i)) {
			if r.header, r.named, needed = i, true, name; row.filled > 1 || textRole.isUsual(row.cells[0], 0) {
				return
			}
		}
		if widest = max(widest, row.filled); row.namesAllButAnIndex() {
			widest = max(widest, len(row.cells))
		}
	}
	if r.named {
		return
	}
	// Without a known name, only rows of one cell above a regular table are titles.
	first := slices.IndexFunc(r.rows, func(row headRow) bool { return row.filled > 1 })
	if first > 0 && first+1 < len(r.rows) && r.fits(first) && (r.rows[first].afterGap || len(r.rows)-first > 2*first) {
		r.header = first
	}
}

// fits reports whether nearly all rows after the given one are as wide as it.
func (r *reading) fits(header int) bool { return r.regularity(header) >= 0.9 }

func (r *reading) regularity(header int) float64 {
	same := 0
	for _, row := range r.rows[header:] {
		if len(row.cells) == len(r.rows[header].cells) {
			same++
		}
	}
	return float64(same) / float64(len(r.rows)-header)
}

func (r *reading) width() int {
	if len(r.rows) == 0 {
		return 0
	}
	return len(r.rows[r.header].cells)
}

// score ranks the readings of one table. A known name in the first row counts most,
// then rows that are all equally wide, then a known name further down, which a
// text cut at the wrong delimiter can also yield.
func (r *reading) score() float64 {
	if r.width() <= 1 {
		if r.named {
			return 3
		}
		return 0
	}
	score := 1 + r.regularity(r.header)
	if r.regularity(0) == 1 {
		score += 2
	}
	if r.named && r.header == 0 {
		score += 4
	} else if r.named {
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

func bestName(cells []string, options *Options) evidence {
	given := slices.Concat(options.TextColumns, []string{options.LabelColumn, options.IDColumn})
	found, hasOtherRole := noName, false
	for _, cell := range cells {
		if len(cell) > 200 || isBlank(cell) {
			continue
		}
		isGiven := func(name string) bool {
			_, err := strconv.Atoi(name)
			return err != nil && fold(name) == fold(cell)
		}
		switch {
		case slices.ContainsFunc(given, isGiven), textRole.isUsual(cell, 0), labelRole.isUsual(cell, 0):
			return sureName
		case textRole.isUsual(cell, 1):
			found = usualName
		case labelRole.isUsual(cell, 1), idRole.isUsual(cell, 0):
			hasOtherRole = true
		}
	}
	if found == usualName && hasOtherRole {
		return sureName
	}
	return found
}

// bestReading tries each delimiter. The first wins a tie.
func bestReading(delimiters string, head string, atEnd bool, options *Options) reading {
	var best reading
	for i := range len(delimiters) {
		d := dialect{delimiter: delimiters[i], quoting: options.Quoting}
		if d.quoting == "" || d.quoting == QuotingAuto {
			if d.quoting = QuotingCSV; d.delimiter == '\t' {
				d.quoting = QuotingAuto
			}
		}
		if next := readHead(d, head, atEnd, options); i == 0 || next.score() > best.score() {
			best = next
		}
	}
	return best
}

// openDelimited finds the delimiter and the header, and leaves text after them.
func openDelimited(text *textSource, head string) (source, error) {
	c, l := text.chunker, text.layout
	delimiters := ",;\t|"
	if l.format == TSV {
		delimiters = "\t,;"
	}
	if at := strings.IndexAny(head, "\r\n"); at >= 0 && at+1 < len(head) && head[at] == '\r' && head[at+1] != '\n' && head[at+1] != '\r' {
		c.useCR()
	}
	if first, _ := cutLine(view(c.buffer)); excelDelimiter(first) != "" {
		delimiters = excelDelimiter(first)
		c.skip(min(lineEnd(view(c.buffer), 0)+1, len(c.buffer)))
	}
	if l.options.Delimiter != 0 {
		delimiters = string([]byte{l.options.Delimiter})
	}

	best, head, err := readTop(c, l, delimiters)
	if err != nil {
		return nil, err
	}
	if best.width() == 1 && l.options.Delimiter == 0 {
		best.dialect.delimiter = '\n'
	}
	lineAt := func(offset int) int { return c.line + strings.Count(head[:offset], "\n") }
	n, err := l.useHeader(best, head, lineAt)
	if err != nil {
		return nil, err
	}
	c.skip(n)
	text.cut = l.dialect.cut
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

// readTop reads until the header is known, or a batch is full and holds a row.
func readTop(c *chunker, l *layout, delimiters string) (best reading, head string, err error) {
	head, err = c.head(func(head string) bool {
		best := bestReading(delimiters, head, false, l.options)
		return best.named || l.options.NoHeader && len(best.rows) > 0 && len(delimiters) == 1
	})
	for err == nil {
		if best = bestReading(delimiters, head, c.atEnd, l.options); len(best.rows) > 0 || c.atEnd {
			break
		}
		if c.overLimit() {
			return best, "", placedError{fmt.Errorf("%s: %w", l.place(c.line), tooLong(l.options.MaxRecordSize))}
		}
		for err == nil && len(c.buffer) < 2*len(head) && !c.atEnd && !c.overLimit() {
			err = c.more()
		}
		head = string(c.buffer)
	}
	return best, head, err
}

// isSpaced reports whether a row was typed with a space after every delimiter.
func isSpaced(cells []string) bool {
	return len(cells) > 1 && !slices.ContainsFunc(cells[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
}

// useHeader sets up the table, and returns the offset of its first record.
func (l *layout) useHeader(top reading, head string, lineAt func(offset int) int) (int, error) {
	l.syntax, l.dialect = delimited, top.dialect
	if len(top.rows) == 0 {
		return len(head), nil
	}
	header, body, start := top.rows[top.header], top.rows[top.header+1:], top.rows[top.header].end
	if l.options.NoHeader {
		body, start = top.rows, 0
		for i := range header.cells {
			l.header = append(l.header, "column"+strconv.Itoa(i+1))
		}
	} else {
		l.header, l.rawHeader = header.cells, strings.TrimRight(head[header.start:header.end], "\r\n")
		if _, err := invalidUTF8(l.rawHeader); err != nil {
			return 0, placedError{fmt.Errorf("%s: %w", l.place(lineAt(header.start)), err)}
		}
	}
	l.dialect.spaced = l.format != XLSX && isSpaced(header.cells)
	l.crlf = strings.HasSuffix(head[:header.end], "\r\n")

	if len(l.header) > mostColumns {
		return 0, fmt.Errorf("the table has more than %d columns; check its line ends and --delimiter", mostColumns)
	}
	columns := make([]column, len(l.header))
	for i, name := range l.header {
		columns[i] = column{name: strings.TrimSpace(name), index: i}
		for _, row := range body {
			if columns[i].sample == "" && i < len(row.cells) {
				columns[i].sample = row.cells[i]
			}
		}
	}
	if err := l.choose(columns); err != nil {
		return 0, err
	}
	l.findSpillColumns()

	place := l.place(lineAt(header.start))
	if top.header > 0 {
		title, _ := cutLine(head[top.rows[0].start:])
		l.options.Warn(fmt.Sprintf("%s: taking this for the header, and what is above it (%s) for a title; if that is the header, give --text-column a name from it", place, excerpt(title)))
	} else if !top.named && !l.options.NoHeader {
		l.options.Warn(fmt.Sprintf("%s: taking %s for the header; if it is a record, give --no-header", place, excerpt(l.rawHeader)))
	}
	return start, nil
}

// findSpillColumns finds the unnamed, unread columns at the right of the table,
// which a row may leave out and where stray delimiters push its text.
func (l *layout) findSpillColumns() {
	l.leastCells = len(l.header)
	for l.leastCells > 1 && isUnnamed(l.header[l.leastCells-1]) {
		l.leastCells--
	}
	for index := l.leastCells; index < len(l.header); index++ {
		isRead := slices.ContainsFunc(l.text, func(c column) bool { return c.index == index }) ||
			l.label != nil && l.label.index == index || l.id != nil && l.id.index == index
		if !isRead {
			l.spillColumns = append(l.spillColumns, index)
		}
	}
}
