// Package json reads and writes JSON Lines and JSON arrays. Values keep their own
// bytes, and only those that are used are decoded.
package json

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// textKey is the column of a JSON record that is a string alone.
const textKey = "text"

// Parse finds the members of a record. A blank line is no record.
func Parse(r *batch.Row) (isRecord bool, err error) {
	s := scanner{data: r.Raw, maxDepth: r.Layout.Options.MaxJSONDepth}
	if strings.HasPrefix(r.Raw, "\uFEFF") { // from files joined end to end
		s.at = len("\uFEFF")
	}
	switch char := s.peek(); {
	case s.at == len(s.data):
		return false, nil
	case char == '{':
		s.container(1, func(key, member batch.Value) bool {
			r.Keys, r.Cells = append(r.Keys, r.TextOf(key)), append(r.Cells, member)
			return len(r.Cells) <= batch.MostCells
		})
		if len(r.Cells) > batch.MostCells {
			return true, fmt.Errorf("the record has more than %d fields; split it", batch.MostCells)
		}
	case char == '"':
		r.Keys, r.Cells = append(r.Keys, textKey), append(r.Cells, s.string())
	default:
		s.value(0)
		if s.err == nil {
			return true, fmt.Errorf(`%s is not a JSON object; write each record like {"text": "…"}`, batch.Excerpt(r.Raw))
		}
	}
	if s.err == nil && batch.SkipSpace(s.data, s.at) < len(s.data) {
		s.fail("the end of the record")
	}
	if s.err != nil {
		r.FaultAt = s.at
		return true, s.err
	}
	return true, checkRepeats(r)
}

// checkRepeats refuses a record that gives two values for a field that is read.
func checkRepeats(r *batch.Row) error {
	for _, name := range r.Layout.KeysRead {
		if first := slices.Index(r.Keys, name); first >= 0 && slices.Contains(r.Keys[first+1:], name) {
			return fmt.Errorf("the record has %s twice; remove one", batch.Excerpt(name))
		}
	}
	return nil
}

// source chooses the columns from the first records that have any.
type source struct{ *stream.Source }

func (s source) Fill(b *batch.Batch) error {
	if err := s.Source.Fill(b); err != nil || s.Layout.Text != nil {
		return err
	}
	chosen := *s.Layout // earlier batches may still be in use
	s.Layout, b.Layout = &chosen, &chosen
	return ChooseFrom(&chosen, b)
}

// ChooseFrom chooses the columns from the first records of b, if they have any.
func ChooseFrom(l *batch.Layout, b *batch.Batch) error {
	if found := sample(b); len(found) > 0 {
		return l.Choose(found)
	}
	return nil
}

// sample lists the fields of the first records, with those of nested objects.
func sample(b *batch.Batch) []batch.Column {
	const mostRecords, mostFields, mostDepth = 100, 1000, 8
	var columns []batch.Column
	known := map[string]int{}
	var add func(path []string, v batch.Value)
	add = func(path []string, v batch.Value) {
		name := strings.Join(path, ".")
		if _, ok := known[name]; !ok && (len(columns) < mostFields || len(path) == 1 && len(columns) < batch.MostColumns) {
			known[name] = len(columns)
			columns = append(columns, batch.Column{Name: strings.Clone(name), Path: path})
		}
		if at, ok := known[name]; ok && len(columns[at].Samples) < batch.MostSamples {
			if columns[at].Samples == nil {
				columns[at].Holds = v.Kind
			}
			columns[at].AddSample(sampleOf(v))
		}
		if v.Kind == batch.Object && len(path) < mostDepth {
			eachMember(v, func(key, member batch.Value) bool {
				add(append(slices.Clip(path), string(key.AppendText(nil))), member)
				return true
			})
		}
	}

	var row batch.Row
	row.Start(b, b.IsValidUTF8())
	seen := 0
	for record := range b.Records {
		// Broken records are passed over here, and reported when they are read.
		if row.Load(record) != nil {
			continue
		}
		if isRecord, err := Parse(&row); !isRecord || err != nil {
			continue
		}
		for i, key := range row.Keys {
			add([]string{strings.Clone(key)}, row.Cells[i])
		}
		seen++
		if seen >= mostRecords && len(columns) > 0 {
			break
		}
	}
	return columns
}

// sampleOf returns enough of a value to judge it by.
func sampleOf(v batch.Value) string {
	if len(v.Raw) > batch.SampleSize {
		return strings.TrimPrefix(strings.Clone(v.Raw[:batch.SampleSize]), `"`)
	}
	return string(v.AppendText(nil))
}

// Open reads JSON Lines, an array, or values of several lines each. Tools give
// all three either extension, and the first line tells them apart.
func Open(text *stream.Source, head string) batch.Source {
	text.Layout.Syntax = batch.JSONValues
	first, _ := batch.CutLine(head[batch.SkipSpace(head, 0):])
	first = strings.TrimSpace(first)
	byLine := first != "{" && first != "[" && !strings.HasPrefix(first, "[{")
	if byLine && text.Layout.Format == batch.JSON {
		byLine = isWhole(first, batch.Object)
	}
	if byLine {
		text.Layout.Format = batch.JSONLines
	} else {
		values := &valueCutter{chunker: text.Chunker, layout: text.Layout}
		text.Layout.Format, text.Cut, text.Finish = batch.JSON, values.cut, values.Finish
	}
	return source{text}
}

// isWhole reports whether a line is one whole value of the kind.
func isWhole(line string, kind batch.Kind) bool {
	s := scanner{data: line, maxDepth: batch.DefaultMaxJSONDepth}
	return s.value(0).Kind == kind && s.err == nil && batch.IsBlank(line[s.at:])
}

// opening is how records start that do not end on their first line, or not within the head.
var opening = regexp.MustCompile(`^(\[\s*)?\{\s*"[^"\n]*"\s*:|^\[\s*\n\s*"`)

// Resembles returns the format of JSON records whose start is head, or "".
func Resembles(head string) batch.Format {
	head = head[batch.SkipSpace(head, 0):]
	first, _ := batch.CutLine(head)
	switch {
	case strings.Contains(first, ":") && isWhole(first, batch.Object):
		return batch.JSONLines
	case opening.MatchString(head), strings.HasPrefix(first, `["`) && isWhole(first, batch.List):
		return batch.JSON
	}
	return ""
}
