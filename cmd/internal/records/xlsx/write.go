package xlsx

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// AddRow adds a row for a sink. Text stays text, as does any value that a sheet would change.
func AddRow(part *batch.Part, s *batch.Schema, row *batch.Row, values []batch.Cell) error {
	var cells []cell // without the empty ones, as a table from JSON may have few others
	for i, value := range values {
		c := cellOf(value)
		if len(c.text) > excelize.TotalCellChars && len(utf16.Encode([]rune(c.text))) > excelize.TotalCellChars {
			err := fmt.Errorf("%s has more than the %d characters that fit in a cell of a workbook; write .csv, .jsonl or .parquet instead", batch.Excerpt(s.Columns[i].Name), excelize.TotalCellChars)
			if row != nil {
				err = fmt.Errorf("%s: %w", row.Place(0), err)
			}
			return err
		}
		if c.text != "" {
			c.column = i
			cells = append(cells, c)
		}
	}
	rows := batch.RowsOf[[]cell](part)
	*rows = append(*rows, cells)
	return nil
}

func cellOf(value batch.Cell) cell {
	own, isOwn := batch.NativeOf[*cell](value)
	if isOwn && own.kind != isoDateCell {
		return *own
	}
	c := cell{text: string(value.AppendText(nil)), format: general}
	switch {
	case value.Type() >= batch.Date:
		c.setTime(value.Typed)
	case value.Kind == batch.Boolean:
		c.kind = booleanCell
	case value.Kind == batch.Number:
		c.setNumber(value.Type())
	}
	if isOwn && own.format.dateParts != "" {
		c.format = &numberFormat{style: own.format.style}
	}
	return c
}

// sheetDigits is how many digits of a number a spreadsheet shows, and keeps when it is edited.
const sheetDigits = 15

// setNumber makes a number of the text, unless a sheet would round it.
func (c *cell) setNumber(kind batch.Type) {
	_, fraction, _ := strings.Cut(c.text, ".")
	digits, isInteger := len(strings.TrimPrefix(c.text, "-")), !strings.ContainsAny(c.text, ".eE")
	switch {
	case kind == batch.Float:
	case isInteger && digits > sheetDigits, !batch.IsDouble(c.text):
		return
	case kind == batch.Decimal && len(batch.SignificantDigits(c.text)) > sheetDigits:
		return
	case kind == batch.Decimal && fraction != "":
		c.format = withCode("0." + strings.Repeat("0", min(len(fraction), 30)))
	case isInteger && digits > 11: // which would be shown as 1.2E+11
		c.format = withCode("0")
	}
	c.kind, c.stored = numberCell, c.text
}

// setTime makes a count of days of a time, unless a sheet has no such day or not so fine a unit.
func (c *cell) setTime(typed *batch.Typed) {
	moment, clock := typed.Time, ":mm:ss"
	if moment.Nanosecond() != 0 {
		clock += ".000"
	}
	days := float64(moment.Unix() / secondsPerDay)
	code := map[batch.Type]string{
		batch.Date: "yyyy-mm-dd", batch.LocalTime: "yyyy-mm-dd hh" + clock, batch.UTCTime: "yyyy-mm-dd hh" + clock + ` "UTC"`,
		batch.Clock: "hh" + clock, batch.Duration: "[h]" + clock,
	}[typed.Type]
	sinceMidnight := time.Duration(moment.Unix()%secondsPerDay)*time.Second + time.Duration(moment.Nanosecond())
	serial := days + sinceMidnight.Hours()/24
	format := withCode(code)
	if typed.Type < batch.Clock {
		const firstOfMarch1900 = 61 // spreadsheets disagree on the days before it
		days += float64(-epoch(false).Unix() / secondsPerDay)
		serial, format.dateParts = days+sinceMidnight.Hours()/24, "ymd"
		if serial < firstOfMarch1900 || !isDay(serial) {
			return
		}
	}
	if microseconds := math.Round((serial - days) * secondsPerDay * 1e6); time.Duration(microseconds)*time.Microsecond != sinceMidnight {
		return
	}
	c.kind, c.stored, c.format = numberCell, strconv.FormatFloat(serial, 'f', -1, 64), format
	c.text = code // for its width
}

func withCode(code string) *numberFormat { return &numberFormat{style: style{code: code}} }
