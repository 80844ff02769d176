package classify_test

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

func TestAnyNumberOfThreadsWorks(t *testing.T) {
	examples := madeUp(1, 40, fourLabels...)
	var texts []string
	for _, example := range examples {
		texts = append(texts, example.Text)
	}
	run := func(threads int) (results []any) {
		for _, algorithm := range []classify.Algorithm{classify.SVM, classify.Logistic, classify.NaiveBayes} {
			config := classify.Config{Algorithm: algorithm, Threads: threads}
			model, _ := train(t, examples, config)
			picked, err := classify.Pick(t.Context(), texts, 3, classify.PickConfig{Model: model, Threads: threads})
			check(t, err)
			results = append(results, save(t, model), picked)
		}
		streamed, err := classify.TrainStream(t.Context(), classify.Examples(examples), classify.Config{Threads: threads}, 0)
		check(t, err)
		var counts bytes.Buffer
		check(t, classify.Count(t.Context(), &counts, classify.Examples(examples), classify.Config{Threads: threads}))
		counted, err := classify.TrainCounts(t.Context(), bytes.NewReader(counts.Bytes()), classify.Config{Threads: threads})
		check(t, err)
		return append(results, save(t, streamed), counts.Bytes(), save(t, counted))
	}
	if !reflect.DeepEqual(run(math.MaxInt), run(1)) {
		t.Error("the results differ from those of one thread")
	}
}
