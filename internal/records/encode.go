package records

import (
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/gramsift/gramsift/internal/result"
)

// Part is the output for one batch of records.
type Part struct {
	Data []byte

	rows   []parquet.Row
	cells  [][]any
	layout *layout // of the records in Data, where they are copied as they stand
	groups map[string]*Part
}

func (p *Part) reset() {
	p.Data, p.rows, p.cells, p.layout = keepSmall(p.Data), nil, nil, nil
	// Hundreds of groups must not each keep room for a whole batch.
	clear(p.groups)
}

func (p *Part) group(name string) *Part {
	found := p.groups[name]
	if found == nil {
		if p.groups == nil {
			p.groups = map[string]*Part{}
		}
		found = new(Part)
		p.groups[strings.Clone(name)] = found
	}
	return found
}

// encoder lays records and their results out in a table. It serves one goroutine.
type encoder struct {
	format         Format
	schema         *schema
	escapeFormulas bool

	layout *layout
	places []int // of the layout's columns in the schema
	cells  []value
	fields []result.Field
	text   []byte
}

// encode adds one row, made of a record, if there is one, and its result, if any.
func (e *encoder) encode(part *Part, row *Row, answer *result.Result) error {
	s := e.schema
	e.text, e.fields = keepSmall(e.text), e.fields[:0]
	if answer != nil {
		e.fields = answer.Fields(e.fields)
	}
	if len(e.fields) != len(s.columns)-s.own {
		panic("records: results differ in their fields")
	}
	if e.cells == nil {
		e.cells = make([]value, len(s.columns))
	}
	clear(e.cells)
	for i, field := range e.fields {
		e.cells[s.own+i] = e.valueOf(field)
	}

	isJSON := e.format == JSONLines || e.format == JSON
	switch {
	case row == nil:
	case isJSON && row.layout.syntax == jsonValues && row.parsed && strings.HasSuffix(strings.TrimSpace(row.raw), "}"):
		// The object keeps its own bytes, and gains no field that only others have.
		e.appendObject(part, strings.TrimPrefix(strings.TrimSpace(row.raw), "\uFEFF"), s.own)
		return nil
	case e.format == Parquet && s.parquet != nil:
		e.addParquetRow(part, row.origin.row, s.own)
		return nil
	default:
		e.place(row)
	}
	switch e.format {
	case Parquet:
		e.addParquetRow(part, nil, 0)
	case XLSX:
		return e.addSheetRow(part, row)
	case CSV, TSV:
		e.appendDelimited(part)
	default:
		e.appendObject(part, "{}", 0)
	}
	return nil
}

func (e *encoder) valueOf(field result.Field) value {
	of := number
	switch field.Kind() {
	case result.String:
		return value{field.Text(), plain}
	case result.Bool:
		of = boolean
	case result.List:
		of = list
	case result.Object:
		of = object
	}
	start := len(e.text)
	if e.text = field.AppendJSON(e.text); e.text[start] == 'n' {
		of = null
	}
	return value{view(e.text[start:]), of}
}

// place puts the record's cells in their columns.
func (e *encoder) place(row *Row) {
	own := row.ownCells()
	if row.layout.syntax == jsonValues {
		for i, cell := range own {
			if at, ok := e.schema.byKey[row.keys[i]]; ok {
				e.cells[at] = cell
			}
		}
		return
	}
	if row.layout != e.layout {
		e.layout, e.places = row.layout, e.places[:0]
		for _, key := range keysOf(row.layout.ownColumns()) {
			e.places = append(e.places, e.schema.byKey[key])
		}
	}
	for i, cell := range own[:min(len(own), len(e.places))] {
		e.cells[e.places[i]] = cell
	}
}

// textOf returns what a cell says, valid until the next row.
func (e *encoder) textOf(cell value) string {
	if cell.kind == plain {
		return cell.raw
	}
	start := len(e.text)
	e.text = cell.appendText(e.text)
	return view(e.text[start:])
}

