package xlsx

import (
	"encoding/xml"
	"errors"
	"io"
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
	column int // from 0
	text   string

	isFormula, hasValue bool
	isZero              bool // as a number, whatever it is shown as
}

// rowReader gives the rows of a sheet.
type rowReader struct {
	*part
	book   *workbook
	number int
	raw    bool // only where the cells lie is wanted
}

func (w *workbook) rows(s sheet, held *batch.Resources) (*rowReader, error) {
	p, err := w.open(s.part)
	if err != nil {
		return nil, err
	}
	held.Add(func() { _ = p.Close() })
	return &rowReader{part: p, book: w}, nil
}

// usedColumns reads a whole sheet, and says which columns have a value, up to the last that does.
func (w *workbook) usedColumns(s sheet) (used []bool, err error) {
	var held batch.Resources
	defer held.Release()
	rows, err := w.rows(s, &held)
	if err != nil {
		return nil, err
	}
	for rows.raw = true; ; {
		row, err := rows.read()
		if err != nil {
			return used, ignoreEOF(err)
		}
		used = append(used, make([]bool, max(row.lastColumn()+1-len(used), 0))...)
		for _, c := range row.cells {
			used[c.column] = true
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
			if !batch.IsBlank(c.text) || !c.hasValue {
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
			if column, err = excelize.ColumnNameToNumber(letters); err != nil {
				return nil, damaged(err)
			}
			column--
		}
		if column >= excelize.MaxColumns {
			return nil, damaged(r.name + " has more cells than a sheet can")
		} else if column <= previous {
			return nil, damaged("the cells of row " + strconv.Itoa(r.number) + " are out of order")
		}
		c, err := r.readCell(element)
		if err != nil {
			return nil, err
		}
		// Cells can repeat a shared string, so a row may be far larger than its XML.
		if size += int64(len(c.text)); size > r.room {
			return nil, batch.TooLong(r.room)
		}
		if c.column = column; c.text != "" || c.isFormula && !c.hasValue {
			cells = append(cells, c)
		}
	}
}

// readCell reads the cell that has just started.
func (r *rowReader) readCell(start xml.StartElement) (c cell, err error) {
	kind := attribute(start, "t")
	for within := r.depth; err == nil; {
		var element xml.StartElement
		switch element, err = r.next(within); element.Name.Local {
		case "f":
			c.isFormula = true
		case "is":
			c.text, err = r.richText()
			c.hasValue, kind = true, "inlineStr"
		case "v":
			r.buffer, err = r.appendContent(batch.KeepSmall(r.buffer))
			c.text, c.hasValue = string(r.buffer), len(r.buffer) > 0 || kind == "str"
		}
	}
	if !errors.Is(err, io.EOF) || c.text == "" {
		return c, ignoreEOF(err)
	}
	switch kind {
	case "s":
		c.text, err = r.book.strings.get(strings.TrimSpace(c.text))
		return c, err
	case "str":
		c.text = unescape(c.text)
	case "b":
		c.text = strings.ToUpper(strconv.FormatBool(isTrue(c.text)))
	case "", "n":
		if c.isZero = c.text == "0"; !r.raw {
			styleNumber, _ := strconv.Atoi(attribute(start, "s"))
			c.text = r.book.formats.show(strings.TrimSpace(c.text), styleNumber)
		}
	}
	return c, nil
}
