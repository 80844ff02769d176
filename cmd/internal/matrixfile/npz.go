package matrixfile

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/gramsift/gramsift/tfidf"
)

// WriteVectors writes a whole NPZ matrix that is in memory, with no temporary file.
func (w *Writer) WriteVectors(vectors []tfidf.Vector) error {
	for _, vector := range vectors {
		w.Rows, w.Values = w.Rows+1, w.Values+len(vector.Columns)
	}
	array := func(appendRow func([]byte, tfidf.Vector) []byte) func(io.Writer) error {
		return func(out io.Writer) error {
			const pieceBytes = 256 << 10
			var piece []byte
			for i, vector := range vectors {
				piece = appendRow(piece, vector)
				if len(piece) >= pieceBytes || i == len(vectors)-1 {
					if _, err := out.Write(piece); err != nil {
						return err
					}
					piece = piece[:0]
				}
			}
			return nil
		}
	}
	end := 0
	appendEnd := func(dst []byte, vector tfidf.Vector) []byte {
		end += len(vector.Columns)
		return binary.LittleEndian.AppendUint64(dst, uint64(end))
	}
	return w.writeNPZ(array(appendEnd), array(appendColumns), array(appendValues))
}

func appendColumns(dst []byte, vector tfidf.Vector) []byte {
	for _, column := range vector.Columns {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(column))
	}
	return dst
}

func appendValues(dst []byte, vector tfidf.Vector) []byte {
	for _, value := range vector.Values {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(value))
	}
	return dst
}

// writeNPZ writes what scipy.sparse.save_npz does for a CSR matrix: a zip file of
// NumPy arrays. They are not compressed, since weights hardly shrink.
func (w *Writer) writeNPZ(writeRowEnds, writeColumns, writeValues func(io.Writer) error) error {
	literal := func(data any) func(io.Writer) error {
		return func(out io.Writer) error { return binary.Write(out, binary.LittleEndian, data) }
	}
	writeRowStarts := func(out io.Writer) error {
		if err := literal(int64(0))(out); err != nil {
			return err
		}
		return writeRowEnds(out)
	}
	list := func(length int) string { return fmt.Sprintf("(%d,)", length) }
	arrays := []struct {
		name, dtype, shape string
		write              func(io.Writer) error
	}{
		{"format", "|S3", "()", literal([]byte("csr"))},
		{"shape", "<i8", list(2), literal([]int64{int64(w.Rows), int64(w.vectorizer.Len())})},
		{"indptr", "<i8", list(w.Rows + 1), writeRowStarts},
		{"indices", "<i4", list(w.Values), writeColumns},
		{"data", "<f8", list(w.Values), writeValues},
	}
	// The first date that zip can hold keeps the bytes the same from run to run.
	modified := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
	archive := zip.NewWriter(w.out)
	for _, array := range arrays {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: array.name + ".npy", Method: zip.Store, Modified: modified})
		if err != nil {
			return err
		}
		if _, err := entry.Write(npyHeader(array.dtype, array.shape)); err != nil {
			return err
		}
		if err := array.write(entry); err != nil {
			return err
		}
	}
	return archive.Close()
}

// npyHeader is version 1.0 of NumPy's format, padded to a multiple of 64 bytes.
func npyHeader(dtype, shape string) []byte {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	fields := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", dtype, shape)
	fields += strings.Repeat(" ", alignment-1-(len(magic)+2+len(fields))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(fields))), fields...)
}
