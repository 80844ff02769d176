package classify_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/tfidf"
)

func columnsOf(examples []classify.Example) (texts, labels []string) {
	for _, example := range examples {
		texts, labels = append(texts, example.Text), append(labels, example.Label)
	}
	return texts, labels
}

func TestMatchesSklearn(t *testing.T) {
	examples, test := readSet(t, "trec6", "train"), readSet(t, "trec6", "test")
	question := map[string][]string{}
	question["texts"], question["labels"] = columnsOf(examples)
	question["test_texts"], question["test_labels"] = columnsOf(test)
	var want struct {
		Scores, LogProbabilities map[string][][]float64
		Accuracy, MacroF1        float64
		Precision, Recall        []float64
	}
	testenv.AskPython(t, "testdata/reference.py", question, &want)

	models := map[string]*classify.Model{}
	for name, config := range map[string]classify.Config{
		"nb":           {Algorithm: classify.NaiveBayes},
		"complement":   {Algorithm: classify.ComplementNaiveBayes, Alpha: 0.3},
		"balanced nb":  {Algorithm: classify.NaiveBayes, BalanceClasses: true},
		"svm":          {Cost: 1},
		"balanced svm": {Cost: 1, BalanceClasses: true},
	} {
		config.TFIDF, config.Uncalibrated = new(tfidf.Sklearn()), true
		model, _ := train(t, examples, config)
		model = reload(t, model)
		models[name] = model
		logProbabilities, allowed := want.LogProbabilities[name], 1e-9
		if logProbabilities == nil {
			allowed = 0.05 // The solver stops early, and the weights are pruned and rounded.
		}
		worst := 0.0
		for row, example := range test {
			for _, p := range model.Rank(example.Text, everyLabel) {
				label := slices.Index(model.Labels(), p.Label)
				worst = max(worst, math.Abs(p.Score-want.Scores[name][row][label]))
				if logProbabilities != nil {
					worst = max(worst, math.Abs(math.Log(p.Probability)-logProbabilities[row][label]))
				}
			}
		}
		t.Logf("%s differs by up to %.2g", name, worst)
		if !(worst > 0 && worst < allowed) {
			t.Errorf("%s: want below %g", name, allowed)
		}
	}

	got := evaluate(models["nb"], test)
	checkNear(t, "accuracy", got.Accuracy, want.Accuracy, 1e-12)
	checkNear(t, "macro-F1", got.MacroF1, want.MacroF1, 1e-12)
	for i, label := range got.Labels {
		checkNear(t, "precision", label.Precision, want.Precision[i], 1e-12)
		checkNear(t, "recall", label.Recall, want.Recall[i], 1e-12)
	}
}

func TestLetterNGrams(t *testing.T) {
	examples, test := readShared(t, "articles/en-fr-train.jsonl"), readShared(t, "articles/en-fr-test.jsonl")
	model, _ := train(t, examples, classify.LetterNGrams())
	if terms := model.Info().Terms; terms != 980 {
		t.Errorf("%d features, want 980", terms)
	}
	ranked := model.Rank("My tailor is rich", everyLabel)
	checkNear(t, "en", ranked[0].Score, -171.2241, 5e-5)
	checkNear(t, "fr", ranked[1].Score, -182.9488, 5e-5)

	config := classify.LetterNGrams()
	config.Algorithm = classify.Logistic
	logistic, _ := train(t, examples, config)
	checkNear(t, "accuracy of naive Bayes", evaluate(model, test).Accuracy, 1, 0)
	checkNear(t, "accuracy of logistic regression", evaluate(logistic, test).Accuracy, 1, 0)
}
