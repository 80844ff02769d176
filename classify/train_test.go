package classify_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/tfidf"
)

func TestTrainErrors(t *testing.T) {
	type examples = []classify.Example
	good := madeUp(1, 40, fourLabels...)
	for _, c := range []struct {
		examples examples
		config   classify.Config
		want     string
	}{
		{nil, classify.Config{}, "no examples"},
		{madeUp(1, 9, "apple"), classify.Config{}, `the only label is "apple"`},
		{examples{{Text: "a", Labels: []string{}}}, classify.Config{}, "no example has a label"},
		{examples{good[0], {Text: "b"}}, classify.Config{}, "example 2 has a label that is empty"},
		{examples{{Label: "a", Labels: []string{"b"}}}, classify.Config{}, "both Label and Labels"},
		{examples{{Label: "a"}, {Text: " ", Label: "b"}}, classify.Config{}, "no words"},
		{examples{{Label: "a"}, {Label: "b"}}, classify.Config{Algorithm: classify.NaiveBayes}, "vocabulary is empty"},
		{good, classify.Config{MaxLabels: 3}, "raise max-labels"},
		{good, classify.Config{MaxLabels: 70_000}, "at most 65535"},
		{good, classify.Config{MaxVocabulary: 5}, "max-vocabulary"},
		{good, classify.Config{MaxSize: 100}, "cannot be made to fit"},
		{good, classify.Config{Algorithm: "forest"}, "choose from"},
		{good, classify.Config{Alpha: 1}, "alpha applies to naive Bayes"},
		{good, classify.Config{Algorithm: classify.NaiveBayes, Cost: 1}, "cost applies"},
		{good, classify.Config{Cost: math.NaN()}, "must be from"},
		{good, classify.Config{Folds: 101}, "folds must be"},
		{good, classify.Config{ClassWeights: map[string]float64{"aple": 2}}, `did you mean "apple"`},
		{good, classify.Config{ClassWeights: map[string]float64{"apple": -2}}, "must be from"},
		{good, classify.Config{ClassWeights: map[string]float64{"apple": 2}, BalanceClasses: true}, "not both"},
		{good, classify.Config{Analysis: analysis.LetterNGrams()}, "their own n-grams"},
		{good, classify.Config{Analysis: analysis.Config{KeepCase: true}, TFIDF: &tfidf.Config{}}, "of its own"},
		{good, classify.Config{Algorithm: classify.NaiveBayes, TFIDF: new(tfidf.Classic())}, "negative weights"},
	} {
		if _, _, err := classify.Train(t.Context(), classify.Examples(c.examples), c.config); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got the error %v, want %q", err, c.want)
		}
	}
}

func TestTrainStops(t *testing.T) {
	broken := errors.New("broken")
	_, _, err := classify.Train(t.Context(), func(yield func(classify.Example, error) bool) { yield(classify.Example{}, broken) }, classify.Config{})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	for name, config := range configs() {
		ctx, cancel := context.WithCancel(t.Context())
		config.Progress = func(float64) { cancel() }
		if _, _, err := classify.Train(ctx, classify.Examples(madeUp(1, 100, fourLabels...)), config); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
	}
}

func TestTinyDataSetsTrain(t *testing.T) {
	for name, config := range configs() {
		for _, examples := range [][]classify.Example{
			{{Text: "good", Label: "yes"}, {Text: "awful", Label: "no"}},
			{{Text: "good", Label: "yes"}, {Text: "awful", Label: "no"}, {Text: "", Label: "no"}, {Text: "meh", Label: "maybe"}},
			append(madeUp(1, 30, twoLabels...), classify.Example{Text: "good", Label: "yes"}),
		} {
			model, report := train(t, examples, config)
			if p := reload(t, model).Predict("good"); p.Label != "yes" && (config.Algorithm == "" || len(examples) < 20) {
				t.Errorf("%s on %d examples gives %+v", name, len(examples), p)
			}
			if validated := report.Estimate != nil; validated != (len(examples) > 20) {
				t.Errorf("%s on %d examples: validated is %t", name, len(examples), validated)
			}
		}
	}
}

func TestReport(t *testing.T) {
	examples := madeUp(1, 200, fourLabels...)
	examples[10] = classify.Example{Text: "appleing apples APPLEq", Label: "tiger"}
	examples = append(examples,
		classify.Example{Text: " " + strings.ToLower(examples[1].Text), Label: examples[1].Label},
		classify.Example{Text: examples[2].Text, Label: "zebra"})
	var progress []float64
	_, report := train(t, examples, classify.Config{Progress: func(share float64) { progress = append(progress, share) }})
	if report.Duplicates != 2 || fmt.Sprint(report.Conflicts, report.RareLabels) != "[[2 201]] [zebra]" {
		t.Errorf("got %d duplicates, conflicts %v, rare labels %v", report.Duplicates, report.Conflicts, report.RareLabels)
	}
	if s := report.Suspects[0]; s.Row != 10 || s.Given.Label != "tiger" || s.Suggested.Label != "apple" {
		t.Errorf("the suspects are %+v", report.Suspects)
	}
	if !slices.IsSorted(progress) || progress[len(progress)-1] < 0.999 {
		t.Errorf("progress went %v", progress)
	}
}

