package classify_test

import (
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/tfidf"
)

func TestEstimatesAreThoseOfThePrunedModel(t *testing.T) {
	needData(t)
	examples := shuffled(readSet(t, "zh-waimai", "train"))
	examples, test := examples[:4000], examples[4000:]
	for name, config := range map[string]classify.Config{"svm": {}, "nb": {Algorithm: classify.NaiveBayes}, "stream": {}} {
		config.MaxSize, config.TargetRecall = 7000, byLabel{"positive": 0.9}
		var model *classify.Model
		var err error
		if name == "stream" {
			config.TFIDF, config.MaxSize = &tfidf.Config{HashColumns: 4096}, 0
			model, err = classify.TrainStream(t.Context(), classify.Examples(examples), config, 0)
			check(t, err)
			config.MaxSize = int64(len(save(t, model)) - 1800)
			model, err = classify.TrainStream(t.Context(), classify.Examples(examples), config, 0)
		} else {
			model, _, err = classify.Train(t.Context(), classify.Examples(examples), config)
		}
		check(t, err)
		if size := len(save(t, model)); int64(size) > config.MaxSize {
			t.Errorf("%s has %d bytes", name, size)
		}
		scores := evaluate(model, test)
		strict, err := model.WithRejectRate(0.1)
		check(t, err)
		checkNear(t, name+": the recall", scoresOf(t, scores, "positive").Recall, 0.91, 0.04)
		checkNear(t, name+": the estimate", model.Info().Estimate.Accuracy, scores.Accuracy, 0.04)
		checkNear(t, name+": the share rejected", shareUnknown(strict, test), 0.1, 0.04)
	}
}
