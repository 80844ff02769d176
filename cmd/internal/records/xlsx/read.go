// Package xlsx reads and writes Excel workbooks. Rows are read by way of CSV, so
// that the header is found as in other tables.
//
// excelize formats numbers. Its reader is not used: it rounds long numbers, hides whether
// a cell is a formula, takes damaged XML for the end of a sheet, and unpacks large sheets
// into files that a killed process leaves behind. Nor is its writer, which turns control
// characters into U+FFFD, and has no way to write an error such as #N/A.
package xlsx

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// source gives the rows of a sheet as CSV.
type source struct {
	layout *batch.Layout
	sheet  sheet
	rows   *rowReader
	places []int // in the table, of the sheet's columns
	width  int   // of the table

	lastRow int // the number of the last that was given, or of the header

	ahead []sheetRow // read, but not yet given
	head  string     // the first rows as CSV
	top   delimited.Reading

	warnedOfFormulas bool
}

// Open chooses a sheet, finds its header, and returns the rows under it.
func Open(content *io.SectionReader, l *batch.Layout, held *batch.Resources) (from batch.Source, err error) {
	defer batch.Survive(&err, damaged)
	book, err := openWorkbook(content, l.Options, held)
	if err != nil {
		return nil, err
	}
	s, err := chooseSheet(book, l, held)
	if err != nil {
		return nil, err
	}
	var rowNumber int
	if !s.top.IsEmpty() {
		rowNumber = s.ahead[s.top.Header].number
	}
	if _, err := delimited.UseHeader(l, s.top, s.head, func(int) int { return rowNumber }); err != nil {
		return nil, err
	}
	if !l.Options.NoHeader && !s.top.IsEmpty() {
		s.ahead, s.lastRow = s.ahead[s.top.Header+1:], rowNumber
	}
	l.Native = typer{s.places}
	return s, nil
}

// chooseSheet opens the only sheet with a usual column name, or else the only one with cells.
func chooseSheet(book *workbook, l *batch.Layout, held *batch.Resources) (chosen *source, err error) {
	sheets, err := sheetsToTry(book.sheets, l.Options.Sheet)
	if err != nil {
		return nil, err
	}
	var used, named []sheet
	for _, next := range sheets {
		s := &source{layout: l, sheet: next}
		s.rows, err = book.rows(next, held)
		if err != nil {
			return nil, err
		}
		if err := s.readTop(); err != nil {
			return nil, err
		}
		if s.ahead != nil {
			used = append(used, next)
		}
		isTable := s.top.Named && len(s.ahead) > s.top.Header+1
		if isTable {
			named = append(named, next)
		}
		if chosen == nil || chosen.ahead == nil || isTable {
			chosen = s
		}
	}
	switch {
	case len(named) > 1:
		return nil, fmt.Errorf("several sheets hold records, and only one is read at a time; give --sheet one of %s", listNames(named))
	case len(used) > 1 && named == nil:
		return nil, fmt.Errorf("cannot tell which sheet holds the records; give --sheet one of %s", listNames(used))
	case len(used) > 1:
		l.Options.Warn(fmt.Sprintf("%s: reading only the sheet %s; choose with --sheet from %s", l.Name, batch.Excerpt(chosen.sheet.name), listNames(used)))
	}
	if left := len(chosen.places) - chosen.width; left > 0 {
		last, _ := excelize.ColumnNumberToName(len(chosen.places))
		l.Options.Warn(fmt.Sprintf("%s: leaving out %d empty columns, so that column %s is number %d", l.Name, left, last, chosen.width))
	}
	return chosen, nil
}

// sheetsToTry returns the sheet that was asked for, or the visible ones.
func sheetsToTry(all []sheet, wanted string) ([]sheet, error) {
	if len(all) == 0 {
		return nil, damaged("it has no sheets")
	}
	if wanted == "" {
		if visible := slices.DeleteFunc(slices.Clone(all), func(s sheet) bool { return s.isHidden }); len(visible) > 0 {
			return visible, nil
		}
		return all[:1], nil
	}
	at := slices.IndexFunc(all, func(s sheet) bool { return strings.EqualFold(s.name, wanted) })
	if number, err := strconv.Atoi(wanted); at < 0 && err == nil {
		at = number - 1
	}
	if at < 0 || at >= len(all) {
		return nil, fmt.Errorf("there is no sheet %s; give --sheet one of %s", batch.Excerpt(wanted), listNames(all))
	}
	return all[at : at+1], nil
}

