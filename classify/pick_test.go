package classify_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

func pick(t *testing.T, texts []string, n int, config classify.PickConfig) []int {
	t.Helper()
	rows, err := classify.Pick(t.Context(), texts, n, config)
	check(t, err)
	return rows
}

func textsOf(examples []classify.Example) (texts []string) {
	for _, example := range examples {
		texts = append(texts, example.Text)
	}
	return texts
}

// disguises returns near-copies of a text.
func disguises(text string, number int) []string {
	last := len(text) - 2
	return []string{
		text, " " + strings.ToUpper(text) + "!!", fmt.Sprintf("Fwd: %s [#%d]", text, number),
		text + "\n\nSent from my phone", text[:last] + text[last+1:],
	}
}

func TestPickTakesOneOfEachFamily(t *testing.T) {
	originals := []string{
		"I was charged twice for my subscription this month", "The courier left my parcel in the rain",
		"Password reset emails never reach my inbox", "Où est passée ma commande de la semaine dernière",
		"Can you change the billing address on an invoice", "外卖送得太慢了，菜都凉了，以后不会再点这家 ok",
	}
	var texts []string
	for i, text := range originals {
		texts = append(texts, disguises(text, i)...)
	}
	size := len(texts) / len(originals)
	texts = append(texts, "", " ", "?!")
	for labelled := range 3 {
		var families []int
		for _, row := range pick(t, texts, 100, classify.PickConfig{Labelled: originals[:labelled]}) {
			families = append(families, row/size)
		}
		slices.Sort(families)
		if !slices.Equal(families, []int{0, 1, 2, 3, 4, 5}[labelled:]) {
			t.Errorf("with %d labelled, picked from the families %v", labelled, families)
		}
	}
}

func TestPickLooksPastAFloodOfCopies(t *testing.T) {
	texts := []string{"Where is my parcel", "Please reset my password"}
	for i := range 10000 {
		texts = append(texts, fmt.Sprintf("Your order %d has shipped", i))
	}
	if rows := slices.Sorted(slices.Values(pick(t, texts, 5, classify.PickConfig{}))); len(rows) != 3 || rows[1] != 1 {
		t.Error("picked", rows)
	}
}

func TestPickIsVariedAndRepeatable(t *testing.T) {
	l := newLexicon(t, manyLabels, 0)
	var examples []classify.Example
	for _, example := range l.examples(manyLabels, 30*len(manyLabels), 1, 40) {
		example.Text = l.wordsOf[example.Label][0] + " " + example.Text
		examples = append(examples, example)
	}
	rows, labels := pick(t, textsOf(examples), len(manyLabels), classify.PickConfig{Threads: 1}), map[string]bool{}
	for _, row := range rows {
		labels[examples[row].Label] = true
	}
	if len(labels) != len(manyLabels) {
		t.Errorf("%d picks have %d labels", len(rows), len(labels))
	}
	if !slices.Equal(rows, pick(t, textsOf(examples), len(manyLabels), classify.PickConfig{Threads: 3})) {
		t.Error("the picks depend on the threads")
	}
}

func TestPickPrefersWhatTheModelDoubts(t *testing.T) {
	l := newLexicon(t, fourLabels, 0)
	examples, known, unseen := l.examples(fourLabels, 600, 0, 20), 200, 100
	texts := textsOf(slices.Concat(examples[:known], l.examples(fourLabels, unseen, 20, 40)))
	for _, examples := range [][]classify.Example{examples, paired(examples)} {
		model, _ := train(t, examples, classify.Config{})
		if rows := pick(t, texts, 10, classify.PickConfig{Model: model}); len(rows) != 10 || slices.Min(rows) < known {
			t.Errorf("multi-label %v: picked %v, though the first %d are known", model.MultiLabel(), rows, known)
		}
	}
}

func TestPickEdges(t *testing.T) {
	for _, texts := range [][]string{nil, {""}, {"...", "\xff"}} {
		if rows := pick(t, texts, 3, classify.PickConfig{}); len(rows) > 0 {
			t.Errorf("picked %v of %q", rows, texts)
		}
	}
	if _, err := classify.Pick(t.Context(), []string{"a"}, -1, classify.PickConfig{}); err == nil {
		t.Error("a negative number was taken")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := classify.Pick(ctx, []string{"a"}, 1, classify.PickConfig{}); !errors.Is(err, context.Canceled) {
		t.Error("once cancelled, got", err)
	}
}

func TestPickSavesLabels(t *testing.T) {
	needData(t)
	pool, test := shuffled(readSet(t, "banking77", "train")), readSet(t, "banking77", "test")
	var config classify.PickConfig
	var examples []classify.Example
	for range 7 {
		for _, row := range pick(t, textsOf(pool), 100, config) {
			examples = append(examples, pool[row])
		}
		config.Model, _ = train(t, examples, classify.Config{})
		config.Labelled = textsOf(examples)
	}
	atRandom, _ := train(t, pool[:1000], classify.Config{})
	picked, random := evaluate(config.Model, test).Accuracy, evaluate(atRandom, test).Accuracy
	t.Logf("700 picked rows give %.4f, and 1,000 random ones %.4f", picked, random)
	if picked < random {
		t.Error("want 30% fewer labels to do as well")
	}
}
