package delimited

import (
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// Encoder writes rows of CSV or TSV, on one goroutine.
type Encoder struct {
	delimiter      byte
	escapeFormulas bool
	text           []byte
}

// NewEncoder returns an encoder for CSV or TSV.
func NewEncoder(format batch.Format, escapeFormulas bool) Encoder {
	if format == batch.TSV {
		return Encoder{delimiter: '\t', escapeFormulas: escapeFormulas}
	}
	return Encoder{delimiter: ',', escapeFormulas: escapeFormulas}
}

// Append appends a row with its line end.
func (e *Encoder) Append(dst []byte, cells []batch.Value) []byte {
	start := len(dst)
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, e.delimiter)
		}
		text := cell.Raw
		if cell.Kind != batch.Plain {
			e.text = cell.AppendText(batch.KeepSmall(e.text))
			text = batch.View(e.text)
		}
		dst = result.AppendCell(dst, text, e.escapeFormulas)
	}
	if len(dst) == start { // an empty line would be no record
		dst = append(dst, `""`...)
	}
	return append(dst, '\n')
}

// Replace changes one cell of a parsed record, and writes it in the record's dialect.
func Replace(r *batch.Row, index int, text string) {
	d, start, end := dialect(r.Layout.Dialect), 0, -1
	for range index + 1 {
		start = end + 1
		_, end, _ = d.readCell(r, start) // It parsed before.
	}
	from := len(r.Scratch)
	r.Scratch = d.appendCell(append(r.Scratch, r.Raw[:start]...), text)
	r.Scratch = append(r.Scratch, r.Raw[end:]...)
	r.Raw, r.Cells[index] = batch.View(r.Scratch[from:]), batch.PlainValue(text)
}

var (
	quoteDoubler   = strings.NewReplacer(`"`, `""`)
	quoteEscaper   = strings.NewReplacer(`"`, `\"`, `\`, `\\`)
	controlEscaper = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
)

func (d dialect) appendCell(dst []byte, text string) []byte {
	switch d.Quoting {
	case batch.QuotingNone:
		return append(dst, text...)
	case batch.QuotingBackslash:
		return append(dst, controlEscaper.Replace(text)...)
	case batch.QuotingBackslashQuotes:
		text = quoteEscaper.Replace(text)
	default:
		text = quoteDoubler.Replace(text)
	}
	return append(append(append(dst, '"'), text...), '"')
}
