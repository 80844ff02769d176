package classify_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
)

func needData(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("trains on whole data sets")
	}
	testenv.Shared(t, "data/classify")
}

// expert has the accuracy of scikit-learn's LinearSVC on word 1-2-grams and
// character 2-5-grams, from ../shared/data/classify/baselines.tsv, and our own limits.
var expert = []struct {
	set      string
	accuracy float64
	released float64 // our accuracy in the first release
	maxECE   float64
	maxBytes int
}{
	{"20ng", 0.8739, 0.8856, 0.1, 15e6},
	{"banking77", 0.9117, 0.9130, 0.03, 5e6},
	{"clinc150", 0.9271, 0.9289, 0.03, 5e6},
	{"id-nusax", 0.7725, 0.8175, 0.1, 5e6},
	{"sms", 0.9877, 0.9912, 0.03, 5e6},
	{"sst2", 0.8287, 0.8424, 0.05, 5e6},
	{"trec6", 0.8820, 0.9140, 0.1, 5e6},
	{"zh-waimai", 0.8856, 0.9037, 0.03, 5e6},
}

func TestDefaultBeatsTheExpertRecipe(t *testing.T) {
	needData(t)
	lead := 0.0
	for _, e := range expert {
		model, _ := train(t, readSet(t, e.set, "train"), classify.Config{})
		scores, size := evaluate(model, readSet(t, e.set, "test")), len(save(t, model))
		t.Logf("%-10s accuracy %.4f (%+.4f), calibration error %.4f, %d bytes", e.set, scores.Accuracy, scores.Accuracy-e.accuracy, scores.ECE, size)
		if scores.Accuracy < e.accuracy-0.005 || scores.ECE > e.maxECE || size > e.maxBytes {
			t.Errorf("%s is past a limit of %+v", e.set, e)
		}
		checkHoldsItsAccuracy(t, e.set, scores.Accuracy, e.released)
		checkRejectsForeignText(t, e.set, model)
		if e.set == "clinc150" {
			checkOutOfScope(t, model)
		}
		lead += (scores.Accuracy - e.accuracy) / float64(len(expert))
	}
	t.Logf("mean lead %.4f", lead)
	if lead < 0.01 {
		t.Error("want a lead of at least 0.01")
	}
}

func checkHoldsItsAccuracy(t *testing.T, set string, accuracy, released float64) {
	t.Helper()
	if accuracy < released-0.00205 {
		t.Errorf("%s has an accuracy of %.4f, over 0.2 points below the release's %.4f", set, accuracy, released)
	}
}

func TestThaiAndHashes(t *testing.T) {
	needData(t)
	for set, released := range map[string]float64{"th-wisesight": 0.6807, "issues": 0.7948} {
		model, _ := train(t, readSet(t, set, "train"), classify.Config{})
		checkHoldsItsAccuracy(t, set, evaluate(model, readSet(t, set, "test")).Accuracy, released)
		checkRejectsForeignText(t, set, model)
		if set == "issues" {
			checkIgnoresHashes(t, model)
		}
	}
}

func TestRareTagsDoNotFlood(t *testing.T) {
	needData(t)
	for _, c := range []struct {
		set          string
		rows         int
		micro, macro float64
	}{{"disaster", 2332, 0.64, 0.47}, {"disaster", 600, 0.56, 0.33}, {"af-emotions", 1222, 0.47, 0.3}} {
		model, _ := train(t, readSet(t, c.set, "train")[:c.rows], classify.Config{})
		scores, worst := evaluate(model, readSet(t, c.set, "test")), 0.0
		for _, l := range scores.Labels {
			worst = max(worst, float64(l.Predicted)/float64(max(l.Support, 1)))
		}
		t.Logf("%s, %d rows: micro-F1 %.3f, macro-F1 %.3f; a tag is given %.1f times too often", c.set, c.rows, scores.MicroF1, scores.MacroF1, worst)
		if scores.MicroF1 < c.micro || scores.MacroF1 < c.macro || worst > 6 {
			t.Errorf("want %+v, and at most 6 times", c)
		}
	}
}

func checkOutOfScope(t *testing.T, model *classify.Model) {
	t.Helper()
	confidences := func(part string) (all []float64) {
		for _, example := range readSet(t, "clinc150", part) {
			all = append(all, model.Predict(example.Text).Probability)
		}
		return slices.Sorted(slices.Values(all))
	}
	valid, outOfScope := confidences("test"), confidences("oos_test")
	rejected, _ := slices.BinarySearch(outOfScope, valid[len(valid)*55/1000])
	t.Logf("rejects %d of %d queries out of scope", rejected, len(outOfScope))
	if rejected < len(outOfScope)*80/100 {
		t.Error("want 80% rejected at the threshold that rejects 5.5% of valid queries")
	}
}

func TestMultiLabelMacroF1(t *testing.T) {
	needData(t)
	model, _ := train(t, readSet(t, "goemotions", "train"), classify.Config{})
	f1 := evaluate(model, readSet(t, "goemotions", "test")).MacroF1
	t.Logf("macro-F1 %.4f", f1)
	if f1 < 0.43 {
		t.Error("want at least 0.43")
	}
}

func TestSmallModelStaysAccurate(t *testing.T) {
	needData(t)
	const maxSize = 1_400_000
	model, _ := train(t, readSet(t, "clinc150", "train"), classify.Config{MaxSize: maxSize})
	accuracy, size := evaluate(model, readSet(t, "clinc150", "test")).Accuracy, len(save(t, model))
	t.Logf("accuracy %.4f in %d bytes", accuracy, size)
	if accuracy < 0.91 || size > maxSize {
		t.Error("want 0.91 in", maxSize)
	}
}

func TestSuspectsFindFlippedLabels(t *testing.T) {
	needData(t)
	original := readSet(t, "banking77", "train")
	examples, random := slices.Clone(original), rand.New(rand.NewPCG(5, 6))
	flipped := len(examples) / 5
	for _, row := range random.Perm(len(examples))[:flipped] {
		for examples[row].Label == original[row].Label {
			examples[row].Label = original[random.IntN(len(original))].Label
		}
	}
	_, report := train(t, examples, classify.Config{})
	found := 0
	for _, suspect := range report.Suspects[:flipped] {
		if suspect.Given.Label != original[suspect.Row].Label {
			found++
		}
	}
	t.Logf("%d of the first %d suspects were flipped", found, flipped)
	if found < flipped*90/100 {
		t.Error("want 90%")
	}
}

func BenchmarkPredict(b *testing.B) {
	for _, set := range []string{"20ng", "clinc150", "goemotions", "sms", "trec6", "zh-waimai"} {
		b.Run(set, func(b *testing.B) {
			model, _ := train(b, readSet(b, set, "train"), classify.Config{})
			texts := readSet(b, set, "test")
			for i := 0; b.Loop(); i++ {
				model.Predict(texts[i%len(texts)].Text)
			}
		})
	}
}
