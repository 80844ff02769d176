package classify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/tfidf"
)

// valued gives made-up texts a number that their label mostly decides.
func valued(seed uint64, n int, unit float64) []classify.Example {
	examples, random := madeUp(seed, n, fourLabels...), rand.New(rand.NewPCG(seed, 1))
	for i, e := range examples {
		examples[i] = classify.Example{Text: e.Text, Value: unit * (100 + float64(slices.Index(fourLabels, e.Label)) + 0.3*random.NormFloat64())}
	}
	return examples
}

func readNumbers(t *testing.T, set, part string) []classify.Example {
	t.Helper()
	examples := readSet(t, set, part)
	for i, e := range examples {
		value, err := strconv.ParseFloat(e.Label, 64)
		check(t, err)
		examples[i] = classify.Example{Text: e.Text, Value: value}
	}
	return examples
}

func scoreNumbers(t *testing.T, model *classify.Model, examples []classify.Example) *classify.NumberScores {
	t.Helper()
	scores, _, err := model.EvaluateNumbers(t.Context(), classify.Examples(examples))
	check(t, err)
	return scores
}

// The peer is RidgeCV on word 1-2-grams and character 2-5-grams.
func TestNumbersBeatRidge(t *testing.T) {
	needData(t)
	ratio := 0.0
	for set, ridge := range map[string]float64{"alexa-stars": 0.843, "emobank-valence": 0.294, "story-points": 2.721} {
		model, _ := train(t, readNumbers(t, set, "train"), classify.Config{Numeric: true})
		scores := scoreNumbers(t, model, readNumbers(t, set, "test"))
		t.Logf("%s: %+v", set, *scores)
		checkNear(t, "the coverage on "+set, scores.Coverage, classify.Coverage, 0.03)
		if scores.RMSE > 1.02*ridge {
			t.Errorf("%s has an RMSE over 2%% above %g", set, ridge)
		}
		ratio += scores.RMSE / ridge / 3
	}
	if ratio > 1 {
		t.Errorf("the RMSE is on average %.3f of the peer's", ratio)
	}
}

func TestPrunedNumbersKeepTheirWord(t *testing.T) {
	needData(t)
	model, _ := train(t, readNumbers(t, "emobank-valence", "train"), classify.Config{Numeric: true, MaxSize: 5000})
	scores := scoreNumbers(t, model, readNumbers(t, "emobank-valence", "test"))
	checkNear(t, "the coverage", scores.Coverage, classify.Coverage, 0.025)
	checkNear(t, "the estimate", model.Info().NumberEstimate.RMSE, scores.RMSE, 0.012)
	if size := len(save(t, model)); size > 5000 {
		t.Error("the size is", size)
	}
}

func TestRidgeMatchesSklearn(t *testing.T) {
	examples := valued(1, 80, 1)
	for i, e := range examples {
		words := slices.DeleteFunc(strings.Fields(strings.ToLower(e.Text)), func(word string) bool { return word[0] < 'a' || word[0] > 'z' })
		examples[i].Text = strings.Join(words, " ")
	}
	var want []float64
	testenv.AskPython(t, "testdata/ridge.py", examples, &want)
	model, _ := train(t, examples, classify.Config{Numeric: true, Cost: 1.5, Folds: 1, TFIDF: &tfidf.Config{}})
	for i, e := range examples {
		checkNear(t, e.Text, model.PredictNumber(e.Text).Value, want[i], 0.02)
	}
}

