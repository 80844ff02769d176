package classify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/synonym"
)

func TestEvaluator(t *testing.T) {
	var evaluator classify.Evaluator
	for _, answer := range []struct {
		want, got   string
		probability float64
	}{
		{"a", "a", 0.9}, {"a", "b", 0.92}, {"a b", "b a", 0.5}, {"a", "", 0.1}, {"", "", 0}, {"b", "b c", 1},
	} {
		evaluator.Add(strings.Fields(answer.want), strings.Fields(answer.got), answer.probability)
	}
	e := evaluator.Evaluation()
	checkNear(t, "accuracy", e.Accuracy, 3.0/6, 1e-12)
	checkNear(t, "macro-F1", e.MacroF1, (4.0/6+4.0/5+0)/3, 1e-12)
	checkNear(t, "micro-F1", e.MicroF1, 8.0/12, 1e-12)
	checkNear(t, "calibration error", e.ECE, (2*(0.91-0.5)+0.5+0)/4, 1e-12)
	if got := fmt.Sprint(e.Examples, e.Unknown, e.Confusions); got != "6 2 [{ c 1} {a  1} {a b 1}]" {
		t.Errorf("got %s", got)
	}
}

// Newcombe (1998) works out Wilson's interval for 81 of 263.
func TestAccuracyInterval(t *testing.T) {
	var evaluator classify.Evaluator
	checkNear(t, "the upper end for no answers", evaluator.Evaluation().AccuracyHigh, 1, 0)
	for i := range 263 {
		evaluator.Add([]string{"true"}, []string{fmt.Sprint(i < 81)}, 1)
	}
	checkNear(t, "the lower end", evaluator.Evaluation().AccuracyLow, 0.2553, 5e-5)
	checkNear(t, "the upper end", evaluator.Evaluation().AccuracyHigh, 0.3662, 5e-5)
}

// The second gains 30 texts and loses 10, of 200. Agresti and Min's interval is
// 20/202 ± 1.96 √(41 − 20²/202)/202. With two labels of one size, macro-F1 is nearly accuracy.
func TestComparer(t *testing.T) {
	var comparer classify.Comparer
	for i := range 200 {
		answer := func(isRight bool) classify.Answer {
			if isRight {
				return classify.Answer{Labels: []string{twoLabels[i%2]}}
			}
			return classify.Answer{Labels: []string{twoLabels[1-i%2]}}
		}
		comparer.Add([]string{twoLabels[i%2]}, answer(i >= 30 && i < 180), answer(i < 170))
	}
	c := comparer.Comparison()
	if c.Differing != 40 || c.OnlyFirst != 10 || c.OnlySecond != 30 {
		t.Errorf("got %+v", c)
	}
	checkNear(t, "the gain", c.Accuracy.Value, 0.1, 1e-12)
	checkNear(t, "its lower end", c.Accuracy.Low, 0.0384, 5e-5)
	checkNear(t, "its upper end", c.Accuracy.High, 0.1596, 5e-5)
	checkNear(t, "the lower end for macro-F1", c.MacroF1.Low, c.Accuracy.Low, 0.003)
	checkNear(t, "the upper end for macro-F1", c.MacroF1.High, c.Accuracy.High, 0.003)
}

// The texts with the label rank 1st, 3rd and last of five.
func TestCurve(t *testing.T) {
	var evaluator classify.Evaluator
	for i, p := range []float64{0.9, 0.8, 0.6, 0.3, 0} {
		want := []string{twoLabels[i%2]}
		evaluator.Add(want, nil, p)
		evaluator.AddProbabilities(want, []classify.Prediction{{Label: "apple", Probability: p}})
	}
	e := evaluator.Evaluation()
	checkNear(t, "average precision", e.Labels[0].AveragePrecision, (1+2.0/3+3.0/5)/3, 1e-12)
	if got := fmt.Sprintf("%.2f", e.Curves[0].Points); got != "[{0.90 1.00 0.33} {0.60 0.67 0.67}]" {
		t.Errorf("got %s", got)
	}
}

// There are more texts than a label keeps probabilities of, and many are close to 0 or 1.
func TestCurveHoldsForManyTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	probabilities, isApple := make([]float64, 40_000), make([]bool, 40_000)
	var evaluator classify.Evaluator
	for i := range probabilities {
		p := 1 / (1 + math.Exp(15*random.NormFloat64()))
		probabilities[i], isApple[i] = p, random.Float64() < 0.1+0.8*p
		want := []string{map[bool]string{true: "apple", false: "pear"}[isApple[i]]}
		evaluator.Add(want, nil, p)
		evaluator.AddProbabilities(want, []classify.Prediction{{Label: "apple", Probability: p}})
	}
	e := evaluator.Evaluation()
	if len(e.Curves[0].Points) < 90 {
		t.Errorf("there are only %d points", len(e.Curves[0].Points))
	}
	for _, point := range e.Curves[0].Points {
		given, right := 0.0, 0.0
		for i, p := range probabilities {
			if p >= point.Threshold {
				given++
				if isApple[i] {
					right++
				}
			}
		}
		checkNear(t, fmt.Sprint("precision at ", point.Threshold), point.Precision, right/given, 0)
		checkNear(t, fmt.Sprint("recall at ", point.Threshold), point.Recall, right/float64(e.Labels[0].Support), 0)
	}
}

func TestAnAnswerMayCountForAnotherLabel(t *testing.T) {
	var evaluator classify.Evaluator
	synonym.Set(&evaluator, func(answer string) string { return strings.TrimSuffix(answer, "-Hant") })
	evaluator.Add([]string{"zh"}, []string{"zh"}, 1)
	evaluator.Add([]string{"ja"}, []string{"zh-Hant"}, 1)
	e := evaluator.Evaluation()
	if zh := scoresOf(t, e, "zh"); len(e.Labels) != 2 || zh.Precision != 0.5 || e.Confusions[0].Got != "zh" {
		t.Errorf("got %+v", e)
	}
}
