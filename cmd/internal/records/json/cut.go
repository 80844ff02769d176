package json

import (
	"fmt"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// valueCutter finds the items of an array, or values that follow one another. It
// only pairs brackets and quotes, and leaves the rest of the checking to workers.
type valueCutter struct {
	chunker *stream.Chunker
	layout  *batch.Layout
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

func (v *valueCutter) cut(b *batch.Batch, data string, atEnd bool) (int, error) {
	at := 0
	for {
		at = batch.SkipSpace(data, at)
		if at == len(data) {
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
			return at, v.fault("invalid JSON: expected a comma or ] at %s; mend the file", batch.Excerpt(data[at:]))
		case v.state == afterArray:
			return at, v.fault("%s follows the end of the JSON array; give one array, or one object a line", batch.Excerpt(data[at:]))
		default:
			end, ok := valueEnd(data, at)
			if !ok && !atEnd {
				return at, nil
			}
			b.Spans, at = append(b.Spans, batch.Span{Start: at, End: end}), end
			if v.state != inSequence {
				v.state = afterItem
			}
		}
	}
}

// fault is reported only once all before it has been taken, when its line is the
// chunker's.
func (v *valueCutter) fault(format string, args ...any) error {
	return v.layout.ErrorAt(v.chunker.Line, fmt.Errorf(format, args...))
}

func (v *valueCutter) Finish() error {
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
			for at = batch.NextSpecial(data, at+1); at < len(data) && data[at] != '"'; at = batch.NextSpecial(data, at+1) {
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
			depth--
			if depth == 0 {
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
