package classify_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/tfidf"
)

// pile has texts of five words, each text from all of one label's.
func (l lexicon) pile(labels []string, n int) (texts []string) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range n {
		words, text := l.wordsOf[labels[i%len(labels)]], ""
		for _, gap := range []string{"", " ", " and ", " ", " "} {
			text += gap + words[random.IntN(len(words))]
		}
		texts = append(texts, text)
	}
	return texts
}

func TestAPileTeachesUnseenWords(t *testing.T) {
	for name, c := range map[string]struct {
		labels                  []string
		config                  classify.Config
		multiLabel, withVectors bool
	}{
		"two labels":    {labels: twoLabels},
		"many labels":   {labels: manyLabels},
		"logistic":      {labels: fourLabels, config: classify.Config{Algorithm: classify.Logistic}},
		"no validation": {labels: fourLabels, config: classify.Config{Folds: 1}},
		"stems":         {labels: fourLabels, config: classify.Config{Analysis: analysis.Config{Stemmer: "en"}}},
		"multi-label":   {labels: fourLabels, multiLabel: true},
		"with vectors":  {labels: fourLabels, withVectors: true},
		"pruned":        {labels: fourLabels, config: classify.Config{MaxSize: 8000}},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLexicon(t, c.labels, 3) // The vectors are mostly noise.
			examples, test := l.examples(c.labels, 15*len(c.labels), 0, 20), l.examples(c.labels, 200, 20, 40)
			if c.multiLabel {
				examples = paired(examples)
			}
			if c.withVectors {
				c.config.Vectors = l.vectors
			}
			plain, _ := train(t, examples, c.config)
			pile := slices.Concat(l.pile(c.labels, 250*len(c.labels)), textsOf(examples), []string{"", " "})
			c.config.Unlabelled, c.config.Threads = tfidf.Texts(pile), 1
			model, report := train(t, examples, c.config)
			file := save(t, model)
			if c.config.MaxSize > 0 && int64(len(file)) > c.config.MaxSize || report.Unlabelled < 250*len(c.labels) {
				t.Errorf("the file has %d bytes, from %d unlabelled texts", len(file), report.Unlabelled)
			}
			model = reload(t, model)
			if was, now := evaluate(plain, test).Accuracy, evaluate(model, test).Accuracy; was > 0.7 || now < 0.9 {
				t.Errorf("the accuracy on unseen words went from %.2f to %.2f, with %s", was, now, model.Info().Recipe)
			}

			e, err := model.Explain(pile[0], c.labels[0])
			check(t, err)
			sum := e.Base
			for _, word := range e.Words {
				sum += word.Weight
			}
			checkNear(t, "the explanation's sum", sum, e.Score, 1e-9)

			slices.Reverse(pile)
			c.config.Unlabelled, c.config.Threads = tfidf.Texts(slices.Concat(pile, pile[:50])), 3
			if again, _ := train(t, examples, c.config); !bytes.Equal(save(t, again), file) {
				t.Error("the model depends on the threads, or on the pile's order or copies")
			}
		})
	}
}

func TestAPileTeachesANumericModel(t *testing.T) {
	l := newLexicon(t, twoLabels, 1)
	examples := l.examples(twoLabels, 40, 0, 20)
	for i := range examples {
		examples[i].Label, examples[i].Value = "", float64(1+4*(i%2))
	}
	model, _ := train(t, examples, classify.Config{Numeric: true, Unlabelled: tfidf.Texts(l.pile(twoLabels, 600))})
	var means [2]float64
	for i, example := range l.examples(twoLabels, 100, 20, 40) {
		means[i%2] += model.PredictNumber(example.Text).Value / 50
	}
	if means[1]-means[0] < 1 {
		t.Errorf("texts of unseen words get %.2f for 1 and %.2f for 5", means[0], means[1])
	}
}

// The labels are random, and an example's words are in no other, but are in the pile.
// So naive Bayes would know its label only from having counted it.
func TestAPileLeaksNoLabel(t *testing.T) {
	examples, random := make([]classify.Example, 400), rand.New(rand.NewPCG(7, 8))
	var pile []string
	for i := range examples {
		text := []byte(strings.Repeat("....... ", 8))
		for at := range text {
			if text[at] == '.' {
				text[at] = byte('a' + random.IntN(26))
			}
		}
		examples[i] = classify.Example{Text: string(text), Label: twoLabels[random.IntN(2)]}
		pile = append(pile, string(text), "and "+string(text))
	}
	model, report := train(t, examples, classify.Config{Unlabelled: tfidf.Texts(pile)})
	if recipe := model.Info().Recipe; !strings.Contains(recipe, "0.11 for naive Bayes") {
		t.Fatal("no labels were spread:", recipe)
	}
	checkNear(t, "the estimate", report.Estimate.Accuracy, 0.5, 0.07)
}

