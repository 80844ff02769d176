package records

import (
	"io"
	"reflect"
	"strconv"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding"
)

// parquetType returns the narrowest type that holds all of a column's values.
func (t columnType) parquetType() parquet.Kind {
	switch t {
	case holdsIntegers:
		return parquet.Int64
	case holdsFractions, holdsFractions | holdsIntegers:
		return parquet.Double
	case holdsBooleans:
		return parquet.Boolean
	}
	return parquet.ByteArray
}

// addParquetRow adds the given values, and the cells from the given one on.
func (e *encoder) addParquetRow(part *Part, row parquet.Row, from int) {
	leaf := 0
	if len(row) > 0 {
		leaf = row[len(row)-1].Column() + 1
	}
	for i, cell := range e.cells[from:] {
		var v parquet.Value
		if cell.kind <= null {
			row = append(row, v.Level(0, 0, leaf+i))
			continue
		}
		// The column's type was chosen so that all its values parse.
		switch e.schema.columns[from+i].holds.parquetType() {
		case parquet.Int64:
			integer, _ := strconv.ParseInt(cell.raw, 10, 64)
			v = parquet.Int64Value(integer)
		case parquet.Double:
			fraction, _ := strconv.ParseFloat(cell.raw, 64)
			v = parquet.DoubleValue(fraction)
		case parquet.Boolean:
			v = parquet.BooleanValue(cell.raw == "true")
		default:
			v = parquet.ByteArrayValue(cell.appendText(make([]byte, 0, len(cell.raw))))
		}
		row = append(row, v.Level(0, 1, leaf+i))
	}
	part.rows = append(part.rows, row)
}

// orderedGroup keeps its fields in order, where parquet.Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

// namedNode is a field that takes the writer's encoding and compression, not
// those of the file that it came from.
type namedNode struct {
	parquet.Node
	name string
}

func (n namedNode) Name() string                    { return n.name }
func (namedNode) Value(reflect.Value) reflect.Value { return reflect.Value{} }
func (namedNode) Encoding() encoding.Encoding       { return nil }
func (namedNode) Compression() compress.Codec       { return nil }

func (n namedNode) Fields() []parquet.Field {
	var fields []parquet.Field
	for _, field := range n.Node.Fields() {
		fields = append(fields, namedNode{field, field.Name()})
	}
	return fields
}

func (s *schema) parquetSchema() *parquet.Schema {
	root, columns := orderedGroup{Group: parquet.Group{}}, s.columns
	if s.parquet != nil {
		root.fields, columns = namedNode{Node: s.parquet}.Fields(), columns[s.own:]
	}
	for _, column := range columns {
		leaf := parquet.String()
		switch column.holds.parquetType() {
		case parquet.Int64:
			leaf = parquet.Int(64)
		case parquet.Double:
			leaf = parquet.Leaf(parquet.DoubleType)
		case parquet.Boolean:
			leaf = parquet.Leaf(parquet.BooleanType)
		}
		root.fields = append(root.fields, namedNode{parquet.Optional(leaf), column.unique})
	}
	return parquet.NewSchema("schema", root)
}

// parquetSink writes a Parquet file.
type parquetSink struct {
	writer   *parquet.GenericWriter[any]
	buffered int
	siblings *int // the number of files that share the memory for row groups
}

func newParquetSink(w io.Writer, s *schema, siblings *int) *parquetSink {
	// Spark's fast reader lacks the library's default encoding for strings.
	writer := parquet.NewGenericWriter[any](w, s.parquetSchema(), parquet.Compression(&parquet.Snappy),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain), parquet.PageBufferSize(128<<10))
	return &parquetSink{writer: writer, siblings: siblings}
}

func (s *parquetSink) write(part *Part) error {
	const rowGroupSize = 64 << 20
	if _, err := s.writer.WriteRows(part.rows); err != nil {
		return err
	}
	for _, row := range part.rows {
		for _, v := range row {
			if s.buffered += 8; v.Kind() == parquet.ByteArray {
				s.buffered += len(v.ByteArray())
			}
		}
	}
	if s.buffered < rowGroupSize / *s.siblings {
		return nil
	}
	s.buffered = 0
	return s.writer.Flush()
}

func (s *parquetSink) finish() error { return s.writer.Close() }
