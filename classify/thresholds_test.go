package classify_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

type byLabel = map[string]float64

// overlapping returns texts of eight words, of which "spam" has a share of the rows.
// No word belongs to one label alone, so precision must be traded for recall.
func overlapping(seed uint64, n int, share float64) []classify.Example {
	random := rand.New(rand.NewPCG(seed, 0))
	examples := make([]classify.Example, n)
	for i := range examples {
		label, words := "ham", make([]string, 8)
		if random.Float64() < share {
			label = "spam"
		}
		for j := range words {
			word := random.IntN(200)
			if label == "spam" && random.IntN(5) < 2 {
				word %= 20
			}
			words[j] = string([]rune{'а' + rune(word/20), 'a' + rune(word%20)})
		}
		examples[i] = classify.Example{Text: strings.Join(words, " "), Label: label}
	}
	return examples
}

// tagged makes the data multi-label: "ham" becomes no label, and a second label is added.
func tagged(examples []classify.Example) []classify.Example {
	for i, example := range examples {
		labels := []string{}
		if example.Label == "spam" {
			labels = append(labels, "spam")
		}
		if i%3 == 0 {
			labels, example.Text = append(labels, "urgent"), example.Text+" now"
		}
		examples[i] = classify.Example{Text: example.Text, Labels: labels}
	}
	return examples
}

func scoresOf(t *testing.T, e *classify.Evaluation, label string) classify.LabelScores {
	t.Helper()
	for _, scores := range e.Labels {
		if scores.Label == label {
			return scores
		}
	}
	t.Fatalf("no scores for %q", label)
	return classify.LabelScores{}
}

func TestProbabilitiesFollowTheFrequency(t *testing.T) {
	test := overlapping(2, 4000, 0.05)
	for _, algorithm := range []classify.Algorithm{classify.SVM, classify.Logistic, classify.NaiveBayes, classify.ComplementNaiveBayes} {
		model, _ := train(t, overlapping(1, 2000, 0.05), classify.Config{Algorithm: algorithm})
		mean := 0.0
		for _, example := range test {
			mean += model.AppendProbabilities(nil, example.Text)[1].Probability / float64(len(test))
		}
		checkNear(t, "the mean probability of spam with "+string(algorithm), mean, 0.05, 0.015)
	}
}

func TestThresholdDecidesItsLabel(t *testing.T) {
	for _, examples := range [][]classify.Example{overlapping(1, 500, 0.2), tagged(overlapping(1, 500, 0.2))} {
		plain, _ := train(t, examples, classify.Config{})
		for _, threshold := range []float64{0, 0.1, 0.8} {
			model, err := plain.WithThresholds(byLabel{"spam": threshold})
			check(t, err)
			model = reload(t, model)
			for _, example := range overlapping(2, 200, 0.3) {
				was, now := plain.AppendProbabilities(nil, example.Text), model.AppendProbabilities(nil, example.Text)
				for i, p := range now {
					isWrong := p.Label == "spam" && (p.Accepted != (p.Probability >= threshold) || p.Accepted != (model.Predict(example.Text).Label == "spam"))
					if isWrong || p.Probability != was[i].Probability {
						t.Fatalf("at %v, got %v for %v", threshold, now, was)
					}
				}
			}
		}
	}
}

func TestTargetsHoldOnNewTexts(t *testing.T) {
	same := func(examples []classify.Example) []classify.Example { return examples }
	for _, shape := range []func([]classify.Example) []classify.Example{same, tagged} {
		examples, test := shape(overlapping(1, 3000, 0.15)), shape(overlapping(2, 6000, 0.15))
		precise, _ := train(t, examples, classify.Config{TargetPrecision: byLabel{"spam": 0.85}})
		checkNear(t, "precision", scoresOf(t, evaluate(reload(t, precise), test), "spam").Precision, 0.89, 0.05)
		thorough, _ := train(t, examples, classify.Config{TargetRecall: byLabel{"spam": 0.9}})
		checkNear(t, "recall", scoresOf(t, evaluate(reload(t, thorough), test), "spam").Recall, 0.92, 0.03)
		if l := reload(t, thorough).Info().Tuning.Labels[0]; l.Missed || l.Unsure || l.After.Recall < 0.9 || l.After.Precision >= l.Before.Precision {
			t.Errorf("got %+v", l)
		}
	}
}

func TestDoubtfulTargetsAreReported(t *testing.T) {
	few, _ := train(t, overlapping(1, 100, 0.15), classify.Config{TargetRecall: byLabel{"spam": 0.7}})
	if l := few.Info().Tuning.Labels[0]; !l.Unsure || l.Missed {
		t.Errorf("on few examples, got %+v", l)
	}
	// Each text has both labels, so no threshold is right more than half of the time.
	var contradictory []classify.Example
	for _, example := range overlapping(1, 100, 0) {
		contradictory = append(contradictory, example, classify.Example{Text: example.Text, Label: "spam"})
	}
	_, _, err := classify.Train(t.Context(), classify.Examples(contradictory), classify.Config{TargetPrecision: byLabel{"spam": 0.9}})
	if err == nil || !strings.Contains(err.Error(), "the best that can be had is 0.500") {
		t.Errorf("on contradictory examples, got %v", err)
	}
	train(t, contradictory, classify.Config{TargetPrecision: byLabel{"spam": 0.5}})
}

func TestThresholdErrors(t *testing.T) {
	examples := append(overlapping(1, 60, 0.3), classify.Example{Text: "just one", Label: "lone"})
	for want, config := range map[string]classify.Config{
		`did you mean "spam"`:    {Thresholds: byLabel{"spma": 0.5}},
		"from 0 to 1":            {Thresholds: byLabel{"spam": 30}},
		"above 0 and at most 1":  {TargetRecall: byLabel{"spam": 0}},
		"leave one out":          {TargetRecall: byLabel{"spam": 0.9}, TargetPrecision: byLabel{"spam": 0.9}},
		"needs cross-validation": {Optimize: classify.MacroF1, Folds: 1},
		`it can be "macro-f1"`:   {Optimize: "auc"},
		"cannot be measured":     {TargetRecall: byLabel{"lone": 0.9}},
	} {
		if _, _, err := classify.Train(t.Context(), classify.Examples(examples), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}
