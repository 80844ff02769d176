package records

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/fasttext"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
	"github.com/gramsift/gramsift/cmd/internal/records/warc"
)

// openText reads a stream in l's format. Without one it is lines of text, unless it
// starts as only fastText or WARC does.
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
	isGuess := l.Format == ""
	if isGuess {
		if l.Format = batch.Text; strings.HasPrefix(first, fasttext.LabelPrefix) {
			l.Format = batch.FastText
		}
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
	if format := resembles(first); isGuess && format != "" {
		l.Options.Warn(fmt.Sprintf("%s looks like %s but is read as plain text; give --input-format %[2]s or text", l.Name, format))
	}
	return text, nil
}

// resembles returns the format that a first line is typical of, or "".
func resembles(line string) batch.Format {
	hasTextColumn := func(delimiter string) bool {
		cells := strings.SplitN(line, delimiter, 100)
		return len(cells) > 1 && slices.ContainsFunc(cells, func(cell string) bool {
			return strings.EqualFold(strings.Trim(cell, `"`), "text")
		})
	}
	switch {
	case json.IsObject(line):
		return batch.JSONLines
	case line == "[" || strings.HasPrefix(line, `[{"`):
		return batch.JSON
	case hasTextColumn("\t"):
		return batch.TSV
	case hasTextColumn(",") || hasTextColumn(";"):
		return batch.CSV
	}
	return ""
}
