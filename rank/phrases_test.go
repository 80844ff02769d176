package rank_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// fitForKeywords weighs as the command keywords does.
func fitForKeywords(t *testing.T, config analysis.Config, texts ...string) *tfidf.Vectorizer {
	t.Helper()
	v, err := tfidf.Fit(t.Context(), tfidf.Texts(texts), tfidf.Config{Analysis: config, Weighting: rank.KeywordWeighting()})
	must(t, err)
	return v
}

func textsOf(keywords []rank.Keyword) (texts []string) {
	for _, keyword := range keywords {
		texts = append(texts, keyword.Text)
	}
	return texts
}

func TestPhrasesEndAtPunctuationAndStopWords(t *testing.T) {
	for text, want := range map[string]string{
		"We have fresh bread. Night trains are late; the rest (of them) too": "Night trains|fresh bread|late|rest",
		"Solar panels\nWind turbines of the north":                           "Solar panels|Wind turbines|north",
		"Neural networks, and deep neural networks":                          "deep neural networks",
		"The F-16 and the Wi-Fi, with R&D on Node.js or C++":                 "C++|F-16|Node.js|R&D|Wi-Fi",
		"Die neue Brücke über den Rhein ist aus Stahl":                       "Rhein|Stahl|neue Brücke",
		"Plant lavender near the wall":                                       "Plant lavender|wall",
		"It is on the":                                                       "",
	} {
		got := textsOf(rank.Phrases(fitForKeywords(t, analysis.Config{}, text, "other"), text, 10))
		slices.Sort(got)
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

func TestPhrasesAreAsWrittenAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := strings.Split("red |Wine |the |of |, |. |-|'s |<b>|&amp;|ﬃ|İ|我|们|7|\n|\xff|a@b.org |é ", "|")
	texts := make([]string, 300)
	for i := range texts {
		for range random.IntN(40) {
			texts[i] += pieces[random.IntN(len(pieces))]
		}
	}
	for _, config := range []analysis.Config{{}, analysis.Classic(), analysis.Sklearn(), {Stemmer: "tr", Punctuation: analysis.KeepPunctuation}} {
		v := fitForKeywords(t, config, texts...)
		for _, text := range texts {
			phrases := rank.Phrases(v, text, 10)
			for i, phrase := range phrases {
				if phrase.Text != text[phrase.Start:phrase.End] || strings.Contains(phrase.Text, ", ") || strings.Contains(phrase.Text, ". ") {
					t.Fatalf("%+v in %q", phrase, text)
				}
				for k, other := range phrases {
					if k != i && strings.Contains(" "+other.Term+" ", " "+phrase.Term+" ") {
						t.Fatalf("%q lies inside %q", phrase.Term, other.Term)
					}
				}
			}
		}
	}
}

func TestContrastIsTheLogLikelihoodRatio(t *testing.T) {
	members := []rank.Member{
		{Text: "the Rain rain rain", Groups: []string{"wet"}},
		{Text: "the rain", Groups: []string{"wet", "wet"}},
		{Text: "the sun", Groups: []string{"dry"}},
		{Text: "the rain"},
	}
	groups, err := rank.Contrast(t.Context(), fitForKeywords(t, analysis.Config{}, "the rain", "sun"), func(yield func(rank.Member, error) bool) {
		for _, member := range members {
			if !yield(member, nil) {
				return
			}
		}
	}, rank.ContrastConfig{})
	must(t, err)
	if len(groups) != 2 || groups[1].Name != "wet" || groups[1].Documents != 2 || !slices.Equal(textsOf(groups[1].Keywords), []string{"Rain"}) {
		t.Fatalf("got %+v", groups)
	}
	// The group has half of all terms, and two of the three "rain".
	if got, want := groups[1].Keywords[0].Weight, 2*(2*math.Log(2/1.5)+math.Log(1/1.5)); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}
