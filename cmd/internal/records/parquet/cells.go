package parquet

import (
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// cellTypes is the set of kinds of value that a column of cells holds.
type cellTypes uint16

const (
	holdsText          cellTypes = 1 << iota
	holdsIntegers                // that a double holds too
	holdsLargeIntegers           // that only an int64 holds
	holdsFractions
	holdsLongNumbers // that neither holds
	holdsBooleans
	holdsDates
	holdsLocalTimes
	holdsUTCTimes
	holdsClocks

	holdsNumbers = holdsIntegers | holdsLargeIntegers | holdsFractions | holdsLongNumbers
)

var timeTypes = map[batch.Type]cellTypes{batch.Date: holdsDates, batch.LocalTime: holdsLocalTimes, batch.UTCTime: holdsUTCTimes, batch.Clock: holdsClocks}

func typeOf(cell batch.Cell) cellTypes {
	switch kind := cell.Type(); {
	case kind == batch.Float:
		return holdsFractions
	case kind >= batch.Date && kind != batch.Duration && cell.Typed.Time.Nanosecond()%1000 == 0:
		return timeTypes[kind]
	}
	switch v := cell.JSON(); v.Kind {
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
		if batch.IsDouble(raw) {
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

// newField returns a field of the narrowest type that holds all of a column's values.
func (t cellTypes) newField(name string) *node {
	holdsOnly := func(kinds cellTypes) bool { return t != 0 && t&^kinds == 0 }
	microseconds := format.TimeUnit{Value: new(format.MicroSeconds)}
	n := newLeaf(name, format.Int64)
	switch {
	case holdsOnly(holdsIntegers | holdsLargeIntegers):
	case holdsOnly(holdsIntegers | holdsFractions):
		return newLeaf(name, format.Double)
	case holdsOnly(holdsBooleans):
		return newLeaf(name, format.Boolean)
	case holdsOnly(holdsDates):
		n = newLeaf(name, format.Int32)
		n.annotate(new(format.DateType), deprecated.Date)
	case holdsOnly(holdsDates | holdsLocalTimes), holdsOnly(holdsUTCTimes):
		n.annotate(&format.TimestampType{IsAdjustedToUTC: t == holdsUTCTimes, Unit: microseconds}, deprecated.TimestampMicros)
		n.tick = time.Microsecond
	case holdsOnly(holdsClocks):
		n.annotate(&format.TimeType{Unit: microseconds}, deprecated.TimeMicros)
	default:
		return newLeaf(name, format.ByteArray)
	}
	return n
}

// valueOf returns a cell as a value of a field that newField made, and whether it is one.
func valueOf(cell batch.Cell, field *node) (parquet.Value, bool) {
	if field.isString() {
		return parquet.ByteArrayValue(cell.AppendText(make([]byte, 0, len(cell.Raw)))), true
	}
	switch v := cell.JSON(); {
	case field.logical != nil && cell.Type() < batch.Date:
		return parquet.Value{}, false
	case field.Type.V == format.Int32:
		return parquet.Int32Value(int32(cell.Typed.Time.Unix() / secondsPerDay)), true
	case field.logical != nil:
		return parquet.Int64Value(cell.Typed.Time.UnixMicro()), true
	case field.Type.V == format.Int64:
		integer, err := strconv.ParseInt(v.Raw, 10, 64)
		return parquet.Int64Value(integer), err == nil
	case field.Type.V == format.Double:
		fraction, err := strconv.ParseFloat(strings.Trim(v.Raw, `"`), 64) // an infinity is in quotes
		return parquet.DoubleValue(fraction), err == nil
	default:
		return parquet.BooleanValue(v.Raw == "true"), v.Kind == batch.Boolean
	}
}