func TestNoTermOfOneUnlabelledTextIsReadable(t *testing.T) {
	texts := textsOf(madeUp(2, 900, fourLabels...))
	copies := []string{secret.Text, secret.Text, " " + strings.ToUpper(secret.Text)}
	config := classify.Config{Unlabelled: tfidf.Texts(slices.Concat(texts, copies, []string{"applesque appleing", "applesque appleed"}))}

	model, report := train(t, append(madeUp(1, 60, fourLabels...), secret), config)
	checkKeepsSecret(t, "in both", model)
	if !slices.ContainsFunc(model.StrongestTerms(1 << 20)[0], func(term classify.Term) bool { return term.Text == "applesque" }) || report.Unlabelled == 0 {
		t.Error("a word of two unlabelled texts is not shown")
	}
	model, _ = train(t, madeUp(1, 60, fourLabels...), config)
	if file := save(t, model); bytes.Contains(file, []byte("frotz")) || bytes.Contains(file, []byte("xjvk")) {
		t.Error("the file has a word of one unlabelled text")
	}
}

func TestUselessPilesAreLeftOut(t *testing.T) {
	examples := madeUp(1, 60, fourLabels...)
	plain, _ := train(t, examples, classify.Config{})
	for name, pile := range map[string][]string{
		"one text":        {"apple"},
		"tiny":            textsOf(madeUp(2, 5, fourLabels...)),
		"the examples":    textsOf(examples),
		"another subject": newLexicon(t, fourLabels, 1).pile(fourLabels, 600),
	} {
		model, report := train(t, examples, classify.Config{Unlabelled: tfidf.Texts(pile)})
		if got, want := model.Predict("applish tigers"), plain.Predict("applish tigers"); got != want || report.Unlabelled != 0 {
			t.Errorf("%s: got %v, and without it %v, by %s", name, got, want, model.Info().Recipe)
		}
	}
}

func TestPilesThatCannotApply(t *testing.T) {
	pile, examples := tfidf.Texts([]string{"a b", "a c"}), classify.Examples(madeUp(1, 30, twoLabels...))
	for want, config := range map[string]classify.Config{
		"naive Bayes":       {Unlabelled: pile, Algorithm: classify.NaiveBayes},
		"built-in features": {Unlabelled: pile, TFIDF: &tfidf.Config{}},
		"no text":           {Unlabelled: tfidf.Texts([]string{"", " "})},
	} {
		_, _, err := classify.Train(t.Context(), examples, config)
		if _, isOption := errors.AsType[*fault.OptionError](err); !isOption || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
	broken := errors.New("broken")
	_, _, err := classify.Train(t.Context(), examples, classify.Config{Unlabelled: func(yield func(string, error) bool) { yield("", broken) }})
	if !errors.Is(err, broken) {
		t.Errorf("got %v, want the pile's error", err)
	}
}

func cutTexts(examples []classify.Example, most int) []classify.Example {
	const characters = 1000
	examples = examples[:min(len(examples), most)]
	for i, example := range examples {
		if runes := []rune(example.Text); len(runes) > characters {
			examples[i].Text = string(runes[:characters])
		}
	}
	return examples
}

func TestPilesOnRealData(t *testing.T) {
	needData(t)
	const pileSize, strangerSize, testRows, mostLost = 10_000, 3000, 2500, 0.015
	sets := []struct {
		name, stranger string
		seeds          int
	}{{"20ng", "trec6", 1}, {"banking77", "trec6", 1}, {"trec6", "sst2", 3}, {"sst2", "banking77", 3}, {"zh-waimai", "trec6", 3}}
	piles := map[string][]string{}
	for _, set := range sets {
		piles[set.name] = textsOf(cutTexts(shuffled(readSet(t, set.name, "train")), pileSize))
	}
	for ofLabel, floor := range map[string]float64{"10": 0.67, "50": 0.765} {
		t.Run(ofLabel+" a label", func(t *testing.T) {
			t.Parallel()
			mean := 0.0
			for _, set := range sets {
				// With more examples, cross-validation can see for itself that a pile is useless.
				configs := []classify.Config{{}, {Unlabelled: tfidf.Texts(piles[set.name])}, {Unlabelled: tfidf.Texts(piles[set.stranger][:strangerSize])}}
				if ofLabel == "50" && set.seeds == 1 {
					configs = configs[:2]
				}
				accuracies := make([]float64, len(configs))
				for seed := range set.seeds {
					examples, test := makeSplit(t, "few", set.name, ofLabel, fmt.Sprint(seed+1))
					examples, test = cutTexts(examples, len(examples)), cutTexts(test, testRows)
					for i, config := range configs {
						model, _ := train(t, examples, config)
						accuracies[i] += evaluate(model, test).Accuracy / float64(set.seeds)
					}
				}
				t.Logf("%s: %.3f without a pile, with its own, and with another's", set.name, accuracies)
				if slices.Min(accuracies) < accuracies[0]-mostLost {
					t.Errorf("%s loses by a pile", set.name)
				}
				mean += accuracies[1] / float64(len(sets))
			}
			t.Logf("mean accuracy %.4f", mean)
			if mean < floor {
				t.Error("want at least", floor)
			}
		})
	}
}
