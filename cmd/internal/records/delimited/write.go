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

// Add adds a row with its line end.
func (e *Encoder) Add(part *batch.Part, cells []batch.Cell) {
	dst := part.Data
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, e.delimiter)
		}
		text := cell.Raw
		if cell.Kind != batch.Plain {
			e.text = cell.AppendText(batch.KeepSmall(e.text))
			text = batch.View(e.text)
		}
		escapes := e.escapeFormulas && result.IsFormula(text)
		if escapes {
			part.Escaped++
		}
		dst = result.AppendCell(dst, text, escapes)
	}
	if len(dst) == len(part.Data) { // an empty line would be no record
		dst = append(dst, `""`...)
	}
	dst = append(dst, '\n')
	part.Data = dst
}

// Copy adds a record's own bytes, with a ' before each cell that would be a formula.
func Copy(part *batch.Part, r *batch.Row) {
	needsLook := !r.Parsed
	for i := range r.Cells {
		needsLook = needsLook || result.IsFormula(r.Cells[i].Raw)
	}
	if !needsLook {
		part.Data = append(part.Data, r.Raw...)
		return
	}
	d, copied := dialect(r.Layout.Dialect), 0
	for at := 0; at < len(r.Raw); at++ {
		text, start, end := d.locateCell(r, at)
		if result.IsFormula(text) {
			part.Data = append(append(part.Data, r.Raw[copied:start]...), '\'')
			part.Escaped++
			copied = start
		}
		at = end
	}
	part.Data = append(part.Data, r.Raw[copied:]...)
}

// locateCell is readCell with the offset at which the text starts. It takes a broken
// cell up to the next delimiter, as a spreadsheet would make something of it.
func (d dialect) locateCell(r *batch.Row, at int) (text string, start, end int) {
	cell, end, err := d.readCell(r, at)
	if err != nil {
		written, _, _ := strings.Cut(r.Raw[at:], string(d.Delimiter))
		text, end = strings.TrimLeft(written, `" `), at+len(written)
		return text, end - len(text), end
	}
	switch form, _, _ := d.quotedCell(r.Raw, at, true); {
	case form == quoted:
		at += strings.IndexByte(r.Raw[at:], '"') + 1
	case d.Spaced && at > 0 && r.Raw[at] == ' ':
		at++
	}
	return cell.Raw, at, end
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
