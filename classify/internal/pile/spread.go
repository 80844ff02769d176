package pile

import (
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/parallel"
)

const (
	rounds = 6
	alpha  = 0.1 // added to every count
	// hold is the power of the guessed probabilities in each round's.
	hold = 0.5
)

// Spread runs naive Bayes with expectation maximisation (Nigam and others 2000), and returns
// each term's log probability under each label, less the mean over the labels.
//
// The rows are the terms of texts. Those at the start have no labels, and guesses has
// a model's log odds for them. Every round is held near those, or the labels would
// drift to whatever else parts the texts. For the other rows, shares has how much
// they count for each label. Spread overwrites the shares of the first.
func Spread(ctx context.Context, rows *linear.Matrix, labels int, guesses, shares linear.Factor, threads int) (linear.Factor, error) {
	weights := linear.ZeroFactor(rows.Columns, labels)
	for round := range rounds {
		power := float32(hold)
		if round == 0 { // The weights are zero, so this takes the guesses as they are.
			power = 1
		}
		const rowsOfJob = 512
		unlabelled := len(guesses[0])
		err := parallel.For(ctx, threads, (unlabelled+rowsOfJob-1)/rowsOfJob, func(_, job int) error {
			scores, guess := make([]float32, labels), make([]float32, labels)
			for row := job * rowsOfJob; row < min((job+1)*rowsOfJob, unlabelled); row++ {
				weights.Multiply(scores, rows.Row(row))
				guesses.Row(guess, row)
				for label := range scores {
					scores[label] += float32(power * guess[label])
				}
				softmax(scores)
				shares.SetRow(row, scores)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		err = parallel.For(ctx, threads, len(weights), func(_, block int) error {
			estimate(weights[block], rows, shares[block], min(linear.Width, labels-block*linear.Width))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	centre(weights, labels)
	return weights, nil
}

// estimate sets the first lanes of weights to log((count + α) / Σ(count + α)).
func estimate(weights []linear.Lanes, rows *linear.Matrix, shares []linear.Lanes, lanes int) {
	clear(weights)
	for row := range shares {
		if shares[row] != (linear.Lanes{}) {
			rows.AddTo(weights, row, &shares[row])
		}
	}
	var totals [linear.Width]float64
	for term := range weights {
		for l, count := range weights[term][:lanes] {
			totals[l] += float64(count + alpha)
		}
	}
	var scales, unseen linear.Lanes
	for l := range lanes {
		scales[l] = float32(1 / totals[l])
		unseen[l] = quickLog(alpha * scales[l])
	}
	for term := range weights {
		for l, count := range weights[term][:lanes] {
			if count == 0 {
				weights[term][l] = unseen[l]
			} else {
				weights[term][l] = quickLog((count + alpha) * scales[l])
			}
		}
	}
}

// softmax gives 0 for what is next to it, which spares most of the work with many labels.
func softmax(scores []float32) {
	const negligible = -12
	top, sum := slices.Max(scores), float32(0)
	for label, score := range scores {
		scores[label] = 0
		if score-top > negligible {
			scores[label] = float32(math.Exp(float64(score - top)))
		}
		sum += scores[label]
	}
	for label := range scores {
		scores[label] /= sum
	}
}

func centre(weights linear.Factor, labels int) {
	row := make([]float32, labels)
	for term := range weights[0] {
		weights.Row(row, term)
		sum := float32(0)
		for _, weight := range row {
			sum += weight
		}
		for label := range row {
			row[label] -= sum / float32(labels)
		}
		weights.SetRow(term, row)
	}
}
