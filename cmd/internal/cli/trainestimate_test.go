package cli

import (
	"testing"

	"github.com/gramsift/gramsift/classify"
)

func TestAdvisedTargetsAreAGainAndInReach(t *testing.T) {
	for _, c := range []struct {
		precision, recall float64
		want              string
	}{
		{0.85, 0.5, "--target-recall spam=0.8 or --target-precision spam=0.9"},
		{0.9, 0.964, "--target-recall spam=0.99"},
		{0.4, 1, "--target-precision spam=0.8"},
		{0.91, 1, ""},
	} {
		if got := adviseTargets(classify.LabelScores{Label: "spam", Precision: c.precision, Recall: c.recall}, 0.92); got != c.want {
			t.Errorf("got %q for %+v", got, c)
		}
	}
}
