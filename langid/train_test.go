package langid_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

func seq[T any](items ...T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

func corpusOf(tag string, texts ...string) langid.Corpus {
	return langid.Corpus{Tag: tag, Sources: []langid.Source{{Texts: seq(texts...)}}}
}

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func exampleCorpora(t *testing.T) (corpora []langid.Corpus) {
	t.Helper()
	for _, tag := range []string{"en", "es", "tok"} {
		corpora = append(corpora, corpusOf(tag, strings.Split(string(readFile(t, "../examples/languages/"+tag+".txt")), "\n")...))
	}
	return corpora
}

func trainFile(t *testing.T, corpora []langid.Corpus, cfg langid.TrainConfig) (*langid.Detector, []byte) {
	t.Helper()
	d, err := langid.Train(t.Context(), corpora, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return throughFile(t, d)
}

func throughFile(t *testing.T, d *langid.Detector) (*langid.Detector, []byte) {
	t.Helper()
	var file bytes.Buffer
	if _, err := d.WriteTo(&file); err != nil {
		t.Fatal(err)
	}
	d, err := langid.Read(bytes.NewReader(file.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	return d, file.Bytes()
}

func expectExampleLanguages(t *testing.T, d *langid.Detector) {
	t.Helper()
	expect(t, d, "en", english, "something wonderful")
	expect(t, d, "es", "Los vecinos compraron una mesa nueva para el jardín.", "estaciones pequeñas")
	expect(t, d, "tok", "jan sona li toki tawa kulupu")
	expect(t, d, langid.Unknown, russian, "sdfghjk dfgdfg")
}

func TestAPageIsEnoughToTrainOn(t *testing.T) {
	d, one := trainFile(t, exampleCorpora(t), langid.TrainConfig{Threads: 1})
	expectExampleLanguages(t, d)

	reversed := exampleCorpora(t)
	slices.Reverse(reversed)
	if _, many := trainFile(t, reversed, langid.TrainConfig{Threads: 5}); !bytes.Equal(one, many) {
		t.Error("the model depends on the number of threads or the order of the corpora")
	}
}

func TestMaxSize(t *testing.T) {
	for _, size := range []int64{16_000, 30_000} {
		d, file := trainFile(t, exampleCorpora(t), langid.TrainConfig{MaxSize: size})
		expectExampleLanguages(t, d)
		if int64(len(file)) > size {
			t.Errorf("the model takes %d bytes of %d", len(file), size)
		}
	}
	if _, err := langid.Train(t.Context(), exampleCorpora(t), langid.TrainConfig{MaxSize: 1000}); err == nil || !strings.Contains(err.Error(), "do not fit") {
		t.Errorf("got error %v", err)
	}
}

func TestTrainedTagsAndScripts(t *testing.T) {
	list := langid.Source{Words: seq(langid.WordCount{Word: "καλημέρα", Count: 3}, langid.WordCount{Word: "ναι", Count: 0.5})}
	d, _ := trainFile(t, []langid.Corpus{
		corpusOf("en-Latn", english),
		corpusOf("sr-Latn", "danas je lep dan"),
		corpusOf("sr-Cyrl", "данас је леп дан"),
		corpusOf("x-both", "բարեւ ձեզ", "გამარჯობა"),
		{Tag: "el-Grek", Name: "Greek", Sources: []langid.Source{list}},
	}, langid.TrainConfig{})
	for want, text := range map[string]string{"en": "the report", "sr-Latn": "lep dan", "sr-Cyrl": "леп дан", "el": "καλημέρα"} {
		expect(t, d, want, text)
	}
	expect(t, d, "x-both", "ձեզ", "მარჯ")
}

func TestTrainErrors(t *testing.T) {
	failing := func(yield func(string, error) bool) { yield("", errors.New("the disk is gone")) }
	for want, corpora := range map[string][]langid.Corpus{
		"no languages":       nil,
		"not a language tag": {corpusOf("my notes", english)},
		"for no language":    {corpusOf("und", english)},
		"two corpora":        {corpusOf("en", english), corpusOf("EN", english)},
		"has no sources":     {{Tag: "en"}},
		"either Texts or":    {{Tag: "en", Sources: []langid.Source{{}}}},
		"no words":           {corpusOf("en", "123")},
		"has count -1":       {{Tag: "en", Sources: []langid.Source{{Words: seq(langid.WordCount{Word: "a", Count: -1})}}}},
		"the disk is gone":   {{Tag: "en", Sources: []langid.Source{{Texts: failing}}}},
	} {
		if _, err := langid.Train(t.Context(), corpora, langid.TrainConfig{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := langid.Train(ctx, exampleCorpora(t), langid.TrainConfig{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v after cancelling", err)
	}
}

func TestCut(t *testing.T) {
	cut, err := full.Detector().Cut("fr", "en", "zh", "el")
	if err != nil {
		t.Fatal(err)
	}
	cut, file := throughFile(t, cut)
	for want, text := range map[string]string{"en": english, "fr": french, "zh-Hans": chinese, "el": "καλημέρα"} {
		expect(t, cut, want, text)
	}
	expect(t, cut, langid.Unknown, german, russian)
	if whole, _ := full.Detector().WriteTo(io.Discard); int64(len(file)) > whole/5 || len(cut.Languages()) != 5 {
		t.Errorf("the cut model takes %d bytes of %d, for %v", len(file), whole, cut.Languages())
	}
}
