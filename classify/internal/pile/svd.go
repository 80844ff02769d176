package pile

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/parallel"
)

const (
	axes       = 50
	searched   = 4 * linear.Width // A few more than are kept make those exact.
	iterations = 3
)

// mainAxes returns V·S of the singular value decomposition A = U·S·Vᵀ, for the largest values
// first, by the randomised method (Halko, Martinsson and Tropp 2011). From a random X it repeats
//
//	Y = AᵀA·X;  YᵀY = W·Λ·Wᵀ;  X = Y·W·Λ^(-1/2)
//
// so that X tends to V, and Λ to S⁴.
func mainAxes(ctx context.Context, a *linear.Matrix, threads int) (linear.Factor, error) {
	x, y := linear.ZeroFactor(a.Columns, searched), linear.ZeroFactor(a.Columns, searched)
	random := rand.NewPCG(9, 10)
	for _, block := range x {
		for i := range block {
			for l := range block[i] {
				block[i][l] = float32(int32(random.Uint64())) / (1 << 31)
			}
		}
	}
	for step := range iterations + 1 {
		err := parallel.For(ctx, threads, len(x), func(_, block int) error {
			clear(y[block])
			var product linear.Lanes
			for row := range a.Rows() {
				a.Dot(&product, row, x[block])
				a.AddTo(y[block], row, &product)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		power := -1.0 / 2
		if step == iterations {
			power = -1.0 / 4
		}
		if err := rotate(x, y, power); err != nil {
			return nil, err
		}
	}
	return x, nil
}

// rotate sets x to Y·W·Λ^power. Axes that hold next to nothing are not blown up.
func rotate(x, y linear.Factor, power float64) error {
	const ridge = 1e-8
	w, values := gram(y), make([]float64, searched)
	work := make([]float64, searched*searched)
	if !(gonum.Implementation{}).Dsyev(lapack.EVCompute, blas.Upper, searched, w, searched, values, work, len(work)) {
		return errors.New("the main axes of the texts could not be found")
	}
	turn, floor := linear.ZeroFactor(searched, searched), float64(ridge*values[searched-1])+1e-30
	for j := range searched {
		from := searched - 1 - j // The values ascend.
		scale := math.Pow(math.Abs(values[from])+floor, power)
		for i := range searched {
			turn[j/linear.Width][i][j%linear.Width] = float32(w[i*searched+from] * scale)
		}
	}
	var row linear.DenseRow
	numbers := make([]float32, searched)
	for i := range y[0] {
		y.Row(numbers, i)
		row.Set(numbers)
		row.Times(numbers, turn)
		x.SetRow(i, numbers)
	}
	return nil
}

// gram returns YᵀY. It sums a few rows at a time, to keep the rounding small.
func gram(y linear.Factor) []float64 {
	const rowsAtOnce = 128
	sums, part := make([]float64, searched*searched), linear.ZeroFactor(searched, searched)
	var row linear.DenseRow
	numbers, rows := make([]float32, searched), len(y[0])
	for first := 0; first < rows; first += rowsAtOnce {
		for i := first; i < min(first+rowsAtOnce, rows); i++ {
			y.Row(numbers, i)
			row.Set(numbers)
			for block := range part {
				row.AddTo(part[block], &y[block][i])
			}
		}
		for i := range searched {
			part.Row(numbers, i)
			for j, x := range numbers {
				sums[i*searched+j] += float64(x)
			}
		}
		for block := range part {
			clear(part[block])
		}
	}
	return sums
}
