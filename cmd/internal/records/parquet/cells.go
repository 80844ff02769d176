package parquet

import (
	"math"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// cellTypes is the set of kinds of value that a column of cells holds.
type cellTypes uint8

const (
	holdsText          cellTypes = 1 << iota
	holdsIntegers                // that a double holds too
	holdsLargeIntegers           // that only an int64 holds
	holdsFractions
	holdsLongNumbers // that neither holds
	holdsBooleans
)

func typeOf(v batch.Value) cellTypes {
	switch v.Kind {
	case batch.Missing, batch.Null:
		return 0
	case batch.Boolean:
		return holdsBooleans
	case batch.Number:
		return typeOfNumber(v.Raw)
	}
	return holdsText
}

func typeOfNumber(raw string) cellTypes {
	if strings.ContainsAny(raw, ".eE") {
		if isDouble(raw) {
			return holdsFractions
		}
		return holdsLongNumbers
	}
	switch integer, err := strconv.ParseInt(raw, 10, 64); {
	case err != nil:
		return holdsLongNumbers
	case integer < -1<<53 || integer > 1<<53:
		return holdsLargeIntegers
	}
	return holdsIntegers
}

// isDouble reports whether a number is one of the ways in which programs write a double,
// and so loses nothing by becoming one.
func isDouble(raw string) bool {
	parsed, _ := strconv.ParseFloat(raw, 64)
	size, digits := math.Abs(parsed), significantDigits(raw)
	switch {
	case size == 0 || math.IsInf(size, 0):
		return digits == ""
	case len(digits) <= 15, len(digits) <= 17 && size < 1e9: // some fast printers miss the 17th digit
		return true
	}
	isAt := func(precision int) bool {
		return significantDigits(strconv.FormatFloat(size, 'e', precision, 64)) == digits
	}
	return isAt(-1) || isAt(len(digits)-1)
}

func significantDigits(number string) string {
	if exponent := strings.IndexAny(number, "eE"); exponent >= 0 {
		number = number[:exponent]
	}
	return strings.Replace(strings.Trim(number, "-0."), ".", "", 1)
}

func typeOfField(field result.Field) cellTypes {
	switch field.Kind() {
	case result.Int:
		return holdsIntegers
	case result.Float, result.Number:
		return holdsFractions
	case result.Bool:
		return holdsBooleans
	}
	return holdsText
}

// physical returns the narrowest type that holds all of a column's values.
func (t cellTypes) physical() format.Type {
	switch {
	case t == 0:
	case t&^(holdsIntegers|holdsLargeIntegers) == 0:
		return format.Int64
	case t&^(holdsIntegers|holdsFractions) == 0:
		return format.Double
	case t == holdsBooleans:
		return format.Boolean
	}
	return format.ByteArray
}

// ColumnType finds the type of a column that is written among the results.
type ColumnType struct{ holds cellTypes }

// Add widens the type to hold v.
func (t *ColumnType) Add(v batch.Value) { t.holds |= typeOf(v) }

// AddSample adds a field from which [Table.AddResults] takes the type.
func (t *ColumnType) AddSample(sample *result.Result, name string) {
	switch t.holds.physical() {
	case format.Int64:
		sample.Int(name, 0)
	case format.Double:
		sample.Float(name, 0)
	case format.Boolean:
		sample.Bool(name, false)
	default:
		sample.String(name, "")
	}
}

// valueOf returns a cell as a value of a type, and whether it is one.
func valueOf(cell batch.Value, physical format.Type) (parquet.Value, bool) {
	switch physical {
	case format.Int64:
		integer, err := strconv.ParseInt(cell.Raw, 10, 64)
		return parquet.Int64Value(integer), err == nil
	case format.Double:
		fraction, err := strconv.ParseFloat(cell.Raw, 64)
		return parquet.DoubleValue(fraction), err == nil
	case format.Boolean:
		return parquet.BooleanValue(cell.Raw == "true"), cell.Kind == batch.Boolean
	}
	return parquet.ByteArrayValue(cell.AppendText(make([]byte, 0, len(cell.Raw)))), true
}
