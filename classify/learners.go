package classify

import (
	"context"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/parallel"
)

// noFold is the fold that the final model leaves out.
const noFold = -1

// problem is what both learners know.
type problem struct {
	*trainer
	matrix       *linear.Matrix
	width        int
	labelWeights []float64
}

func (t *trainer) newLearner(d *design, width int) learner {
	p := problem{t, d.matrix, width, t.config.labelWeights(t.labels, t.sizes)}
	if t.config.Algorithm == Logistic && width > 1 && !t.multiLabel {
		return softmaxLearner{p}
	}
	l := &binaryLearner{problem: p, workers: make([]solverWork, t.config.threads())}
	for i := range l.workers {
		l.workers[i].Matrix = d.matrix
		if t.config.Algorithm == Logistic {
			l.workers[i].Loss = linear.Logistic
		}
		if t.config.Numeric {
			l.workers[i].Loss, l.workers[i].Values = linear.Squared, t.targets
		}
	}
	whole := sync.OnceValue(func() *linear.Census { return d.matrix.Census(func(int) bool { return true }) })
	l.censuses = map[int]func() *linear.Census{noFold: whole}
	for fold := range t.report.Folds {
		l.censuses[fold] = sync.OnceValue(func() *linear.Census {
			return d.matrix.Census(func(row int) bool { return p.leavesOut(row, fold) }).Outside(whole())
		})
	}
	for row := range int32(len(t.texts)) {
		l.allRows = append(l.allRows, row)
	}
	return l
}

func (p problem) leavesOut(row, fold int) bool { return fold != noFold && int(p.foldOf[row]) == fold }

func (p problem) tolerance(fold int) linear.Tolerance {
	switch {
	case fold != noFold:
		return linear.Rough
	case p.config.Cost != 0: // One optimum is asked for.
		return linear.Exact
	}
	return linear.Close
}

// binaryLearner fits each label against the rest.
type binaryLearner struct {
	problem
	workers  []solverWork
	allRows  []int32
	censuses map[int]func() *linear.Census // of the rows outside each fold
	// nearScores, if not nil, has fit add the held-out scores to it, by holdOutNear.
	nearScores *heldOut
}

// solverWork is the memory of one goroutine.
type solverWork struct {
	linear.Binary
	buffer []linear.Entry
	wholes [2][]linear.Lanes // each setting's scores for holdOutNear
}

// release lets go of w's memory, which is otherwise kept for the next pass.
func (w *solverWork) release() {
	*w = solverWork{Binary: linear.Binary{Matrix: w.Matrix, Loss: w.Loss, Values: w.Values}}
}

// lane is one model of a solver's pass.
type lane struct {
	column, fold int
	setting      int
}

func (l *binaryLearner) holdOut(ctx context.Context, settings []setting, first, last int, scores []heldOut, share float64) error {
	// A label's models go together: they have the same support vectors, so a pass
	// soon skips most rows.
	var passes [][]lane
	for _, bayes := range []bool{true, false} {
		var lanes []lane
		for column := range l.width {
			for i, s := range settings {
				for fold := first; fold < last && s.bayes == bayes; fold++ {
					lanes = append(lanes, lane{column, fold, i})
				}
			}
		}
		passes = slices.AppendSeq(passes, slices.Chunk(lanes, linear.Width))
	}
	return parallel.For(ctx, len(l.workers), len(passes), func(worker, i int) error {
		w := &l.workers[worker]
		if err := l.solve(ctx, w, passes[i], settings, l.allRows); err != nil {
			return err
		}
		l.scoreHeldOut(w, passes[i], l.allRows, func(row int, lane lane, score float32) { scores[lane.setting].row(row)[lane.column] = score })
		l.advance(share/float64(len(passes)), true)
		return nil
	})
}

// scoreHeldOut passes on what each of the lanes just solved makes of the rows in its fold.
func (l *binaryLearner) scoreHeldOut(w *solverWork, lanes []lane, rows []int32, take func(row int, lane lane, score float32)) {
	var isHeldOut [maxFolds]bool
	for _, lane := range lanes {
		isHeldOut[lane.fold] = true
	}
	var product linear.Lanes
	for _, row := range rows {
		fold := int(l.foldOf[row])
		if !isHeldOut[fold] {
			continue
		}
		l.matrix.DotWith(&w.buffer, &product, int(row), w.Weights)
		for at, lane := range lanes {
			if lane.fold == fold {
				take(int(row), lane, product[at])
			}
		}
	}
}

