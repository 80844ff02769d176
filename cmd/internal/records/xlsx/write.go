package xlsx

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/internal/disk"
)

// filledCell is one that is not empty. A table from JSON may have few others.
type filledCell struct {
	column int
	value  any
}

// AddRow adds the cells as strings, which no spreadsheet runs or rounds. Only
// results can be numbers.
func AddRow(part *batch.Part, s *batch.Schema, row *batch.Row, values []batch.Value) error {
	var cells []filledCell
	for i, cell := range values {
		if cell.Kind <= batch.Null {
			continue
		}
		text := string(cell.AppendText(nil))
		switch {
		case cell.Kind == batch.Number && i >= s.Own:
			number, _ := strconv.ParseFloat(text, 64)
			cells = append(cells, filledCell{i, number})
		case len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars:
			err := fmt.Errorf("%s has more than the %d characters that fit in a cell of a workbook; write .csv, .jsonl or .parquet instead", batch.Excerpt(s.Columns[i].Name), excelize.TotalCellChars)
			if row != nil {
				err = fmt.Errorf("%s: %w", row.Place(0), err)
			}
			return err
		case text != "":
			cells = append(cells, filledCell{i, text})
		}
	}
	rows := batch.RowsOf[[]filledCell](part)
	*rows = append(*rows, cells)
	return nil
}

// sink writes a workbook of one sheet.
type sink struct {
	w      io.Writer
	warn   func(string)
	book   *excelize.File
	stream *excelize.StreamWriter
	rows   int
	cells  []any // of one row
}

// NewSink starts a workbook for the parts that AddRow fills.
func NewSink(w io.Writer, s *batch.Schema, warn func(string), held *batch.Resources) (batch.Sink, error) {
	if len(s.Columns) > excelize.MaxColumns {
		return nil, fmt.Errorf("a sheet holds only %d columns, and the output has %d; write .csv, .jsonl or .parquet instead", excelize.MaxColumns, len(s.Columns))
	}
	scratch, removeScratch, err := disk.ScratchFolder()
	if err != nil {
		return nil, err
	}
	held.Add(removeScratch)
	sink := &sink{w: w, warn: warn, cells: make([]any, len(s.Columns)), book: excelize.NewFile(excelize.Options{TmpDir: scratch})}
	held.Add(func() { _ = sink.book.Close() })
	if sink.stream, err = sink.book.NewStreamWriter(sink.book.GetSheetName(0)); err != nil {
		return nil, err
	}
	var header []filledCell
	for i, column := range s.Columns {
		header = append(header, filledCell{i, column.Name})
	}
	return sink, sink.Write(&batch.Part{Native: &[][]filledCell{header}})
}

func (s *sink) Write(part *batch.Part) error {
	for _, cells := range *batch.RowsOf[[]filledCell](part) {
		if s.rows++; s.rows > excelize.TotalRows {
			return fmt.Errorf("a sheet holds only %d rows; write .csv, .jsonl or .parquet instead", excelize.TotalRows)
		}
		clear(s.cells)
		for _, cell := range cells {
			s.cells[cell.column] = cell.value
			text, _ := cell.value.(string)
			if unescape(text) != text {
				s.cells[cell.column] = literalRuns(text)
			}
			if strings.ContainsFunc(text, isNotXML) {
				s.warn("a workbook cannot hold control characters, so they are written as U+FFFD; .csv, .jsonl and .parquet keep them")
			}
		}
		if err := s.stream.SetRow("A"+strconv.Itoa(s.rows), s.cells); err != nil {
			return err
		}
	}
	return nil
}

// literalRuns cuts a text so that no run looks like _x000D_. Escaping the underscore
// instead would change the text for openpyxl and pandas, which do not decode it.
func literalRuns(text string) (runs []excelize.RichTextRun) {
	for run := range strings.SplitAfterSeq(text, "_x") {
		runs = append(runs, excelize.RichTextRun{Text: run})
	}
	return runs
}

func isNotXML(char rune) bool {
	return char < ' ' && char != '\t' && char != '\n' && char != '\r' || char == 0xFFFE || char == 0xFFFF
}

func (s *sink) Finish() error {
	if err := s.stream.Flush(); err != nil {
		return err
	}
	return s.book.Write(s.w)
}
