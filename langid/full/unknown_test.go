package full_test

import (
	"io"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
	"github.com/gramsift/gramsift/langid/small"
)

// sureAndWrong returns the percentage of examples that get another language at 0.9 or more.
func sureAndWrong(d *langid.Detector, examples []example) (percent float64) {
	for _, e := range examples {
		if r := d.Detect(e.text); primary(r) != e.language && r.Confidence >= 0.9 {
			percent += 100 / float64(len(examples))
		}
	}
	return percent
}

func TestUnknownLanguagesAreDoubted(t *testing.T) {
	cut, err := full.Detector().Cut("en", "es", "fr", "ru", "sw", "id")
	if err != nil {
		t.Fatal(err)
	}
	for name, d := range map[string]*langid.Detector{"full": full.Detector(), "small": small.Detector(), "cut": cut} {
		atMost(t, name+": sure and wrong", sureAndWrong(d, devSet(t, "unknown")), 15)
		atLeast(t, name+": mojibake answered und", accuracy(d, devSet(t, "mojibake")), 95)
	}
	atMost(t, "full: sure and wrong", sureAndWrong(full.Detector(), devSet(t, "unknown")), 12)
}

func TestATrainedModelDoubtsOtherLanguages(t *testing.T) {
	known := []string{"de", "el", "en", "fr"} // Greek is alone in its script
	var corpora []langid.Corpus
	for _, language := range known {
		corpora = append(corpora, corpusOf(language, devSet(t, "news", language)))
	}
	d, err := langid.Train(t.Context(), corpora, langid.TrainConfig{})
	if err != nil {
		t.Fatal(err)
	}
	atLeast(t, "its own languages", accuracy(d, devSet(t, "wide", known...)), 97)
	atMost(t, "sure and wrong", sureAndWrong(d, devSet(t, "wide", "fi", "id", "pl", "sw", "tr", "it")), 15)
}

func corpusOf(tag string, examples []example) langid.Corpus {
	texts := func(yield func(string, error) bool) {
		for _, e := range examples {
			if !yield(e.text, nil) {
				return
			}
		}
	}
	return langid.Corpus{Tag: tag, Sources: []langid.Source{{Texts: texts}}}
}

func TestAddingLanguagesToTheModel(t *testing.T) {
	const learnt = 25
	for _, added := range [][]string{{"ada", "ady", "mic", "sco", "vai"}, {"cjk", "hnj", "mwl", "pov", "vep"}} {
		var corpora []langid.Corpus
		var others []example
		for _, language := range added {
			examples := devSet(t, "unknown", language)
			corpora, others = append(corpora, corpusOf(language, examples[:learnt])), slices.Concat(others, examples[learnt:])
		}
		d, err := langid.Train(t.Context(), corpora, langid.TrainConfig{Base: full.Detector()})
		if err != nil {
			t.Fatal(err)
		}
		atLeast(t, "their other paragraphs", accuracy(d, others), 90)
		wide := devSet(t, "wide")
		atMost(t, "loss on wide", accuracy(full.Detector(), wide)-accuracy(d, wide), 0.1)
	}
}

func TestSizes(t *testing.T) {
	for d, most := range map[*langid.Detector]float64{full.Detector(): 48, small.Detector(): 2} {
		size, err := d.WriteTo(io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		atMost(t, "megabytes", float64(size)/1e6, most)
	}
	languages := map[string]bool{}
	for _, l := range full.Detector().Languages() {
		languages[scoredAs(l.Tag)] = true
	}
	atLeast(t, "languages", float64(len(languages)-len(romanised)), 1150)
}
