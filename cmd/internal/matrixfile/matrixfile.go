// Package matrixfile writes sparse vectors as the matrix files of other tools,
// in memory that does not grow with the number of rows.
package matrixfile

import (
	"encoding/binary"
	"fmt"
	"io"
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/tfidf"
)

// Format is a file format, named as its extension is.
type Format string

// The formats.
const (
	NPZ          Format = "npz"
	MatrixMarket Format = "mtx"
	LIBSVM       Format = "svm"
	JSONLines    Format = "jsonl"
	CSV          Format = "csv"
)

// Formats returns the formats.
func Formats() []Format { return []Format{NPZ, MatrixMarket, LIBSVM, JSONLines, CSV} }

// Row is one row of the matrix.
type Row struct {
	tfidf.Vector
	Index  int    // from 0
	Target string // the numeric labels in LIBSVM
	JSON   []byte // the whole row in JSON Lines, without the line end
}

// Chunk is consecutive rows, encoded. The zero Chunk is empty.
type Chunk struct {
	data    []byte
	columns []byte // of NPZ
	sizes   []int
}

// Reset empties c and keeps its memory.
func (c *Chunk) Reset() { *c = Chunk{c.data[:0], c.columns[:0], c.sizes[:0]} }

// Writer writes one matrix. Defer Close, and call Finish after the last chunk.
type Writer struct {
	// Rows and Values count what has been written.
	Rows, Values int
	// Escaped counts the terms in the header of CSV that would have been formulas.
	Escaped int

	out        io.Writer
	format     Format
	vectorizer *tfidf.Vectorizer
	hashed     bool
	// Formats that start with their size wait here until that is known.
	data, columns, rowEnds disk.Scratch
}

// NewWriter starts a matrix with the columns of v.
func NewWriter(out io.Writer, format Format, v *tfidf.Vectorizer, escapeFormulas bool) (*Writer, error) {
	w := &Writer{out: out, format: format, vectorizer: v, hashed: v.Config().HashColumns > 0}
	if format == CSV {
		if _, err := out.Write(w.csvHeader(escapeFormulas)); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// Encode adds a row to c. It is safe for concurrent use.
func (w *Writer) Encode(c *Chunk, row *Row) {
	c.sizes = append(c.sizes, len(row.Columns))
	switch w.format {
	case NPZ:
		c.columns, c.data = appendColumns(c.columns, row.Vector), appendValues(c.data, row.Vector)
	case MatrixMarket:
		c.data = appendMatrixMarket(c.data, row)
	case LIBSVM:
		c.data = appendLIBSVM(c.data, row)
	case JSONLines:
		c.data = append(append(c.data, row.JSON...), '\n')
	case CSV:
		c.data = appendDense(c.data, row.Vector, w.vectorizer.Len())
	}
}

// Write writes the next chunk.
func (w *Writer) Write(c *Chunk) error {
	var rowEnds []byte
	for _, size := range c.sizes {
		w.Rows, w.Values = w.Rows+1, w.Values+size
		rowEnds = binary.LittleEndian.AppendUint64(rowEnds, uint64(w.Values))
	}
	switch w.format {
	case NPZ:
		if _, err := w.rowEnds.Write(rowEnds); err != nil {
			return err
		}
		if _, err := w.columns.Write(c.columns); err != nil {
			return err
		}
		_, err := w.data.Write(c.data)
		return err
	case MatrixMarket:
		_, err := w.data.Write(c.data)
		return err
	}
	_, err := w.out.Write(c.data)
	return err
}

// Finish writes what had to wait for the size of the matrix.
func (w *Writer) Finish() error {
	switch w.format {
	case NPZ:
		return w.writeNPZ(w.rowEnds.CopyTo, w.columns.CopyTo, w.data.CopyTo)
	case MatrixMarket:
		_, err := fmt.Fprintf(w.out, "%%%%MatrixMarket matrix coordinate real general\n%d %d %d\n", w.Rows, w.vectorizer.Len(), w.Values)
		if err != nil {
			return err
		}
		return w.data.CopyTo(w.out)
	}
	return nil
}

// Close removes temporary files.
func (w *Writer) Close() {
	w.data.Close()
	w.columns.Close()
	w.rowEnds.Close()
}

func appendValue(dst []byte, value float64) []byte {
	return strconv.AppendFloat(dst, value, 'g', -1, 64)
}

func appendMatrixMarket(dst []byte, row *Row) []byte {
	for i, column := range row.Columns {
		dst = append(strconv.AppendInt(dst, int64(row.Index)+1, 10), ' ')
		dst = append(strconv.AppendInt(dst, int64(column)+1, 10), ' ')
		dst = append(appendValue(dst, row.Values[i]), '\n')
	}
	return dst
}

func appendLIBSVM(dst []byte, row *Row) []byte {
	dst = append(dst, row.Target...)
	for i, column := range row.Columns {
		dst = append(strconv.AppendInt(append(dst, ' '), int64(column)+1, 10), ':')
		dst = appendValue(dst, row.Values[i])
	}
	if row.Target == "" && len(row.Columns) == 0 { // Readers would pass over an empty line.
		dst = append(dst, " 1:0"...)
	}
	return append(dst, '\n')
}

func (w *Writer) csvHeader(escapeFormulas bool) []byte {
	var header []byte
	for column := range w.vectorizer.Len() {
		if w.hashed {
			header = strconv.AppendInt(header, int64(column), 10)
		} else {
			term := w.vectorizer.Term(column)
			if escapeFormulas && result.IsFormula(term) {
				w.Escaped++
			}
			header = result.AppendCell(header, term, escapeFormulas)
		}
		header = append(header, ',')
	}
	header[len(header)-1] = '\n'
	return header
}

func appendDense(dst []byte, vector tfidf.Vector, columns int) []byte {
	next := 0
	for column := range int32(columns) {
		if next < len(vector.Columns) && vector.Columns[next] == column {
			dst = append(appendValue(dst, vector.Values[next]), ',')
			next++
		} else {
			dst = append(dst, '0', ',')
		}
	}
	dst[len(dst)-1] = '\n'
	return dst
}