func listNames(sheets []sheet) string {
	var quoted []string
	for _, s := range sheets[:min(len(sheets), 20)] {
		quoted = append(quoted, batch.Excerpt(s.name))
	}
	return strings.Join(quoted, ", ")
}

// mostEmptyColumns is how many a table keeps. One stray cell in column XFD would
// otherwise add 16,000 cells to each row of an output.
const mostEmptyColumns = 1000

func placeColumns(used []bool) (places []int, width int) {
	for _, isUsed := range used {
		places = append(places, width)
		if isUsed {
			width++
		}
	}
	if len(used)-width > mostEmptyColumns {
		return places, width
	}
	for column := range places {
		places[column] = column
	}
	return places, len(places)
}

// readTop looks for the header in the first rows.
func (s *source) readTop() error {
	found, err := s.rows.book.survey(s.sheet)
	if err != nil {
		return err
	}
	s.places, s.width = placeColumns(found.used)
	s.rows.survey = found
	if s.width < len(s.places) {
		s.rows.survey.used = nil // no formula can move, as its columns do
	}
	if first, err := s.rows.read(); err == nil {
		s.ahead = []sheetRow{first}
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	var head []byte
	for i, previous := 0, 0; i < len(s.ahead); i++ {
		row := s.ahead[i]
		if row.number > previous+1 {
			head = append(head, '\n')
		}
		previous = row.number
		head = append(s.appendCSV(head, row), '\n')
		if len(s.ahead) == delimited.HeadRows || len(s.ahead) >= 2 && len(head) >= 16*batch.Size {
			break
		}
		row, err = s.rows.read()
		if err == nil {
			s.ahead = append(s.ahead, row)
		} else if !errors.Is(err, io.EOF) {
			return err
		}
	}
	s.head = string(head)
	s.top = delimited.ReadHead(s.head, s.layout.Options)
	return nil
}

// appendCSV adds the empty cells too, which a sheet leaves out.
func (s *source) appendCSV(dst []byte, row sheetRow) []byte {
	column := 0
	for _, c := range row.cells {
		for ; column < s.places[c.column]; column++ {
			dst = append(dst, ',')
		}
		dst = result.AppendCell(dst, c.text, false)
	}
	for ; column < s.width-1; column++ {
		dst = append(dst, ',')
	}
	return dst
}

func (s *source) Fill(b *batch.Batch) (err error) {
	defer batch.Survive(&err, damaged)
	b.Layout = s.layout
	// An output has every column of a row, even the empty ones.
	for !b.Full() && len(b.Spans)*s.width < batch.Size {
		row, err := s.next()
		if errors.Is(err, io.EOF) && len(b.Spans) > 0 {
			break
		} else if err != nil {
			return err
		}
		start := len(b.Data)
		b.Data = s.appendCSV(b.Data, row)
		b.Add(start, batch.Origin{Line: row.number, Err: s.checkFormulas(row), Native: row.cells})
	}
	return nil
}

// next returns the next row, or io.EOF. In a table of one column an empty row is an
// empty text, as in CSV, unless no text follows: a sheet has no last row.
func (s *source) next() (sheetRow, error) {
	if len(s.ahead) == 0 {
		row, err := s.rows.read()
		if err != nil {
			return row, err
		}
		s.ahead = append(s.ahead, row)
	}
	row := s.ahead[0]
	if s.width == 1 && s.lastRow+1 < row.number && row.number <= excelize.TotalRows {
		row = sheetRow{number: s.lastRow + 1}
	} else {
		s.ahead = s.ahead[1:]
	}
	s.lastRow = max(s.lastRow, row.number)
	return row, nil
}

// checkFormulas refuses a formula that was never calculated, where its value is needed.
func (s *source) checkFormulas(row sheetRow) error {
	const remedy = "open the workbook in a spreadsheet program, recalculate it and save it"
	for _, c := range row.cells {
		if !c.isUncalculated {
			continue
		}
		name, _ := excelize.CoordinatesToCellName(c.column+1, row.number)
		if s.isRead(s.places[c.column]) {
			return fmt.Errorf("the formula in %s has no stored value; %s", name, remedy)
		}
		if !s.warnedOfFormulas {
			s.layout.Options.Warn(fmt.Sprintf("%s: formulas with no stored value are passed on uncalculated (first in %s); for their values, %s", s.layout.Name, name, remedy))
		}
		s.warnedOfFormulas = true
	}
	return nil
}

func (s *source) isRead(column int) bool {
	l := s.layout
	return slices.ContainsFunc(l.ColumnsRead(), func(c batch.Column) bool { return c.Index == column }) ||
		l.Options.IDColumn != "" && l.ID.Index == column
}
