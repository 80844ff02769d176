package matrixfile

import (
	"bytes"

	"github.com/gramsift/gramsift/tfidf"
)

// JSONEncoder returns a function that appends a row of v as JSON Lines has it,
// without the line end.
func JSONEncoder(v *tfidf.Vectorizer) func(dst []byte, row *Row) []byte {
	w, _ := NewWriter(nil, JSONLines, v) // The format has no header that could fail.
	return func(dst []byte, row *Row) []byte { return bytes.TrimSuffix(w.appendJSON(dst, row), []byte("\n")) }
}
