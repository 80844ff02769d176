package records

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/internal/result"
)

// Row is a parsed record with all its columns. It and its strings are valid only
// until another record is parsed into it.
type Row struct {
	Text string
	Err  error // why the record is broken, under Options.Lenient

	labels []string
	multi  bool
	id     value

	raw     string  // the record as it stands in the batch
	cells   []value // its columns, or the members of its object
	keys    []string
	parsed  bool // cells holds all of the record
	faultAt int  // the offset in raw of what is wrong with it
	scratch []byte

	batch       *batch
	layout      *layout
	origin      *origin
	validUTF8   bool
	offset      int
	counted     int
	countedLine int
}

// kind is the type of a value.
type kind uint8

const (
	missing kind = iota
	null
	plain      // text as it is
	jsonString // between quotes, without escapes
	jsonEscaped
	number
	boolean
	list
	object
)

// value is a cell, or JSON as it was written.
type value struct {
	raw  string
	kind kind
}

func (r *Row) start(b *batch, validUTF8 bool) {
	r.batch, r.layout, r.origin, r.validUTF8 = b, b.layout, nil, validUTF8
	r.counted, r.countedLine = 0, b.firstLine
	r.scratch = keepSmall(r.scratch)
	r.id, r.labels = value{}, r.labels[:0]
}

// parse fills r from r.raw. An empty row of a table is no record.
func (r *Row) parse() (isRecord bool, err error) {
	r.Err, r.faultAt, r.parsed = nil, 0, false
	r.cells, r.scratch = r.cells[:0], r.scratch[:0]
	l := r.layout
	if l.syntax != lines {
		r.id, r.labels, r.multi, r.keys = value{}, r.labels[:0], false, r.keys[:0]
	}
	switch {
	case r.origin != nil && r.origin.err != nil:
		return true, r.origin.err
	case int64(len(r.raw)) > l.options.MaxRecordSize:
		return true, tooLong(l.options.MaxRecordSize)
	case !r.validUTF8:
		if r.faultAt, err = invalidUTF8(r.raw); err != nil {
			return true, err
		}
	}

	switch l.syntax {
	case lines:
		r.Text, r.parsed = r.raw, true
		return true, nil
	case fastText:
		return r.parseFastText()
	case wholeFile:
		r.parseFile()
		return true, nil
	case delimited:
		isRecord, err = r.parseDelimited()
	case jsonValues:
		isRecord, err = r.parseJSON()
	}
	if !isRecord || err != nil {
		return isRecord, err
	}
	r.parsed = true
	return true, r.pickColumns()
}

func (r *Row) pickColumns() error {
	l := r.layout
	if l.text == nil { // no JSON record so far has had a field to choose
		return errors.New("the record has no fields; give it a text")
	}
	if l.id != nil {
		r.id = r.find(l.id)
	}
	if len(l.text) == 1 {
		if found := r.find(&l.text[0]); found.kind != missing && found.kind < list {
			r.Text = r.text(found)
			return r.pickLabels()
		}
	}
	if err := r.joinText(); err != nil {
		return err
	}
	return r.pickLabels()
}

// joinText joins the text columns, and the items of lists in them, with spaces.
func (r *Row) joinText() error {
	start, anyFound := len(r.scratch), false
	for i := range r.layout.text {
		column := &r.layout.text[i]
		found := r.find(column)
		anyFound = anyFound || found.kind != missing
		for item := range items(found) {
			if item.kind >= list {
				return fmt.Errorf("%s holds %s, not text; name a field inside it with --text-column %s", excerpt(column.name), excerpt(found.raw), shellWord(column.name+".NAME"))
			}
			if item.kind <= null || item.raw == "" || item == (value{`""`, jsonString}) {
				continue
			}
			if len(r.scratch) > start {
				r.scratch = append(r.scratch, ' ')
			}
			r.scratch = item.appendText(r.scratch)
		}
	}
	if !anyFound {
		return fmt.Errorf("the record has no %s; add it, or choose another field with --text-column", excerpt(r.layout.text[0].name))
	}
	r.Text = view(r.scratch[start:])
	return nil
}

