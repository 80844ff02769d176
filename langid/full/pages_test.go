package full_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/langid/full"
)

// A closing tag has a text read whole.
const unsampled = "</p>"

func TestASampledAnswerIsTheWholeTexts(t *testing.T) {
	languages, random := strings.Fields("cs da de en es fi fr id it nb pt ru sk tr uk"), rand.New(rand.NewPCG(1, 2))
	examples := map[string][]example{}
	for _, e := range devSet(t, "news", languages...) {
		examples[e.language] = append(examples[e.language], e)
	}
	const texts = 1000
	for _, size := range []int{2500, 5000, 9000, 30_000} {
		same := 0.0
		for range texts {
			random.Shuffle(len(languages), func(i, j int) { languages[i], languages[j] = languages[j], languages[i] })
			var text strings.Builder
			for text.Len() < size {
				text.WriteString(prose(random, examples[languages[random.IntN(3)/2]], 1))
			}
			if full.Detect(text.String()).Language == full.Detect(text.String()+unsampled).Language {
				same++
			}
		}
		atLeast(t, fmt.Sprint(size, " bytes"), 100*same/texts, 99.8)
	}
}

func TestPassagesDoNotLineUpWithRecords(t *testing.T) {
	const width, field = 240, 60 // bytes
	english, french, random := devSet(t, "news", "en"), devSet(t, "news", "fr"), rand.New(rand.NewPCG(1, 2))
	for _, records := range []int{10, 32, 96} {
		for before := 0; before <= width-field; before += 10 {
			var text strings.Builder
			for range records {
				text.WriteString(prose(random, english, 12)[:before] + " " + prose(random, french, 12)[:field-2] + " " + prose(random, english, 12)[:width-field-before])
			}
			if r := full.Detect(text.String()); r.Language != "en" {
				t.Errorf("%d records with French from byte %d are %v", records, before, r)
			}
		}
	}
}

func TestAListOutvotesNoProse(t *testing.T) {
	months, clubs := strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"), strings.Fields("Nord Ost Süd West Leck Husum")
	rows := []func(i int) string{
		func(i int) string { return months[i%12] },
		func(i int) string { return fmt.Sprintf("%s %d (%d)", months[i%12], 2020-i/12, i%7) },
		func(i int) string {
			return fmt.Sprintf("%d M%d TSV %s 00:%d:10 min km", i, 30+i%4*5, clubs[i%6], 30+i%30)
		},
	}
	var pages []example
	random := rand.New(rand.NewPCG(1, 2))
	for _, language := range []string{"de", "en", "es", "fr", "pl"} {
		own := devSet(t, "wide", language)
		for _, row := range rows {
			for _, length := range []int{12, 30, 60, 150, 400, 2000} {
				var list strings.Builder
				for i := range length {
					list.WriteString(row(i) + "\n")
				}
				pages = append(pages, example{language, prose(random, own, 1) + list.String()}, example{language, list.String() + prose(random, own, 1)})
			}
		}
	}
	atLeast(t, "pages", accuracy(full.Detector(), pages), 98.5)
}
