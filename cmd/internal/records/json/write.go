package json

import (
	"strings"
	"unsafe"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// ItemSeparator comes before each item of a JSON array.
const ItemSeparator = ",\n"

// AppendObject appends a record: an object with the cells added under their columns' names.
func AppendObject(dst []byte, format batch.Format, object string, columns []batch.OutputColumn, cells []batch.Cell) []byte {
	if format == batch.JSON {
		dst = append(dst, ItemSeparator...)
	}
	dst = appendOnOneLine(dst, strings.TrimSpace(strings.TrimSuffix(object, "}")))
	for i := range cells {
		cell := cells[i].JSON()
		dst = append(result.AppendString(AppendComma(dst), columns[i].Unique), ':')
		switch cell.Kind {
		case batch.Missing, batch.Null:
			dst = append(dst, "null"...)
		case batch.Plain:
			dst = result.AppendString(dst, cell.Raw)
		default:
			dst = appendOnOneLine(dst, cell.Raw)
		}
	}
	dst = append(dst, '}')
	if format != batch.JSON {
		dst = append(dst, '\n')
	}
	return dst
}

// appendOnOneLine drops the line breaks of valid JSON, which are never in a string.
func appendOnOneLine(dst []byte, json string) []byte {
	for json != "" {
		var line string
		line, json = batch.CutLine(json)
		dst = append(dst, line...)
		json = json[batch.SkipSpace(json, 0):]
	}
	return dst
}

// AppendComma appends a comma, unless dst ends where a container opens.
func AppendComma(dst []byte) []byte {
	if last := dst[len(dst)-1]; last == '{' || last == '[' {
		return dst
	}
	return append(dst, ',')
}

// Replace puts a string in the place of a value of the record, at any depth.
func Replace(r *batch.Row, old batch.Value, text string) {
	// Values are slices of the record, so their addresses give their places.
	start := int(uintptr(unsafe.Pointer(unsafe.StringData(old.Raw))) - uintptr(unsafe.Pointer(unsafe.StringData(r.Raw))))
	from := len(r.Scratch)
	r.Scratch = result.AppendString(append(r.Scratch, r.Raw[:start]...), text)
	r.Scratch = append(r.Scratch, r.Raw[start+len(old.Raw):]...)
	r.Raw, r.Keys, r.Cells = batch.View(r.Scratch[from:]), r.Keys[:0], r.Cells[:0]
	_, _ = Parse(r) // It parsed before.
}
