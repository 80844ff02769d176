package langid_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/encoding/charmap"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

func asWindows1252(t *testing.T, text string) string {
	t.Helper()
	garbled, err := charmap.Windows1252.NewDecoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return garbled
}

func TestDisguisesChangeNothing(t *testing.T) {
	for want, text := range map[string]string{"en": english, "fr": french, "de": german} {
		circled := strings.Map(func(r rune) rune {
			r = unicode.ToLower(r)
			if 'a' <= r && r <= 'z' {
				return 'ⓐ' + r - 'a'
			}
			return r
		}, text)
		expect(t, full.Detector(), want, circled, asWindows1252(t, text),
			strings.NewReplacer("o", "о", "a", "а", "e", "е").Replace(text),
			strings.Join(strings.Split(text, ""), " "),
			text+strings.Repeat("null ", 40), text+strings.Repeat("NaN, ", 30), strings.Repeat("undefined ", 700)+text)
	}
	expect(t, full.Detector(), "ru", strings.NewReplacer("о", "o", "а", "a", "е", "e").Replace(russian))
}

func TestWronglyDecodedTextIsUnknown(t *testing.T) {
	expect(t, full.Detector(), langid.Unknown, asWindows1252(t, russian), asWindows1252(t, chinese))
	for page, text := range map[*charmap.Charmap]string{
		charmap.Windows1251: "«" + russian, charmap.Windows1256: "سنذهب غدا إلى السوق في الصباح", charmap.Windows874: "พรุ่งนี้เราจะไปตลาด",
	} {
		garbled, err := page.NewDecoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, full.Detector(), langid.Unknown, garbled)
	}
	expect(t, full.Detector(), "ru", "СССР, РСФСР и СНГ сменяли друг друга")
}

func TestRepeatsOutvoteNoSentence(t *testing.T) {
	long := string(readFile(t, "../examples/languages/en.txt"))[:600]
	for _, times := range []int{20, 60, 200, 2000} {
		expect(t, full.Detector(), "ru", russian+strings.Repeat("null ", times))
		expect(t, full.Detector(), "en", long+strings.Repeat(" null", times))
	}
}

func TestFacesAreUnknown(t *testing.T) {
	expect(t, full.Detector(), langid.Unknown, "ヽ(´ー｀)ノ", "(ㆆ_ㆆ)", "(ノಠ益ಠ)ノ彡┻━┻", "ʕ•ᴥ•ʔ")
	expect(t, full.Detector(), "ja", "はい(^^)", "(ありがとう)")
}

func TestTheScriptOfTheGrammarWins(t *testing.T) {
	expect(t, full.Detector(), "en", "She is a student at 北京航空航天大学")
	expect(t, full.Detector(), "ru", "продаю xiaomi redmi note")
}

func TestAFewWordsInAnExcerptDoNotDecide(t *testing.T) {
	numbers := func(n int) string { return strings.Repeat("12 345 ", n) }
	for before := range 100 {
		expect(t, full.Detector(), "en", numbers(before)+"größtenteils zurück "+numbers(190)+english+"We shall see what they have found. "+numbers(200-before))
	}
}

func TestAnAbbreviationDoesNotHideASentence(t *testing.T) {
	text := english + "Während der 1960er-Jahre arbeitete er als Berater für John F. Kennedy sowie anschließend für die Regierung rund um Lyndon B. Johnson. " +
		"After that we all went home and had dinner together. It was the best day of the whole summer. Nobody wanted it to end so soon."
	if spans := full.Detector().Spans(text); len(spans) != 3 || spans[1].Language != "de" {
		t.Errorf("the spans are %v", spans)
	}
}

func TestALongTextGetsItsMainLanguageWhereverThatStands(t *testing.T) {
	// Shuffled words keep the passages of a long text from being all alike.
	random := rand.New(rand.NewPCG(3, 4))
	prose := func(tag string, size int) string {
		all := strings.Fields(string(readFile(t, "../examples/languages/"+tag+".txt")))
		var text strings.Builder
		for text.Len() < size {
			text.WriteString(all[random.IntN(len(all))] + " ")
		}
		return text.String()
	}
	for range 500 {
		size := 2000 << random.IntN(6)
		main, other := "en", "es"
		if random.IntN(2) == 0 {
			main, other = other, main
		}
		mainSize := size * (64 + random.IntN(36)) / 100
		before := random.IntN(size - mainSize)
		expect(t, full.Detector(), main, prose(other, before)+prose(main, mainSize)+prose(other, size-mainSize-before))
	}
}

func TestANameStartsNoSpan(t *testing.T) {
	for _, text := range []string{
		"I work at 中国科学院计算技术研究所", "купил samsung galaxy", "Samsung Galaxy S21 купить недорого", "Nike - Кроссовки мужские",
		"Вчера вышел новый Apple Watch", "This was written by Александр Пушкин", "iPhone 15 Pro 手机壳", "새로 나온 Google Pixel",
		"케이스 Apple", "เกม PS4",
	} {
		if spans := full.Detector().Spans(text); len(spans) != 1 {
			t.Errorf("%q has spans %v", text, spans)
		}
	}
}

func TestAPhraseInAnotherScriptStartsASpan(t *testing.T) {
	for _, text := range []string{
		"Happy birthday С днём рождения", "Добро пожаловать Welcome back", "Please wait 请稍候", "Sortie de secours | مخرج الطوارئ",
		"Keep out 立入禁止", "Thank you Спасибо", "Καλημέρα σας thank you very much", "Wet floor พื้นเปียก", "禁止吸烟 No smoking", "Καλή όρεξη Buon appetito",
		"Exit 出口", "Wet Floor 小心地滑", "Do Not Enter Вход запрещён", "Касса Ticket Office", "Baggage Claim استلام الأمتعة", "OPEN ОТКРЫТО",
	} {
		if spans := full.Detector().Spans(text); len(spans) != 2 {
			t.Errorf("%q has spans %v", text, spans)
		}
	}
}

// Such a text is refused before any column is chosen, so the last text's must not be used.
func TestSpansOfWronglyDecodedTextAfterAnother(t *testing.T) {
	garbled, err := charmap.Windows1251.NewDecoder().String("работа открыта")
	if err != nil {
		t.Fatal(err)
	}
	for range 10 { // as a pool may hand out another workspace
		expect(t, full.Detector(), "vi", "Ngày mai chúng tôi sẽ đi chợ")
		if spans := full.Detector().Spans(garbled); len(spans) != 1 || spans[0].Language != langid.Unknown {
			t.Fatalf("the spans are %v", spans)
		}
	}
}

// The places of an excerpt's words are not places in the sentence that it is from.
func TestAnExcerptCutsNoSpan(t *testing.T) {
	all := strings.FieldsFunc(string(readFile(t, "../examples/languages/en.txt")), func(r rune) bool { return !unicode.IsLetter(r) })
	random := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		opening := strings.Repeat("我們明天早上一起去圖書館看書", 2) + strings.Repeat("佢哋今日唔得閒所以冇嚟", 3) + " "
		text := opening + "And"
		for len(text) < 3000 {
			text += " " + strings.ToLower(all[random.IntN(len(all))])
		}
		checkAnswers(t, full.Detector(), text)
		if first := full.Detector().Spans(text)[0]; first.Result != full.Detect(text[:first.End]) {
			t.Fatalf("the first span is %v, and its text is %v", first, full.Detect(text[:first.End]))
		}
	}
}
