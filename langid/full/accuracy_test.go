package full_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
	"github.com/gramsift/gramsift/langid/small"
)

var sets = []string{"words", "pairs", "sentences", "news", "wide"}

func TestAccuracy(t *testing.T) {
	for i, floor := range []float64{80, 91.5, 97.11, 96.72, 97} {
		atLeast(t, sets[i], accuracy(full.Detector(), devSet(t, sets[i])), floor)
	}
	for list, floors := range map[string][]float64{"lingua": {79.5, 91.3, 97.0}, "eld": {85.0, 95.3, 99.4}} {
		languages := languageList(t, list)
		for i, floor := range floors {
			atLeast(t, sets[i]+" among "+list+"'s languages", accuracy(limitedTo(t, languages...), devSet(t, sets[i], languages...)), floor)
		}
	}
}

func TestSmallModelBeatsCLD2AndFastText(t *testing.T) {
	// These are CLD2's scores, which are the higher on every set.
	for i, floor := range []float64{67.0, 82.6, 94.8, 93.5, 89.9} {
		atLeast(t, sets[i], accuracy(small.Detector(), devSet(t, sets[i], languageList(t, "fasttext")...)), floor)
	}
}

// docs/languages.md says how the sets' own labels limit these.
func TestCloseLanguages(t *testing.T) {
	for _, language := range []string{"nb", "nn"} {
		examples := slices.Concat(devSet(t, "sentences", language), devSet(t, "news", language), devSet(t, "wide", language))
		atLeast(t, language+" in all three sets of sentences", accuracy(full.Detector(), examples), 92.5)
	}
	atLeast(t, "yue in news", accuracy(full.Detector(), devSet(t, "news", "yue")), 55)
	atLeast(t, "zh in news", accuracy(full.Detector(), devSet(t, "news", "zh")), 99)
}

func TestConfidenceIsCalibrated(t *testing.T) {
	for i, most := range []float64{0.05, 0.05, 0.03, 0.03, 0.03} {
		var excess [10]float64 // of confidence over accuracy, in each tenth
		examples := devSet(t, sets[i])
		for _, e := range examples {
			r := full.Detect(e.text)
			bin := &excess[min(int(r.Confidence*10), 9)]
			*bin += r.Confidence
			if primary(r) == e.language {
				*bin--
			}
		}
		got := 0.0
		for _, e := range excess {
			got += math.Abs(e) / float64(len(examples))
		}
		t.Logf("%s: calibration error %.3f", sets[i], got)
		if !(got <= most) {
			t.Errorf("%s: the calibration error is above %v", sets[i], most)
		}
	}
}

// Their long words are mostly unlisted, which is no sign of an unknown language.
func TestLanguagesWithLongWordsAreSure(t *testing.T) {
	sure, err := full.Detector().With(langid.Config{MinConfidence: 0.9})
	if err != nil {
		t.Fatal(err)
	}
	for _, language := range []string{"hu", "ka", "km", "ml", "my", "th"} {
		atLeast(t, language, accuracy(sure, devSet(t, "news", language)), 92)
	}
}

func TestOtherLanguagesAreUnknown(t *testing.T) {
	cut, err := full.Detector().Cut("en", "fr")
	if err != nil {
		t.Fatal(err)
	}
	for name, d := range map[string]*langid.Detector{"limited": limitedTo(t, "en", "fr"), "cut": cut} {
		for _, set := range sets[2:] {
			for _, language := range []string{"de", "tr", "id"} {
				examples := devSet(t, set, language)
				for i := range examples {
					examples[i].language = langid.Unknown
				}
				atLeast(t, name+": "+language+" refused in "+set, accuracy(d, examples), 95)
			}
			atLeast(t, name+": en and fr kept in "+set, accuracy(d, devSet(t, set, "en", "fr")), 99)
		}
	}
}

