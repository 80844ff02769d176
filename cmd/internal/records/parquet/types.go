package parquet

import (
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go/format"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// Undecided is the output to give [Open] if records are kept for a table that is still
// to be made. Their cells then hold their values as they are stored.
var Undecided = new(Table)

// storedCell is a top-level field of a row, as it is stored.
type storedCell struct {
	file   *file
	field  int
	values row
}

// TypeOf implements [batch.Typer].
func (f *file) TypeOf(r *batch.Row, at int) *batch.Typed {
	number := f.numbers[r.Keys[at]]
	typed := f.root.children[number].describe(r.Cells[at])
	if values, isKept := r.Origin.Native.(row); isKept {
		typed.Native = storedCell{f, number, values}
	} else if typed.Type == batch.Ordinary {
		return nil
	}
	kept := typed // so that an ordinary cell allocates nothing
	return &kept
}

// describe gives back its type to a value of n that was rendered as JSON.
func (n *node) describe(v batch.Value) batch.Typed {
	if v.Kind <= batch.Null || v.Kind >= batch.List || n.period != nil {
		return batch.Typed{}
	}
	parsed := func(kind batch.Type, layout, prefix string) batch.Typed {
		moment, err := time.Parse(layout, prefix+strings.Trim(v.Raw, `"`))
		if err != nil { // a year that has not four digits
			return batch.Typed{}
		}
		return batch.Typed{Type: kind, Time: moment}
	}
	switch n.logical.(type) {
	case *format.DateType:
		return parsed(batch.Date, time.DateOnly, "")
	case *format.TimeType:
		return parsed(batch.Clock, localTime, "1970-01-01T")
	case *format.DecimalType:
		return batch.Typed{Type: batch.Decimal}
	case *format.Float16Type:
		return batch.Typed{Type: batch.Float}
	}
	switch {
	case n.isFloat():
		return batch.Typed{Type: batch.Float}
	case n.clock() == "UTC":
		return parsed(batch.UTCTime, time.RFC3339Nano, "")
	case n.clock() == "local" || n.Type.V == format.Int96:
		return parsed(batch.LocalTime, localTime, "")
	case n.tick != 0:
		count, _ := strconv.ParseInt(v.Raw, 10, 64) // It was written so.
		return batch.Typed{Type: batch.Duration, Time: sinceEpoch(count, n.tick).UTC()}
	}
	return batch.Typed{}
}
