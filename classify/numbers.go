package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/calibrate"
)

// Coverage is the share of texts whose true number is between a Number's Low and High.
const Coverage = calibrate.Coverage

// Number is what a numeric Model makes of a text.
type Number struct {
	// Value is within the range of the examples' values, and so are Low and High.
	Value, Low, High float64
}

// Numeric reports whether the model gives a text a number, by PredictNumber. It then has
// no Labels, and the methods that predict labels give none.
func (m *Model) Numeric() bool { return m.facts.Line != nil }

var (
	errNumeric    = errors.New("the model predicts a number, and has no labels")
	errNotNumeric = errors.New("the model predicts labels, not a number")
)

// PredictNumber returns the number for text. One with no known term gets the mean of the
// examples. A model that is not Numeric gives NaNs. Once warm, it allocates nothing.
func (m *Model) PredictNumber(text string) Number {
	if !m.Numeric() {
		return Number{math.NaN(), math.NaN(), math.NaN()}
	}
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	hasTerms := m.score(w, text)
	return m.facts.number(w.scores[higher], w.novelty, !hasTerms)
}

func (f *facts) number(score, novelty float64, isBlank bool) (n Number) {
	if l := f.Line; isBlank {
		return Number{l.Mean, min(l.Low, l.Mean), max(l.High, l.Mean)}
	}
	n.Value, n.Low, n.High = f.Line.Number(score, f.Familiar.Doubt(novelty))
	return n
}

// NumberScores says how near a numeric model's values come to the true ones.
type NumberScores struct {
	Examples int `json:"examples"`
	// MAE is the mean absolute error, and RMSE the root of the mean squared error.
	MAE  float64 `json:"mae"`
	RMSE float64 `json:"rmse"`
	// RankCorrelation is Spearman's, or 0 if either side has only one value.
	RankCorrelation float64 `json:"rank_correlation"`
	// Coverage is the share of the true values that are within their intervals, which have a mean Width.
	Coverage float64 `json:"coverage"`
	Width    float64 `json:"width"`
	// ConstantMAE is that of always answering the training examples' median, and ConstantRMSE their mean.
	ConstantMAE  float64 `json:"constant_mae"`
	ConstantRMSE float64 `json:"constant_rmse"`
}

// EvaluateNumbers scores a numeric model on examples that it was not trained on, and also
// returns its answer to each. It uses one core.
func (m *Model) EvaluateNumbers(ctx context.Context, examples iter.Seq2[Example, error]) (*NumberScores, []Number, error) {
	if !m.Numeric() {
		return nil, nil, errNotNumeric
	}
	var truths []float64
	var answers []Number
	for example, err := range examples {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		if err := example.checkNumeric(); err != nil {
			return nil, nil, fmt.Errorf("example %d %w", len(truths)+1, err)
		}
		truths, answers = append(truths, example.Value), append(answers, m.PredictNumber(example.Text))
	}
	return scoreNumbers(m.facts.Line, truths, answers), answers, nil
}

func scoreNumbers(line *calibrate.Line, truths []float64, answers []Number) *NumberScores {
	s, values := &NumberScores{Examples: len(truths)}, make([]float64, len(truths))
	n, within := float64(len(truths)), 0
	for i, truth := range truths {
		a := answers[i]
		values[i] = a.Value
		s.MAE += math.Abs(truth-a.Value) / n
		s.RMSE += (truth - a.Value) * (truth - a.Value) / n
		s.ConstantMAE += math.Abs(truth-line.Median) / n
		s.ConstantRMSE += (truth - line.Mean) * (truth - line.Mean) / n
		s.Width += (a.High - a.Low) / n
		if a.Low <= truth && truth <= a.High {
			within++
		}
	}
	s.RMSE, s.ConstantRMSE, s.Coverage = math.Sqrt(s.RMSE), math.Sqrt(s.ConstantRMSE), ratio(within, len(truths))
	s.RankCorrelation = cosine(centredRanks(truths), centredRanks(values))
	return s
}

// centredRanks gives equal values the mean of their ranks.
func centredRanks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		first, _ := slices.BinarySearch(sorted, value)
		end, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		ranks[i] = float64(first+end-len(values)) / 2
	}
	return ranks
}

func cosine(a, b []float64) float64 {
	var ab, aa, bb float64
	for i := range a {
		ab, aa, bb = ab+float64(a[i]*b[i]), aa+float64(a[i]*a[i]), bb+float64(b[i]*b[i])
	}
	if ab == 0 {
		return 0
	}
	return ab / math.Sqrt(aa*bb)
}
