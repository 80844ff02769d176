package records

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// textKey is the column of a JSON record that is a string alone.
const textKey = "text"

func (r *Row) parseJSON() (isRecord bool, err error) {
	s := scanner{data: r.raw, maxDepth: r.layout.options.MaxJSONDepth}
	if strings.HasPrefix(r.raw, "\uFEFF") { // from files joined end to end
		s.at = len("\uFEFF")
	}
	switch char := s.peek(); {
	case s.at == len(s.data):
		return false, nil
	case char == '{':
		s.container(1, func(key, member value) bool {
			r.keys, r.cells = append(r.keys, r.text(key)), append(r.cells, member)
			return len(r.cells) <= mostCells
		})
		if len(r.cells) > mostCells {
			return true, fmt.Errorf("the record has more than %d fields; split it", mostCells)
		}
	case char == '"':
		r.keys, r.cells = append(r.keys, textKey), append(r.cells, s.string())
	default:
		if s.value(0); s.err == nil {
			return true, fmt.Errorf(`%s is not a JSON object; write each record like {"text": "…"}`, excerpt(r.raw))
		}
	}
	if s.err == nil && skipSpace(s.data, s.at) < len(s.data) {
		s.fail("the end of the record")
	}
	if s.err != nil {
		r.faultAt = s.at
		return true, s.err
	}
	return true, r.checkRepeats()
}

// checkRepeats refuses a record that gives two values for a field that is read.
func (r *Row) checkRepeats() error {
	for _, name := range r.layout.keysRead {
		if first := slices.Index(r.keys, name); first >= 0 && slices.Contains(r.keys[first+1:], name) {
			return fmt.Errorf("the record has %s twice; remove one", excerpt(name))
		}
	}
	return nil
}

// jsonSource chooses the columns from the first records that have any.
type jsonSource struct{ *textSource }

func (s jsonSource) fill(b *batch) error {
	if err := s.textSource.fill(b); err != nil || s.layout.text != nil {
		return err
	}
	chosen := *s.layout // earlier batches may still be in use
	s.layout, b.layout = &chosen, &chosen
	return chosen.chooseFrom(b)
}

func (l *layout) chooseFrom(b *batch) error {
	if found := sampleJSON(b); len(found) > 0 {
		return l.choose(found)
	}
	return nil
}

// sampleJSON lists the fields of the first records, with those of nested objects.
func sampleJSON(b *batch) []column {
	const mostRecords, mostFields, mostDepth = 100, 1000, 8
	var columns []column
	known := map[string]int{}
	var add func(path []string, v value)
	add = func(path []string, v value) {
		name := strings.Join(path, ".")
		if _, ok := known[name]; !ok && (len(columns) < mostFields || len(path) == 1 && len(columns) < mostColumns) {
			known[name] = len(columns)
			columns = append(columns, column{name: strings.Clone(name), path: path})
		}
		if at, ok := known[name]; ok && columns[at].sample == "" {
			columns[at].sample = sampleOf(v)
			columns[at].holds = v.kind
		}
		if v.kind == object && len(path) < mostDepth {
			eachMember(v, func(key, member value) bool {
				add(append(slices.Clip(path), string(key.appendText(nil))), member)
				return true
			})
		}
	}

	// Broken records are passed over here, and reported when they are read.
	options, sampling, probe := *b.layout.options, *b.layout, *b
	options.Lenient = true
	sampling.options, probe.layout = &options, &sampling
	seen := 0
	_ = probe.each(new(Row), func(row *Row) error {
		if !row.parsed {
			return nil
		}
		for i, key := range row.keys {
			add([]string{strings.Clone(key)}, row.cells[i])
		}
		if seen++; seen >= mostRecords && len(columns) > 0 {
			return io.EOF
		}
		return nil
	})
	return columns
}

