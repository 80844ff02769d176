package linear

import "slices"

// DenseRow is a row with a value in every column.
type DenseRow struct{ entries []Entry }

// Set makes values the row.
func (r *DenseRow) Set(values []float32) {
	r.entries = slices.Grow(r.entries[:0], len(values))[:len(values)]
	for j, value := range values {
		r.entries[j] = Entry{uint32(j), value}
	}
}

// Dot sets product to the row times weights, which has one element a column.
func (r *DenseRow) Dot(product *Lanes, weights []Lanes) {
	dot(product, r.entries, weights[:len(r.entries)])
}

// WithDense returns m with further columns, in which row i has scale × values[i].
func (m *Matrix) WithDense(values [][]float32, scale float32) *Matrix {
	dense := len(values[0])
	wide := &Matrix{Entries: make([]Entry, 0, len(m.Entries)+dense*m.Rows()), Columns: m.Columns + dense, Packed: m.Packed, Dense: m.Dense + dense}
	for i := range m.Rows() {
		wide.Entries = append(wide.Entries, m.Plain(i)...)
		for j, value := range values[i] {
			wide.Entries = append(wide.Entries, Entry{uint32(m.Columns + j), scale * value})
		}
		wide.EndRow()
	}
	return wide
}

// AddTo adds the row's transpose times step to table, which has one element a column.
func (r *DenseRow) AddTo(table []Lanes, step *Lanes) { add(table[:len(r.entries)], r.entries, step) }

// Factor is a dense matrix laid out for the solvers' kernel, which is fast and rounds the
// same way on every processor. Each element has Width columns of every row.
type Factor [][]Lanes

// NewFactor returns the Factor of some rows, at least one.
func NewFactor(rows [][]float32) (f Factor) {
	for first := 0; first < len(rows[0]); first += Width {
		block := make([]Lanes, len(rows))
		for i, row := range rows {
			copy(block[i][:], row[first:])
		}
		f = append(f, block)
	}
	return f
}

// ZeroFactor returns one of zeros, with room for so many columns.
func ZeroFactor(rows, columns int) Factor {
	f := make(Factor, (columns+Width-1)/Width)
	for block := range f {
		f[block] = make([]Lanes, rows)
	}
	return f
}

// Row sets dst to a row of f.
func (f Factor) Row(dst []float32, i int) {
	for block := range f {
		copy(dst[block*Width:], f[block][i][:])
	}
}

// SetRow is the reverse of Row.
func (f Factor) SetRow(i int, values []float32) {
	for block := range f {
		copy(f[block][i][:], values[block*Width:])
	}
}

// Times sets dst to the row times f. It may be what the row was Set from.
func (r *DenseRow) Times(dst []float32, f Factor) {
	_ = f[0][len(r.entries)-1]
	f.Multiply(dst, r.entries)
}

// Multiply sets dst to a sparse row times f, which must have a row for each of its columns.
func (f Factor) Multiply(dst []float32, row []Entry) {
	var part Lanes
	for block := range f {
		dot(&part, row, f[block])
		copy(dst[block*Width:], part[:])
	}
}