func TestCutModelDoubtsRelatives(t *testing.T) {
	for kept, relative := range map[string]string{"cs": "sk", "da": "nb", "es": "pt", "ja": "zh"} {
		cut, err := full.Detector().Cut(kept)
		if err != nil {
			t.Fatal(err)
		}
		sure, err := cut.With(langid.Config{MinConfidence: 0.9})
		if err != nil {
			t.Fatal(err)
		}
		atLeast(t, kept+" kept", accuracy(sure, devSet(t, "news", kept)), 85)
		examples := devSet(t, "news", relative)
		for i := range examples {
			examples[i].language = langid.Unknown
		}
		atLeast(t, relative+" doubted", accuracy(sure, examples), 95)
	}
}

func TestRareAndRomanisedLanguages(t *testing.T) {
	atLeast(t, "rare", accuracy(full.Detector(), devSet(t, "rare")), 81.93)
	atLeast(t, "romanised", accuracy(full.Detector(), devSet(t, "romanised")), 84.78)
}

// An excerpt of these has few words.
func TestPagesWithLongWordsGetTheirMainLanguage(t *testing.T) {
	english, random := devSet(t, "wide", "en"), rand.New(rand.NewPCG(1, 2))
	var pages []example
	for _, language := range []string{"ka", "km", "ta", "th"} {
		own := devSet(t, "wide", language)
		for before := range 25 {
			pages = append(pages,
				example{language, prose(random, own, before%9) + prose(random, english, 2) + prose(random, own, 8-before%9)},
				example{"en", prose(random, english, before) + prose(random, own, 2) + prose(random, english, 24-before)})
		}
	}
	atLeast(t, "pages", accuracy(full.Detector(), pages), 99.9)
}

func TestInformalText(t *testing.T) {
	for set, floor := range map[string]float64{"posts": 96.5, "tweets": 97, "commands": 90.5} {
		atLeast(t, set, accuracy(full.Detector(), devSet(t, set)), floor)
	}
	atLeast(t, "Awadhi", accuracy(full.Detector(), devSet(t, "wide", "awa")), 62)
	atLeast(t, "Standard Arabic", accuracy(full.Detector(), slices.Concat(devSet(t, "news", "ar"), devSet(t, "sentences", "ar"))), 99)
	dialects := slices.Concat(devSet(t, "posts", "arq", "ary"), devSet(t, "tweets", "ar"))
	for i := range dialects {
		dialects[i].language = "ar"
	}
	atLeast(t, "dialects among ar, en and fr", accuracy(limitedTo(t, "ar", "en", "fr"), dialects), 99)
}

func TestQueries(t *testing.T) {
	atLeast(t, "queries", accuracy(full.Detector(), devSet(t, "queries")), 89.5)
	atLeast(t, "English queries", accuracy(full.Detector(), devSet(t, "queries", "en")), 79)
}

func TestShortAndDirtyText(t *testing.T) {
	for name, floor := range map[string]float64{"messy": 89, "hard": 88} {
		atLeast(t, name, countRight(t, testenv.ReadShared(t, "data/langid/dev/"+name+".jsonl")), floor)
	}
}

func TestCantoneseAndMixedScripts(t *testing.T) {
	atLeast(t, "right of 45", countRight(t, testenv.ReadShared(t, "data/cases/answers/detect.jsonl")), 43)
}

// The texts are model-written and model-labelled.
func TestAwkwardText(t *testing.T) {
	lines, err := os.ReadFile("testdata/awkward.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	atLeast(t, "right of 148", countRight(t, lines), 138)
}

func countRight(t *testing.T, lines []byte) (right float64) {
	t.Helper()
	for line := range bytes.Lines(lines) {
		var e struct {
			Text     string
			Want     []string
			OrUnsure bool `json:"or_unsure"`
		}
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatal(err)
		}
		r := full.Detect(e.Text)
		language, _, _ := strings.Cut(r.Language, "-")
		if slices.Contains(e.Want, language) || slices.Contains(e.Want, r.Language) || e.OrUnsure && r.Confidence < 0.5 {
			right++
		}
	}
	return right
}

func TestAChangeOfScriptStartsASpan(t *testing.T) {
	for line := range strings.Lines(string(testenv.ReadShared(t, "data/cases/text/short-bilingual-spans.txt"))) {
		if spans := full.Detector().Spans(strings.TrimSpace(line)); len(spans) != 2 || spans[0].Language != "en" {
			t.Errorf("%q has spans %v", line, spans)
		}
	}
}

