package classify_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
)

// Released files must open for good, and give the same answers. Never write these again.
func TestOpensFormat1(t *testing.T) {
	for name, want := range map[string]string{
		"svm":         "apple 0.749110 -0.290590 true, cloud 0.248189 -0.327053 false, cloud 0.988905 0.175280 true",
		"multi-label": "cloud 0.988434 1.345496 true, apple 0.294487 -0.713248 false, cloud 0.999947 3.423491 true",
		"nb":          "wrench 0.321629 7.368164 true, tiger 0.240314 7.180923 false, cloud 0.366512 4.523049 true",
	} {
		file, err := os.ReadFile("testdata/" + name + "-v1.model")
		check(t, err)
		model, err := classify.Read(bytes.NewReader(file))
		check(t, err)
		var got []string
		for _, p := range append(model.AppendRank(nil, "Very APPLEish, not cloudz 東京", 2), model.Predict("clouding unheardof")) {
			got = append(got, fmt.Sprintf("%s %.6f %.6f %t", p.Label, p.Probability, p.Score, p.Accepted))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gives %q", name, strings.Join(got, ", "))
		}
	}
}

func TestOpensFormat2(t *testing.T) {
	file, err := os.ReadFile("testdata/thresholds-v2.model")
	check(t, err)
	model, err := classify.Read(bytes.NewReader(file))
	check(t, err)
	p, info := model.Predict(overlapping(1, 1, 1)[0].Text), model.Info()
	got := fmt.Sprintf("%s %.6f %.6f %.4f %s", p.Label, p.Probability, p.Score, info.Thresholds["spam"], info.Config.TextColumns)
	if got != "spam 0.800289 -0.036774 0.1287 [subject body]" {
		t.Errorf("got %q", got)
	}
}

func TestOpensFormat3(t *testing.T) {
	file, err := os.ReadFile("testdata/columns-v3.model")
	check(t, err)
	model, err := classify.Read(bytes.NewReader(file))
	check(t, err)
	updated, err := model.Update(t.Context(), classify.Examples(madeUp(2, 4, twoLabels...)))
	check(t, err)
	for _, model := range []*classify.Model{model, reload(t, updated)} {
		c := model.Info().Config
		got := fmt.Sprint(model.Predict("appleing").Label, c.TextColumns, c.LabelColumns, c.LabelSeparator)
		if got != "apple[subject body] [topic tags]|" {
			t.Errorf("got %q", got)
		}
	}
}

