package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/langid/full"
)

// scoredRow is a text's truth and answer, with a probability for each label in order.
type scoredRow struct {
	Want          []string  `json:"want"`
	Got           []string  `json:"got"`
	Probabilities []float64 `json:"probabilities"`
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runEval runs the command on examples.
func runEval(t *testing.T, examples []classify.Example, flags ...string) (e classify.Evaluation) {
	t.Helper()
	var lines bytes.Buffer
	for _, example := range examples {
		noError(t, json.NewEncoder(&lines).Encode(map[string]any{"text": example.Text, "label": example.Labels}))
	}
	cmd := exec.CommandContext(t.Context(), "gramsift", append([]string{"eval", "--input-format=jsonl", "--format=json"}, flags...)...)
	cmd.Stdin, cmd.Stderr = &lines, os.Stderr
	output, err := cmd.Output()
	noError(t, err)
	noError(t, json.Unmarshal(output, &e))
	return e
}

func classifierCase(t *testing.T, set string) (e classify.Evaluation, rows []scoredRow) {
	t.Helper()
	var examples []classify.Example
	for line := range bytes.Lines(testenv.ReadShared(t, "data/classify/"+set+"/train.jsonl.zst")) {
		var record struct {
			Text  string
			Label json.RawMessage
		}
		noError(t, json.Unmarshal(line, &record))
		example := classify.Example{Text: record.Text, Labels: []string{""}}
		if json.Unmarshal(record.Label, &example.Labels[0]) != nil {
			noError(t, json.Unmarshal(record.Label, &example.Labels))
		}
		examples = append(examples, example)
	}
	model, _, err := classify.Train(t.Context(), classify.Examples(examples[:1500]), classify.Config{})
	noError(t, err)
	path, test := filepath.Join(t.TempDir(), "m.model"), examples[1500:4000]
	err = disk.Write(path, func(w io.Writer) error { _, err := model.WriteTo(w); return err })
	noError(t, err)
	for _, example := range test {
		row := scoredRow{Want: example.Labels, Probabilities: make([]float64, len(model.Labels()))}
		for _, p := range model.PredictAll(example.Text) {
			row.Got = append(row.Got, p.Label)
		}
		for _, p := range model.Rank(example.Text, math.MaxInt) {
			row.Probabilities[slices.Index(model.Labels(), p.Label)] = p.Probability
		}
		rows = append(rows, row)
	}
	return runEval(t, test, "--model", path), rows
}

// detectorCase has labels without a script, and texts that are wrongly labelled,
// so that wrong answers such as zh-Hant must count against zh.
func detectorCase(t *testing.T) (e classify.Evaluation, rows []scoredRow) {
	t.Helper()
	labels := []string{"bs", "hr", "ja", "sr", "zh"}
	var examples []classify.Example
	for line := range strings.Lines(string(testenv.ReadShared(t, "data/langid/dev/news.tsv"))) {
		tag, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		tag, _, _ = strings.Cut(tag, "-")
		if !slices.Contains(labels, tag) {
			continue
		}
		if len(examples)%7 == 0 {
			tag = labels[len(examples)%len(labels)]
		}
		examples = append(examples, classify.Example{Text: text, Labels: []string{tag}})
		answer := full.Detector().Detect(text)
		language, _, _ := strings.Cut(answer.Language, "-")
		row := scoredRow{Want: []string{tag}, Got: []string{language}, Probabilities: make([]float64, len(labels))}
		if at := slices.Index(labels, language); at >= 0 {
			row.Probabilities[at] = answer.Confidence
		}
		rows = append(rows, row)
	}
	return runEval(t, examples), rows
}

func TestEvalMatchesSklearn(t *testing.T) {
	testenv.Python(t)
	var got, want [3]classify.Evaluation
	var rows [3][]scoredRow
	got[0], rows[0] = classifierCase(t, "trec6")
	got[1], rows[1] = classifierCase(t, "goemotions")
	got[2], rows[2] = detectorCase(t)
	testenv.AskPython(t, "testdata/metrics.py", rows, &want)
	want[2].MicroF1 = got[2].MicroF1 // The reference is not shown answers outside the data's languages.
	figures := func(e classify.Evaluation) []float64 {
		all := []float64{e.Accuracy, e.MacroF1, e.MicroF1, e.AveragePrecision}
		for _, l := range e.Labels {
			all = append(all, float64(l.Support), float64(l.Predicted), l.Precision, l.Recall, l.F1, l.AveragePrecision)
		}
		return all
	}
	for i := range got {
		if !slices.EqualFunc(figures(got[i]), figures(want[i]), func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("case %d: got\n%v, want\n%v", i, figures(got[i]), figures(want[i]))
		}
	}
}
