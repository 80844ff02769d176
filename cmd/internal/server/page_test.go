//go:build !race

package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/browsertest"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func TestPagePolicy(t *testing.T) {
	policy := start(t).get("/").header.Get("Content-Security-Policy")
	wantIn(t, policy, "default-src 'none'", "script-src 'self';")
	if strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is not strict: %s", policy)
	}
}

const (
	language = `$("#languages .verdict strong")?.textContent`
	label    = `$("#labels .verdict strong")?.textContent`
	remark   = `$(".remark").textContent`

	tabKey, enter = browsertest.TabKey, browsertest.Enter
)

// mailFile gives nearly every text the label ham, unless a threshold says otherwise.
func mailFile(t *testing.T, thresholds map[string]float64) []byte {
	t.Helper()
	examples := []classify.Example{{Text: "cheap pills", Label: "spam"}}
	for i := range 30 {
		examples = append(examples, classify.Example{Text: fmt.Sprint("lunch", i%2), Label: "ham"})
	}
	model, _, err := classify.Train(t.Context(), classify.Examples(examples), classify.Config{Algorithm: classify.NaiveBayes, Uncalibrated: true, TFIDF: &tfidf.Config{}})
	return fileOf(must(must(model, err).WithThresholds(thresholds)))
}

func testAnswers(t *testing.T, browser *browsertest.Browser) {
	t.Helper()
	t.Run("keyboard", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.Expect(`document.activeElement.id`, "text")
		p.Press("please refund my payment")
		p.Expect(language, nameOf("en"))
		p.Expect(label, "billing")
		p.Expect(`texts("#labels .bars .name")`, []string{"billing", "bug"})
		p.Expect(`$("#languages .fill").offsetWidth > $("#languages .track").offsetWidth / 2`, true)
		p.Press(tabKey, enter)
		p.Expect(language, nameOf("es"))
		p.Press(tabKey, tabKey, tabKey, tabKey, enter)
		p.Expect(language, "Mixed")
		p.Press(tabKey, tabKey, tabKey, tabKey, tabKey, browsertest.ArrowDown) // to the detector for English and French
		p.Expect(language, "Unknown")
	})

	t.Run("offsets", func(t *testing.T) {
		p := openPage(browser, start(t))
		parts := []string{"😀 Вчера мы долго гуляли по старому городу. ", english + " ", "駅の前で会いましょう。"}
		p.paste(strings.Join(parts, ""))
		p.Expect(`texts("#languages .marked mark")`, parts)
		p.Expect(`[...$("#languages .marked").children].map((mark) => mark.lang)`, []string{"ru", "en", "ja"})
		p.Expect(`new Set([...$("#languages .marked").children].map((mark) => getComputedStyle(mark).backgroundColor)).size`, 3)

		p.paste("\ufeff😀 жук please refund 猫 payment crashes")
		p.Expect(`texts("#labels .marked mark.for")`, []string{"please", "refund", "payment"})
		p.Expect(`texts("#labels .marked mark.against")`, []string{"crashes"})
		p.Expect(`$("#labels .marked").textContent === $("#text").value`, true)
	})

	t.Run("shares are of the characters", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.paste("Вчера мы долго гуляли по старому городу. The train to the coast leaves after nine.") // 41 of each
		p.Expect(`texts("#languages .bars .value")`, []string{"50.0%", "50.0%"})
	})

	t.Run("markup stays text", func(t *testing.T) {
		p := openPage(browser, start(t))
		text := markupLabel + " refund <script>document.title='run'</script> " + english + " Вчера мы долго гуляли по городу."
		p.paste(text)
		p.Expect(`$("#labels select").focus()`, nil)
		p.Press(browsertest.ArrowDown)
		p.Expect(`$("#labels .bars").textContent.includes("<img src=x")`, true)
		p.Expect(`texts(".marked")`, []string{text, text})
		p.Expect(`[document.title, texts("main img, main script")]`, []any{"gramsift", []string{}})
		p.Expect(`(() => { try { $("main").innerHTML = "<b>"; } catch (error) { return error.name; } })()`, "TypeError")
	})

	t.Run("phone, colours and right to left", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.Resize(320, 640)
		p.paste("وصلت الرسالة صباح اليوم وسأرد عليها غدًا. המכתב הגיע הבוקר ואענה עליו מחר. refund " + strings.Repeat("0", 200))
		p.Expect(`[...$("#languages .marked").children].slice(0, 2).map((mark) => mark.lang)`, []string{"ar", "he"})
		p.Expect(label, "billing")
		p.Expect(`["#text", "#languages .marked", "#labels .marked"].map((id) => getComputedStyle($(id)).direction)`, slices.Repeat([]string{"rtl"}, 3))
		p.Expect(`[document.documentElement, $("#languages .marked")].every((node) => node.scrollWidth <= node.clientWidth)`, true)

		const isBright = `["backgroundColor", "color"].map((name) => getComputedStyle(document.body)[name].match(/\d+/)[0] > 128)`
		p.Expect(isBright, []bool{!browser.PrefersDark, browser.PrefersDark})
	})

	t.Run("a sample can be undone", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.paste(french)
		p.Click("#samples button")
		p.Expect(language, nameOf("es"))
		p.Press(browsertest.Control, "z")
		p.Expect(`$("#text").value`, french)
		p.Expect(language, nameOf("fr"))
	})

	t.Run("seven labels", func(t *testing.T) {
		colours := strings.Fields("red orange yellow green blue indigo violet")
		var examples []classify.Example
		for i, colour := range colours {
			others := slices.Delete(slices.Clone(colours), i, i+1)
			examples = append(examples, classify.Example{Text: colour, Labels: []string{colour}}, classify.Example{Text: strings.Join(others, " "), Labels: others})
		}
		p := openPage(browser, start(t, only(t, "rainbow", classifierFile(examples...))))
		p.paste(strings.Join(colours, " "))
		p.Expect(`texts("#labels .bars .name").sort()`, slices.Sorted(slices.Values(colours)))
		p.Expect(`texts("#labels .bars .value").every((value) => parseFloat(value) > 50)`, true)
		for _, colour := range colours {
			p.Click(`[data-label="` + colour + `"]`)
			p.Expect(`[texts("#labels [aria-pressed=true]"), $("#labels .strongest bdi").textContent, document.activeElement.textContent]`,
				[]any{[]string{colour}, colour, colour})
		}
		p.paste("green")
		p.Expect(`texts("#labels [aria-pressed=true]")`, []string{"green"})
	})

	t.Run("a label that a threshold chose", func(t *testing.T) {
		p := openPage(browser, start(t, only(t, "mail", mailFile(t, map[string]float64{"spam": 0.001}))))
		p.paste("lunch0 lunch1 cheap")
		p.Expect(`[`+label+`,`+remark+`]`, []string{"spam", "spam is given because it passed its threshold of 0.1%."})

		p.switchTo(start(t, only(t, "mail", mailFile(t, map[string]float64{"ham": 0.99999}))))
		p.Press(" ")
		p.Expect(`[`+label+`,`+remark+`]`, []string{"spam", "ham is likelier, but fell short of its threshold of 99.999%."})

		p.switchTo(start(t, only(t, "tags", modelFiles()["tags"])))
		p.paste("red")
		p.Expect(remark+`.startsWith("colour is given because it passed its threshold of ")`, true)
	})

	t.Run("a label that wins by its base", func(t *testing.T) {
		p := openPage(browser, start(t, only(t, "mail", mailFile(t, nil))))
		p.paste("cheap")
		p.Expect(`[`+label+`, $(".remark").textContent.includes("ham. It wins by its base alone")]`, []any{"ham", true})
		p.Click(`[data-label="spam"]`)
		p.Expect(`[texts("#labels .marked mark.for"), $(".remark").textContent]`, []any{[]string{"cheap"}, ""})
	})

	t.Run("a number", func(t *testing.T) {
		p := openPage(browser, start(t, only(t, "stars", starsFile())))
		p.paste("awful")
		p.Expect(`Number(`+label+`) < 3`, true)
		p.Expect(`texts("#labels .marked mark.against")`, []string{"awful"})
		p.Expect(`texts("#labels .legend mark")`, []string{"raises it", "lowers it"})
	})

	t.Run("too long to explain", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.paste(strings.Repeat("please refund my payment ", 6000))
		p.Expect(label, "billing")
		p.Expect(`[$("#labels .detail").hidden, $(".remark").textContent.includes("too long"), texts(".error").join("")]`, []any{true, true, ""})
	})

	t.Run("search", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.paste("solar panels")
		p.Expect(`texts(".hits strong")`, []string{"roofs", "storm"})
		p.Expect(`texts(".hits [dir]")`, []string{"Solar panels on every roof", "A solar storm " + markupLabel})
		p.Expect(`texts(".hits mark")`, []string{"Solar", "panels", "solar"})
		p.Expect(`$(".hits .facts").textContent.endsWith("year: 2024")`, true)
		p.paste("zebra")
		p.Expect(`texts("#documents .verdict, .hits li")`, []string{"No document matches."})
	})

	t.Run("only an index, with long ids", func(t *testing.T) {
		id := "https://example.com/" + strings.Repeat("archive/", 30)
		documents := []rank.Document{{ID: id, Text: "Solar panels", Columns: []rank.Column{{Name: "year", Value: "2024"}}}, {ID: "b", Text: "Wind"}}
		p := openPage(browser, start(t, only(t, "news", fileOf(must(rank.NewCollection(t.Context(), rank.Documents(documents), rank.CollectionConfig{}))))))
		p.paste("solar")
		p.Expect(`texts(".hits strong")`, []string{id})
		for _, width := range []int{1200, 390} {
			p.Resize(width, 720)
			p.Expect(`$(".hits .facts").lastChild.getBoundingClientRect().right <= $(".hits").getBoundingClientRect().right`, true)
			p.Expect(`$(".hits li").getBoundingClientRect().bottom < innerHeight`, true)
		}
		p.switchTo(start(t))
		p.Expect(`[...document.querySelectorAll("section:not([hidden])")].map(({ id }) => id)`, []string{"languages", "labels", "documents"})
	})

	t.Run("token, refusal and no models", func(t *testing.T) {
		f := start(t, func(c *Config) { c.Token, c.Models, c.Limits.Body = "secret", nil, 200 })
		p := openPage(browser, f)
		p.Expect(`document.activeElement.id`, "token")
		p.Press("wrong", enter)
		p.Expect(`$("#token-problem").textContent`, "The token is wrong.")
		p.Press("secret", enter)
		p.Expect(`[document.activeElement.id, $("#sign-in").hidden, $("#no-classifier").hidden]`, []any{"text", true, false})
		p.paste(french)
		p.Expect(language, nameOf("fr"))
		p.paste(strings.Repeat(french, 10))
		p.Expect(`$("#languages .verdict").textContent.includes("over the limit of 200 bytes")`, true)
	})
}