func TestEveryKindOfNumericModel(t *testing.T) {
	grouped := valued(1, 300, 1)
	for i := range grouped {
		grouped[i].Group, grouped[i].Weight = fmt.Sprint(i%7), float64(1+i%3)
	}
	for name, c := range map[string]struct {
		examples []classify.Example
		unit     float64
		config   classify.Config
	}{
		"tiny values": {valued(1, 300, 1e-9), 1e-9, classify.Config{}},
		"huge values": {valued(1, 300, 1e20), 1e20, classify.Config{}},
		"groups":      {grouped, 1, classify.Config{}},
		"tfidf":       {valued(1, 300, 1), 1, classify.Config{TFIDF: &tfidf.Config{}}},
		"no folds":    {valued(1, 300, 1), 1, classify.Config{Folds: 1}},
	} {
		c.config.Numeric, c.config.Threads = true, 1
		model, _ := train(t, c.examples, c.config)
		c.config.Threads = 3
		if again, _ := train(t, c.examples, c.config); !slices.Equal(save(t, again), save(t, model)) {
			t.Errorf("%s: the threads change the model", name)
		}
		model, test := reload(t, model), valued(2, 400, c.unit)
		if s := scoreNumbers(t, model, test); s.RMSE > 0.6*s.ConstantRMSE || s.Coverage < 0.84 {
			t.Errorf("%s scores %+v", name, *s)
		}
		for _, e := range append(test[:20], classify.Example{}, classify.Example{Text: "привет"}) {
			checkNumber(t, model, e.Text, c.unit)
		}
	}
}

func checkNumber(t *testing.T, model *classify.Model, text string, unit float64) {
	t.Helper()
	n, info := model.PredictNumber(text), model.Info()
	if !slices.IsSorted([]float64{info.Least, n.Low, n.Value, n.High, info.Most}) {
		t.Errorf("%q gets %+v", text, n)
	}
	e, err := model.Explain(text, "")
	check(t, err)
	sum := e.Base
	for _, word := range e.Words {
		sum += word.Weight
	}
	checkNear(t, "the sum for "+text, min(max(sum, info.Least), info.Most), n.Value, 1e-9*unit)
}

func TestWeightsMoveANumber(t *testing.T) {
	examples := []classify.Example{{Text: "same", Value: 0}, {Text: "same", Value: 10, Weight: 9}, {Text: "other", Value: 5}}
	model, _ := train(t, examples, classify.Config{Numeric: true})
	checkNear(t, "the value", model.PredictNumber("same").Value, 9, 0.5)
}

func TestVectorsHelpANumber(t *testing.T) {
	l := newLexicon(t, twoLabels, 0.1)
	numbered := func(examples []classify.Example) []classify.Example {
		for i, e := range examples {
			examples[i] = classify.Example{Text: e.Text, Value: float64(slices.Index(twoLabels, e.Label))}
		}
		return examples
	}
	examples, test := numbered(l.examples(twoLabels, 60, 0, 20)), numbered(l.examples(twoLabels, 60, 20, 40))
	plain, _ := train(t, examples, classify.Config{Numeric: true})
	model, _ := train(t, examples, classify.Config{Numeric: true, Vectors: l.vectors})
	if was, now := scoreNumbers(t, plain, test).RMSE, scoreNumbers(t, model, test).RMSE; now > 0.8*was {
		t.Errorf("the RMSE went from %.3f to %.3f", was, now)
	}
}

func TestNumbersAndLabelsDoNotMix(t *testing.T) {
	for want, c := range map[string]struct {
		examples []classify.Example
		config   classify.Config
	}{
		"the only value is 3":  {[]classify.Example{{Text: "a", Value: 3}, {Text: "b", Value: 3}}, classify.Config{Numeric: true}},
		"has the value NaN":    {[]classify.Example{{Text: "a", Value: math.NaN()}}, classify.Config{Numeric: true}},
		"needs a Value":        {madeUp(1, 4, twoLabels...), classify.Config{Numeric: true}},
		"only a numeric model": {valued(1, 4, 1), classify.Config{}},
		"algorithm applies":    {valued(1, 4, 1), classify.Config{Numeric: true, Algorithm: classify.NaiveBayes}},
	} {
		if _, _, err := classify.Train(t.Context(), classify.Examples(c.examples), c.config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	model, _ := train(t, valued(1, 30, 1), classify.Config{Numeric: true})
	_, err := model.WithRejectRate(0.1)
	if err == nil || model.Labels() != nil || model.Predict("appleing") != (classify.Prediction{}) {
		t.Error("a numeric model acts as one of labels")
	}
	if allocations := testing.AllocsPerRun(10, func() { model.PredictNumber("appleing 12345 unheardof, unheardof, the") }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
