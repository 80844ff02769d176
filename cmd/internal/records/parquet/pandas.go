package parquet

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// indexRange is an index of evenly spaced integers, which pandas stores as metadata alone.
type indexRange struct {
	name        any // nil for the row numbers that every frame has
	start, step int64
	rows        int64
}

func parseRange(index any) (r indexRange, ok bool) {
	entry, _ := index.(map[string]any)
	var bounds [3]int64
	for i, key := range []string{"start", "stop", "step"} {
		number, _ := entry[key].(json.Number)
		bound, err := number.Int64()
		if err != nil {
			return r, false
		}
		bounds[i] = bound
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	if entry["kind"] != "range" || step == 0 {
		return r, false
	}
	rows := (stop - start) / step
	if last := start + rows*step; last != stop && (last < stop) == (step > 0) {
		rows++
	}
	return indexRange{entry["name"], start, step, max(rows, 0)}, true
}

// addRanges makes a column of each named range. It is the last, and is described in the
// metadata, just as if pandas had stored its values.
func (f *file) addRanges(stored *footer, l *batch.Layout) {
	description := parseObject(f.metadata[pandasKey])
	indexes := description.list("index_columns")
	var rows int64
	for _, group := range stored.RowGroups {
		rows += group.Rows
	}
	for level, index := range indexes {
		r, ok := parseRange(index)
		if !ok || r.name == nil {
			continue
		}
		name := fmt.Sprint(r.name)
		if r.rows != rows {
			// Without the file's name, so that it is said once for a folder of parts.
			l.Options.Warn(fmt.Sprintf("the index %s is not read: pandas stored it as a range of %d rows, and a file has only some of those; write the data again with index=True", batch.Excerpt(name), r.rows))
			continue
		}
		if f.root.child(name) != nil {
			name = fmt.Sprintf("__index_level_%d__", level)
		}
		field := newLeaf(name, format.Int64)
		f.root.children, f.ranges, indexes[level] = append(f.root.children, field), append(f.ranges, r), name
		entry := map[string]any{"name": r.name, "field_name": name, "pandas_type": "int64", "numpy_type": "int64", "metadata": nil}
		description["columns"] = append(description.list("columns"), entry)
	}
	if f.ranges != nil {
		f.root.number(&node{})
		text, _ := json.Marshal(description) // It was parsed from JSON.
		f.metadata[pandasKey] = string(text)
	}
}

// at returns the value of a row, from 0.
func (r indexRange) at(row int64) parquet.Value {
	return parquet.Int64Value(r.start+row*r.step).Level(0, 1, 0)
}

// amendPandas keeps the entries that hold for a file of so many rows. pandas infers the rest.
func (t *Table) amendPandas(description object, rows int64) {
	columns, names := []any{}, map[string]bool{}
	for _, c := range t.columns {
		entry := maps.Clone(c.ownNotes().pandas)
		if entry == nil {
			continue
		}
		if entry["field_name"] != c.field.Name {
			entry["name"], entry["field_name"] = c.field.Name, c.field.Name
		}
		columns, names[c.field.Name] = append(columns, entry), true
	}
	description["columns"] = columns
	description["index_columns"] = slices.DeleteFunc(append([]any{}, description.list("index_columns")...), func(index any) bool {
		if name, isColumn := index.(string); isColumn {
			return !names[name]
		}
		// A range numbers the rows of one input, and so holds only if all are here in order.
		r, ok := parseRange(index)
		return !ok || r.name != nil || r.rows != rows || t.inputs != 1 || t.shared[pandasKey] == ""
	})
	// Names that are numbers or tuples cannot stand beside those of the results.
	if levels := description.list("column_indexes"); len(levels) != 1 || description.index("column_indexes", "pandas_type")["unicode"] == nil {
		description["column_indexes"] = []any{}
	}
}

// period is a span of the calendar, such as a month, which pandas counts from 1970.
type period struct {
	frequency string
	name      func(count int64) string // as pandas prints and reads it
}

// periodOf returns the period that a column counts, or nil.
func periodOf(entry object) *period {
	numpyType, _ := entry["numpy_type"].(string)
	frequency, isPeriod := strings.CutPrefix(strings.TrimSuffix(numpyType, "]"), "period[")
	if name := periodNamer(frequency); isPeriod && name != nil {
		return &period{frequency, name}
	}
	return nil
}

func (p *period) String() string {
	if p == nil {
		return ""
	}
	return p.frequency
}

func periodNamer(frequency string) func(count int64) string {
	unit, anchor, _ := strings.Cut(strings.TrimLeft(frequency, "0123456789"), "-")
	month := func(count int64) time.Time { return time.Date(1970, time.Month(1+count), 1, 0, 0, 0, 0, time.UTC) }
	day := func(count int64) string { return time.Unix(count*secondsPerDay, 0).UTC().Format(time.DateOnly) }
	clock := func(seconds int64, layout string) func(int64) string {
		return func(count int64) string { return time.Unix(count*seconds, 0).UTC().Format(layout) }
	}
	switch unit {
	case "Y", "A":
		return func(count int64) string { return month(12 * count).Format("2006") }
	case "Q":
		return func(count int64) string {
			start := month(3 * count)
			return fmt.Sprintf("%dQ%d", start.Year(), (start.Month()+2)/3)
		}
	case "M":
		return func(count int64) string { return month(count).Format("2006-01") }
	case "W":
		// Week 1 ends on the first such day from Sunday 4 January 1970.
		lastDay := int64(max(slices.Index([]string{"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"}, anchor), 0))
		return func(count int64) string { return day(7*count-10+lastDay) + "/" + day(7*count-4+lastDay) }
	case "D":
		return day
	case "h", "H":
		return clock(60*60, "2006-01-02 15:04")
	case "min", "T":
		return clock(60, "2006-01-02 15:04")
	case "s", "S":
		return clock(1, time.DateTime)
	}
	return nil
}
