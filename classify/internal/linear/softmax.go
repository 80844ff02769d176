package linear

import (
	"context"
	"math"
	"math/rand/v2"
)

// Softmax trains multinomial logistic regression. It minimises
//
//	½ Σₖ |wₖ|² − Σᵢ costᵢ log softmax(W xᵢ)[labelᵢ]
//
// by exact ascent on one row's dual variables at a time. They are a distribution
// pᵢ over the classes, with W = Σᵢ costᵢ (onehot(labelᵢ) − pᵢ) xᵢ.
type Softmax struct {
	Matrix    *Matrix
	Classes   int
	Tolerance Tolerance

	Labels []int32
	Costs  []float32 // 0 leaves a row out

	// Weights is the result: class k is lane k%Width of Weights[k/Width].
	Weights [][]Lanes
	// Converged reports whether the last Solve reached the tolerance.
	Converged bool
	buffer    []Entry
}

// Solve sets Weights.
func (s *Softmax) Solve(ctx context.Context) error {
	s.Weights = make([][]Lanes, (s.Classes+Width-1)/Width)
	for block := range s.Weights {
		s.Weights[block] = zeroedTable(nil, s.Matrix.Columns)
	}
	duals := make([]float32, s.Matrix.Rows()*s.Classes)
	curvature := make([]float64, s.Matrix.Rows())
	var order []int32
	for i, cost := range s.Costs {
		if cost > 0 {
			order = append(order, int32(i))
			duals[i*s.Classes+int(s.Labels[i])] = 1
			curvature[i] = max(1e-9, float64(cost)*SquaredNorm(s.Matrix.Read(&s.buffer, i)))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	work := softmaxRow{z: make([]float64, s.Classes), p: make([]float64, s.Classes)}
	s.Converged = false
	for epoch := 0; epoch < maxEpochs && !s.Converged; epoch++ {
		shuffle(random, order)
		work.squares, work.weight = 0, 0
		for _, i := range order {
			if err := ctx.Err(); err != nil {
				return err
			}
			s.step(int(i), duals[int(i)*s.Classes:][:s.Classes], curvature[i], &work)
		}
		s.Converged = work.squares <= float64(s.Tolerance*s.Tolerance)*work.weight
	}
	return nil
}

// softmaxRow is the memory of one row's step, and the residual of an epoch.
type softmaxRow struct {
	z, p            []float64
	squares, weight float64
}

func (s *Softmax) step(i int, duals []float32, q float64, work *softmaxRow) {
	row := s.Matrix.Read(&s.buffer, i)
	var lanes Lanes
	for k := range duals {
		if k%Width == 0 {
			dot(&lanes, row, s.Weights[k/Width])
		}
		work.z[k] = float64(lanes[k%Width]) + q*float64(duals[k])
	}
	work.solve(q)

	label := s.Labels[i]
	old, wrong := 1-float64(duals[label]), 1-work.p[label]
	if weight := max(old, wrong); weight > 1e-6 {
		gradient := (wrong - old) * (q + 1/weight)
		work.squares += weight * gradient * gradient
		work.weight += weight
	}

	// Most of a row's classes hardly move, and are not worth a pass over their weights.
	negligible := float32(float64(s.Tolerance) / (100 * q))
	for block, weights := range s.Weights {
		first := block * Width
		blockDuals := duals[first:min(first+Width, len(duals))]
		var step Lanes
		moves := false
		for l, dual := range blockDuals {
			change := dual - float32(work.p[first+l])
			step[l] = s.Costs[i] * change
			moves = moves || change > negligible || change < -negligible
		}
		if moves {
			add(weights, row, &step)
			for l := range blockDuals {
				blockDuals[l] = float32(work.p[first+l])
			}
		}
	}
}

// solve sets p to the distribution for which log pₖ + q pₖ = zₖ − λ, so that
// q pₖ = ω(zₖ − λ + log q). The sum of p is convex in λ, and Newton's method climbs
// to where it is 1 from the λ at which the largest alone is 1.
func (r *softmaxRow) solve(q float64) {
	top := r.z[0]
	for _, z := range r.z {
		top = max(top, z)
	}
	logQ := math.Log(q)
	lambda := top - q
	for range maxNewtonSteps {
		sum, slope := 0.0, 0.0
		for k, z := range r.z {
			w := omega(z - lambda + logQ)
			r.p[k] = w / q
			sum += r.p[k]
			slope += r.p[k] / (1 + w)
		}
		if !(sum > 1+1e-3) {
			// The last, small step is taken on p itself.
			change := (sum - 1) / slope
			for k, p := range r.p {
				r.p[k] -= change * p / (1 + q*p)
			}
			return
		}
		lambda += (sum - 1) / slope
	}
}

// maxNewtonSteps ends an iteration that rounding keeps from its root, at absurd costs.
const maxNewtonSteps = 50

// omega is Wright's function: the w for which w + log w = x.
func omega(x float64) float64 {
	if x < -20 {
		return 0
	}
	var w float64
	if x < 1 {
		e := math.Exp(x)
		w = e / (1 + e)
		if x < -5 {
			return w
		}
	} else {
		w = x - math.Log(x)
	}
	for range maxNewtonSteps {
		miss := x - w - math.Log(w)
		w += w * miss / (1 + w - miss/(2+2*w)) // Halley's method
		if !(math.Abs(miss) > 1e-2) {
			break
		}
	}
	return w
}
