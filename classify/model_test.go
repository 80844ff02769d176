package classify_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/tfidf"
)

// everyLabel is more than any model here has.
const everyLabel = 1000

func configs() map[string]classify.Config {
	mixed := analysis.Config{Words: analysis.Range{Min: 1, Max: 3}, Chars: analysis.Range{Min: 2, Max: 4}, StopWords: []string{"the"}}
	across := analysis.Config{Chars: analysis.Range{Min: 1, Max: 3}, CharsIn: analysis.InText}
	return map[string]classify.Config{
		"default":    {},
		"stemmed":    {Analysis: analysis.Config{Stemmer: "en", StopWords: []string{"the", "a"}, StripHTML: true}},
		"logistic":   {Algorithm: classify.Logistic},
		"nb":         {Algorithm: classify.NaiveBayes},
		"complement": {Algorithm: classify.ComplementNaiveBayes, TFIDF: &tfidf.Config{}},
		"letters":    classify.LetterNGrams(),
		"mixed":      {TFIDF: &tfidf.Config{Analysis: mixed, Weighting: tfidf.Weighting{TF: tfidf.SublinearTF, Balance: true}}},
		"hashed":     {Algorithm: classify.Logistic, TFIDF: &tfidf.Config{Analysis: across, HashColumns: 4096}},
	}
}

func oddTexts() []string {
	return []string{
		"apple", "Apples, WRENCHES & <b>tigers</b>!", "apple apple appleish applezz applezz", "  ,  ", "İstanbul ﬁ ǅ applé \xff\xfe cloudy",
		"東京 😀 tigerlike", "the the", strings.Repeat("wrenched unheardof cloud ", 200), strings.Repeat("apple", 100),
	}
}

// Every algorithm and kind of feature keeps the same promises, on every shape of labels.
func TestEveryKindOfModel(t *testing.T) {
	shapes := map[string]func(seed uint64) []classify.Example{
		"two":   func(seed uint64) []classify.Example { return madeUp(seed, 100, twoLabels...) },
		"many":  func(seed uint64) []classify.Example { return madeUp(seed, 500, manyLabels...) },
		"multi": func(seed uint64) []classify.Example { return paired(madeUp(seed, 400, fourLabels...)) },
	}
	for name, config := range configs() {
		for shape, examples := range shapes {
			t.Run(name+"/"+shape, func(t *testing.T) {
				config := config
				config.Threads = 1
				model, report := train(t, examples(1), config)
				config.Threads = 3
				again, _ := train(t, examples(1), config)
				loaded := reload(t, model)
				if file := save(t, model); !bytes.Equal(file, save(t, again)) || !bytes.Equal(file, save(t, loaded)) {
					t.Error("the file depends on the threads, or changes on loading")
				}
				f1 := evaluate(loaded, examples(2)).MacroF1
				if f1 < 0.7 || math.Abs(report.Estimate.MacroF1-f1) > 0.1 || report.Unconverged {
					t.Errorf("macro-F1 %.3f, estimated as %.3f; unconverged: %t", f1, report.Estimate.MacroF1, report.Unconverged)
				}
				for _, text := range oddTexts() {
					if !slices.Equal(model.Rank(text, everyLabel), loaded.Rank(text, everyLabel)) {
						t.Errorf("loading changes the answer to %.30q", text)
					}
					checkRanking(t, loaded, text)
					checkExplanations(t, loaded, text)
				}
				for _, text := range []string{"", "привет"} {
					if p := loaded.Predict(text); p != (classify.Prediction{}) && (name != "hashed" || text == "") {
						t.Errorf("%q has no known term, and got %+v", text, p)
					}
				}
			})
		}
	}
}

func checkRanking(tb testing.TB, model *classify.Model, text string) {
	tb.Helper()
	ranked, sum := model.Rank(text, everyLabel), 0.0
	if len(ranked) == 0 {
		return
	}
	for i, p := range ranked {
		sum += p.Probability
		if !(p.Probability >= 0 && p.Probability <= ranked[max(i-1, 0)].Probability && p.Probability <= 1) {
			tb.Fatalf("%.30q: bad probabilities in %+v", text, ranked)
		}
	}
	if !model.MultiLabel() {
		checkNear(tb, "the sum of the probabilities", sum, 1, 1e-9)
	}
	for _, n := range []int{0, 1, 3, 9, 1000} {
		if top := model.AppendRank(ranked[:1:1], text, n)[1:]; !slices.Equal(top, ranked[:min(n, len(ranked))]) {
			tb.Errorf("%.30q: the top %d are %+v of %+v", text, n, top, ranked)
		}
	}
	if p, all := model.Predict(text), model.PredictAll(text); p.Accepted != (len(all) > 0) || p.Accepted && p.Probability != all[0].Probability {
		tb.Errorf("%.30q: Predict gives %+v, and PredictAll %+v", text, p, all)
	}
}