func (l *binaryLearner) fit(ctx context.Context, settings []setting, fold int, take func(int, []linear.Lanes), share float64) error {
	blocks := (l.width + linear.Width - 1) / linear.Width
	return parallel.For(ctx, len(l.workers), blocks, func(worker, block int) error {
		w, first := &l.workers[worker], block*linear.Width
		var mean []linear.Lanes
		for i := range slices.Backward(settings) { // Of a blend's two, the NB-SVM must come first.
			var lanes []lane
			for column := first; column < min(first+linear.Width, l.width); column++ {
				lanes = append(lanes, lane{column, fold, i})
			}
			if l.nearScores != nil && w.wholes[i] == nil {
				w.wholes[i] = make([]linear.Lanes, len(l.texts))
			}
			w.Scores = w.wholes[i]
			if err := l.solve(ctx, w, lanes, settings, l.allRows); err != nil {
				return err
			}
			for j := range mean {
				for at := range lanes {
					mean[j][at] = (mean[j][at] + w.Weights[j][at]) / 2
				}
			}
			if mean == nil {
				mean = w.Keep()
			}
			l.advance(share/float64(blocks*len(settings)), w.Converged || fold != noFold)
		}
		// Memory is at its peak as the last weights are taken, so they get the solver's.
		if isAmongLast := block >= blocks-len(l.workers); isAmongLast && l.nearScores == nil {
			w.release()
		}
		take(block, mean)
		w.Scores = nil
		for i := 0; i < len(settings) && l.nearScores != nil; i++ {
			if err := l.holdOutNear(ctx, w, settings[i], first, w.wholes[i], 1/float32(len(settings))); err != nil {
				return err
			}
		}
		return nil
	})
}

// solve trains lanes, which are all NB-SVMs or all not, on some rows.
func (l *binaryLearner) solve(ctx context.Context, w *solverWork, lanes []lane, settings []setting, rows []int32) error {
	if w.Targets == nil {
		w.Targets = make([]linear.Lanes, len(l.texts))
	}
	firstLabel := len(l.labels) - l.width // Two exclusive labels have a column for the second only.
	for _, row := range rows {
		row := int(row)
		weight := l.weight(row)
		if !l.multiLabel {
			weight *= l.labelWeights[l.labelsOf[row][0]]
		}
		var targets linear.Lanes
		for at, lane := range lanes {
			label, cost := firstLabel+lane.column, settings[lane.setting].cost*weight
			switch {
			case l.leavesOut(row, lane.fold):
			case !l.has(row, label):
				targets[at] = float32(-cost)
			case l.multiLabel:
				targets[at] = float32(cost * l.labelWeights[label])
			default:
				targets[at] = float32(cost)
			}
		}
		w.Targets[row] = targets
	}
	w.Rows, w.Bayes, w.Tolerance = rows, settings[lanes[0].setting].bayes, l.tolerance(lanes[0].fold)
	clear(w.Censuses[:])
	for at := 0; at < len(lanes) && w.Bayes; at++ {
		w.Censuses[at] = l.censuses[lanes[at].fold]()
	}
	return w.Solve(ctx)
}

// softmaxLearner fits multinomial logistic regression, which is never blended.
type softmaxLearner struct{ problem }

func (l softmaxLearner) holdOut(ctx context.Context, settings []setting, first, last int, scores []heldOut, share float64) error {
	runs := (last - first) * len(settings)
	return parallel.For(ctx, l.config.threads(), runs, func(_, run int) error {
		i, fold := run%len(settings), first+run/len(settings)
		solver, err := l.solve(ctx, settings[i], fold)
		if err != nil {
			return err
		}
		var product linear.Lanes
		var buffer []linear.Entry
		for row := range l.texts {
			for block := 0; block < len(solver.Weights) && l.leavesOut(row, fold); block++ {
				l.matrix.DotWith(&buffer, &product, row, solver.Weights[block])
				copy(scores[i].row(row)[block*linear.Width:], product[:])
			}
		}
		l.advance(share/float64(runs), true)
		return nil
	})
}

func (l softmaxLearner) fit(ctx context.Context, settings []setting, fold int, take func(int, []linear.Lanes), share float64) error {
	solver, err := l.solve(ctx, settings[0], fold)
	if err != nil {
		return err
	}
	l.advance(share, solver.Converged || fold != noFold)
	return parallel.For(ctx, l.config.threads(), len(solver.Weights), func(_, block int) error {
		take(block, solver.Weights[block])
		return nil
	})
}

func (l softmaxLearner) solve(ctx context.Context, s setting, fold int) (*linear.Softmax, error) {
	rows := len(l.texts)
	solver := &linear.Softmax{Matrix: l.matrix, Classes: l.width, Tolerance: l.tolerance(fold), Labels: make([]int32, rows), Costs: make([]float32, rows)}
	for row, labels := range l.labelsOf {
		solver.Labels[row] = labels[0]
		if !l.leavesOut(row, fold) {
			solver.Costs[row] = float32(s.cost * l.weight(row) * l.labelWeights[labels[0]])
		}
	}
	return solver, solver.Solve(ctx)
}
