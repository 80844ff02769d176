package full_test

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/langid/full"
)

// Each floor lies between the accuracy with the rule and that without it.
func TestRulesForNoiseEarnTheirPlace(t *testing.T) {
	pairs := devSet(t, "pairs", "cs", "de", "es", "fi", "fr", "pl", "tr", "vi")
	for rule, c := range map[string]struct {
		spoil func(string) string
		floor float64
	}{
		"stretched words": {func(text string) string {
			last, _ := utf8.DecodeLastRuneInString(text)
			return text + strings.Repeat(string(last), 4)
		}, 92},
		"UTF-8 read as Windows-1252": {func(text string) string {
			garbled, _ := charmap.Windows1252.NewDecoder().String(text)
			return garbled
		}, 93},
		"no diacritics": {func(text string) string {
			plain, _, _ := transform.String(transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn))), text)
			return plain
		}, 92},
		"capitals":      {func(text string) string { return strings.ToUpper("ok tv " + text) }, 92},
		"product codes": {func(text string) string { return text + " szw750 kwa20" }, 92},
		"laughter":      {func(text string) string { return text + " wkwkwk" }, 92},
	} {
		var spoilt []example
		for _, e := range pairs {
			spoilt = append(spoilt, example{e.language, c.spoil(e.text)})
		}
		atLeast(t, rule, accuracy(full.Detector(), spoilt), c.floor)
	}
}

func TestCodeAndNamesAreDoubted(t *testing.T) {
	for _, text := range []string{
		"for (i = 0; i < n; i++) { sum[i] = val[i] * coef; }", "let tot = arr.map(el => el.val * mul[idx]);",
		"Giuseppe Rossi, Francesca Bianchi, Alessandro Ferrari, Giovanni Esposito",
	} {
		if r := full.Detect(text); r.Confidence >= 0.5 {
			t.Errorf("%q is %v", text, r)
		}
	}
}

// The recipe's README gives the rule.
func TestColumnsAreChosenByRule(t *testing.T) {
	table, err := os.ReadFile("../recipe/languages.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := append(strings.Split(line, "\t"), "", "")
		tag, learntFrom, part := row[0], row[3], row[5]
		people, _ := strconv.Atoi(row[6])
		bytes, err := strconv.Atoi(row[8])
		if part == "core" || people < 2_500_000 {
			continue
		}
		if err != nil {
			t.Errorf("%s lacks its bytes", tag)
		}
		isRomanised := strings.HasSuffix(scoredAs(tag), "-Latn")
		isOnlyCounts := learntFrom == "word counts" || learntFrom == "Bible word counts"
		deserves := isRomanised || bytes >= 75_000 && !isOnlyCounts
		if deserves != (part == "rows") {
			t.Errorf("%s is in %s, with %d bytes of %s", tag, part, bytes, learntFrom)
		}
	}
}
