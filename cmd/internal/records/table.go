package records

import (
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// Table writes rows that are results alone, in the format of its path's extension.
type Table struct {
	writer  Writer
	encoder *encoder
	part    batch.Part
	pending int
}

// CreateTable starts a table of the named columns, whose types are those of the
// first row. Defer Discard, and call Commit on success.
func CreateTable(path string, columns []string, warn func(string)) (*Table, error) {
	format, err := OutputFormat(path)
	if err != nil {
		return nil, err
	}
	s := new(batch.Schema)
	for _, name := range columns {
		s.Columns = append(s.Columns, batch.OutputColumn{Name: name, Unique: name})
	}
	t := &Table{writer: Writer{to: Destination{Path: path}, format: format, warn: eachOnce(warn), sinks: map[string]batch.Sink{}}}
	t.writer.useSchema(s)
	return t, nil
}

// EscapeFormulas can turn off, before the first row, what [Destination] does by default.
func (t *Table) EscapeFormulas(escape bool) { t.writer.to.NoFormulaEscape = !escape }

// UseTypes takes the columns' types from sample, if it is called before the first row.
func (t *Table) UseTypes(sample *result.Result) error {
	t.encoder = t.writer.newEncoder()
	return t.writer.typeResults(sample.Fields(nil))
}

// Write adds a row, which has one top-level field for each column.
func (t *Table) Write(row *result.Result) error {
	if t.encoder == nil {
		if err := t.UseTypes(row); err != nil {
			return err
		}
	}
	if err := t.encoder.encode(&t.part, nil, row); err != nil {
		return err
	}
	t.pending++
	if t.pending < 256 {
		return nil
	}
	return t.flush()
}

func (t *Table) flush() error {
	if t.writer.file == nil {
		if err := t.writer.createFile(); err != nil {
			return err
		}
	}
	defer t.part.Reset()
	t.pending = 0
	return t.writer.Write(&t.part)
}

// Finish puts the file on disk, as [Writer.Finish] does.
func (t *Table) Finish() error {
	if t.writer.finished {
		return nil
	}
	if t.encoder == nil {
		if err := t.writer.typeResults(nil); err != nil {
			return err
		}
	}
	if err := t.flush(); err != nil {
		return err
	}
	return t.writer.Finish()
}

// Commit finishes the file and moves it into place.
func (t *Table) Commit() error {
	if err := t.Finish(); err != nil {
		return err
	}
	return t.writer.Commit()
}

// Discard drops the table, unless it has been committed.
func (t *Table) Discard() { t.writer.Discard() }