func TestOpensFormat4(t *testing.T) {
	const text = "The courier charged my card $49 twice, 0x7ffe0010: a superb refund, a superb refund, a superb refund, a superb refund, zzz"
	for name, want := range map[string]string{"svm": "billing 0.9840", "nb": "billing 0.9986", "numeric": "3.6740 1.0000 5.0000"} {
		file, err := os.ReadFile("testdata/" + name + "-v4.model")
		check(t, err)
		model, err := classify.Read(bytes.NewReader(file))
		check(t, err)
		p, n := model.Predict(text), model.PredictNumber(text)
		got := fmt.Sprintf("%s %.4f", p.Label, p.Probability)
		if model.Numeric() {
			got = fmt.Sprintf("%.4f %.4f %.4f", n.Value, n.Low, n.High)
		}
		if got != want {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestAModelKeepsItsColumns(t *testing.T) {
	config := classify.Config{LabelColumns: []string{"a", "b"}, LabelSeparator: ";"}
	model, _ := train(t, madeUp(1, 6, twoLabels...), config)
	config.LabelColumns[0] = "changed"
	if c := reload(t, model).Info().Config; fmt.Sprint(c.LabelColumns, c.LabelSeparator) != "[a b];" {
		t.Errorf("got %q and %q", c.LabelColumns, c.LabelSeparator)
	}
}

// rewrite returns a model's file, with right checksums, after edit has seen each section.
func rewrite(tb testing.TB, file []byte, edit func(name string, data []byte) []byte) io.Reader {
	tb.Helper()
	reader, err := modelfile.NewReader(bytes.NewReader(file), modelfile.Classifier, 4)
	check(tb, err)
	var edited bytes.Buffer
	writer := modelfile.NewWriter(&edited, modelfile.Classifier, 4)
	for {
		name, data, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		check(tb, err)
		writer.Section(name, edit(name, data))
	}
	_, err = writer.Finish()
	check(tb, err)
	return &edited
}

// smallModels have every section and field between them.
func smallModels(tb testing.TB) (files [][]byte) {
	tb.Helper()
	many, _ := train(tb, madeUp(1, 40, manyLabels[:10]...), classify.Config{MaxSize: 6000})
	tuned, _ := train(tb, overlapping(1, 40, 0.2), classify.Config{MaxSize: 6000, TargetRecall: byLabel{"spam": 0.8}})
	numeric, _ := train(tb, valued(1, 30, 1), classify.Config{Numeric: true})
	files = append(files, save(tb, many), save(tb, tuned), save(tb, numeric))
	for _, name := range []string{"stemmed", "nb", "complement", "mixed"} {
		for _, examples := range [][]classify.Example{madeUp(1, 3, twoLabels...), paired(madeUp(1, 4, fourLabels...))} {
			model, _ := train(tb, examples, configs()[name])
			files = append(files, save(tb, model))
		}
	}
	return files
}

func TestReadRefusesCutSections(t *testing.T) {
	for _, file := range smallModels(t) {
		var names []string
		rewrite(t, file, func(name string, data []byte) []byte {
			if len(data) > 0 {
				names = append(names, name)
			}
			return data
		})
		for _, cut := range names {
			_, err := classify.Read(rewrite(t, file, func(name string, data []byte) []byte {
				if name == cut {
					return data[:len(data)-1]
				}
				return data
			}))
			if !errors.Is(err, fault.ErrDamaged) && !errors.Is(err, fault.ErrTruncated) {
				t.Errorf("without the last byte of %q, got %v", cut, err)
			}
		}
	}
}

// FuzzRead replaces one section of a sound file. Whatever opens must work.
func FuzzRead(f *testing.F) {
	files := smallModels(f)
	for i, file := range files {
		rewrite(f, file, func(name string, data []byte) []byte {
			f.Add(uint8(i), name, data, "<p>The APPLEish, wrenchz 東京 😀")
			return data
		})
	}
	f.Fuzz(func(t *testing.T, file uint8, section string, contents []byte, text string) {
		model, err := classify.Read(rewrite(t, files[int(file)%len(files)], func(name string, data []byte) []byte {
			if name == section {
				return contents
			}
			return data
		}))
		if err == nil {
			use(t, model, text)
		}
	})
}

// use calls all that a model offers, and the same on the models that it makes.
func use(t *testing.T, model *classify.Model, text string) {
	t.Helper()
	models := []*classify.Model{model, reload(t, model)}
	if strict, err := model.WithRejectRate(0.999); err == nil {
		models = append(models, strict)
	}
	more := []classify.Example{{Text: text, Label: append(model.Labels(), "any")[0]}, {Text: "apple anew", Label: "anew"}}
	if updated, err := model.Update(t.Context(), classify.Examples(more)); err == nil {
		models = append(models, reload(t, updated))
	}
	for _, model := range models {
		if !model.Numeric() {
			checkRanking(t, model, text)
		}
		for _, label := range model.Labels() {
			e, err := model.Explain(text, label)
			check(t, err)
			for _, word := range e.Words {
				_ = text[word.Start:word.End]
			}
		}
		model.PredictNumber(text)
		model.StrongestTerms(2)
		model.Info()
	}
}

func TestReadRefusesWhatALaterReleaseWrote(t *testing.T) {
	model, _ := train(t, madeUp(1, 30, twoLabels...), classify.Config{Analysis: analysis.Config{StripHTML: true}})
	for _, c := range []struct{ old, later, named string }{
		{`"config":{`, `"config":{"dropout":0.1,`, "dropout"},
		{`"analysis":{`, `"analysis":{"lemmas":true,`, "lemmas"},
		{`"softmax":{`, `"softmax":{"bend":2,`, "bend"},
		{`"distance":`, `"triples":true,"distance":`, "triples"},
		{`"features":"subword"`, `"features":"pieces"`, "pieces"},
		{`"algorithm":"svm"`, `"algorithm":"forest"`, "forest"},
	} {
		_, err := classify.Read(rewrite(t, save(t, model), func(_ string, data []byte) []byte {
			return bytes.Replace(data, []byte(c.old), []byte(c.later), 1)
		}))
		if !errors.Is(err, fault.ErrNewer) || !strings.Contains(err.Error(), c.named) {
			t.Errorf("with %s, got %v", c.later, err)
		}
	}
}

// Whatever the newest analysis is, these models were made by the first.
func TestOldModelsWriteBackTheirAnalysis(t *testing.T) {
	for _, name := range []string{"svm", "multi-label", "nb"} {
		file, err := os.ReadFile("testdata/" + name + "-v1.model")
		check(t, err)
		model, err := classify.Read(bytes.NewReader(file))
		check(t, err)
		if name == "nb" {
			model, err = model.Update(t.Context(), classify.Examples(madeUp(1, 9, "zebra", "yak")))
			check(t, err)
		}
		config := model.Info().Config
		if config.TFIDF != nil {
			config.Analysis = config.TFIDF.Analysis
		}
		if version := cmp.Or(config.Analysis.Version, lex.Version); version != 1 || !bytes.Contains(save(t, model), []byte(`{"version":1,"unicode"`)) {
			t.Errorf("%s has analysis %d, or writes another", name, version)
		}
	}
}
