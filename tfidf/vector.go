package tfidf

import "slices"

// Vector is a sparse vector. Columns ascend, and Values[i], which is not zero,
// belongs to Columns[i]. The zero Vector is all zeros.
type Vector struct {
	Columns []int32
	Values  []float64
}

// At returns the value of a column.
func (v Vector) At(column int) float64 {
	if i := v.search(int32(column)); i < len(v.Columns) && int(v.Columns[i]) == column {
		return v.Values[i]
	}
	return 0
}

// Dense returns v with its zeros. The length must be at least the Vectorizer's Len.
func (v Vector) Dense(length int) []float64 {
	dense := make([]float64, length)
	for i, column := range v.Columns {
		dense[column] = v.Values[i]
	}
	return dense
}

// Dot returns the dot product, which under the L2 norm is the cosine similarity.
func (v Vector) Dot(other Vector) float64 {
	sum := 0.0
	for i, j := 0, 0; i < len(v.Columns) && j < len(other.Columns); {
		switch {
		case v.Columns[i] < other.Columns[j]:
			i++
		case v.Columns[i] > other.Columns[j]:
			j++
		default:
			sum += v.Values[i] * other.Values[j]
			i, j = i+1, j+1
		}
	}
	return sum
}

// search returns how many columns are below the given one.
func (v Vector) search(column int32) int {
	i, _ := slices.BinarySearch(v.Columns, column)
	return i
}

func (v *Vector) dropZeros() {
	n := 0
	for i, value := range v.Values {
		if value != 0 {
			v.Columns[n], v.Values[n] = v.Columns[i], value
			n++
		}
	}
	v.Columns, v.Values = v.Columns[:n], v.Values[:n]
}
