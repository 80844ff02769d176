package records

import "github.com/gramsift/gramsift/internal/result"

// Table writes rows that are results alone, in the format of its path's extension.
type Table struct {
	writer  Writer
	encoder *encoder
	part    Part
	pending int
}

// CreateTable starts a table of the named columns, whose types are those of the
// first row. Defer Discard, and call Commit on success.
func CreateTable(path string, columns []string, warn func(string)) (*Table, error) {
	format, err := OutputFormat(path)
	if err != nil {
		return nil, err
	}
	s := new(schema)
	for _, name := range columns {
		s.columns = append(s.columns, outputColumn{name: name, unique: name})
	}
	return &Table{writer: Writer{to: Destination{Path: path}, format: format, schema: s, warn: eachOnce(warn), files: map[string]*outputFile{}}}, nil
}

// Write adds a row, which has one top-level field for each column.
func (t *Table) Write(row *result.Result) error {
	if t.encoder == nil {
		for i, field := range row.Fields(nil) {
			t.writer.schema.columns[i].holds = typeOfField(field)
		}
		t.encoder = t.writer.newEncoder()
	}
	if err := t.encoder.encode(&t.part, nil, row); err != nil {
		return err
	}
	if t.pending++; t.pending < 256 {
		return nil
	}
	return t.flush()
}

func (t *Table) flush() error {
	if len(t.writer.files) == 0 {
		if err := t.writer.create("", t.writer.to.Path); err != nil {
			return err
		}
	}
	defer t.part.reset()
	t.pending = 0
	return t.writer.Write(&t.part)
}

// Commit finishes the file and moves it into place.
func (t *Table) Commit() error {
	if err := t.flush(); err != nil {
		return err
	}
	return t.writer.Commit()
}

// Discard drops the table, unless it has been committed.
func (t *Table) Discard() { t.writer.Discard() }
