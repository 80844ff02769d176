package records

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/parquet"
	"github.com/gramsift/gramsift/cmd/internal/records/split"
	"github.com/gramsift/gramsift/cmd/internal/records/xlsx"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// Destination says where a Writer writes, and what.
type Destination struct {
	// The first of these that is set is used.
	Folder string // gets a file for each group
	Path   string // its extension gives the format
	Stream io.Writer

	// Results has the fields to add to each record. With none, records are copied.
	Results         *result.Result
	NoFormulaEscape bool
	// OnePass takes the fields of JSON from its first records, if JSON is written.
	OnePass bool

	// For a Folder. Package split explains Shard and Allow.
	Extension string // of a format, a compression or both, without the first dot
	Shard     string
	Allow     func(path string) error
	Threads   int
}

// Writer writes the records of a corpus, with their results or unchanged. Defer
// Discard, and call Commit on success.
type Writer struct {
	to     Destination
	format batch.Format
	schema *batch.Schema  // nil if records are copied byte for byte
	typed  *parquet.Table // for Parquet
	warn   func(string)

	sinks    map[string]batch.Sink // by group, which is "" without a folder
	count    int
	escaped  int // cells that would have been formulas
	file     *outputFile
	folder   *split.Folder
	finished bool
	held     batch.Resources
}

// OutputFormat returns the format of a table to be written at path.
func OutputFormat(path string) (batch.Format, error) {
	if format := formatOf(path); format != "" && format != batch.FastText && format != batch.WARC && extension(TrimCompression(path)) != ".xlsm" {
		return format, nil
	}
	return "", batch.OptionErrorf("cannot tell what format to write %s in; end its name with .csv, .tsv, .jsonl, .json, .parquet or .xlsx", path)
}

// NewWriter prepares to write c's records. It reads as much of the inputs as it
// needs to know their columns.
func (c *Corpus) NewWriter(ctx context.Context, to Destination) (w *Writer, err error) {
	w = &Writer{to: to, warn: c.options.Warn, sinks: map[string]batch.Sink{}}
	if err := c.findCrawls(); err != nil {
		return nil, err
	}
	w.format, err = c.formatFor(to)
	if err != nil {
		return nil, err
	}
	isOther := func(in *input) bool {
		return in.isWhole || in.partitions != nil || cmp.Or(in.format, batch.Text) != w.format
	}
	needsTable := to.Results != nil || w.format == batch.Parquet || w.format == batch.XLSX || slices.ContainsFunc(c.inputs, isOther)
	if needsTable && (w.format == batch.Text || w.format == batch.FastText) {
		return nil, batch.OptionErrorf("these inputs differ in format, so their records cannot be copied unchanged; give -o with a .jsonl or .csv file, or run the command on each by itself")
	}
	if needsTable {
		c.allColumns, c.output = true, nil
		w.useSchema(&batch.Schema{ByKey: map[string]int{}, IsSample: to.OnePass && isJSON(w.format)})
		if err := c.findColumns(ctx, w.schema, w.typed); err != nil {
			return nil, err
		}
		var fields []result.Field
		if to.Results != nil {
			fields = to.Results.Fields(nil)
		}
		addResults(w.schema, fields, w.warn)
		if err := w.typeResults(fields); err != nil {
			return nil, err
		}
		c.output = w.typed
	}

	switch {
	case to.Folder != "":
		err = w.createFolder(c)
	case to.Path != "":
		err = w.createFile()
	default:
		err = w.addSink("", to.Stream)
	}
	if err != nil {
		w.Discard()
		return nil, err
	}
	return w, nil
}

func (w *Writer) useSchema(s *batch.Schema) {
	w.schema = s
	if w.format == batch.Parquet {
		w.typed = parquet.NewTable(s, w.warn)
	}
}

func (w *Writer) typeResults(fields []result.Field) error {
	if w.typed == nil {
		return nil
	}
	return w.typed.AddResults(fields)
}

func isJSON(format batch.Format) bool { return format == batch.JSON || format == batch.JSONLines }

func (c *Corpus) formatFor(to Destination) (batch.Format, error) {
	first := c.inputs[0]
	own := cmp.Or(first.format, batch.Text)
	isLines := own == batch.Text || own == batch.FastText
	if first.isWhole || own == batch.WARC || isLines && to.Results != nil {
		own, isLines = batch.JSONLines, false
	}
	name := to.Path
	if to.Folder != "" {
		name = TrimCompression("." + to.Extension)
	}
	switch {
	case to.Folder != "" && (name == "" || name == "."):
		return own, nil
	case name == "" && own == batch.Parquet:
		return batch.JSONLines, nil
	case name == "" && own == batch.XLSX:
		return batch.CSV, nil
	case name == "":
		return own, nil
	case isLines && cmp.Or(formatOf(name), batch.FastText) == batch.FastText && (to.Folder == "" || name == ".txt"):
		return own, nil
	}
	format, err := OutputFormat(name)
	if err != nil && to.Folder != "" {
		err = batch.OptionErrorf("cannot write --split-format %s; give csv, tsv, jsonl, json, parquet or xlsx, or gz or zst, or one of each as in jsonl.zst", to.Extension)
	}
	return format, err
}

