package classify_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
)

func shareUnknown(model *classify.Model, examples []classify.Example) (share float64) {
	for _, example := range examples {
		if model.Predict(example.Text).Label == "" {
			share += 1 / float64(len(examples))
		}
	}
	return share
}

// checkRejectsForeignText gives English to the models of other languages, and four
// languages in the same script to the English ones.
func checkRejectsForeignText(t *testing.T, set string, model *classify.Model) {
	t.Helper()
	var foreign []classify.Example
	if slices.Contains([]string{"id-nusax", "th-wisesight", "zh-waimai"}, set) {
		foreign = readSet(t, "alexa-stars", "test")
	} else {
		for line := range strings.Lines(string(testenv.ReadShared(t, "data/langid/dev/posts.tsv"))) {
			if tag, text, _ := strings.Cut(line, "\t"); slices.Contains([]string{"de", "es", "id", "sv"}, tag) {
				foreign = append(foreign, classify.Example{Text: text})
			}
		}
	}
	strict, err := model.WithRejectRate(0.05)
	check(t, err)
	ofForeign, ofValid := shareUnknown(strict, foreign), shareUnknown(strict, readSet(t, set, "test"))
	t.Logf("%-12s rejects %.3f of foreign texts and %.3f of its own", set, ofForeign, ofValid)
	if ofForeign < 0.9 || ofValid > 0.1 {
		t.Errorf("%s must reject 90%% of foreign texts, and about 5%% of its own", set)
	}
}

func TestNaiveBayesRejectsForeignText(t *testing.T) {
	needData(t)
	for _, set := range []string{"zh-waimai", "th-wisesight", "banking77"} {
		model, _ := train(t, readSet(t, set, "train"), classify.Config{Algorithm: classify.NaiveBayes})
		checkRejectsForeignText(t, set, reload(t, model))
	}
}

// This is score-answers for the job predict.
func TestAnswersToSmallCases(t *testing.T) {
	models, right := map[string]*classify.Model{}, 0
	for line := range bytes.Lines(testenv.ReadShared(t, "data/cases/answers/predict.jsonl")) {
		var c struct{ Train, Text, Want string }
		check(t, json.Unmarshal(line, &c))
		if models[c.Train] == nil {
			models[c.Train], _ = train(t, readCases(t, c.Train), classify.Config{})
		}
		if p := models[c.Train].Predict(c.Text); p.Label == c.Want || c.Want == "unknown" && p.Probability < 0.7 {
			right++
		} else {
			t.Logf("%q is %+v", c.Text, p)
		}
	}
	if right < 18 {
		t.Errorf("%d cases are right, want 18", right)
	}
}

func readCases(t *testing.T, name string) (examples []classify.Example) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(testenv.ReadShared(t, "data/cases/answers/"+name))).ReadAll()
	check(t, err)
	text := slices.Index(rows[0], "text")
	for _, row := range rows[1:] {
		examples = append(examples, classify.Example{Text: row[text], Label: row[1-text]})
	}
	return examples
}

func TestRepeatingATextKeepsItsConfidence(t *testing.T) {
	model, _ := train(t, readCases(t, "tickets.csv"), classify.Config{})
	const complaint = "Somebody took money from my card without asking me first. "
	twice, often := model.Predict(strings.Repeat(complaint, 2)), model.Predict(strings.Repeat(complaint, 50))
	checkNear(t, "the probability of many repeats", often.Probability, twice.Probability, 0.005)
	checkNear(t, "the probability of two", twice.Probability, model.Predict(complaint).Probability, 0.05)
}

func TestTinyModelsAreNotTooSure(t *testing.T) {
	needData(t)
	sure, right := map[float64]int{}, map[float64]int{}
	cutoffs := []float64{0.6, 0.9}
	for _, set := range []string{"sst2", "trec6", "zh-waimai", "sms", "id-nusax", "th-wisesight"} {
		examples, test := shuffled(readSet(t, set, "train")), shuffled(readSet(t, set, "test"))[:300]
		for part := range slices.Chunk(examples[:5*18], 18) {
			if !slices.ContainsFunc(part, func(e classify.Example) bool { return e.Label != part[0].Label }) {
				continue
			}
			model, _ := train(t, part, classify.Config{})
			for _, example := range test {
				p := model.Predict(example.Text)
				for _, cutoff := range cutoffs {
					if p.Probability > cutoff {
						sure[cutoff]++
					}
					if p.Probability > cutoff && p.Label == example.Label {
						right[cutoff]++
					}
				}
			}
		}
	}
	for _, cutoff := range cutoffs {
		t.Logf("%d of the %d answers above %g are right", right[cutoff], sure[cutoff], cutoff)
		if float64(right[cutoff]) < cutoff*float64(sure[cutoff]) {
			t.Errorf("want a share of %g", cutoff)
		}
	}
	if sure[cutoffs[0]] == 0 {
		t.Error("no model is sure of anything")
	}
}

func checkIgnoresHashes(t *testing.T, model *classify.Model) {
	t.Helper()
	isHash := regexp.MustCompile(`^(0x)?[0-9a-f]{8,}$`)
	for _, term := range slices.Concat(model.StrongestTerms(20)...) {
		if isHash.MatchString(term.Text) {
			t.Errorf("%q is among the strongest terms", term.Text)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, example := range readSet(t, "issues", "test")[:200] {
		plain := model.Predict(example.Text)
		hashed := model.Predict(fmt.Sprintf("%s %016x%016x", example.Text, random.Uint64(), random.Uint64()))
		if plain.Probability > 0.9 && hashed.Label != plain.Label {
			t.Errorf("a hash turns %+v into %+v", plain, hashed)
		}
	}
}

func TestNumbersAreKnownByTheirShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func() []classify.Example {
		return []classify.Example{
			{Text: fmt.Sprintf("it is %02d.%02d.%d", 1+random.IntN(28), 1+random.IntN(12), 1950+random.IntN(80)), Label: "date"},
			{Text: fmt.Sprintf("it is %d", 1e7+random.IntN(9e7)), Label: "order"},
			{Text: fmt.Sprintf("it is %d", 1e4+random.IntN(9e4)), Label: "postcode"},
			{Text: fmt.Sprintf("it is %016x", random.Uint64()), Label: "commit"},
		}
	}
	model, _ := train(t, slices.Concat(draw(), draw(), draw()), classify.Config{})
	if accuracy := evaluate(model, slices.Concat(draw(), draw(), draw(), draw())).Accuracy; accuracy < 1 {
		t.Error("the accuracy is", accuracy)
	}
}
