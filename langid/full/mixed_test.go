package full_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

// mix returns about size bytes of sentences, with at least lead times as many from main as from lesser.
func mix(random *rand.Rand, main, lesser []example, size int, lead float64, isInterleaved bool) string {
	var sentences []string
	draw := func(from []example, least float64) (bytes float64) {
		for bytes < least {
			sentence := prose(random, from, 1)
			sentences, bytes = append(sentences, sentence), bytes+float64(len(sentence))
		}
		return bytes
	}
	draw(main, lead*draw(lesser, float64(size)/(1+lead)))
	if isInterleaved {
		random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	}
	return strings.Join(sentences, "")
}

func TestAMixedTextGetsTheLanguageOfTwoThirds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for pair := range strings.FieldsSeq("en-fr en-nl en-sw en-tl es-ca ru-uk uk-ru ar-fa zh-ja nl-af de-da fr-ro") {
		main, lesser, _ := strings.Cut(pair, "-")
		own, other := devSet(t, "sentences", main), devSet(t, "sentences", lesser)
		var texts []example
		for size, count := range []int{30, 20, 8, 2} {
			for i := range count {
				texts = append(texts, example{main, mix(random, own, other, []int{600, 2000, 6000, 30_000}[size], 2, i%2 == 0)})
			}
		}
		atLeast(t, pair, accuracy(full.Detector(), texts), 96)
	}
}

func TestAnEvenMixIsUnsureAndRanksBoth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := mix(random, devSet(t, "news", "en"), devSet(t, "news", "fr"), 4000, 1.1, true)
	top := full.Detector().Rank(text, 3)
	if top[0].Language != "en" || top[1].Language != "fr" || top[0].Confidence > 0.75 || top[1].Confidence < 0.25 {
		t.Errorf("the ranking is %v", top)
	}
	if total := top[0].Confidence + top[1].Confidence + top[2].Confidence; total > 1.0001 {
		t.Errorf("%v adds up to %v", top, total)
	}
}

func TestAllCallsAgreeOnMixedText(t *testing.T) {
	random, russian, ukrainian := rand.New(rand.NewPCG(1, 2)), devSet(t, "news", "ru"), devSet(t, "news", "uk")
	var texts []string
	for i := range 20 {
		texts = append(texts, mix(random, russian, ukrainian, 600+400*i, 2, i%2 == 0))
	}
	for _, config := range []langid.Config{{}, {MinConfidence: 0.95}, {Languages: []string{"ru"}}, {Languages: []string{"uk", "en"}, Force: true}} {
		d, err := full.Detector().With(config)
		if err != nil {
			t.Fatal(err)
		}
		for i, each := range d.DetectEach(texts) {
			answer, ranked, spans := d.Detect(texts[i]), d.Rank(texts[i], 3), d.Spans(texts[i])
			if each != answer || ranked[0] != answer || len(spans) == 1 && spans[0].Result != answer {
				t.Errorf("with %+v, text %d is %v, in a batch %v, ranked %v, and in spans %v", config, i, answer, each, ranked, spans)
			}
			if shares := langid.Shares(spans); config.MinConfidence == 0 && shares[0].Language != answer.Language {
				t.Errorf("with %+v, text %d is %v, with shares of %v", config, i, answer, shares)
			}
		}
	}
}
