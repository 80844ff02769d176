package linear

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Loss is the penalty on a row's margin m = y w·x.
type Loss int

// The losses.
const (
	SquaredHinge Loss = iota // max(0, 1-m)²
	Logistic                 // log(1 + exp(-m))
	Squared                  // (value − w·x)², for ridge regression
)

// maxEpochs ends a solver that is still short of its tolerance.
const maxEpochs = 1000

// Tolerance bounds the root mean square of the dual gradient, in units of score.
type Tolerance float64

// The tolerances.
const (
	// Rough also saves the last look at the rows set aside as far from the margin.
	Rough Tolerance = 0.1
	// Close is as accurate on new texts as Exact.
	Close Tolerance = 0.02
	Exact Tolerance = 0.002
)

// Binary trains Width two-class models at a time. Each minimises
//
//	½ Σⱼ wⱼ²/scaleⱼ + Σᵢ costᵢ loss(yᵢ w·xᵢ)
//
// by dual coordinate descent (Hsieh et al. 2008; Yu et al. 2011). An intercept is
// a constant first column. A Binary keeps its memory from one Solve to the next.
type Binary struct {
	Matrix    *Matrix
	Loss      Loss
	Tolerance Tolerance

	// Targets holds y × cost for each row. A model leaves out the rows with 0.
	Targets []Lanes
	// Values has what the Squared loss aims at, for each row. They should have a variance
	// of about 1. The sign of a target then matters only to Bayes.
	Values []float32
	// Rows, if not nil, are the only ones that Solve looks at. They have all the positive ones.
	Rows []int32
	// Bayes makes it NB-SVM: see scaleByBayes. Without it every scale is 1. With it,
	// each model in use needs the Census of its rows, those outside Rows too.
	Bayes    bool
	Censuses [Width]*Census

	// Weights is the result, by column.
	Weights []Lanes
	// Converged reports whether the last Solve reached the tolerance.
	Converged bool
	// Scores, if not nil, gets each row's scores when it was last looked at.
	Scores []Lanes

	scale         []Lanes
	duals         []Lanes // each from 0 up; to the row's cost for the logistic loss
	curvature     []Lanes // Σⱼ scaleⱼ xᵢⱼ², or 0 until a row needs it
	order         []int32
	buffer, spare []Entry
}

// Solve sets Weights.
func (b *Binary) Solve(ctx context.Context) error {
	rows := b.Matrix.Rows()
	b.order = append(b.order[:0], b.Rows...)
	for i := int32(0); b.Rows == nil && int(i) < rows; i++ {
		b.order = append(b.order, i)
	}
	b.order = slices.DeleteFunc(b.order, func(i int32) bool { return b.Targets[i] == Lanes{} })
	if b.Bayes {
		b.scaleByBayes()
	}
	b.Weights = zeroedTable(b.Weights, b.Matrix.Columns)
	b.duals, b.curvature = slices.Grow(b.duals[:0], rows)[:rows], slices.Grow(b.curvature[:0], rows)[:rows]
	for _, i := range b.order {
		b.duals[i], b.curvature[i] = Lanes{}, Lanes{}
	}
	random := rand.New(rand.NewPCG(1, 2))
	active := len(b.order)
	for epoch := range maxEpochs {
		if err := ctx.Err(); err != nil {
			return err
		}
		shuffle(random, b.order[:active])
		whole := active == len(b.order)
		var left residual
		active = b.epoch(b.order[:active], &left, epoch > 0)
		if left.within(float64(b.Tolerance)) {
			if whole || b.Tolerance == Rough {
				b.Converged = true
				return nil
			}
			active = len(b.order)
		}
	}
	b.Converged = false
	return nil
}

// Keep returns Weights, in memory that lasts until the next Solve with Bayes.
func (b *Binary) Keep() []Lanes {
	b.Weights, b.scale = b.scale, b.Weights
	return b.scale
}

// residual measures how far each model is from its optimum.
type residual struct{ squares, count Lanes }

func (r *residual) add(lane int, gradient float32) {
	r.squares[lane] += float32(gradient * gradient)
	r.count[lane]++
}

func (r *residual) within(limit float64) bool {
	for l, count := range r.count {
		if float64(r.squares[l]) > limit*limit*float64(count) {
			return false
		}
	}
	return true
}

