package batch

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Cell is a value on its way to an output.
type Cell struct {
	Value        // as CSV holds it
	Typed *Typed // nil unless the input says more, and the output can hold that
}

// Typed is what a workbook or Parquet says about a cell beyond its text.
type Typed struct {
	Type Type
	JSON Value     // if it is not the cell's own: 0.25 for what a sheet shows as 25%
	Time time.Time // for the types from Date on; a Clock or a Duration counts from 1970
	// Native is the cell as its format holds it, for an output in that format.
	Native any
}

// Type tells apart the values that JSON does not.
type Type uint8

// The types.
const (
	Ordinary Type = iota
	Float         // binary, even where it is whole or infinite
	Decimal
	Formula // that was never calculated, and holds only while its row's columns stay in place
	Date
	LocalTime
	UTCTime
	Clock
	Duration
)

// A Typer is the Layout.Native of a format whose cells have types.
type Typer interface {
	// TypeOf describes r.Cells[at], or returns nil. The result outlives the row.
	TypeOf(r *Row, at int) *Typed
}

// Type returns the cell's type.
func (c Cell) Type() Type {
	if c.Typed == nil {
		return Ordinary
	}
	return c.Typed.Type
}

// JSON returns the cell as JSON holds it.
func (c Cell) JSON() Value {
	if c.Typed == nil || c.Typed.JSON.Kind == Missing {
		return c.Value
	}
	return c.Typed.JSON
}

// NativeOf returns the cell as a format holds it, if it comes from that format.
func NativeOf[T any](c Cell) (native T, ok bool) {
	if c.Typed != nil {
		native, ok = c.Typed.Native.(T)
	}
	return native, ok
}

// IsDouble reports whether a number is one of the ways in which programs write a double,
// and so loses nothing by becoming one.
func IsDouble(raw string) bool {
	parsed, _ := strconv.ParseFloat(raw, 64)
	size, digits := math.Abs(parsed), SignificantDigits(raw)
	switch {
	case size == 0 || math.IsInf(size, 0):
		return digits == ""
	case len(digits) <= 15, len(digits) <= 17 && size < 1e9: // some fast printers miss the 17th digit
		return true
	}
	isAt := func(precision int) bool {
		return SignificantDigits(strconv.FormatFloat(size, 'e', precision, 64)) == digits
	}
	return isAt(-1) || isAt(len(digits)-1)
}

// SignificantDigits returns those of a JSON number.
func SignificantDigits(number string) string {
	if exponent := strings.IndexAny(number, "eE"); exponent >= 0 {
		number = number[:exponent]
	}
	return strings.Replace(strings.Trim(number, "-0."), ".", "", 1)
}
