package records

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/fasttext"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
	"github.com/gramsift/gramsift/cmd/internal/records/warc"
)

// openText reads a stream in l's format. Without one it is lines of text, unless it
// starts as only fastText or WARC does. What looks like a table or JSON could be either.
func openText(expanded *stream.Expander, waits bool, l *batch.Layout) (batch.Source, error) {
	if l.Format == "" && expanded.StartsWith(warc.Signatures...) {
		l.Format = batch.WARC
	}
	if l.Format == batch.WARC {
		if err := l.CheckOptions(); err != nil {
			return nil, err
		}
		return warc.Open(expanded.Reader, waits, l)
	}
	text, head, err := stream.NewSource(expanded, waits, l)
	if err != nil {
		return nil, err
	}
	first, _ := batch.CutLine(head[batch.SkipSpace(head, 0):])
	if l.Format == "" && strings.HasPrefix(first, fasttext.LabelPrefix) {
		l.Format = batch.FastText
	}
	if l.Format == "" {
		if format := cmp.Or(json.Resembles(head), delimited.Resembles(head, l.Options)); format != "" {
			return nil, batch.OptionErrorf("this looks like %s; give %s %[1]s to read its records, or %[2]s text to read each line as a text", format, batch.InputFormat)
		}
		l.Format = batch.Text
	}
	if err := l.CheckOptions(); err != nil {
		return nil, err
	}
	switch l.Format {
	case batch.CSV, batch.TSV:
		return delimited.Open(text, head)
	case batch.JSON, batch.JSONLines:
		return json.Open(text, head), nil
	case batch.FastText:
		l.Syntax = batch.LabelledLines
		return text, nil
	}
	if l.Options.Labels == batch.LabelsRequired && head != "" {
		return nil, errors.New("lines of plain text have no labels; give a file with a label column, or name this one's format with --input-format csv, tsv, jsonl or fasttext")
	}
	return text, nil
}
