package classify_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/tfidf"
)

// lexicon is made-up words, whose spelling says nothing of their label.
type lexicon struct {
	wordsOf map[string][]string
	vectors *classify.Vectors
}

// newLexicon puts the vectors of each label's words around a point, with so much noise.
func newLexicon(t *testing.T, labels []string, noise float64) lexicon {
	t.Helper()
	const wordsOfLabel = 40
	dimensions := max(24, len(labels))
	random, l := rand.New(rand.NewPCG(1, 2)), lexicon{wordsOf: map[string][]string{}}
	var file bytes.Buffer
	for i := range wordsOfLabel * len(labels) {
		word, label := make([]byte, 7), i%len(labels)
		for at := range word {
			word[at] = byte('a' + random.IntN(26))
		}
		l.wordsOf[labels[label]] = append(l.wordsOf[labels[label]], string(word))
		file.Write(bytes.ToUpper(word)) // Words are matched as the analysis spells them.
		for j := range dimensions {
			x := noise * random.NormFloat64()
			if j == label {
				x++
			}
			fmt.Fprintf(&file, " %.3f", x)
		}
		file.WriteByte('\n')
	}
	var err error
	l.vectors, err = classify.ReadVectors(t.Context(), &file, 0)
	check(t, err)
	return l
}

// examples have two of their label's words, from the first to before the last.
func (l lexicon) examples(labels []string, n, first, last int) (examples []classify.Example) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range n {
		label := labels[i%len(labels)]
		words := l.wordsOf[label][first:last]
		examples = append(examples, classify.Example{Text: words[random.IntN(len(words))] + " and " + words[random.IntN(len(words))], Label: label})
	}
	return examples
}

func TestVectorsTeachUnseenWords(t *testing.T) {
	for name, c := range map[string]struct {
		labels     []string
		config     classify.Config
		multiLabel bool
	}{
		"two labels":    {labels: twoLabels},
		"many labels":   {labels: manyLabels},
		"logistic":      {labels: fourLabels, config: classify.Config{Algorithm: classify.Logistic}},
		"no validation": {labels: fourLabels, config: classify.Config{Folds: 1}},
		"multi-label":   {labels: fourLabels, multiLabel: true},
		"pruned":        {labels: fourLabels, config: classify.Config{MaxSize: 8000}},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLexicon(t, c.labels, 0.05)
			examples, test := l.examples(c.labels, 15*len(c.labels), 0, 20), l.examples(c.labels, 200, 20, 40)
			if c.multiLabel {
				examples = paired(examples)
			}
			plain, _ := train(t, examples, c.config)
			c.config.Vectors = l.vectors
			model, _ := train(t, examples, c.config)
			file := save(t, model)
			if c.config.MaxSize > 0 && int64(len(file)) > c.config.MaxSize {
				t.Errorf("the file has %d bytes", len(file))
			}
			model = reload(t, model)
			if was, now := evaluate(plain, test).Accuracy, evaluate(model, test).Accuracy; was > 0.7 || now < 0.9 {
				t.Errorf("the accuracy on unseen words went from %.2f to %.2f", was, now)
			}

			e, err := model.Explain(test[0].Text, test[0].Label)
			check(t, err)
			sum := e.Base
			for _, word := range e.Words {
				sum += word.Weight
			}
			checkNear(t, "the explanation's sum", sum, e.Score, 1e-9)
			if e.Words[0].Start != 0 || e.Words[0].Weight <= 0 {
				t.Errorf("the first word does not push for its label: %+v", e)
			}

			c.config.Threads = 3
			if again, _ := train(t, examples, c.config); !bytes.Equal(save(t, again), file) {
				t.Error("the model depends on the threads")
			}
		})
	}
}

func TestVectorsWithHundredsOfLabels(t *testing.T) {
	labels := make([]string, 210)
	for i := range labels {
		labels[i] = fmt.Sprint("label", i)
	}
	l := newLexicon(t, labels, 0.02)
	model, _ := train(t, l.examples(labels, 5*len(labels), 0, 20), classify.Config{Vectors: l.vectors})
	if accuracy := evaluate(model, l.examples(labels, len(labels), 20, 40)).Accuracy; accuracy < 0.9 {
		t.Errorf("the accuracy on unseen words is %.2f, with %s", accuracy, model.Info().Recipe)
	}
}

func TestUselessVectorsAreLeftOut(t *testing.T) {
	l := newLexicon(t, fourLabels, 1000)
	examples := l.examples(fourLabels, 1200, 0, 40)
	for i := range examples { // The words that have vectors become noise.
		examples[i].Label = fourLabels[i/300]
		if i%3 != 0 {
			examples[i].Text += " " + examples[i].Label
		}
	}
	plain, _ := train(t, examples, classify.Config{})
	model, _ := train(t, examples, classify.Config{Vectors: l.vectors})
	if recipe := model.Info().Recipe; !strings.HasSuffix(recipe, "which did not help") {
		t.Error("the recipe is", recipe)
	}
	if got, want := model.Predict(examples[1].Text), plain.Predict(examples[1].Text); got != want {
		t.Errorf("got %v, and without vectors %v", got, want)
	}
}

func TestVectorsThatCannotApply(t *testing.T) {
	l := newLexicon(t, twoLabels, 0.1)
	for want, config := range map[string]classify.Config{
		"naive Bayes":       {Vectors: l.vectors, Algorithm: classify.NaiveBayes},
		"built-in features": {Vectors: l.vectors, TFIDF: &tfidf.Config{}},
		"ReadVectors":       {Vectors: new(classify.Vectors)},
		"none of the words": {Vectors: l.vectors},
	} {
		_, _, err := classify.Train(t.Context(), classify.Examples(madeUp(1, 30, twoLabels...)), config)
		if _, isOption := errors.AsType[*fault.OptionError](err); !isOption || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestVectorsOnRealData(t *testing.T) {
	needData(t)
	vectors, err := classify.ReadVectors(t.Context(), bytes.NewReader(testenv.ReadShared(t, "data/vectors/en.vec.zst")), 0)
	check(t, err)
	config := classify.Config{Vectors: vectors}

	for _, c := range []struct {
		ofLabel string
		floor   float64
	}{{"10", 0.67}, {"50", 0.80}} {
		t.Run(c.ofLabel+" a label", func(t *testing.T) {
			const testRows = 2500
			seedsOf, mean := map[string]int{"sst2": 3, "trec6": 3, "20ng": 1, "banking77": 1, "clinc150": 1}, 0.0
			for set, seeds := range seedsOf {
				for seed := range seeds {
					examples, test := makeSplit(t, "few", set, c.ofLabel, fmt.Sprint(seed+1))
					model, _ := train(t, examples, config)
					mean += evaluate(model, test[:min(len(test), testRows)]).Accuracy / float64(seeds*len(seedsOf))
				}
			}
			t.Logf("mean accuracy %.4f", mean)
			if mean < c.floor {
				t.Error("want at least", c.floor)
			}
		})
	}
	t.Run("a whole set", func(t *testing.T) {
		examples, test := readSet(t, "sms", "train"), readSet(t, "sms", "test")
		plain, _ := train(t, examples, classify.Config{})
		model, _ := train(t, examples, config)
		if was, now := evaluate(plain, test).Accuracy, evaluate(model, test).Accuracy; now < was-0.003 {
			t.Errorf("the accuracy fell from %.4f to %.4f", was, now)
		}
	})
}
