package postings

import (
	"slices"

	"github.com/gramsift/gramsift/internal/pages"
	"github.com/gramsift/gramsift/tfidf"
)

// Columns is a matrix by its columns.
type Columns struct {
	// The entries of a column are from starts[column] to starts[column+1].
	starts    []int
	documents []int32
	weights   []float64
	next      []int // where each column's next entry goes
	encoder   encoder
}

// Invert turns the vector of each document, of which there are fewer than 2³¹,
// into the documents of each column.
func Invert(vectors []tfidf.Vector, columns int) *Columns {
	lengths := make([]int32, columns)
	for _, vector := range vectors {
		for _, column := range vector.Columns {
			lengths[column]++
		}
	}
	c := NewColumns(lengths)
	for document, vector := range vectors {
		for i, column := range vector.Columns {
			c.Add(column, int32(document), vector.Values[i])
		}
	}
	return c
}

// NewColumns makes room for so many documents in each column, which Add must then give.
func NewColumns(lengths []int32) *Columns {
	c := &Columns{starts: make([]int, len(lengths)+1)}
	for column, n := range lengths {
		c.starts[column+1] = c.starts[column] + int(n)
	}
	total := c.starts[len(lengths)]
	c.documents, c.weights, c.next = pages.Make[int32](total), pages.Make[float64](total), slices.Clone(c.starts)
	return c
}

// Add gives a column its next document.
func (c *Columns) Add(column, document int32, weight float64) {
	at := c.next[column]
	c.documents[at], c.weights[at] = document, weight
	c.next[column]++
}

// AppendList appends the list of a column.
func (c *Columns) AppendList(dst []byte, column int) []byte {
	start, end := c.starts[column], c.starts[column+1]
	return c.encoder.appendList(dst, c.documents[start:end], c.weights[start:end])
}

// UsualSize is about how many bytes all the lists take under BM25.
func (c *Columns) UsualSize() int {
	return len(c.documents)*(entryBytes+weightBytes/3) + len(c.starts)*(headerBytes+weightBytes)
}
