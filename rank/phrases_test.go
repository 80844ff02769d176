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
	pieces := strings.Split("red |Wine |the |of |, |. |-|'s |<b>|&amp;|ﬃ|İ|我|们|书|เก|า|ー|Go 7|7|\n|\xff|a@b.org |é ", "|")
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

func TestPhrasesKeepNamesAndWordsWhole(t *testing.T) {
	for text, want := range map[string]string{
		"We moved to Debian 12 in the spring":   "Debian 12|spring",
		"Apollo 11 landed, and so did iOS 17":   "Apollo 11|iOS 17",
		"問い合わせの前に手続きを。飲み物は、引っ越しで":               "問い合わせ|引っ越し|手続き|飲み物",
		"機械を導入し、書類を読み取る。立ち上がる":                  "導入|書類|機械",
		"It is a sign of stage 3 cancer":        "sign|stage 3 cancer",
		"They sold 40 goats, and Anna 5% of it": "Anna|goats|sold",
		"They sold it to Anna 5\u00a0% off":     "Anna|sold",
		"Er gab dem Bauern 40 Ziegen":           "Bauern|Ziegen|gab",
		"电动汽车越来越便宜，许多家庭购买电动汽车":                  "电动汽车",
		"東京タワーに登った。東京タワーのカフェは高い":                "カフェ|東京タワー",
		"มหาวิทยาลัยเปิดเทอมวันจันทร์ นักศึกษากลับมหาวิทยาลัย": "มหาวิทยาลัย",
	} {
		got := textsOf(rank.Phrases(fitForKeywords(t, analysis.Config{}, text), text, 10))
		slices.Sort(got)
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

func TestNoPhraseCutsAThaiVowelFromItsConsonant(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(2, 2)), []rune("กมนาะำเไัี่")
	found := 0
	for range 50 {
		drawn := make([]rune, 300)
		for i := range drawn {
			drawn[i] = letters[random.IntN(len(letters))]
		}
		text := string(drawn)
		for _, phrase := range rank.Phrases(fitForKeywords(t, analysis.Config{}, text), text, 100) {
			runes := []rune(phrase.Text)
			if strings.ContainsRune("าะำัี่", runes[0]) || strings.ContainsRune("เไ", runes[len(runes)-1]) {
				t.Fatalf("%q in %q", phrase.Text, text)
			}
			found++
		}
	}
	if found == 0 {
		t.Error("there are no phrases")
	}
}

func TestPhraseAnswers(t *testing.T) {
	for _, c := range readLines[struct{ Text, Want string }](t, "cases/answers/phrases") {
		got := textsOf(rank.Phrases(fitForKeywords(t, analysis.Config{}, c.Text), c.Text, 5))
		if !strings.Contains(strings.ToLower(" "+strings.Join(got, " | ")+" "), strings.ToLower(" "+c.Want+" ")) {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func TestOneDocumentsKeywordsAreNoStopWords(t *testing.T) {
	for text, want := range map[string]string{
		"The river of the US is the river of the people": "river|US|people",
		"THE END OF THE WAR":                             "END|WAR",
		"Die Brücke war in der Stadt, die der Rhein hat": "Brücke|Stadt|Rhein",
	} {
		found, err := rank.FindKeywords(t.Context(), []string{text}, rank.KeywordConfig{})
		must(t, err)
		if got := textsOf(found[0]); strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

func TestGroupsGetWholeWordsThatRecurAcrossTexts(t *testing.T) {
	texts := []string{"今天信用卡丢失", "申请信用卡要几天", "冻结信用卡吧", "图书馆周一开门", "请到图书馆还书", "新图书馆真大"}
	for _, phrases := range []bool{false, true} {
		groups, err := rank.Contrast(t.Context(), fitForKeywords(t, analysis.Config{}, texts...), func(yield func(rank.Member, error) bool) {
			for i, text := range texts {
				if !yield(rank.Member{Text: text, Groups: []string{"ab"[i/3:][:1]}}, nil) {
					return
				}
			}
		}, rank.ContrastConfig{Phrases: phrases})
		must(t, err)
		if got := textsOf(slices.Concat(groups[0].Keywords, groups[1].Keywords)); !slices.Equal(got, []string{"信用卡", "图书馆"}) {
			t.Errorf("got %q", got)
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
