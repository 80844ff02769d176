package records

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/gramsift/gramsift/internal/result"
)

// Destination says where a Writer writes, and what.
type Destination struct {
	// The first of these that is set is used.
	Folder string // gets a file for each group, in the input's format
	Path   string // its extension gives the format
	Stream io.Writer

	// Results has the fields to add to each record. With none, records are copied.
	Results         *result.Result
	NoFormulaEscape bool
	// Allow is asked before each file of Folder is created.
	Allow func(path string) error
}

// Writer writes the records of a corpus, with their results or unchanged. Defer
// Discard, and call Commit on success.
type Writer struct {
	to     Destination
	format Format
	schema *schema // nil if records are copied byte for byte
	warn   func(string)

	stream sink
	files  map[string]*outputFile // by group
	count  int
	held   resources
}

// OutputFormat returns the format of a table to be written at path.
func OutputFormat(path string) (Format, error) {
	if format := formatOf(path); format != "" && format != FastText && extension(TrimCompression(path)) != ".xlsm" {
		return format, nil
	}
	return "", optionErrorf("cannot tell what format to write %s in; end its name with .csv, .tsv, .jsonl, .json, .parquet or .xlsx", path)
}

// NewWriter prepares to write c's records. It reads as much of the inputs as it
// needs to know their columns.
func (c *Corpus) NewWriter(ctx context.Context, to Destination) (w *Writer, err error) {
	w = &Writer{to: to, warn: c.options.Warn, files: map[string]*outputFile{}}
	if w.format, err = c.formatFor(to); err != nil {
		return nil, err
	}
	isOther := func(in *input) bool { return in.isWhole || cmp.Or(in.format, Text) != w.format }
	needsTable := to.Results != nil || w.format == Parquet || w.format == XLSX || slices.ContainsFunc(c.inputs, isOther)
	if needsTable && (w.format == Text || w.format == FastText) {
		return nil, optionErrorf("these inputs differ in format, so their records cannot be copied unchanged; give -o with a .jsonl or .csv file, or run the command on each by itself")
	}
	if needsTable {
		c.allColumns = true
		if w.schema, err = c.schema(ctx); err != nil {
			return nil, err
		}
		var fields []result.Field
		if to.Results != nil {
			fields = to.Results.Fields(nil)
		}
		w.schema.addResults(fields, w.warn)
	}

	switch {
	case to.Folder != "":
		if _, err := os.Stat(to.Folder); err != nil {
			w.held.add(func() { _ = os.Remove(to.Folder) }) // unless it has files by then
		}
		err = os.MkdirAll(to.Folder, 0o777)
	case to.Path != "":
		err = w.create("", to.Path)
	default:
		w.stream, err = w.newSink(to.Stream)
	}
	if err != nil {
		w.Discard()
		return nil, err
	}
	return w, nil
}

func (c *Corpus) formatFor(to Destination) (Format, error) {
	first := c.inputs[0]
	own := cmp.Or(first.format, Text)
	if first.isWhole {
		own = JSONLines
	}
	switch {
	case to.Folder != "":
		return own, nil
	case to.Path == "" && own == Parquet:
		return JSONLines, nil
	case to.Path == "" && own == XLSX:
		return CSV, nil
	case to.Path == "":
		return own, nil
	case to.Results == nil && (own == Text || own == FastText) && cmp.Or(formatOf(to.Path), FastText) == FastText:
		return own, nil
	}
	return OutputFormat(to.Path)
}

func (w *Writer) create(group, path string) (err error) {
	w.count++
	w.files[group], err = createOutputFile(path, &w.held, w.newSink)
	return err
}

func (w *Writer) newSink(out io.Writer) (sink, error) {
	text := textSink{w: out, isArray: w.format == JSON}
	switch {
	case w.schema == nil:
		return &copySink{textSink: text}, nil
	case w.format == Parquet:
		return newParquetSink(out, w.schema, &w.count), nil
	case w.format == XLSX:
		return newSheetSink(out, w.schema, w.warn, &w.held)
	case w.format == CSV, w.format == TSV:
		var header Part
		e := w.newEncoder()
		for _, column := range w.schema.columns {
			e.cells = append(e.cells, value{column.name, plain})
		}
		e.appendDelimited(&header)
		return &text, text.write(&header)
	}
	return &text, nil
}

func (w *Writer) newEncoder() *encoder {
	return &encoder{format: w.format, schema: w.schema, escapeFormulas: !w.to.NoFormulaEscape}
}

// Encoder adds records to parts, on one goroutine.
type Encoder struct {
	table   *encoder
	byGroup bool
}

// NewEncoder returns an encoder for the parts that w takes.
func (w *Writer) NewEncoder() *Encoder {
	return &Encoder{table: w.newEncoder(), byGroup: w.to.Folder != ""}
}

// Add adds a record, with its answer if the destination has results. The group
// names its file in a folder.
func (e *Encoder) Add(part *Part, row *Row, answer *result.Result, group string) error {
	if e.byGroup {
		part = part.group(group)
	}
	if e.table.schema == nil {
		row.copyRecord(part)
		return nil
	}
	return e.table.encode(part, row, answer)
}

// Skip notes a record that is left out, so that a table keeps its header.
func (e *Encoder) Skip(part *Part, row *Row) { part.layout = row.layout }

// Write writes the next part.
func (w *Writer) Write(part *Part) error {
	if w.to.Folder == "" {
		if w.stream != nil {
			return w.stream.write(part)
		}
		return w.files[""].write(part)
	}
	for group, inner := range part.groups {
		if w.files[group] == nil {
			path := filepath.Join(w.to.Folder, url.QueryEscape(cmp.Or(group, "_"))+w.extension())
			if err := w.to.Allow(path); err != nil {
				return err
			}
			if err := w.create(group, path); err != nil {
				return err
			}
		}
		if err := w.files[group].write(inner); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) extension() string {
	if w.format == Text {
		return ".txt"
	}
	return "." + string(w.format)
}

// Commit finishes the output. No file is replaced until all are on disk.
func (w *Writer) Commit() error {
	if w.stream != nil {
		return w.stream.finish()
	}
	groups := slices.Sorted(maps.Keys(w.files))
	for _, group := range groups {
		if err := w.files[group].close(); err != nil {
			return err
		}
	}
	for _, group := range groups {
		if err := w.files[group].file.Commit(); err != nil {
			return err
		}
	}
	if w.to.Folder != "" {
		if all, _ := os.ReadDir(w.to.Folder); len(all) > len(groups) {
			w.warn(fmt.Sprintf("%s also holds %s that this run did not write", w.to.Folder, plural(len(all)-len(groups), "file")))
		}
	}
	return nil
}

// Discard drops whatever has not been committed.
func (w *Writer) Discard() {
	w.held.release()
	w.held = nil
}