func (w *Writer) createFile() (err error) {
	w.file, err = createOutputFile(w.to.Path, &w.held)
	if err != nil {
		return err
	}
	return w.addSink("", w.file)
}

func (w *Writer) createFolder(c *Corpus) error {
	inputs, err := c.fingerprint()
	if err != nil {
		return err
	}
	w.folder, err = split.Create(split.Config{
		Folder: w.to.Folder, Shard: w.to.Shard, Extension: w.extension(), Inputs: inputs,
		Threads: w.to.Threads, Allow: w.to.Allow, Warn: w.warn,
	})
	if err == nil {
		w.held.Add(w.folder.Discard)
	}
	return err
}

// extension returns that of the files in a folder.
func (w *Writer) extension() string {
	given := strings.TrimSuffix("."+w.to.Extension, ".")
	switch {
	case TrimCompression(given) != "":
		return given
	case w.format == batch.Text:
		return ".txt" + given
	}
	return "." + string(w.format) + given
}

func (w *Writer) addSink(group string, out io.Writer) (err error) {
	w.count++
	w.sinks[group], err = w.newSink(out)
	return err
}

func (w *Writer) newSink(out io.Writer) (batch.Sink, error) {
	text := textSink{w: out, isArray: w.format == batch.JSON, escaped: &w.escaped}
	switch {
	case w.schema == nil:
		return &copySink{textSink: text, escapeFormulas: !w.to.NoFormulaEscape}, nil
	case w.format == batch.Parquet:
		return w.typed.NewSink(out, &w.count)
	case w.format == batch.XLSX:
		return xlsx.NewSink(out, w.schema)
	case w.format == batch.CSV, w.format == batch.TSV:
		var names []batch.Cell
		for _, column := range w.schema.Columns {
			names = append(names, batch.Cell{Value: batch.PlainValue(column.Name)})
		}
		var header batch.Part
		w.newEncoder().table.Add(&header, names)
		return &text, text.Write(&header)
	}
	return &text, nil
}

func (w *Writer) newEncoder() *encoder {
	return &encoder{format: w.format, schema: w.schema, typed: w.typed, table: delimited.NewEncoder(w.format, !w.to.NoFormulaEscape)}
}

// Encoder adds records to parts, on one goroutine.
type Encoder struct {
	table   *encoder
	byGroup bool

	escapeFormulas bool
}

// NewEncoder returns an encoder for the parts that w takes.
func (w *Writer) NewEncoder() *Encoder {
	return &Encoder{table: w.newEncoder(), byGroup: w.to.Folder != "", escapeFormulas: !w.to.NoFormulaEscape}
}

// Add adds a record, with its answer if the destination has results. The group
// names its file in a folder.
func (e *Encoder) Add(part *batch.Part, row *batch.Row, answer *result.Result, group string) error {
	if e.byGroup {
		part = part.Group(group)
	}
	if e.table.schema == nil {
		return copyRecord(part, row, e.escapeFormulas)
	}
	return e.table.encode(part, row, answer)
}

// Skip notes a record that is left out, so that a table keeps its header, and the
// warning of unread records says what became of them.
func (e *Encoder) Skip(part *batch.Part, row *batch.Row) {
	part.Layout = row.Layout
	if row.Err != nil {
		row.Batch.Tally.Unread(row.Err).IsLeftOut = true
	}
}

// Write writes the next part.
func (w *Writer) Write(part *batch.Part) error {
	if w.folder == nil {
		return w.sinks[""].Write(part)
	}
	// In order, so that files are cut into the same chunks on every run.
	for _, group := range slices.Sorted(maps.Keys(part.Groups)) {
		if w.sinks[group] == nil {
			out, err := w.folder.Add(group)
			if err != nil {
				return err
			}
			if err := w.addSink(group, out); err != nil {
				return err
			}
		}
		if err := w.sinks[group].Write(part.Groups[group]); err != nil {
			return err
		}
	}
	return nil
}

// Finish puts the output on disk but replaces no file. Finishing all outputs before
// committing any keeps a full disk from replacing only some.
func (w *Writer) Finish() error {
	if w.finished {
		return nil
	}
	w.finished = true
	for _, group := range slices.Sorted(maps.Keys(w.sinks)) {
		if err := w.sinks[group].Finish(); err != nil {
			return err
		}
		delete(w.sinks, group)
	}
	if w.escaped > 0 {
		w.warn(EscapeWarning(cmp.Or(w.to.Folder, w.to.Path), w.escaped))
	}
	switch {
	case w.folder != nil:
		return w.folder.Finish()
	case w.file != nil:
		return w.file.close()
	}
	return nil
}

// EscapeWarning says how many cells were kept from being formulas, at a path or else on standard output.
func EscapeWarning(path string, cells int) string {
	return fmt.Sprintf("%s: put ' before %s that a spreadsheet would run as a formula; --no-formula-escape turns this off", cmp.Or(path, "standard output"), batch.Plural(cells, "cell"))
}

// Commit finishes the output, and moves it into place.
func (w *Writer) Commit() error {
	switch err := w.Finish(); {
	case err != nil:
		return err
	case w.folder != nil:
		return w.folder.Commit()
	case w.file != nil:
		return w.file.file.Commit()
	}
	return nil
}

// Discard drops whatever has not been committed.
func (w *Writer) Discard() {
	w.held.Release()
	w.held = nil
}
