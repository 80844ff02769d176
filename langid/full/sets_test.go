package full_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

type example struct{ language, text string }

// devSet returns a set's examples in the given languages, or in all.
func devSet(tb testing.TB, name string, languages ...string) (examples []example) {
	tb.Helper()
	for line := range strings.Lines(string(testenv.ReadShared(tb, "data/langid/dev/"+name+".tsv"))) {
		tag, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if language := scoredAs(tag); languages == nil || slices.Contains(languages, language) {
			examples = append(examples, example{language, text})
		}
	}
	if len(examples) == 0 {
		tb.Fatalf("%s has nothing in %v", name, languages)
	}
	return examples
}

func languageList(t *testing.T, name string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(string(testenv.ReadShared(t, "data/langid/languages/"+name))), ",")
}

var romanised = strings.Fields("ar bn el fa gu hi ja kn ml mr pa ru sd si ta te ur zh")

// scoredAs drops a tag's script unless that marks a romanised language, as score-detect
// does. Hindi and Urdu in Latin letters count as one.
func scoredAs(tag string) string {
	language, script, _ := strings.Cut(tag, "-")
	switch {
	case script != "Latn" || !slices.Contains(romanised, language):
		return language
	case language == "ur":
		return "hi-Latn"
	}
	return tag
}

func primary(r langid.Result) string { return scoredAs(r.Language) }

type tally struct{ right, total int }

func (t tally) percent() float64 { return 100 * float64(t.right) / float64(t.total) }

func tallyByLanguage(d *langid.Detector, examples []example) map[string]tally {
	tallies := map[string]tally{}
	for _, e := range examples {
		t := tallies[e.language]
		t.total++
		if primary(d.Detect(e.text)) == e.language {
			t.right++
		}
		tallies[e.language] = t
	}
	return tallies
}

// accuracy is the mean of the languages' percentages.
func accuracy(d *langid.Detector, examples []example) (mean float64) {
	tallies := tallyByLanguage(d, examples)
	for _, t := range tallies {
		mean += t.percent() / float64(len(tallies))
	}
	return mean
}

func atLeast(t *testing.T, what string, got, floor float64) {
	t.Helper()
	t.Logf("%s: %.2f", what, got)
	if !(got >= floor) {
		t.Errorf("%s is below its floor of %.2f", what, floor)
	}
}

func atMost(t *testing.T, what string, got, ceiling float64) {
	t.Helper()
	t.Logf("%s: %.2f", what, got)
	if !(got <= ceiling) {
		t.Errorf("%s is above its ceiling of %.2f", what, ceiling)
	}
}

func limitedTo(t *testing.T, languages ...string) *langid.Detector {
	t.Helper()
	d, err := full.Detector().With(langid.Config{Languages: languages})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func prose(random *rand.Rand, examples []example, sentences int) (text string) {
	for range sentences {
		text += examples[random.IntN(len(examples))].text + " "
	}
	return text
}
