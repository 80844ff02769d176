package classify

import (
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/pile"
	"github.com/gramsift/gramsift/internal/vocab"
)

// spreader is what pile.Spread needs: a model guesses the labels of the unlabelled texts, naive
// Bayes learns from the guesses, and its weights are added to that model's.
type spreader struct {
	columnOf []int32 // of each term in counts, or vocab.None
	// counts has a row of ones for each unlabelled text, and then for each example. In the
	// model's vector of that text they would be the row's scale.
	counts linear.Matrix
	scales []float32
	// others has the remaining terms of the unlabelled texts, which only the guesses need.
	others linear.Matrix
	// final is the weights to add to the model of all the rows, by column.
	final linear.Factor
}

// bayesWeight is how much the spread labels count. They count less as the examples say more.
// It is 0 where naive Bayes cannot apply, or would take too long.
func (t *trainer) bayesWeight() float64 {
	isUnproven := t.foldOf == nil && t.pile.outlook.toSpread > 0
	if t.multiLabel || t.config.Numeric || len(t.labels) > manyLabels || !slices.Contains(t.pile.isExample, false) || isUnproven {
		return 0
	}
	return min(0.5, 1.6/math.Sqrt(mean(t.sizes)))
}

// newSpreader counts some of so many terms.
func newSpreader(counted []int32, terms int) *spreader {
	s := &spreader{columnOf: slices.Repeat([]int32{vocab.None}, terms), others: linear.Matrix{Columns: terms}}
	for _, term := range counted {
		if term != vocab.None && s.columnOf[term] == vocab.None {
			s.columnOf[term] = int32(s.counts.Columns)
			s.counts.Columns++
		}
	}
	return s
}

func (s *spreader) addRow(terms []int32, scale float32) {
	for _, term := range terms {
		if column := s.columnOf[term]; column != vocab.None {
			s.counts.Entries = append(s.counts.Entries, linear.Entry{Column: uint32(column), Value: 1})
		}
	}
	s.counts.EndRow()
	s.scales = append(s.scales, scale)
}

func (s *spreader) addUnlabelled(terms []int32, scale float32) {
	s.addRow(terms, scale)
	for _, term := range terms {
		if s.columnOf[term] == vocab.None {
			s.others.Entries = append(s.others.Entries, linear.Entry{Column: uint32(term), Value: 1})
		}
	}
	s.others.EndRow()
}

// addFinal adds to a term's weights for a block of labels. A nil s has nothing to add.
func (s *spreader) addFinal(row *linear.Lanes, term, block int) {
	if s == nil || s.columnOf[term] == vocab.None {
		return
	}
	for l, weight := range &s.final[block][s.columnOf[term]] {
		row[l] += weight
	}
}

// guess returns the log odds that a model which has not seen a fold gives the unlabelled texts.
// They are not calibrated, as that would take the fold's labels.
func (t *trainer) guess(ctx context.Context, d *design, l learner, chosen []setting, fold int) (linear.Factor, error) {
	s, labels := d.spread, len(t.labels)
	guesses := linear.ZeroFactor(s.others.Rows(), labels)
	err := l.fit(ctx, chosen, fold, func(block int, solved []linear.Lanes) {
		byColumn, byTerm := make([]linear.Lanes, s.counts.Columns), make([]linear.Lanes, len(s.columnOf))
		var spare linear.DenseRow
		for term, column := range s.columnOf {
			if column == vocab.None {
				d.termWeights(&byTerm[term], term, solved, &spare)
			} else {
				d.termWeights(&byColumn[column], term, solved, &spare)
			}
		}
		var counted, other linear.Lanes
		for row := range guesses[block] {
			s.counts.Dot(&counted, row, byColumn)
			s.others.Dot(&other, row, byTerm)
			for l := range counted {
				guesses[block][row][l] = float32(s.scales[row]*(counted[l]+other[l])) + float32(solved[0][l]*d.intercept)
			}
		}
	}, 0)
	sharpness := float32(math.Exp(calibrate.New(t.facts.Scale, labels, t.facts.Examples, false).Softmax.Level))
	for _, block := range guesses {
		for row := range block {
			if labels == 2 {
				block[row][0], block[row][1] = -block[row][0], block[row][0]
			}
			for l := range block[row] {
				block[row][l] *= sharpness
			}
		}
	}
	return guesses, err
}

// spreadLabels returns the weights to add to a model that has not seen a fold, by column. Nor have they.
func (t *trainer) spreadLabels(ctx context.Context, d *design, l learner, chosen []setting, fold int) (linear.Factor, error) {
	guesses, err := t.guess(ctx, d, l, chosen, fold)
	if err != nil {
		return nil, err
	}
	s, labels, usual := d.spread, len(t.labels), 1.0
	if t.weights != nil {
		usual = mean(t.weights)
	}
	shares := linear.ZeroFactor(s.counts.Rows(), labels)
	for row, its := range t.labelsOf {
		if fold == noFold || int(t.foldOf[row]) != fold {
			shares[its[0]/linear.Width][s.others.Rows()+row][its[0]%linear.Width] = float32(t.weight(row) / usual)
		}
	}
	weights, err := pile.Spread(ctx, &s.counts, labels, guesses, shares, t.config.Threads)
	factor := float32(t.pile.bayes)
	if t.config.Algorithm == Logistic {
		const logitsOfMargin = 4
		factor *= logitsOfMargin
	}
	for _, block := range weights {
		for column := range block {
			if labels == 2 { // as linearWidth has it
				block[column] = linear.Lanes{block[column][1]}
			}
			for l := range block[column] {
				block[column][l] *= factor
			}
		}
	}
	return weights, err
}

// holdOutSpread adds the spread labels to the held-out scores, or gives them up if they do harm.
func (t *trainer) holdOutSpread(ctx context.Context, d *design, l learner, chosen []setting, scores blend) error {
	s := d.spread
	if s == nil {
		return nil
	}
	with := make(blend, len(scores))
	for i, part := range scores {
		with[i] = heldOut{slices.Clone(part.values), part.width}
	}
	sums := make([]float32, scores[0].width)
	for fold := range t.report.Folds {
		weights, err := t.spreadLabels(ctx, d, l, chosen, fold)
		if err != nil {
			return err
		}
		for row, its := range t.foldOf {
			if int(its) != fold {
				continue
			}
			at := s.others.Rows() + row
			weights.Multiply(sums, s.counts.Row(at))
			for _, part := range with {
				for column, sum := range sums {
					part.row(row)[column] += float32(s.scales[at] * sum)
				}
			}
		}
		t.advance(0.1/float64(t.report.Folds), true)
	}
	rows := t.calibrationRows(t.report.Folds)
	if saved := (t.loss(scores, rows) - t.loss(with, rows)) * float64(len(rows)); saved < t.pile.outlook.toSpread {
		d.spread, t.pile.bayes = nil, 0
		return nil
	}
	copy(scores, with)
	return nil
}