func TestSpansOfJoinedSentences(t *testing.T) {
	for _, set := range sets[2:] {
		examples, random := devSet(t, set), rand.New(rand.NewPCG(1, 2))
		right, total, single := 0, 0, 0
		const documents = 3000
		for range documents {
			var text string
			var languages []string // of each byte
			for parts := 2 + random.IntN(3); parts > 0; {
				if e := examples[random.IntN(len(examples))]; !slices.Contains(languages, e.language) {
					text, languages = text+e.text+" ", append(languages, slices.Repeat([]string{e.language}, len(e.text)+1)...)
					parts--
				}
			}
			for _, span := range full.Detector().Spans(text) {
				for _, language := range languages[span.Start:span.End] {
					total++
					if language == primary(span.Result) {
						right++
					}
				}
			}
			if len(full.Detector().Spans(examples[random.IntN(len(examples))].text)) == 1 {
				single++
			}
		}
		atLeast(t, set+": bytes in the right language", 100*float64(right)/float64(total), 95)
		atLeast(t, set+": sentences left whole", 100*float64(single)/documents, 97)
	}
}

func TestSpansFindOneSentenceInAPage(t *testing.T) {
	const pages, sentences = 1000, 16
	examples, random, found := devSet(t, "wide"), rand.New(rand.NewPCG(1, 2)), 0.0
	for done := 0; done < pages; {
		own, other := examples[random.IntN(len(examples)-sentences):][:sentences], examples[random.IntN(len(examples))]
		if own[0].language != own[sentences-1].language || own[0].language == other.language {
			continue
		}
		var page strings.Builder
		place, middle := random.IntN(sentences), 0
		for i, e := range own {
			if i == place {
				e, middle = other, page.Len()+len(other.text)/2
			}
			page.WriteString(e.text + " ")
		}
		spans := full.Detector().Spans(page.String())
		at := slices.IndexFunc(spans, func(s langid.Span) bool { return s.End > middle })
		done++
		if primary(spans[at].Result) == other.language {
			found++
		}
	}
	atLeast(t, "sentences found", 100*found/pages, 93)
}

func TestSpansKeepAParagraphInAnotherLanguage(t *testing.T) {
	languages, random := []string{"cs", "de", "en", "fi", "fr", "nl", "sv", "tr"}, rand.New(rand.NewPCG(1, 2))
	examples := map[string][]example{}
	for _, language := range languages {
		examples[language] = devSet(t, "wide", language)
	}
	for range 1000 {
		random.Shuffle(len(languages), func(i, j int) { languages[i], languages[j] = languages[j], languages[i] })
		outer, inner := examples[languages[0]], examples[languages[1]]
		before, middle, after := prose(random, outer, 1+random.IntN(8)), prose(random, inner, 1+random.IntN(4)), prose(random, outer, 1+random.IntN(8))
		text, found := before+middle+after, 0
		spans := full.Detector().Spans(text)
		for _, span := range spans {
			if primary(span.Result) == languages[1] {
				found += span.End - span.Start
			}
		}
		if 2*found < len(middle) || found > 2*len(middle) {
			t.Errorf("%q has %d bytes of %s from %d, and spans %v", text, len(middle), languages[1], len(before), spans)
		}
	}
}

func BenchmarkDetect(b *testing.B) {
	for _, set := range []string{"pairs", "sentences", "news"} {
		var texts []string
		size := 0
		for _, e := range devSet(b, set) {
			texts, size = append(texts, e.text), size+len(e.text)+1
		}
		b.Run(set+"/single", func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, text := range texts {
					full.Detect(text)
				}
			}
		})
		b.Run(set+"/spans", func(b *testing.B) {
			b.SetBytes(int64(size))
			var spans []langid.Span
			for b.Loop() {
				for _, text := range texts {
					spans = full.Detector().AppendSpans(spans[:0], text)
				}
			}
		})
		b.Run(set+"/batch", func(b *testing.B) {
			b.SetBytes(int64(size))
			var results []langid.Result
			for b.Loop() {
				results = full.Detector().AppendDetectEach(results[:0], texts)
			}
		})
	}
}
