//go:build !race

package server

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gramsift/gramsift/classify"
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
)

// only serves one model.
func only(t *testing.T, name string, content []byte) func(*Config) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return func(c *Config) { c.Models = []ModelFile{{name, path}} }
}

func TestPage(t *testing.T) {
	browser := startBrowser(t)

	t.Run("keyboard", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.expect(`document.activeElement.id`, "text")
		p.press("please refund my payment")
		p.expect(language, nameOf("en"))
		p.expect(label, "billing")
		p.expect(`texts("#labels .bars .name")`, []string{"billing", "bug"})
		p.expect(`$("#languages .fill").offsetWidth > $("#languages .track").offsetWidth / 2`, true)
		p.press(kb.Tab, kb.Enter)
		p.expect(language, nameOf("es"))
		p.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Enter)
		p.expect(language, "Mixed")
		p.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.ArrowDown) // to the detector for English and French
		p.expect(language, "Unknown")
	})

	t.Run("offsets", func(t *testing.T) {
		p := openPage(browser, start(t))
		parts := []string{"😀 Вчера мы долго гуляли по старому городу. ", english + " ", "駅の前で会いましょう。"}
		p.paste(strings.Join(parts, ""))
		p.expect(`texts("#languages .marked mark")`, parts)
		p.expect(`[...$("#languages .marked").children].map((mark) => mark.lang)`, []string{"ru", "en", "ja"})
		p.expect(`new Set([...$("#languages .marked").children].map((mark) => getComputedStyle(mark).backgroundColor)).size`, 3)

		p.paste("\ufeff😀 жук please refund 猫 payment crashes")
		p.expect(`texts("#labels .marked mark.for")`, []string{"please", "refund", "payment"})
		p.expect(`texts("#labels .marked mark.against")`, []string{"crashes"})
		p.expect(`$("#labels .marked").textContent === $("#text").value`, true)
	})

	t.Run("markup stays text", func(t *testing.T) {
		p := openPage(browser, start(t))
		text := markupLabel + " refund <script>document.title='run'</script> " + english + " Вчера мы долго гуляли по городу."
		p.paste(text)
		p.expect(`$("#labels select").focus()`, nil)
		p.press(kb.ArrowDown)
		p.expect(`$("#labels .bars").textContent.includes("<img src=x")`, true)
		p.expect(`texts(".marked")`, []string{text, text})
		p.expect(`[document.title, texts("main img, main script")]`, []any{"gramsift", []string{}})
		p.expect(`(() => { try { $("main").innerHTML = "<b>"; } catch (error) { return error.name; } })()`, "TypeError")
	})

	t.Run("phone, dark and right to left", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.check(chromedp.Do(p.ctx, chromedp.EmulateViewport(320, 640)))
		p.paste("وصلت الرسالة صباح اليوم وسأرد عليها غدًا. המכתב הגיע הבוקר ואענה עליו מחר. refund " + strings.Repeat("0", 200))
		p.expect(`[...$("#languages .marked").children].slice(0, 2).map((mark) => mark.lang)`, []string{"ar", "he"})
		p.expect(label, "billing")
		p.expect(`["#text", "#languages .marked", "#labels .marked"].map((id) => getComputedStyle($(id)).direction)`, slices.Repeat([]string{"rtl"}, 3))
		p.expect(`[document.documentElement, $("#languages .marked")].every((node) => node.scrollWidth <= node.clientWidth)`, true)

		const isBright = `["backgroundColor", "color"].map((name) => getComputedStyle(document.body)[name].match(/\d+/)[0] > 128)`
		p.setColourScheme("light")
		p.expect(isBright, []bool{true, false})
		p.setColourScheme("dark")
		p.expect(isBright, []bool{false, true})
	})

	t.Run("a sample can be undone", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.paste(french)
		p.click("#samples button")
		p.expect(language, nameOf("es"))
		p.check(chromedp.Do(p.ctx, chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl))))
		p.expect(`$("#text").value`, french)
		p.expect(language, nameOf("fr"))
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
		p.expect(`texts("#labels .bars .name").sort()`, slices.Sorted(slices.Values(colours)))
		p.expect(`texts("#labels .bars .value").every((value) => parseFloat(value) > 50)`, true)
		for _, colour := range colours {
			p.click(`[data-label="` + colour + `"]`)
			p.expect(`[texts("#labels [aria-pressed=true]"), $("#labels .strongest bdi").textContent, document.activeElement.textContent]`,
				[]any{[]string{colour}, colour, colour})
		}
		p.paste("green")
		p.expect(`texts("#labels [aria-pressed=true]")`, []string{"green"})
	})

	t.Run("a label that wins by its base", func(t *testing.T) {
		examples := []classify.Example{{Text: "cheap pills", Label: "spam"}}
		for i := range 30 {
			examples = append(examples, classify.Example{Text: fmt.Sprint("lunch", i%2), Label: "ham"})
		}
		model, _, err := classify.Train(t.Context(), classify.Examples(examples), classify.Config{Algorithm: classify.NaiveBayes, Uncalibrated: true, TFIDF: &tfidf.Config{}})
		p := openPage(browser, start(t, only(t, "mail", fileOf(must(model, err)))))
		p.paste("cheap")
		p.expect(`[`+label+`, $(".remark").textContent.includes("ham. It wins by its base alone")]`, []any{"ham", true})
		p.click(`[data-label="spam"]`)
		p.expect(`[texts("#labels .marked mark.for"), $(".remark").textContent]`, []any{[]string{"cheap"}, ""})
	})

	t.Run("too long to explain", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.paste(strings.Repeat("please refund my payment ", 6000))
		p.expect(label, "billing")
		p.expect(`[$("#labels .detail").hidden, $(".remark").textContent.includes("too long"), texts(".error").join("")]`, []any{true, true, ""})
	})

	t.Run("search", func(t *testing.T) {
		p := openPage(browser, start(t))
		p.paste("solar panels")
		p.expect(`texts(".hits strong")`, []string{"roofs", "storm"})
		p.expect(`texts(".hits [dir]")`, []string{"Solar panels on every roof", "A solar storm " + markupLabel})
		p.expect(`texts(".hits mark")`, []string{"Solar", "panels", "solar"})
		p.expect(`$(".hits .facts").textContent.endsWith("year: 2024")`, true)
		p.paste("zebra")
		p.expect(`texts("#documents .verdict, .hits li")`, []string{"No document matches."})
	})

	t.Run("token, refusal and no models", func(t *testing.T) {
		f := start(t, func(c *Config) { c.Token, c.Models, c.Limits.Body = "secret", nil, 200 })
		p := openPage(browser, f)
		p.expect(`document.activeElement.id`, "token")
		p.press("wrong", kb.Enter)
		p.expect(`$("#token-problem").textContent`, "The token is wrong.")
		p.press("secret", kb.Enter)
		p.expect(`[document.activeElement.id, $("#sign-in").hidden, $("#no-classifier").hidden]`, []any{"text", true, false})
		p.paste(french)
		p.expect(language, nameOf("fr"))
		p.paste(strings.Repeat(french, 10))
		p.expect(`$("#languages .verdict").textContent.includes("over the limit of 200 bytes")`, true)
	})
}
