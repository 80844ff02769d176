package xlsx

import (
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// sheetRow has the cells that hold something, from left to right.
type sheetRow struct {
	number int
	cells  []cell
}

type cell struct {
	row    int // from 1
	column int // from 0
	kind   cellKind
	text   string // as the sheet shows it
	stored string // of a number
	format *numberFormat

	isUncalculated bool // the text is its formula
}

type cellKind uint8

const (
	textCell cellKind = iota
	numberCell
	booleanCell
	errorCell
	isoDateCell
	formulaCell // that was never calculated, and can move with its row
)

// rowReader gives the rows of a sheet.
type rowReader struct {
	*part
	book   *workbook
	number int
	raw    bool // only where the cells lie is wanted

	formulas formulas
	survey   survey // of the whole sheet, unless raw
}

func (w *workbook) rows(s sheet, held *batch.Resources) (*rowReader, error) {
	p, err := w.open(s.part)
	if err != nil {
		return nil, err
	}
	held.Add(func() { _ = p.Close() })
	return &rowReader{part: p, book: w}, nil
}

// survey is what only a whole sheet shows.
type survey struct {
	used []bool // the columns that have a value, up to the last that does
	// XlsxWriter stores 0 for every formula, and asks for them to be calculated.
	zerosAreStale bool
}

func (w *workbook) survey(s sheet) (found survey, err error) {
	var held batch.Resources
	defer held.Release()
	rows, err := w.rows(s, &held)
	if err != nil {
		return found, err
	}
	rows.raw = true
	for {
		row, err := rows.read()
		if err != nil {
			found.zerosAreStale = w.isStale && !rows.formulas.hasResult
			return found, ignoreEOF(err)
		}
		found.used = append(found.used, make([]bool, max(row.lastColumn()+1-len(found.used), 0))...)
		for _, c := range row.cells {
			found.used[c.column] = true
		}
	}
}

func (r sheetRow) lastColumn() int { return r.cells[len(r.cells)-1].column }

// read returns the next row that is not empty, or io.EOF.
func (r *rowReader) read() (sheetRow, error) {
	for {
		element, err := r.next(0)
		if err != nil {
			return sheetRow{}, err
		} else if element.Name.Local != "row" {
			continue
		}
		r.number++
		if given, err := strconv.Atoi(attribute(element, "r")); err == nil {
			r.number = given
		}
		cells, err := r.readCells()
		if err != nil {
			return sheetRow{}, err
		}
		for _, c := range cells {
			if !batch.IsBlank(c.text) {
				return sheetRow{r.number, cells}, nil
			}
		}
	}
}

func (r *rowReader) readCells() (cells []cell, err error) {
	column, size := -1, int64(0)
	for within := r.depth; ; {
		element, err := r.next(within)
		if err != nil {
			return cells, ignoreEOF(err)
		} else if element.Name.Local != "c" {
			continue
		}
		previous := column
		column++
		if letters := strings.TrimRight(attribute(element, "r"), "0123456789"); letters != "" {
			column, err = excelize.ColumnNameToNumber(letters)
			if err != nil {
				return nil, damaged(err)
			}
			column--
		}
		if column >= excelize.MaxColumns {
			return nil, damaged(r.name + " has more cells than a sheet can")
		} else if column <= previous {
			return nil, damaged("the cells of row " + strconv.Itoa(r.number) + " are out of order")
		}
		c, err := r.readCell(element, column)
		if err != nil {
			return nil, err
		}
		// Cells can repeat a shared string, so a row may be far larger than its XML.
		size += int64(len(c.text))
		if size > r.room {
			return nil, batch.TooLong(r.room)
		}
		if c.text != "" {
			cells = append(cells, c)
		}
	}
}

// writtenCell is a cell as its XML has it.
type writtenCell struct {
	kind, value string
	hasValue    bool

	formula, sharedID  string
	isFormula, isArray bool
}

// readCell reads the cell that has just started.
func (r *rowReader) readCell(start xml.StartElement, column int) (c cell, err error) {
	written, err := r.readWritten(start)
	if err != nil {
		return c, err
	}
	c = cell{row: r.number, column: column, text: written.value, format: general}
	if !r.raw {
		styleNumber, _ := strconv.Atoi(attribute(start, "s"))
		c.format = r.book.formats.numbered(styleNumber)
	}
	isZero := written.value == "0" && (written.kind == "" || written.kind == "n")
	if written.isFormula && written.hasValue && !isZero {
		r.formulas.hasResult = true
	}
	if written.isFormula && (!written.hasValue || isZero && r.survey.zerosAreStale) {
		formula := r.formulas.resolve(written.formula, written.sharedID, r.number, column)
		c.text, c.isUncalculated = "="+formula, true
		if !r.raw && !written.isArray && formula != "" && usesOnlyRow(formula, r.number, len(r.survey.used)) {
			c.kind = formulaCell
		}
		return c, nil
	}
	if c.text == "" {
		return c, nil
	}
	switch written.kind {
	case "s":
		c.text, err = r.book.strings.get(strings.TrimSpace(c.text))
	case "str":
		c.text = unescape(c.text)
	case "b":
		c.kind, c.text = booleanCell, strings.ToUpper(strconv.FormatBool(isTrue(c.text)))
	case "e":
		c.kind = errorCell
	case "d":
		c.kind = isoDateCell
	case "", "n":
		c.text = strings.TrimSpace(c.text)
		if number, ok := parseNumber(c.text); ok && !r.raw {
			c.kind, c.stored, c.text = numberCell, c.text, r.book.formats.show(c.text, number, c.format)
		}
	}
	return c, err
}

func (r *rowReader) readWritten(start xml.StartElement) (c writtenCell, err error) {
	c.kind = attribute(start, "t")
	for within := r.depth; err == nil; {
		var element xml.StartElement
		element, err = r.next(within)
		switch element.Name.Local {
		case "f":
			r.buffer, err = r.appendContent(batch.KeepSmall(r.buffer))
			c.formula, c.isFormula, c.isArray = string(r.buffer), true, attribute(element, "t") == "array"
			c.sharedID = attribute(element, "si")
		case "is":
			c.value, err = r.richText()
			c.hasValue, c.kind = true, "inlineStr"
		case "v":
			r.buffer, err = r.appendContent(batch.KeepSmall(r.buffer))
			c.value, c.hasValue = string(r.buffer), len(r.buffer) > 0 || c.kind == "str"
		}
	}
	return c, ignoreEOF(err)
}
