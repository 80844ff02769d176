// Package linear fits linear models to sparse matrices.
//
// Its solvers work on the dual problem, one row at a time. Reading a row and
// finding its columns' weights is nearly all of the cost, so each column's cache
// line holds the weights of sixteen models, and one pass trains them all:
// labels, cross-validation folds and settings alike.
package linear

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/internal/pages"
)

// Width is the number of models that are trained in one pass.
const Width = 16

// Lanes holds one number for each model of a pass.
type Lanes [Width]float32

// Entry is a cell of a sparse row.
type Entry struct {
	Column uint32
	Value  float32
}

// Matrix is a sparse matrix. Every entry's column must be below Columns: the
// assembly does not check. The solvers also need a row's columns to be distinct.
type Matrix struct {
	Entries []Entry
	Ends    []int // where each row's entries end
	Columns int
	// Packed, if not nil, has further entries, which come first in their rows.
	Packed *Packed
	// Dense is how many of the last columns every row has, as its last entries.
	Dense int
}

// Rows returns the number of rows.
func (m *Matrix) Rows() int { return len(m.Ends) }

// Row returns the entries of a row.
func (m *Matrix) Row(i int) []Entry { return m.Read(new([]Entry), i) }

// Read is Row in memory that may be the buffer's.
func (m *Matrix) Read(buffer *[]Entry, i int) []Entry {
	if m.Packed == nil {
		return m.Plain(i)
	}
	*buffer = append(m.Packed.read(*buffer, i), m.Plain(i)...)
	return *buffer
}

// Plain returns the part of a row that is in Entries.
func (m *Matrix) Plain(i int) []Entry { return part(m.Entries, m.Ends, i) }

func part[T any](items []T, ends []int, i int) []T {
	if i == 0 {
		return items[:ends[0]]
	}
	return items[ends[i-1]:ends[i]]
}

// EndRow makes a row of the entries appended since the last one.
func (m *Matrix) EndRow() { m.Ends = append(m.Ends, len(m.Entries)) }

// Dot sets product to row i times weights, which has one element a column.
func (m *Matrix) Dot(product *Lanes, i int, weights []Lanes) {
	dot(product, m.Row(i), weights[:m.Columns])
}

// DotWith is Dot with a buffer as for Read.
func (m *Matrix) DotWith(buffer *[]Entry, product *Lanes, i int, weights []Lanes) {
	dot(product, m.Read(buffer, i), weights[:m.Columns])
}

// AddTo adds the transpose of row i times step to table, which has one element a column.
func (m *Matrix) AddTo(table []Lanes, i int, step *Lanes) { add(table[:m.Columns], m.Row(i), step) }

// Compact makes a matrix without Packed quicker to train on, with the same optimum. Most
// columns of text occur in one row only, where their weights stay in proportion to
// their values, so each row's are merged into one. The other columns are put in
// order of falling frequency, to share cache. A weight of old column j is
// origins[j].Value times the weight of new column origins[j].Column.
func (m *Matrix) Compact() (origins []Entry) {
	frequency := make([]uint32, m.Columns)
	for _, e := range m.Entries {
		frequency[e.Column]++
	}
	// A counting sort: next[f] is the next new column for a frequency of f.
	next := make([]uint32, m.Rows()+1)
	for _, f := range frequency {
		next[f]++
	}
	columns := uint32(0)
	for f := m.Rows(); f > 1; f-- {
		next[f], columns = columns, columns+next[f]
	}
	origins = make([]Entry, m.Columns)
	for j, f := range frequency {
		if f > 1 {
			origins[j] = Entry{next[f], 1}
			next[f]++
		}
	}

	var private []Entry
	start, kept := 0, m.Entries[:0]
	for i, end := range m.Ends {
		private = private[:0]
		for _, e := range m.Entries[start:end] {
			if origin := origins[e.Column]; origin.Value != 0 {
				kept = append(kept, Entry{origin.Column, e.Value})
			} else {
				private = append(private, e)
			}
		}
		if norm := float32(math.Sqrt(SquaredNorm(private))); norm > 0 {
			for _, e := range private {
				origins[e.Column] = Entry{columns, e.Value / norm}
			}
			kept = append(kept, Entry{columns, norm})
			columns++
		}
		start, m.Ends[i] = end, len(kept)
	}
	m.Entries, m.Columns = kept, max(1, int(columns))
	return origins
}

// SquaredNorm returns the sum of the squared values.
func SquaredNorm(entries []Entry) float64 {
	sum := 0.0
	for _, e := range entries {
		sum += float64(e.Value) * float64(e.Value)
	}
	return sum
}

// zeroedTable is zeroed for a table of weights.
func zeroedTable(table []Lanes, columns int) []Lanes {
	if cap(table) >= columns {
		return zeroed(table, columns)
	}
	return pages.Make[Lanes](columns)
}

// zeroed returns n zeros, in the memory of s if it has room.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Recurrence estimates how often a column that df rows hold will occur in as many
// new rows, as a share of df. The rarest were partly seen by luck.
func Recurrence(df int64) float32 {
	const discount = 0.75
	return 1 - discount/float32(max(df, 1))
}