// Random labels cannot be learnt, however often a text is repeated.
func TestEstimateIsHonest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	examples := make([]classify.Example, 600)
	for i := range examples {
		examples[i] = classify.Example{Text: fmt.Sprintf("%x %x", random.Uint32(), random.Uint32()), Label: twoLabels[random.IntN(2)]}
	}
	for _, algorithm := range []classify.Algorithm{classify.SVM, classify.Logistic, classify.NaiveBayes} {
		model, report := train(t, slices.Repeat(examples, 3), classify.Config{Algorithm: algorithm})
		checkNear(t, "the estimate", report.Estimate.Accuracy, 0.5, 0.07)
		if p := model.Predict("1234abcd 9876fedc"); p.Probability > 0.65 {
			t.Errorf("%s is sure of noise: %+v", algorithm, p)
		}
	}
}

func TestClassWeightsTipTheScale(t *testing.T) {
	for _, algorithm := range []classify.Algorithm{classify.SVM, classify.Logistic, classify.NaiveBayes} {
		for _, labels := range [][]string{{"a", "a", "b"}, {"a", "a", "b", "c"}} {
			var examples []classify.Example
			for i := range 30 * len(labels) {
				examples = append(examples, classify.Example{Text: fmt.Sprintf("same %c", '一'+i/len(labels)), Label: labels[i%len(labels)]})
			}
			config := classify.Config{Algorithm: algorithm}
			if algorithm == classify.SVM {
				config.Cost = 1 // An NB-SVM would keep none of these terms, which tell nothing.
			}
			plain, _ := train(t, examples, config)
			config.ClassWeights = map[string]float64{"b": 6}
			weighted, _ := train(t, examples, config)
			if before, after := plain.Predict("same").Label, weighted.Predict("same").Label; before != "a" || after != "b" {
				t.Errorf("%s gives %q, and with the weight %q", algorithm, before, after)
			}
		}
	}
}

func TestMaxSize(t *testing.T) {
	examples, test := madeUp(1, 1000, fourLabels...), madeUp(2, 300, fourLabels...)
	for name, config := range configs() {
		whole, _ := train(t, examples, config)
		config.MaxSize = 5000 + int64(len(save(t, whole))-5000)*3/4
		small, _ := train(t, examples, config)
		small, err := small.WithMinConfidence(1.0 / 7)
		check(t, err)
		if size := int64(len(save(t, small))); size > config.MaxSize || config.TFIDF == nil && size < config.MaxSize*9/10 {
			t.Errorf("%s has %d bytes for a limit of %d", name, size, config.MaxSize)
		}
		checkNear(t, "the accuracy of "+name, evaluate(reload(t, small), test).Accuracy, evaluate(whole, test).Accuracy, 0.03)
	}
}

func TestMultiLabelMayGiveNoLabel(t *testing.T) {
	examples := madeUp(1, 300, "apple", "cloud", "other")
	for i := 2; i < len(examples); i += 3 {
		examples[i].Label, examples[i].Labels = "", []string{}
	}
	model, _ := train(t, examples, classify.Config{})
	none, both := model.PredictAll("otherish the"), model.PredictAll("appleish clouding APPLEa CLOUDb")
	if len(none) != 0 || len(both) != 2 {
		t.Errorf("got %+v and %+v", none, both)
	}
}

func TestUpdateEqualsTrainingOnAll(t *testing.T) {
	old, added := madeUp(1, 60, "apple", "wrench"), madeUp(2, 60, fourLabels...)
	for _, config := range []classify.Config{
		classify.LetterNGrams(),
		{Algorithm: classify.ComplementNaiveBayes, BalanceClasses: true},
		{Algorithm: classify.NaiveBayes, TFIDF: &tfidf.Config{HashColumns: 512, Weighting: tfidf.Weighting{IDF: tfidf.NoIDF}}},
	} {
		config.Uncalibrated = true
		first, _ := train(t, old, config)
		before := first.Rank("apple", everyLabel)
		updated, err := first.Update(t.Context(), classify.Examples(added))
		check(t, err)
		whole, _ := train(t, slices.Concat(old, added), config)
		for _, text := range oddTexts() {
			if got, want := reload(t, updated).Rank(text, everyLabel), whole.Rank(text, everyLabel); !slices.Equal(got, want) {
				t.Errorf("%.30q: got %+v, want %+v", text, got, want)
			}
		}
		if !slices.Equal(first.Rank("apple", everyLabel), before) {
			t.Error("Update changed the old model")
		}
	}
}

func TestUpdateKeepsTermsThatDependOnTheCorpus(t *testing.T) {
	first, _ := train(t, madeUp(1, 60, twoLabels...), classify.Config{Algorithm: classify.NaiveBayes, TFIDF: &tfidf.Config{}})
	added := classify.Examples(madeUp(2, 6, "tiger"))
	updated, err := first.Update(t.Context(), added)
	check(t, err)
	if info := updated.Info(); info.Terms != first.Info().Terms || info.Examples != 66 || len(updated.Labels()) != 3 {
		t.Errorf("got %+v", info)
	}
	svm, _ := train(t, madeUp(1, 60, twoLabels...), classify.Config{})
	if _, err := svm.Update(t.Context(), added); err == nil {
		t.Error("an SVM took more examples")
	}
}

func TestExtremeCostsStillGiveProbabilities(t *testing.T) {
	for _, algorithm := range []classify.Algorithm{classify.SVM, classify.Logistic} {
		for _, extreme := range []float64{1e-10, 1e10} {
			for _, labels := range [][]string{twoLabels, fourLabels} {
				examples := append(madeUp(1, 24, labels...), classify.Example{Text: "same", Label: "apple"}, classify.Example{Text: "same", Label: "wrench"})
				model, _ := train(t, examples, classify.Config{Algorithm: algorithm, Cost: extreme, ClassWeights: map[string]float64{"apple": extreme}})
				checkRanking(t, reload(t, model), "appleish wrenching")
			}
		}
	}
}
