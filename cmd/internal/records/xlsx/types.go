package xlsx

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// typer finds the cells of a sheet again in a row that was read as CSV.
type typer struct{ places []int }

var emptyCell = &batch.Typed{JSON: batch.Value{Kind: batch.Null}}

// TypeOf implements [batch.Typer].
func (t typer) TypeOf(r *batch.Row, at int) *batch.Typed {
	if r.Cells[at].Raw == "" {
		return emptyCell
	}
	cells, _ := r.Origin.Native.([]cell)
	i, found := slices.BinarySearchFunc(cells, at, func(c cell, at int) int { return cmp.Compare(t.places[c.column], at) })
	if !found || cells[i].text != r.Cells[at].Raw { // the text was edited
		return nil
	}
	return cells[i].typed()
}

func (c *cell) typed() *batch.Typed {
	typed := &batch.Typed{Native: c}
	switch c.kind {
	case booleanCell:
		typed.JSON = batch.Value{Raw: strings.ToLower(c.text), Kind: batch.Boolean}
	case formulaCell:
		typed.Type = batch.Formula
	case isoDateCell:
		typeISODate(typed, c.text)
	case numberCell:
		c.typeNumber(typed)
	}
	return typed
}

func (c *cell) typeNumber(typed *batch.Typed) {
	number, _ := parseNumber(c.stored)
	switch format := c.format; {
	case format.isCode:
	case format.dateParts == "" || !isDay(number):
		if digits := inFull(c.stored, number); isJSONNumber(digits) {
			typed.JSON = batch.Value{Raw: digits, Kind: batch.Number}
		}
	case format.isElapsed:
		typed.Type, typed.Time = batch.Duration, time.UnixMilli(milliseconds(number)).UTC()
	case number < 1:
		setTime(typed, batch.Clock, time.UnixMilli(milliseconds(number)).UTC())
	case number == math.Trunc(number) && !strings.ContainsAny(format.dateParts, "hs"):
		setTime(typed, batch.Date, momentOf(number, format.from1904))
	default:
		setTime(typed, batch.LocalTime, momentOf(number, format.from1904))
	}
}

// isJSONNumber refuses the zeros that a careless writer may store in front.
func isJSONNumber(digits string) bool {
	digits = strings.TrimPrefix(digits, "-")
	return len(digits) == 1 || digits[0] != '0' || digits[1] == '.'
}

func parseNumber(stored string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(stored, 64)
	return number, err == nil && !math.IsInf(number, 0) && !math.IsNaN(number)
}

var isoLayouts = map[batch.Type]string{batch.Date: time.DateOnly, batch.LocalTime: "2006-01-02T15:04:05.999999999", batch.Clock: "15:04:05.999999999"}

func setTime(typed *batch.Typed, kind batch.Type, moment time.Time) {
	typed.Type, typed.Time, typed.JSON = kind, moment, batch.PlainValue(moment.Format(isoLayouts[kind]))
}

// typeISODate reads a date as strict workbooks store it. At most one layout fits.
func typeISODate(typed *batch.Typed, text string) {
	for kind, layout := range isoLayouts {
		moment, err := time.Parse(layout, strings.TrimSuffix(text, "Z"))
		if err != nil {
			continue
		}
		if kind == batch.Clock {
			moment = moment.AddDate(1970, 0, 0) // from the year 0
		}
		setTime(typed, kind, moment)
	}
}