func checkExplanations(t *testing.T, model *classify.Model, text string) {
	t.Helper()
	for _, p := range model.AppendRank(nil, text, 2) {
		e, err := model.Explain(text, p.Label)
		check(t, err)
		sum, previous := e.Base, 0
		for _, word := range e.Words {
			if word.Start < previous || word.End < word.Start || word.End > len(text) {
				t.Fatalf("%.30q: bad place %+v", text, word)
			}
			sum, previous = sum+word.Weight, word.Start
		}
		checkNear(t, "the score explained", e.Score, p.Score, 0)
		checkNear(t, "the sum of the contributions", sum, p.Score, 1e-9*(1+math.Abs(p.Score)))
	}
}

func TestExplainPointsAtTheOriginalWords(t *testing.T) {
	const text = "İt is  the APPLEish, not wrenching"
	for name, config := range configs() {
		model, _ := train(t, madeUp(1, 200, twoLabels...), config)
		e, err := model.Explain(text, "apple")
		check(t, err)
		slices.SortFunc(e.Words, func(a, b classify.Contribution) int { return int(math.Copysign(1, b.Weight-a.Weight)) })
		most, least := e.Words[0], e.Words[len(e.Words)-1]
		if strings.TrimSuffix(text[most.Start:most.End], ",") != "APPLEish" || text[least.Start:least.End] != "wrenching" || least.Weight >= 0 {
			t.Errorf("%s: got %+v", name, e.Words)
		}
		if _, err := model.Explain(text, "pear"); err == nil {
			t.Errorf("%s explains a label that it lacks", name)
		}
	}
}

func TestStrongestTerms(t *testing.T) {
	for _, algorithm := range []classify.Algorithm{classify.SVM, classify.NaiveBayes} {
		model, _ := train(t, madeUp(1, 400, fourLabels...), classify.Config{Algorithm: algorithm})
		for label, terms := range model.StrongestTerms(3) {
			if len(terms) != 3 || terms[0].Weight < terms[2].Weight || !strings.Contains(terms[2].Text, fourLabels[label]) {
				t.Errorf("%s has %+v for %s", algorithm, terms, fourLabels[label])
			}
		}
	}
}

func TestPredictIsConcurrentAndAllocatesNothing(t *testing.T) {
	model, _ := train(t, madeUp(1, 400, manyLabels...), classify.Config{})
	var group sync.WaitGroup
	for _, text := range oddTexts() {
		want := model.Predict(text)
		group.Go(func() {
			for range 50 {
				if got := model.Predict(text); got != want {
					t.Errorf("got %+v, want %+v", got, want)
				}
			}
		})
	}
	group.Wait()

	// The least of many runs, since a pool may drop its memory at any time.
	top, least := make([]classify.Prediction, 0, 3), math.Inf(1)
	for range 20 {
		least = min(least, testing.AllocsPerRun(1, func() {
			model.Predict("very appleish, unheardof")
			model.AppendRank(top, "very appleish, unheardof", 3)
		}))
	}
	checkNear(t, "the number of allocations", least, 0, 0)
}

func TestRejection(t *testing.T) {
	// Near-copies of the examples would be easier than the texts that were held out.
	distinct := func(seed uint64) []classify.Example {
		examples := madeUp(seed, 2000, manyLabels...)
		for i, filler := range overlapping(seed, len(examples), 0) {
			examples[i].Text += " " + filler.Text
		}
		return examples
	}
	model, _ := train(t, distinct(1), classify.Config{Cost: 1, Folds: 20}) // Its folds' models are nearly the final one.
	strict, err := model.WithRejectRate(0.2)
	check(t, err)
	strict = reload(t, strict)
	test := distinct(2)
	checkNear(t, "the share rejected", float64(evaluate(strict, test).Unknown)/2000, 0.2, 0.07)
	checkNear(t, "the number that the first model rejects", float64(evaluate(model, test).Unknown), 0, 0)
	if p := strict.Predict("the a of"); p.Label != "" || p.Accepted || p.Probability == 0 || p.Probability >= strict.Info().MinConfidence {
		t.Errorf("got %+v", p)
	}

	unvalidated, _ := train(t, test, classify.Config{Folds: 1})
	_, noRate := unvalidated.WithRejectRate(0.1)
	_, percent := model.WithRejectRate(5)
	_, notANumber := model.WithMinConfidence(math.NaN())
	if noRate == nil || percent == nil || notANumber == nil {
		t.Errorf("want three errors, got %v, %v and %v", noRate, percent, notANumber)
	}
}

func TestNaiveBayesAllocatesNothingOnceWarm(t *testing.T) {
	model, _ := train(t, madeUp(1, 60, fourLabels...), classify.Config{Algorithm: classify.NaiveBayes})
	least := math.Inf(1)
	for range 20 {
		least = min(least, testing.AllocsPerRun(1, func() { model.Predict("very appleish, unheardof") }))
	}
	checkNear(t, "the number of allocations", least, 0, 0)
}