func (e *encoder) appendDelimited(part *Part) {
	delimiter := byte(',')
	if e.format == TSV {
		delimiter = '\t'
	}
	start := len(part.Data)
	for i, cell := range e.cells {
		if i > 0 {
			part.Data = append(part.Data, delimiter)
		}
		part.Data = appendCell(part.Data, e.textOf(cell), e.escapeFormulas)
	}
	if len(part.Data) == start { // an empty line would be no record
		part.Data = append(part.Data, `""`...)
	}
	part.Data = append(part.Data, '\n')
}

// itemSeparator comes before each item of a JSON array.
const itemSeparator = ",\n"

// appendObject appends a JSON object with the cells from the given one on added.
func (e *encoder) appendObject(part *Part, object string, from int) {
	dst := part.Data
	if e.format == JSON {
		dst = append(dst, itemSeparator...)
	}
	dst = appendOnOneLine(dst, strings.TrimSpace(strings.TrimSuffix(object, "}")))
	for i, cell := range e.cells[from:] {
		dst = append(result.AppendString(appendComma(dst), e.schema.columns[from+i].unique), ':')
		switch cell.kind {
		case missing, null:
			dst = append(dst, "null"...)
		case plain:
			dst = result.AppendString(dst, cell.raw)
		default:
			dst = appendOnOneLine(dst, cell.raw)
		}
	}
	if dst = append(dst, '}'); e.format != JSON {
		dst = append(dst, '\n')
	}
	part.Data = dst
}

// appendOnOneLine drops the line breaks of valid JSON, which are never in a string.
func appendOnOneLine(dst []byte, json string) []byte {
	for json != "" {
		var line string
		line, json = cutLine(json)
		dst = append(dst, line...)
		json = json[skipSpace(json, 0):]
	}
	return dst
}

// AppendCell appends text as one cell of CSV, escaped if a spreadsheet would run
// it as a formula.
func AppendCell(dst []byte, text string) []byte { return appendCell(dst, text, true) }

// needsQuotes has every delimiter that a spreadsheet might split a line at.
var needsQuotes = [256]bool{'"': true, ',': true, ';': true, '\t': true, '\n': true, '\r': true}

func appendCell(dst []byte, text string, escapeFormulas bool) []byte {
	isPlain := true
	for i := 0; i < len(text) && isPlain; i++ {
		isPlain = !needsQuotes[text[i]]
	}
	if !isPlain {
		dst = append(dst, '"')
	}
	if escapeFormulas && isFormula(text) {
		dst = append(dst, '\'')
	}
	if isPlain {
		return append(dst, text...)
	}
	for {
		end := strings.IndexByte(text, '"') + 1
		if end == 0 {
			return append(append(dst, text...), '"')
		}
		dst, text = append(append(dst, text[:end]...), '"'), text[end:]
	}
}

// isFormula follows OWASP's list of the characters that can start one.
func isFormula(text string) bool {
	if text == "" || text[0] > '@' && text[0] != "＝"[0] {
		return false
	}
	if text[0] == '\t' || text[0] == '\r' {
		return true
	}
	text = text[skipSpace(text, 0):]
	for _, sign := range [...]string{"=", "@", "＝", "＠", "＋", "－"} {
		if strings.HasPrefix(text, sign) {
			return true
		}
	}
	return text != "" && (text[0] == '+' || text[0] == '-') && !isPlainNumber(text[1:])
}

// isPlainNumber accepts digits with a decimal point or comma, and an exponent.
func isPlainNumber(text string) bool {
	const digits = "0123456789"
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		if end, ok := numberEnd("1"+text[at:], 0); !ok || end != 1+len(text[at:]) {
			return false
		}
		text = text[:at]
	}
	mark := strings.Trim(text, digits)
	return len(mark) < len(text) && (mark == "" || mark == "." || mark == ",")
}
