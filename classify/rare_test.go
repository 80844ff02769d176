package classify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
)

// rareTasks each make one label of a set "yes", at a share of the rows, and the others "no".
var rareTasks = []string{"20ng sci.electronics 0.05", "sst2 negative 0.1", "goemotions anger 0.04", "zh-waimai positive 0.08", "trec6 ENTY 0.05"}

func readRare(t *testing.T, task string) (examples, test []classify.Example) {
	t.Helper()
	fields := strings.Fields(task)
	return makeSplit(t, "rare", fields[0], fields[1], fields[2])
}

// makeSplit derives a task from a set, with ../shared/tools/make-splits.
func makeSplit(t *testing.T, kind, set, first, second string) (examples, test []classify.Example) {
	t.Helper()
	needData(t)
	testenv.Program(t, "zstdcat")
	folder := t.TempDir()
	output, err := exec.CommandContext(t.Context(), testenv.Python(t), testenv.Shared(t, "tools/make-splits"),
		kind, testenv.Shared(t, "data/classify/"+set), folder, first, second).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	read := func(name string) []classify.Example {
		lines, err := os.ReadFile(filepath.Join(folder, name))
		check(t, err)
		return parseExamples(t, lines)
	}
	return read("train.jsonl"), read("test.jsonl")
}

func shuffled(examples []classify.Example) []classify.Example {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples
}

func TestRareLabels(t *testing.T) {
	var f1, loss float64
	for _, task := range rareTasks {
		examples, test := readRare(t, task)
		model, _ := train(t, examples, classify.Config{})
		taskLoss := 0.0
		for _, example := range test {
			p := 0.5
			for _, prediction := range model.Rank(example.Text, 2) {
				if prediction.Label == example.Label {
					p = prediction.Probability
				}
			}
			taskLoss -= math.Log(p) / float64(len(test))
		}
		yes := scoresOf(t, evaluate(model, test), "yes")
		t.Logf("%s: F1 %.3f, log loss %.3f", task, yes.F1, taskLoss)
		f1, loss = f1+yes.F1/float64(len(rareTasks)), loss+taskLoss/float64(len(rareTasks))
	}
	t.Logf("mean F1 %.4f, log loss %.4f", f1, loss)
	if f1 < 0.43 || loss > 0.15 {
		t.Error("want an F1 of at least 0.43, and a log loss of at most 0.15")
	}
}

func TestOptimizeRaisesMacroF1(t *testing.T) {
	examples, test := readRare(t, "goemotions anger 0.04")
	plain, _ := train(t, examples, classify.Config{})
	tuned, _ := train(t, examples, classify.Config{Optimize: classify.MacroF1})
	if was, now := evaluate(plain, test).MacroF1, evaluate(tuned, test).MacroF1; now < was+0.03 {
		t.Errorf("macro-F1 went from %.3f to %.3f", was, now)
	}
}

func TestForwardedCopiesDoNotFlatterTheEstimate(t *testing.T) {
	needData(t)
	for _, set := range []string{"sst2", "trec6", "zh-waimai"} {
		examples := shuffled(readSet(t, set, "train"))
		test, examples := examples[500:2500], slices.Clip(examples[:500])
		for i, example := range examples {
			examples = append(examples, classify.Example{Text: fmt.Sprintf("Fwd: %s [#%d]", example.Text, i), Label: example.Label})
		}
		model, report := train(t, examples, classify.Config{})
		claimed, scored := report.Estimate.Accuracy, evaluate(model, test).Accuracy
		t.Logf("%-10s claims %.3f and scores %.3f", set, claimed, scored)
		checkNear(t, "the estimate for "+set, claimed, scored, 0.05)
	}
}