// sampleOf returns enough of a value for a message.
func sampleOf(v value) string {
	const most = 1000
	if len(v.raw) > most {
		return strings.TrimPrefix(strings.Clone(v.raw[:most]), `"`)
	}
	return string(v.appendText(nil))
}

// openJSON reads JSON Lines, an array, or values of several lines each. Tools give
// all three either extension, and the first line tells them apart.
func openJSON(text *textSource, head string) source {
	text.layout.syntax = jsonValues
	first, _ := cutLine(head[skipSpace(head, 0):])
	first = strings.TrimSpace(first)
	byLine := first != "{" && first != "[" && !strings.HasPrefix(first, "[{")
	if byLine && text.layout.format == JSON {
		byLine = isJSONObject(first)
	}
	if byLine {
		text.layout.format = JSONLines
	} else {
		values := &valueCutter{chunker: text.chunker, layout: text.layout}
		text.layout.format, text.cut, text.finish = JSON, values.cut, values.finish
	}
	return jsonSource{text}
}

func isJSONObject(line string) bool {
	s := scanner{data: line, maxDepth: DefaultMaxJSONDepth}
	return s.value(0).kind == object && isBlank(line[s.at:])
}

// valueCutter finds the items of an array, or values that follow one another. It
// only pairs brackets and quotes, and leaves the rest of the checking to workers.
type valueCutter struct {
	chunker *chunker
	layout  *layout
	state   cutState
}

type cutState int

const (
	beforeAll cutState = iota
	inSequence
	beforeFirstItem
	afterItem
	afterComma
	afterArray
)

func (v *valueCutter) cut(b *batch, data string, atEnd bool) (int, error) {
	at := 0
	for {
		if at = skipSpace(data, at); at == len(data) {
			return at, nil
		}
		switch char := data[at]; {
		case v.state == beforeAll && char == '[':
			v.state, at = beforeFirstItem, at+1
		case v.state == beforeAll:
			v.state = inSequence
		case char == ']' && v.state != inSequence && v.state != afterArray:
			v.state, at = afterArray, at+1
		case char == ',' && v.state == afterItem:
			v.state, at = afterComma, at+1
		case v.state == afterItem:
			return at, v.fault("invalid JSON: expected a comma or ] at %s; mend the file", excerpt(data[at:]))
		case v.state == afterArray:
			return at, v.fault("%s follows the end of the JSON array; give one array, or one object a line", excerpt(data[at:]))
		default:
			end, ok := valueEnd(data, at)
			if !ok && !atEnd {
				return at, nil
			}
			b.spans, at = append(b.spans, span{at, end}), end
			if v.state != inSequence {
				v.state = afterItem
			}
		}
	}
}

// fault is reported only once all before it has been taken, when its line is the
// chunker's.
func (v *valueCutter) fault(format string, args ...any) error {
	return placedError{fmt.Errorf("%s: %w", v.layout.place(v.chunker.line), fmt.Errorf(format, args...))}
}

func (v *valueCutter) finish() error {
	if v.state == beforeAll || v.state == inSequence || v.state == afterArray {
		return nil
	}
	return v.fault("the JSON array has no closing ]; the file is cut short, so copy or export it again")
}

// valueEnd returns the end of the value at the offset, or false if data ends first.
func valueEnd(data string, at int) (int, bool) {
	start, depth := at, 0
	for ; at < len(data); at++ {
		switch data[at] {
		case '"':
			for at = nextSpecial(data, at+1); at < len(data) && data[at] != '"'; at = nextSpecial(data, at+1) {
				if data[at] == '\n' { // a missing quote must not swallow the rest
					break
				}
				if data[at] == '\\' && at+1 < len(data) {
					at++
				}
			}
			if at == len(data) {
				return at, false
			}
			if depth == 0 {
				return at + 1, true
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1, true
			} else if depth < 0 {
				return max(at, start+1), true
			}
		case ',', '\n':
			if depth == 0 {
				return max(at, start+1), true
			}
		}
	}
	return len(data), false
}