func (r *Row) pickLabels() error {
	if r.layout.label == nil {
		return nil
	}
	found := r.find(r.layout.label)
	separator := r.layout.options.LabelSeparator
	r.multi = found.kind == list || separator != ""
	for item := range items(found) {
		switch {
		case item.kind >= list:
			return fmt.Errorf("%s is not a label; name a field inside it with --label-column %s", excerpt(found.raw), shellWord(r.layout.label.name+".NAME"))
		case separator != "":
			for label := range strings.SplitSeq(r.text(item), separator) {
				r.addLabel(strings.TrimSpace(label))
			}
		case item.kind == number:
			r.addLabel(numberLabel(item.raw))
		default:
			r.addLabel(r.text(item))
		}
	}
	if len(r.labels) > mostCells {
		return errManyLabels
	}
	if len(r.labels) == 0 && !r.multi && r.layout.options.Labels == LabelsRequired {
		return fmt.Errorf("the record has no label in %s; add one", excerpt(r.layout.label.name))
	}
	return nil
}

var errManyLabels = errors.New("the record has over a million labels; check that they are labels")

func (r *Row) addLabel(label string) {
	if !isBlank(label) && len(r.labels) <= mostCells {
		r.labels = append(r.labels, norm.NFC.String(label))
	}
}

// numberLabel spells 1.0 as 1, since tools write whole numbers either way.
func numberLabel(raw string) string {
	if !strings.ContainsAny(raw, ".eE") {
		return raw
	}
	parsed, err := strconv.ParseFloat(raw, 64)
	if err != nil || math.Abs(parsed) >= 1<<53 || math.Abs(parsed) < 1e-9 && parsed != 0 {
		return raw
	}
	return strconv.FormatFloat(parsed, 'f', -1, 64)
}

// find returns the value of a column, or one of kind missing.
func (r *Row) find(c *column) value {
	if r.layout.syntax != jsonValues {
		if c.index < len(r.cells) {
			return r.cells[c.index]
		}
		return value{kind: null}
	}
	for i, key := range r.keys {
		if key == c.path[0] {
			found := r.cells[i]
			for _, step := range c.path[1:] {
				found = child(found, step)
			}
			return found
		}
	}
	return value{}
}

// text returns what a value says, and "" for null.
func (r *Row) text(v value) string {
	switch v.kind {
	case missing, null:
		return ""
	case jsonString:
		return v.raw[1 : len(v.raw)-1]
	case jsonEscaped:
		start := len(r.scratch)
		r.scratch = v.appendText(r.scratch)
		return view(r.scratch[start:])
	}
	return v.raw
}

func (v value) appendText(dst []byte) []byte {
	switch v.kind {
	case missing, null:
		return dst
	case jsonString, jsonEscaped:
		return appendUnescaped(dst, v.raw[1:len(v.raw)-1])
	}
	return append(dst, v.raw...)
}

// AddID adds the field "id" if the input has an id column.
func (r *Row) AddID(fields *result.Result) {
	switch {
	case r.layout.id == nil:
	case r.id.kind <= null:
		fields.Null("id")
	case r.id.kind == number:
		fields.Number("id", r.id.raw)
	default:
		fields.String("id", r.text(r.id))
	}
}

// WholeFile returns the name of the file, if all of it is this one text.
func (r *Row) WholeFile() (name string, ok bool) {
	if r.layout.syntax != wholeFile {
		return "", false
	}
	return r.origin.file, true
}

const labelPrefix = "__label__"

// parseFastText takes the words that start with __label__ out of a line.
func (r *Row) parseFastText() (isRecord bool, err error) {
	if isBlank(r.raw) {
		return false, nil
	}
	for rest := r.raw; rest != ""; {
		at := labelStart(rest)
		if piece := strings.Trim(rest[:at], " \t"); piece != "" {
			if len(r.scratch) > 0 {
				r.scratch = append(r.scratch, ' ')
			}
			r.scratch = append(r.scratch, piece...)
		}
		rest = strings.TrimPrefix(rest[at:], labelPrefix)
		end := strings.IndexAny(rest, " \t")
		if end < 0 {
			end = len(rest)
		}
		r.addLabel(rest[:end])
		rest = rest[end:]
	}
	if len(r.labels) > mostCells {
		return true, errManyLabels
	}
	r.Text, r.multi, r.parsed = view(r.scratch), len(r.labels) > 1, true
	if len(r.labels) == 0 && r.layout.options.Labels == LabelsRequired {
		return true, errors.New("the line has no label; start it with __label__NAME")
	}
	return true, nil
}

// labelStart returns the offset of the first word that is a label, or len(line).
func labelStart(line string) int {
	for from := 0; ; from += len(labelPrefix) {
		at := strings.Index(line[from:], labelPrefix)
		if at < 0 {
			return len(line)
		}
		if from += at; from == 0 || line[from-1] == ' ' || line[from-1] == '\t' {
			return from
		}
	}
}
