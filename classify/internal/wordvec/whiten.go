package wordvec

import (
	"context"
	"math"

	"github.com/gramsift/gramsift/classify/internal/linear"
)

// Weight is how much the word at a place counts: about its IDF, by Zipf's law.
func Weight(place int32) float32 { return float32(math.Log(float64(place) + 2)) }

// Whiten evens the vectors out. As published, they share a large mean and a few
// strong directions that say little of meaning. So it centres them, divides each
// principal axis by the root of its spread, and gives each vector a length of 1.
// A vector of zeros stands for none, and stays so.
func (t *Table) Whiten(ctx context.Context) error {
	const enoughWords = 20000 // to find the axes from
	var vectors [][]float32
	for _, v := range t.Vectors {
		if Normalize(v) {
			vectors = append(vectors, v)
		}
	}
	if len(vectors) < 2 {
		return nil
	}
	sample := vectors[:min(len(vectors), enoughWords)]
	centre := mean(sample)
	for _, v := range vectors {
		for j := range v {
			v[j] -= centre[j]
		}
	}
	// The covariance has the squares of the spreads, so its power of -1/4 is wanted.
	root, _ := roots(product(transposed(sample), sample))
	_, transform := roots(root)
	by := linear.NewFactor(transform)
	var row linear.DenseRow
	for _, v := range vectors {
		if err := ctx.Err(); err != nil {
			return err
		}
		row.Set(v)
		row.Times(v, by)
		Normalize(v)
	}
	return nil
}

// Normalize gives v a length of 1, and reports whether it had any.
func Normalize(v []float32) bool {
	squares := 0.0
	for _, x := range v {
		squares += float64(x) * float64(x)
	}
	if squares == 0 {
		return false
	}
	scale := 1 / math.Sqrt(squares)
	for j, x := range v {
		v[j] = float32(float64(x) * scale)
	}
	return true
}

func mean(vectors [][]float32) []float32 {
	sum := make([]float32, len(vectors[0]))
	for _, v := range vectors {
		for j, x := range v {
			sum[j] += x / float32(len(vectors))
		}
	}
	return sum
}

// roots returns multiples of the square root of a symmetric matrix without negative
// eigenvalues, and of its inverse, by the Newton-Schulz iteration (Higham 1997):
//
//	S = (3I - ZY) / 2;  Y = YS;  Z = SZ
//
// Axes that hold next to nothing do not converge in these steps, and so are not blown up.
func roots(a [][]float32) (y, z [][]float32) {
	const steps, ridge = 16, 1e-5
	trace := float32(1e-20)
	for i := range a {
		trace += a[i][i]
	}
	y, z = affine(a, 1/trace, ridge), affine(a, 0, 1)
	for range steps {
		step := affine(product(z, y), -0.5, 1.5)
		y, z = product(y, step), product(step, z)
	}
	return y, z
}

// affine returns scale × a + diagonal × I.
func affine(a [][]float32, scale, diagonal float32) [][]float32 {
	b := zeros(len(a), len(a))
	for i, row := range a {
		for j, x := range row {
			b[i][j] = float32(scale * x)
		}
		b[i][i] += diagonal
	}
	return b
}

func transposed(a [][]float32) [][]float32 {
	b := zeros(len(a[0]), len(a))
	for i, row := range a {
		for j, x := range row {
			b[j][i] = x
		}
	}
	return b
}

func zeros(rows, columns int) [][]float32 {
	a := make([][]float32, rows)
	for i := range a {
		a[i] = make([]float32, columns)
	}
	return a
}

func product(a, b [][]float32) [][]float32 {
	c, by := zeros(len(a), len(b[0])), linear.NewFactor(b)
	var row linear.DenseRow
	for i := range a {
		row.Set(a[i])
		row.Times(c[i], by)
	}
	return c
}
