package classify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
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
