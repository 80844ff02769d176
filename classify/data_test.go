package classify_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
)

// readShared returns the examples of a JSON Lines file in ../shared/data.
func readShared(tb testing.TB, name string) []classify.Example {
	tb.Helper()
	return parseExamples(tb, testenv.ReadShared(tb, "data/"+name))
}

func parseExamples(tb testing.TB, lines []byte) (examples []classify.Example) {
	tb.Helper()
	for line := range bytes.Lines(lines) {
		var record struct {
			Text  string
			Label json.RawMessage
		}
		check(tb, json.Unmarshal(line, &record))
		example := classify.Example{Text: record.Text}
		switch record.Label[0] {
		case '"':
			check(tb, json.Unmarshal(record.Label, &example.Label))
		case '[':
			check(tb, json.Unmarshal(record.Label, &example.Labels))
		default:
			example.Label = string(record.Label)
		}
		examples = append(examples, example)
	}
	return examples
}

func readSet(tb testing.TB, set, part string) []classify.Example {
	tb.Helper()
	return readShared(tb, "classify/"+set+"/"+part+".jsonl.zst")
}

// madeUp returns texts in which about half of the words belong to the label.
func madeUp(seed uint64, n int, labels ...string) []classify.Example {
	random := rand.New(rand.NewPCG(seed, 0))
	common := strings.Fields("the a of it is very not , ! café 東 京 😀 42")
	endings := strings.Fields("ing ed s er ish ful ness able")
	examples := make([]classify.Example, n)
	for i := range examples {
		label := labels[i%len(labels)]
		words := []string{label + endings[random.IntN(len(endings))]}
		for range 2 + random.IntN(8) {
			word := common[random.IntN(len(common))]
			if random.IntN(4) == 0 {
				word = labels[random.IntN(len(labels))] + "like"
			} else if random.IntN(4) == 0 {
				word = strings.ToUpper(label) + string(rune('a'+random.IntN(26)))
			}
			words = append(words, word)
		}
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		examples[i] = classify.Example{Text: strings.Join(words, " "), Label: label}
	}
	return examples
}

// paired joins every other example to the next, so that it has both labels.
func paired(examples []classify.Example) (joined []classify.Example) {
	for i := 0; i+2 < len(examples); i += 3 {
		a, b := examples[i], examples[i+1]
		joined = append(joined, classify.Example{Text: a.Text + " " + b.Text, Labels: []string{a.Label, b.Label}}, examples[i+2])
	}
	return joined
}

var (
	twoLabels  = []string{"apple", "wrench"}
	fourLabels = []string{"apple", "cloud", "tiger", "wrench"}
	// manyLabels need two passes of a solver, and the calibration for many labels.
	manyLabels = strings.Fields("apple brick cloud dance eagle flute grape honey igloo jewel koala lemon mango night ocean piano queen river wrench")
)

func train(tb testing.TB, examples []classify.Example, config classify.Config) (*classify.Model, *classify.Report) {
	tb.Helper()
	model, report, err := classify.Train(tb.Context(), classify.Examples(examples), config)
	check(tb, err)
	return model, report
}

func evaluate(model *classify.Model, examples []classify.Example) *classify.Evaluation {
	var evaluator classify.Evaluator
	for _, example := range examples {
		want, got, probability := example.Labels, []string(nil), 0.0
		if want == nil {
			want = []string{example.Label}
		}
		for _, p := range model.PredictAll(example.Text) {
			got, probability = append(got, p.Label), max(probability, p.Probability)
		}
		evaluator.Add(want, got, probability)
	}
	return evaluator.Evaluation()
}

func save(tb testing.TB, model *classify.Model) []byte {
	tb.Helper()
	var file bytes.Buffer
	size, err := model.WriteTo(&file)
	check(tb, err)
	if size != int64(file.Len()) {
		tb.Fatalf("WriteTo returned %d for %d bytes", size, file.Len())
	}
	return file.Bytes()
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func reload(tb testing.TB, model *classify.Model) *classify.Model {
	tb.Helper()
	model, err := classify.Read(bytes.NewReader(save(tb, model)))
	check(tb, err)
	return model
}

func checkNear(tb testing.TB, what string, got, want, allowed float64) {
	tb.Helper()
	if !(math.Abs(got-want) <= allowed) {
		tb.Errorf("%s is %v, want %v", what, got, want)
	}
}
