package classify_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/tfidf"
)

func stream(t *testing.T, examples []classify.Example, config classify.Config, epochs int) *classify.Model {
	t.Helper()
	model, err := classify.TrainStream(t.Context(), classify.Examples(examples), config, epochs)
	check(t, err)
	return model
}

func TestStreamIsNearTheModelInMemory(t *testing.T) {
	needData(t)
	examples, test := readSet(t, "20ng", "train"), readSet(t, "20ng", "test")
	slices.SortStableFunc(examples, func(a, b classify.Example) int { return cmp.Compare(a.Label, b.Label) })
	inMemory, _ := train(t, examples, classify.Config{})
	want, got := evaluate(inMemory, test).Accuracy, evaluate(stream(t, examples, classify.Config{Folds: 1}, 0), test).Accuracy
	t.Logf("accuracy %.4f, and %.4f in memory", got, want)
	if got < want-0.015 {
		t.Error("want it within 1.5 points")
	}
}

// With a given cost both minimise the same sum, by methods that share nothing.
func TestStreamFindsTheOptimumOfTrain(t *testing.T) {
	for corpus, examples := range map[string][]classify.Example{
		"two labels":  madeUp(1, 200, twoLabels...),
		"many labels": madeUp(2, 400, manyLabels...),
		"multi-label": paired(madeUp(3, 300, fourLabels...)),
	} {
		for _, algorithm := range []classify.Algorithm{classify.SVM, classify.Logistic} {
			config := classify.Config{
				Algorithm: algorithm, Cost: 1, Folds: 1, ClassWeights: map[string]float64{"apple": 3},
				TFIDF: &tfidf.Config{HashColumns: 4096},
			}
			want, _ := train(t, examples, config)
			got := stream(t, examples, config, 150)
			var apart, size float64
			for _, example := range examples {
				scores := map[string]float64{}
				for _, p := range want.Rank(example.Text, everyLabel) {
					scores[p.Label] = p.Score
				}
				for _, p := range got.Rank(example.Text, everyLabel) {
					apart, size = apart+math.Abs(p.Score-scores[p.Label]), size+math.Abs(scores[p.Label])
				}
			}
			if !(apart/size < 0.03) {
				t.Errorf("%s, %s: the scores differ by %.3f of their size", corpus, algorithm, apart/size)
			}
		}
	}
}

func TestStreamIsValidatedAndTheSameOnAnyThreads(t *testing.T) {
	examples, last := madeUp(4, 3000, manyLabels...), 0.0
	one := stream(t, examples, classify.Config{Threads: 1, Progress: func(share float64) { last = share }}, 0)
	file := save(t, one)
	if !bytes.Equal(file, save(t, stream(t, examples, classify.Config{Threads: 3}, 0))) {
		t.Error("threads change the model")
	}
	model, err := classify.Read(bytes.NewReader(file))
	check(t, err)
	scores, info := evaluate(model, madeUp(5, 1000, manyLabels...)), model.Info()
	if scores.Accuracy < 0.98 || scores.ECE > 0.03 || info.Examples != 3000 || info.Estimate == nil || info.Estimate.Accuracy < 0.97 || last < 0.9 {
		t.Errorf("got %+v from %+v, with progress %v", scores.Summary, info, last)
	}
}

func TestStreamRefuses(t *testing.T) {
	examples := madeUp(6, 10, twoLabels...)
	for want, c := range map[string]struct {
		classify.Config
		examples []classify.Example
	}{
		"count it":         {classify.Config{Algorithm: classify.NaiveBayes}, examples},
		"leave out folds":  {classify.Config{Folds: 3}, examples},
		"hashes its terms": {classify.Config{TFIDF: &tfidf.Config{MinDF: 2}}, examples},
		"raise max-labels": {classify.Config{MaxLabels: 1}, examples},
		"no examples":      {},
		"the only label":   {examples: examples[:1]},
		"have no terms":    {examples: []classify.Example{{Label: "a"}, {Label: "b"}}},
	} {
		if _, err := classify.TrainStream(t.Context(), classify.Examples(c.examples), c.Config, 0); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	config := classify.Config{Progress: func(float64) { cancel() }}
	if _, err := classify.TrainStream(ctx, classify.Examples(examples), config, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
	cancel()
}

func ExampleTrainStream() {
	examples := func(yield func(classify.Example, error) bool) { // as if read from a large file
		for i := range 500 {
			if !yield(classify.Example{Text: fmt.Sprint("win ", i, " prizes"), Label: "spam"}, nil) ||
				!yield(classify.Example{Text: fmt.Sprint("lunch in room ", i), Label: "ham"}, nil) {
				return
			}
		}
	}
	model, err := classify.TrainStream(context.Background(), examples, classify.Config{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Predict("you win").Label)
	// Output: spam
}
