package classify_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

// An author's name gives the label away, and nothing else does.
func TestGroupsStayInOneFold(t *testing.T) {
	examples := overlapping(1, 600, 0)
	for i := range examples {
		author := i % 60
		examples[i].Text += fmt.Sprintf(" %c", '一'+author)
		examples[i].Label = twoLabels[author%2]
	}
	_, flattered := train(t, examples, classify.Config{})
	for i := range examples {
		examples[i].Group = fmt.Sprint(i % 60)
	}
	_, honest := train(t, examples, classify.Config{})
	checkNear(t, "the estimate for known authors", flattered.Estimate.Accuracy, 1, 0.05)
	checkNear(t, "the estimate for new authors", honest.Estimate.Accuracy, 0.5, 0.1)
	for row, fold := range honest.FoldOf {
		if fold != honest.FoldOf[row%60] {
			t.Fatalf("row %d left its group", row)
		}
	}
}

func TestNearCopiesStayInOneFold(t *testing.T) {
	const n = 200
	examples := overlapping(1, n, 0.5)
	_, distinct := train(t, examples, classify.Config{})
	for i, example := range examples {
		examples = append(examples, classify.Example{Text: fmt.Sprintf("Fwd: %s [#%d]", example.Text, i), Label: example.Label})
	}
	_, report := train(t, examples, classify.Config{})
	if distinct.NearCopies != 0 || report.NearCopies != n || !slices.Equal(report.FoldOf[:n], report.FoldOf[n:]) {
		t.Errorf("found %d near-copies among distinct texts, and %d of %d, in the folds %v", distinct.NearCopies, report.NearCopies, n, report.FoldOf)
	}
}

func TestLoneLabelsAreReportedApart(t *testing.T) {
	examples := append(madeUp(1, 80, fourLabels...), classify.Example{Text: "a zebra", Label: "zebra"}, classify.Example{Text: "the yak", Label: "yak"})
	model, report := train(t, examples, classify.Config{})
	isLone := func(s classify.Suspect) bool { return s.Row >= 80 }
	if !slices.Equal(report.LoneLabels, []string{"yak", "zebra"}) || report.LoneRows != 2 || slices.ContainsFunc(report.Suspects, isLone) {
		t.Errorf("got %v on %d rows, and the suspects %v", report.LoneLabels, report.LoneRows, report.Suspects)
	}
	if e := report.Estimate; e.Examples != 80 || e.MacroF1 < 0.9 || len(report.Answers) != 82 || len(model.Labels()) != 6 {
		t.Errorf("got %+v on %d examples", e.Summary, e.Examples)
	}
}

func TestWeightIsAsGoodAsRepeats(t *testing.T) {
	weighted := overlapping(1, 100, 0.4)
	repeated := slices.Clone(weighted)
	for i := 0; i < len(weighted); i += 4 {
		repeated = append(repeated, weighted[i], weighted[i])
		weighted[i].Weight = 3
	}
	for algorithm, allowed := range map[classify.Algorithm]float64{classify.NaiveBayes: 1e-9, classify.SVM: 0.03, classify.Logistic: 0.03} {
		config := classify.LetterNGrams() // Its features do not depend on the corpus.
		config.Algorithm, config.Folds = algorithm, 1
		if algorithm != classify.NaiveBayes {
			config.Cost = 0.01
		}
		a, _ := train(t, weighted, config)
		b, _ := train(t, repeated, config)
		for _, example := range overlapping(2, 20, 0.5) {
			checkNear(t, "the score of "+string(algorithm), a.AppendProbabilities(nil, example.Text)[1].Score, b.AppendProbabilities(nil, example.Text)[1].Score, allowed)
		}
	}
}
