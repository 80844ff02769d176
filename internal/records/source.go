package records

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// A source is an open input. Its fill puts the next records in an empty batch, or
// returns io.EOF.
type source interface {
	fill(b *batch) error
}

// syntax says how the records of a batch are parsed.
type syntax int

const (
	lines syntax = iota
	fastText
	wholeFile
	delimited
	jsonValues
)

// layout is what is known about one input. It does not change once a batch has it.
type layout struct {
	name    string
	options *Options
	format  Format
	syntax  syntax

	text      []column
	label, id *column
	keysRead  []string

	dialect      dialect
	header       []string
	rawHeader    string
	crlf         bool
	leastCells   int
	spillColumns []int

	parquet *parquet.Schema
}

func (l *layout) place(line int) string {
	if l.format == Parquet || l.format == XLSX {
		return fmt.Sprintf("%s, row %d", l.name, line)
	}
	return fmt.Sprintf("%s, line %d", l.name, line)
}

// placedError already names its file.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

// inFile makes sure that err names the file.
func inFile(name string, err error) error {
	_, isBroken := errors.AsType[*BrokenError](err)
	if _, isPlaced := errors.AsType[placedError](err); isPlaced || isBroken {
		return err
	}
	return placedError{fmt.Errorf("%s: %w", name, err)}
}

// textSource is a stream of text in any format.
type textSource struct {
	chunker *chunker
	layout  *layout
	cut     cutter       // nil for one record a line
	finish  func() error // checks the end of the stream, if set
	inLine  bool         // the rest of an overlong line has yet to be dropped
}

func (s *textSource) fill(b *batch) error {
	b.layout = s.layout
	if s.inLine {
		if err := s.chunker.skipLine(); err != nil {
			return err
		}
		s.inLine = false
	}
	err := s.chunker.fill(b, s.cut)
	switch {
	case errors.Is(err, io.EOF) && s.finish != nil:
		return cmp.Or(s.finish(), err)
	case !errors.Is(err, errTooLong):
		return err
	}
	err = tooLong(s.layout.options.MaxRecordSize)
	if s.layout.syntax == delimited {
		err = fmt.Errorf("%w, or look for a quote that is never closed", err)
	}
	if s.layout.format == JSON || !s.layout.options.Lenient {
		return placedError{fmt.Errorf("%s: %w", s.layout.place(s.chunker.line), err)}
	}
	b.byLine, s.inLine = false, true
	b.add(0, origin{line: s.chunker.line, err: err})
	return nil
}

// newTextSource decodes a stream, and returns it with its first line or more.
func newTextSource(stream *expander, waits bool, l *layout) (*textSource, string, error) {
	decoded, err := decode(stream.Reader, l.options.Encoding)
	if err != nil {
		return nil, "", err
	}
	c := &chunker{r: decoded, options: l.options, waits: waits, line: 1}
	head, err := c.head(func(head string) bool {
		if l.format != "" && l.format != Text {
			head = head[skipSpace(head, 0):]
		}
		return strings.Contains(head, "\n")
	})
	if err != nil {
		return nil, "", err
	}
	if err := notText(head); err != nil {
		return nil, "", err
	}
	if !strings.Contains(head, "\n") {
		if err := chooseLineEnd(c, l); err != nil {
			return nil, "", err
		}
		head = string(c.buffer)
	}
	return &textSource{chunker: c, layout: l}, head, nil
}

// chooseLineEnd tells lines that end in carriage returns from a long first line
// that holds one, by looking further for a line feed.
func chooseLineEnd(c *chunker, l *layout) error {
	for !c.atEnd && len(c.buffer) < eagerSize {
		looked := len(c.buffer)
		if err := c.more(); err != nil || bytes.IndexByte(c.buffer[looked:], '\n') >= 0 {
			return err
		}
	}
	if bytes.IndexByte(c.buffer, '\r') < 0 {
		return nil
	}
	if c.useCR(); !c.atEnd {
		l.options.Warn(l.name + ": taking carriage returns for line ends, as the first MiB has no line feed; if they are part of the text, remove them")
	}
	return nil
}

// openText reads a stream in l's format. Without one it is lines of text, or of
// fastText if it starts with a label.
func openText(stream *expander, waits bool, l *layout) (source, error) {
	text, head, err := newTextSource(stream, waits, l)
	if err != nil {
		return nil, err
	}
	first, _ := cutLine(head[skipSpace(head, 0):])
	isGuess := l.format == ""
	if isGuess {
		if l.format = Text; strings.HasPrefix(first, labelPrefix) {
			l.format = FastText
		}
	}
	if err := l.checkOptions(); err != nil {
		return nil, err
	}
	switch l.format {
	case CSV, TSV:
		return openDelimited(text, head)
	case JSON, JSONLines:
		return openJSON(text, head), nil
	case FastText:
		l.syntax = fastText
		return text, nil
	}
	if l.options.Labels == LabelsRequired && head != "" {
		return nil, errors.New("lines of plain text have no labels; give a file with a label column, or name this one's format with --input-format csv, tsv, jsonl or fasttext")
	}
	if format := resembles(first); isGuess && format != "" {
		l.options.Warn(fmt.Sprintf("%s looks like %s but is read as plain text; give --input-format %[2]s or text", l.name, format))
	}
	return text, nil
}

// resembles returns the format that a first line is typical of, or "".
func resembles(line string) Format {
	hasTextColumn := func(delimiter string) bool {
		cells := strings.SplitN(line, delimiter, 100)
		return len(cells) > 1 && slices.ContainsFunc(cells, func(cell string) bool {
			return strings.EqualFold(strings.Trim(cell, `"`), "text")
		})
	}
	switch {
	case isJSONObject(line):
		return JSONLines
	case line == "[" || strings.HasPrefix(line, `[{"`):
		return JSON
	case hasTextColumn("\t"):
		return TSV
	case hasTextColumn(",") || hasTextColumn(";"):
		return CSV
	}
	return ""
}

// checkOptions refuses the options that the format would ignore.
func (l *layout) checkOptions() error {
	o := l.options
	isTable := l.format == CSV || l.format == TSV
	hasColumns := l.format != Text && l.format != FastText && l.syntax != wholeFile
	for _, option := range []struct {
		flag           string
		given, applies bool
	}{
		{"--text-column", len(o.TextColumns) > 0, hasColumns},
		{"--label-column", o.LabelColumn != "", hasColumns},
		{"--id-column", o.IDColumn != "", hasColumns},
		{"--label-separator", o.LabelSeparator != "", hasColumns},
		{"--no-header", o.NoHeader, isTable || l.format == XLSX},
		{"--delimiter", o.Delimiter != 0, isTable},
		{"--quoting", o.Quoting != "" && o.Quoting != QuotingAuto, isTable},
		{"--sheet", o.Sheet != "", l.format == XLSX},
	} {
		if !option.given || option.applies {
			continue
		}
		if l.syntax == wholeFile {
			return optionErrorf("%s does not apply where each file is one text", option.flag)
		}
		return optionErrorf("%s does not apply to the format %q; leave it out, or name another format with --input-format", option.flag, l.format)
	}
	return nil
}
