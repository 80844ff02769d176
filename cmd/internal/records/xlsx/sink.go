package xlsx

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// sink writes a workbook of one sheet, as ECMA-376 describes it. The sheet comes first,
// and then the parts that depend on its cells.
type sink struct {
	archive *zip.Writer
	sheet   io.Writer
	header  []cell
	letters []string // of each column
	rows    int
	buffer  []byte

	styles map[style]int // the number of each
	// The first date settles from which year the workbook counts.
	hasDates, from1904 bool
	hasFormulas        bool
}

// NewSink starts a workbook for the parts that AddRow fills.
func NewSink(w io.Writer, schema *batch.Schema) (_ batch.Sink, err error) {
	if len(schema.Columns) > excelize.MaxColumns {
		return nil, fmt.Errorf("a sheet holds only %d columns, and the output has %d; write .csv, .jsonl or .parquet instead", excelize.MaxColumns, len(schema.Columns))
	}
	s := &sink{archive: zip.NewWriter(w), styles: map[style]int{{}: 0}}
	for i, column := range schema.Columns {
		letters, _ := excelize.ColumnNumberToName(i + 1) // It was checked.
		s.letters = append(s.letters, letters)
		s.header = append(s.header, cell{column: i, text: column.Name, format: general})
	}
	// Programs that tell a format by its contents look for these at the start.
	if err := s.addParts(contentTypes, rootLinks); err != nil {
		return nil, err
	}
	s.sheet, err = s.archive.Create("xl/worksheets/sheet1.xml")
	return s, err
}

func (s *sink) Write(part *batch.Part) error {
	rows := *batch.RowsOf[[]cell](part)
	if len(rows) > 0 && s.rows == 0 {
		s.start(rows)
	}
	for _, cells := range rows {
		if s.rows == excelize.TotalRows {
			return fmt.Errorf("a sheet holds only %d rows; write .csv, .jsonl or .parquet instead", excelize.TotalRows)
		}
		s.addRow(cells)
	}
	return s.flush()
}

func (s *sink) flush() error {
	_, err := s.sheet.Write(s.buffer)
	s.buffer = batch.KeepSmall(s.buffer)
	return err
}

// start opens the sheet. It widens the columns in which the first rows have formatted
// numbers, which a spreadsheet shows as ### where they do not fit.
func (s *sink) start(rows [][]cell) {
	const margin, widest = 6, 60
	widths := map[int]int{}
	for _, cells := range rows {
		for _, c := range cells {
			if c.kind == numberCell && c.format.style != (style{}) {
				widths[c.column] = max(widths[c.column], min(utf8.RuneCountInString(c.text)+margin, widest))
			}
		}
	}
	var columns strings.Builder
	for _, column := range slices.Sorted(maps.Keys(widths)) {
		fmt.Fprintf(&columns, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, column+1, widths[column])
	}
	s.buffer = append(s.buffer, prolog+`<worksheet xmlns="`+mainSpace+`">`...)
	if len(widths) > 0 {
		s.buffer = append(s.buffer, "<cols>"+columns.String()+"</cols>"...)
	}
	s.buffer = append(s.buffer, "<sheetData>"...)
	s.addRow(s.header)
}

func (s *sink) addRow(cells []cell) {
	s.rows++
	number := strconv.Itoa(s.rows)
	s.add(`<row r="`, number, `">`)
	for _, c := range cells {
		if c.kind == numberCell && c.format.dateParts != "" {
			c = s.inOwnYears(c)
		}
		s.add(`<c r="`, s.letters[c.column], number)
		if c.format.style != (style{}) {
			s.add(`" s="`, strconv.Itoa(s.styleNumber(c.format.style)))
		}
		s.addContent(c)
		s.add("</c>")
	}
	s.add("</row>")
}

func (s *sink) add(pieces ...string) {
	for _, piece := range pieces {
		s.buffer = append(s.buffer, piece...)
	}
}

// addContent ends the cell's tag, and adds what it holds.
func (s *sink) addContent(c cell) {
	switch {
	case c.kind == numberCell:
		s.add(`"><v>`, c.stored, "</v>")
	case c.kind == booleanCell && strings.EqualFold(c.text, "true"):
		s.add(`" t="b"><v>1</v>`)
	case c.kind == booleanCell:
		s.add(`" t="b"><v>0</v>`)
	case c.kind == errorCell:
		s.add(`" t="e"><v>`)
		s.buffer = append(appendText(s.buffer, c.text), "</v>"...)
	case c.kind == formulaCell:
		s.hasFormulas = true
		s.add(`"><f>`)
		s.buffer = append(appendText(s.buffer, moveFormula(c.text[len("="):], s.rows-c.row, 0)), "</f>"...)
	case strings.Contains(c.text, "_x") && likeEscape.MatchString(c.text):
		// Runs cut it apart. Escaping the underscore instead would change the text for
		// openpyxl and pandas, which do not decode that.
		s.add(`" t="inlineStr"><is>`)
		for run := range strings.SplitAfterSeq(c.text, "_x") {
			s.add(`<r><t xml:space="preserve">`)
			s.buffer = append(appendText(s.buffer, run), "</t></r>"...)
		}
		s.add("</is>")
	default:
		s.add(`" t="inlineStr"><is><t xml:space="preserve">`)
		s.buffer = append(appendText(s.buffer, c.text), "</t></is>"...)
	}
}

var likeEscape = regexp.MustCompile(`_x[[:xdigit:]]{4}`)

var entities = [utf8.RuneSelf]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '\r': "&#xD;", '\n': "\n", '\t': "\t"}

// appendText writes the characters that XML cannot hold as workbooks do: _x0007_.
func appendText(dst []byte, text string) []byte {
	for _, char := range text {
		switch {
		case char < utf8.RuneSelf && entities[char] != "":
			dst = append(dst, entities[char]...)
		case char < ' ' || char == 0xFFFE || char == 0xFFFF:
			dst = fmt.Appendf(dst, "_x%04X_", char)
		default:
			dst = utf8.AppendRune(dst, char)
		}
	}
	return dst
}

// inOwnYears returns a cell with a date's format as this workbook counts days.
func (s *sink) inOwnYears(c cell) cell {
	if !s.hasDates {
		s.hasDates, s.from1904 = true, c.format.from1904
	}
	days, _ := parseNumber(c.stored)
	if c.format.from1904 == s.from1904 || c.format.isElapsed || days < 1 {
		return c
	}
	const daysTo1904 = 1462
	shift := float64(daysTo1904)
	if s.from1904 {
		shift = -shift
	}
	if days+shift < 1 {
		return cell{column: c.column, text: momentOf(days, false).Format(isoLayout(days)), format: general}
	}
	c.stored = strconv.FormatFloat(days+shift, 'f', -1, 64)
	return c
}

func (s *sink) styleNumber(wanted style) int {
	if _, ok := s.styles[wanted]; !ok {
		s.styles[wanted] = len(s.styles)
	}
	return s.styles[wanted]
}

func (s *sink) Finish() error {
	if s.rows == 0 {
		s.start(nil)
	}
	s.add("</sheetData></worksheet>")
	if err := s.flush(); err != nil {
		return err
	}
	if err := s.addParts(workbookPart(s.from1904, s.hasFormulas), workbookLinks, stylesPart(s.styles)); err != nil {
		return err
	}
	return s.archive.Close()
}

func (s *sink) addParts(parts ...fixedPart) error {
	for _, part := range parts {
		w, err := s.archive.Create(part.name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, prolog+part.xml); err != nil {
			return err
		}
	}
	return nil
}
