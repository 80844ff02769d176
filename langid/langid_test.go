package langid_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

// All texts in these tests are model-written and model-labelled.

const (
	english = "The committee will publish its report before the end of the month. "
	french  = "Nous irons à la plage demain matin si le temps le permet. "
	german  = "Die Kinder haben den ganzen Nachmittag im Garten gespielt. "
	russian = "Завтра мы поедем к бабушке в деревню. "
	chinese = "我们明天早上一起去图书馆看书。"
)

var raceEnabled bool

func with(t *testing.T, cfg langid.Config) *langid.Detector {
	t.Helper()
	d, err := full.Detector().With(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func expect(t *testing.T, d *langid.Detector, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := d.Detect(text); got.Language != want {
			t.Errorf("%.80q is %v, want %s", text, got, want)
		}
	}
}

func TestTagsHaveAScriptOnlyWhereNeeded(t *testing.T) {
	for want, text := range map[string]string{
		"en": english, "ru": russian, "zh-Hans": chinese,
		"zh-Hant": "這個週末我們打算去臺北參觀博物館。",
		"sr-Cyrl": "Данас је леп дан и идемо у шетњу поред реке.",
		"ja":      "明日は友達と映画を見に行きます。",
		"ko":      "내일은 친구와 영화를 보러 갑니다.",
		"ceb":     "Moadto mi sa merkado ugma sa buntag aron mopalit og isda.",
	} {
		expect(t, full.Detector(), want, text)
	}
	if got := full.Detect(french); got.Name != "French" || got.Confidence < 0.99 {
		t.Errorf("got %v, want French and sure of it", got)
	}
}

func TestNoise(t *testing.T) {
	for want, texts := range map[string][]string{
		langid.Unknown: {
			"", " \t\n", "12:45 + 3,14", "😀🙈", "\xff\xfe\x00", "https://shop.example.com/cart?item=42", "@one @two",
			"d41d8cd98f00b204e9800998ecf8427e", "SGVsbG8gd29ybGQsIHRoaXMgaXMgYSB0ZXN0Lg==", "<br><img src='a.png'>", "25 °C", "1920x1080", "\u3164",
			"qwertyuiop", "sdkfjhsdkfjh skdjfh", "lkjlkjlkj hjkhjk", "zxcvbnm asdasdasd", "ывапывап олдж", "ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺ",
		},
		"en": {
			"WHERE IS THE NEAREST STATION", "i looooove this sooo much", "The symbol λ stands for the wavelength.",
			"We met Søren and Małgorzata in São Paulo last year.", "The sign on the door said 出口 in red letters.",
			`Thanks ¯\_(ツ)_/¯`, "this was written by Александр Пушкин", "so good #맛집 #서울여행",
		},
		"de": {"<td class=\"price large\">Lieferung m&ouml;glich ab n&auml;chster Woche</td>", "das ist sooooo schöööön hier"},
		"es": {"manana no puedo ir porque tengo que estudiar", "qué día tan bonito #summervibes #happy @best_friend"},
		"cs": {"zitra nemuzu prijit, protoze musim do prace"},
		"pl": {"dziekuje za pomoc, wszystko juz dziala"},
		"vi": {"hom nay toi khong di lam vi troi mua"},
		"tr": {"KAPIYI KAPATIR MISINIZ LÜTFEN"},
		"fa": {"اين كتاب را ديروز از كتابخانه گرفتم"},
		"ru": {"Обновил Google Chrome и Adobe Reader, всё работает"},
		"ja": {"東京駅周辺再開発計画発表", "ｺﾝﾋﾞﾆ ﾃﾞ ｶｲﾓﾉ"},
	} {
		expect(t, full.Detector(), want, texts...)
	}
}

func TestLongTextIsJudgedOnAllOfIt(t *testing.T) {
	expect(t, full.Detector(), "fr", strings.Repeat(english, 3000)+strings.Repeat(french, 9000))
	expect(t, full.Detector(), "de", "Use the <script> tag if a<b. "+strings.Repeat(german, 100)+"> x")
	expect(t, full.Detector(), "ru", strings.Repeat(english, 100)+strings.Repeat(russian, 400))
	expect(t, full.Detector(), "en", strings.Repeat("ᚠᚢᚦ ", 300)+strings.Repeat(english, 400))
}

func TestLanguagesAndForce(t *testing.T) {
	limited := with(t, langid.Config{Languages: []string{"EN", "fr_CA.UTF-8"}})
	expect(t, limited, "fr", french)
	expect(t, limited, langid.Unknown, german, russian)
	if got := limited.Languages(); len(got) != 2 || got[1].Name != "French" || !slices.Equal(got[1].Scripts, []string{"Latin"}) {
		t.Errorf("the languages are %v", got)
	}
	if got := with(t, langid.Config{Languages: []string{"zh"}}).Languages(); len(got) != 2 {
		t.Errorf("zh stands for %v, want both scripts", got)
	}

	expect(t, limited, "en", "I live in 北京市")
	for locale, want := range map[string]string{"zh_TW": "zh-Hant", "no-NO": "nb", "fil": "tl"} {
		if got := with(t, langid.Config{Languages: []string{locale}}).Languages(); len(got) != 1 || got[0].Tag != want {
			t.Errorf("%s stands for %v, want %s", locale, got, want)
		}
	}

	forced := with(t, langid.Config{Languages: []string{"en", "fr"}, Force: true})
	for _, text := range []string{german, russian, "asdfghjkl"} {
		if got := forced.Detect(text); got.Language != "en" && got.Language != "fr" || got.Confidence > 0.05 {
			t.Errorf("%q is %v when forced, want en or fr with little confidence", text, got)
		}
	}
	expect(t, forced, "fr", russian+russian+french)
	expect(t, forced, langid.Unknown, "123", "ᚠᚢᚦᚨᚱᚲ")
}

func TestALanguageInTwoScriptsHasOneShare(t *testing.T) {
	odds := func(text, of, against string, languages ...string) float64 {
		confidence := map[string]float64{}
		for _, r := range with(t, langid.Config{Languages: languages, Force: true}).Rank(text, 2) {
			confidence[r.Language] = r.Confidence
		}
		return confidence[of] / confidence[against]
	}
	// With "sr", Cyrillic takes a part of the share.
	whole, part := odds("dobar dan", "sr-Latn", "hr", "hr", "sr-Latn"), odds("dobar dan", "sr-Latn", "hr", "hr", "sr")
	if !(part > 0 && part < whole) {
		t.Errorf("the odds of sr-Latn are %v as a language, and %v as one of two scripts", whole, part)
	}
}

func TestMinConfidence(t *testing.T) {
	strict := with(t, langid.Config{MinConfidence: 0.9})
	expect(t, strict, langid.Unknown, "hotel")
	expect(t, strict, "fr", french)
}

func TestHints(t *testing.T) {
	for _, language := range []string{"es", "it", "pt"} {
		hinted := with(t, langid.Config{Hints: []langid.Hint{{Language: language}}})
		expect(t, hinted, language, "casa")
		expect(t, hinted, "de", german)
	}
	// By Bayes' rule, a hint multiplies the odds by its weight.
	odds := func(d *langid.Detector) float64 {
		ranked := d.Rank("casa", 20)
		p := ranked[slices.IndexFunc(ranked, func(r langid.Result) bool { return r.Language == "it" })].Confidence
		return p / (1 - p)
	}
	if ratio := odds(with(t, langid.Config{Hints: []langid.Hint{{Language: "it", Weight: 5}}})) / odds(full.Detector()); math.Abs(ratio-5) > 0.4 {
		t.Errorf("a weight of 5 multiplied the odds by %v", ratio)
	}
}

func TestBadConfig(t *testing.T) {
	for want, cfg := range map[string]langid.Config{
		"did you mean fr (French)":   {Languages: []string{"french"}},
		"did you mean de (German)":   {Languages: []string{"Germn"}},
		"did you mean ja (Japanese)": {Languages: []string{"jp"}},
		"did you mean en (English)":  {Hints: []langid.Hint{{Language: "enn"}}},
		`unknown language ""`:        {Languages: []string{""}},
		"from 0 to 1":                {MinConfidence: math.NaN()},
		"one or the other":           {MinConfidence: 0.5, Force: true},
		"has weight -1":              {Hints: []langid.Hint{{Language: "en", Weight: -1}}},
		"cannot apply":               {Languages: []string{"fr"}, Hints: []langid.Hint{{Language: "en"}}},
	} {
		if _, err := full.Detector().With(cfg); !errors.As(err, new(*fault.OptionError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives error %v, want %q", cfg, err, want)
		}
	}
}

func TestSpans(t *testing.T) {
	for _, parts := range [][][2]string{
		{{"en", english}, {"fr", french}, {"de", "„" + german}, {"ru", russian}, {"zh-Hans", chinese}, {"en", english}},
		{{"ru", "Apple выпустила новый iPhone Pro Max в сентябре."}},
		{{"en", "<p>" + english}, {"de", "</p><p lang=de>" + german + "</p>"}},
		{{"en", strings.Repeat(english, 2500)}, {"ru", russian}, {"fr", strings.Repeat(french, 2500)}},
		{{"en", english}, {langid.Unknown, "ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺᚾ ᛁᛃᛇᛈ"}},
		{{langid.Unknown, "12345"}},
		{{langid.Unknown, "<script>" + strings.Repeat("go();", 100) + "</script>"}, {"de", german}},
	} {
		var text string
		var want []langid.Span
		for _, part := range parts {
			want = append(want, langid.Span{Result: langid.Result{Language: part[0]}, Start: len(text), End: len(text) + len(part[1])})
			text += part[1]
		}
		got := full.Detector().Spans(text)
		if !slices.EqualFunc(got, want, func(a, b langid.Span) bool { return a.Language == b.Language && a.End == b.End }) {
			t.Errorf("%.80q:\n got %v\nwant %v", text, got, want)
		}
	}

	text := english + french + english
	shares := langid.Shares(full.Detector().Spans(text))
	if len(shares) != 2 || shares[0].Name != "English" || shares[1].Fraction != float64(len(french))/float64(len(text)) {
		t.Errorf("the shares are %v", shares)
	}
}

// checkAnswers checks what must hold for any model and any text.
func checkAnswers(t *testing.T, d *langid.Detector, text string) {
	t.Helper()
	ranked, total := d.Rank(text, 5), 0.0
	for i, r := range ranked {
		total += r.Confidence
		if !(r.Confidence >= 0) || i > 0 && r.Confidence > ranked[i-1].Confidence && ranked[i-1].Language != langid.Unknown {
			t.Fatalf("%+q is ranked %v", text, ranked)
		}
	}
	if ranked[0] != d.Detect(text) || len(ranked) > 5 || total > 1+1e-9 {
		t.Fatalf("%+q is %v, and ranked %v", text, d.Detect(text), ranked)
	}
	end, spans := 0, d.Spans(text)
	for i, span := range spans {
		if span.Start != end || span.End <= end || i > 0 && span.Language == spans[i-1].Language ||
			utf8.ValidString(text) && !utf8.ValidString(text[span.Start:span.End]) {
			t.Fatalf("%+q has spans %v", text, spans)
		}
		end = span.End
	}
	if end != len(text) || len(spans) == 1 && spans[0].Result != ranked[0] {
		t.Fatalf("%+q has spans %v", text, spans)
	}
}

func TestAnyTextOnManyGoroutines(t *testing.T) {
	parts := []string{english, french, russian, chinese, "a", "ж", "語", "θ", "ᚠ", " ", ". ", "\n", "\u0301", "\u200b", "\xff", "\xe8", "<b>", "&eacute;", "#", "@", "1", "xqzt", "oooo"}
	detectors := []*langid.Detector{full.Detector(), with(t, langid.Config{Languages: []string{"fr", "ru"}}), with(t, langid.Config{Languages: []string{"uk"}, Force: true})}
	var group sync.WaitGroup
	for seed, d := range detectors {
		group.Go(func() {
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			for i := range 1500 {
				var text strings.Builder
				for range random.IntN(8 + i%50/49*200) {
					text.WriteString(parts[random.IntN(len(parts))])
				}
				checkAnswers(t, d, text.String())
			}
		})
	}
	group.Wait()
}

func TestDetectEachAgreesWithDetect(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	pool := []string{"", "25 °C", french, english, chinese, russian + french, "Zwetschgenknödelei", "ᚠᚢᚦᚨ", strings.Repeat(english, 50) + strings.Repeat(russian, 90)}
	for _, d := range []*langid.Detector{full.Detector(), with(t, langid.Config{Languages: []string{"en"}, Force: true})} {
		for length := range 40 {
			var texts []string
			var want []langid.Result
			for i := range length {
				texts = append(texts, pool[r.IntN(len(pool))])
				want = append(want, d.Detect(texts[i]))
			}
			if got := d.DetectEach(texts); !slices.Equal(got, want) {
				t.Fatalf("%.20q gives %v, want %v", texts, got, want)
			}
		}
	}
}

func TestWarmCallsDoNotAllocate(t *testing.T) {
	if raceEnabled {
		t.Skip("the race detector empties pools at random")
	}
	d, ranked, spans := full.Detector(), make([]langid.Result, 5), make([]langid.Span, 10)
	for _, text := range []string{french, "Zwetschgenknödelei", "e\u0301te\u0301 caf&eacute; ﬁn sooooo <b>https://a.org", chinese + russian, strings.Repeat(english, 100)} {
		if n := testing.AllocsPerRun(20, func() {
			d.Detect(text)
			d.AppendDetectEach(ranked[:0], []string{text, text})
			d.AppendRank(ranked[:0], text, 5)
			d.AppendSpans(spans[:0], text)
		}); n != 0 {
			t.Errorf("%.40q takes %v allocations", text, n)
		}
	}
}