// epoch visits the rows in order. It moves those that the next epoch should visit
// to the front, and returns their number.
func (b *Binary) epoch(order []int32, left *residual, shrink bool) int {
	active := 0
	for at, i := range order {
		row := b.Matrix.Read(&b.buffer, int(i))
		var scores, step Lanes
		dot(&scores, row, b.Weights)
		if b.Scores != nil {
			b.Scores[i] = scores
		}
		matters := true
		switch b.Loss {
		case SquaredHinge:
			matters = b.hingeStep(i, row, &scores, &step, left)
		case Logistic:
			b.logisticStep(i, row, &scores, &step, left)
		case Squared:
			b.squaredStep(i, row, &scores, &step, left)
		}
		switch {
		case step == Lanes{}:
		case !b.Bayes:
			add(b.Weights, row, &step)
		default:
			addScaled(b.Weights, row, &step, b.scale)
		}
		if matters || !shrink {
			order[at], order[active] = order[active], i
			active++
		}
	}
	return active
}

// hingeStep minimises over row i's dual variables. It reports whether the row is
// a support vector of any model, or near to being one.
func (b *Binary) hingeStep(i int32, row []Entry, scores, step *Lanes, left *residual) (matters bool) {
	const nearMargin = 1.03
	duals := &b.duals[i]
	for l, target := range &b.Targets[i] {
		y := sign(target)
		margin := y * scores[l]
		if target == 0 || duals[l] == 0 && margin > nearMargin {
			continue
		}
		matters = true
		if duals[l] == 0 && margin >= 1 {
			continue
		}
		ridge := 0.5 / (y * target)
		gradient := margin - 1 + float32(ridge*duals[l])
		left.add(l, gradient)
		dual := max(0, duals[l]-gradient/(b.rowCurvature(i, row)[l]+ridge))
		step[l], duals[l] = y*(dual-duals[l]), dual
	}
	return matters
}

// squaredStep minimises over row i's dual variables, which may have either sign.
func (b *Binary) squaredStep(i int32, row []Entry, scores, step *Lanes, left *residual) {
	duals, curvature := &b.duals[i], b.rowCurvature(i, row)
	for l, target := range &b.Targets[i] {
		if target == 0 {
			continue
		}
		ridge := 0.5 / (sign(target) * target)
		gradient := scores[l] - b.Values[i] + float32(ridge*duals[l])
		left.add(l, gradient)
		step[l] = -gradient / (curvature[l] + ridge)
		duals[l] += step[l]
	}
}

// logisticStep minimises over row i's dual variables. At the optimum each is the
// row's cost times the probability of the wrong class.
func (b *Binary) logisticStep(i int32, row []Entry, scores, step *Lanes, left *residual) {
	duals := &b.duals[i]
	for l, target := range &b.Targets[i] {
		if target == 0 {
			continue
		}
		y := sign(target)
		cost, margin := float64(y*target), float64(y*scores[l])
		q, old := cost*float64(b.rowCurvature(i, row)[l]), float64(duals[l])/cost
		wrong := solveLogit(q, q*old-margin)
		if weight := max(wrong, old); weight > 1e-30 {
			// Weighted, so that the many rows of no influence do not hide the rest.
			gradient := (wrong - old) * (q + 1/weight)
			left.squares[l] += float32(weight * gradient * gradient)
			left.count[l] += float32(weight)
		}
		dual := float32(cost * wrong)
		step[l], duals[l] = y*(dual-duals[l]), dual
	}
}

// solveLogit returns the p for which logit(p) + q p = z.
func solveLogit(q, z float64) float64 {
	if z > q/2 {
		return 1 - solveLogit(q, q-z)
	}
	// Here logit(p) ≤ 0, where the left side is convex in it, so Newton's method
	// falls to the root from above.
	logit := min(z, 0)
	for {
		p := 1 / (1 + math.Exp(-logit))
		slope := p * (1 - p)
		change := (logit + q*p - z) / (1 + q*slope)
		if !(change > 1e-3) {
			return p - change*slope
		}
		logit -= change
	}
}

func (b *Binary) rowCurvature(i int32, row []Entry) *Lanes {
	if b.curvature[i][0] == 0 {
		b.measureCurvature(&b.curvature[i], row)
	}
	return &b.curvature[i]
}

func (b *Binary) measureCurvature(curvature *Lanes, row []Entry) {
	if !b.Bayes {
		norm := float32(SquaredNorm(row))
		for l := range curvature {
			curvature[l] = norm
		}
		return
	}
	b.spare = append(b.spare[:0], row...)
	for at, e := range row {
		b.spare[at].Value = e.Value * e.Value
	}
	dot(curvature, b.spare, b.scale)
}

func sign(x float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&(1<<31) | math.Float32bits(1))
}

func shuffle(random *rand.Rand, order []int32) {
	for i := len(order) - 1; i > 0; i-- {
		j := random.IntN(i + 1)
		order[i], order[j] = order[j], order[i]
	}
}
