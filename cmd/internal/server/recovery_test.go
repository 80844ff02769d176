//go:build !race

package server

import (
	"io"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// hanging takes requests and never answers, as a suspended server does.
var hanging = http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // Only then does net/http notice the client leave.
	<-r.Context().Done()
})

// stopped breaks every connection.
var stopped = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })

const (
	trouble = `$("#trouble").textContent`
	// looksOld is whether the language's card says so in words, and is faded.
	looksOld = `[$("#languages .age").checkVisibility({visibilityProperty: true}), getComputedStyle($("#languages .verdict")).opacity < 1]`
	picked   = `$("#labels select").value`
)

func withToken(token string) func(*Config) { return func(c *Config) { c.Token = token } }

func TestPageRecovers(t *testing.T) {
	browser := startBrowser(t)

	t.Run("from a hanging server", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		p.paste(english)
		p.expect(language, nameOf("en"))
		p.expect(looksOld, []bool{false, false})
		p.switchTo(hanging)
		p.paste(german)
		p.expect(looksOld, []bool{true, true})
		p.expect(trouble, "The server is not answering. The page keeps trying.")
		p.expect(language, nameOf("en"))
		p.switchTo(f)
		p.expect(`[`+language+`,`+trouble+`]`, []string{nameOf("de"), ""})
		p.expect(looksOld, []bool{false, false})
	})

	t.Run("from a stopped or busy server", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		p.switchTo(stopped)
		p.paste(french)
		p.expect(trouble, "The server cannot be reached. The page keeps trying.")
		p.switchTo(f)
		p.expect(`[`+language+`,`+trouble+`]`, []string{nameOf("fr"), ""})

		p.switchTo(start(t, func(c *Config) { c.Limits.Requests = 0 }))
		p.paste(german)
		p.expect(trouble, "The server gave no answer. The page keeps trying.")
		p.switchTo(f)
		p.expect(`[`+language+`,`+trouble+`]`, []string{nameOf("de"), ""})
	})

	t.Run("when the models change", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		p.paste("refund")
		p.expect(`[`+label+`, $("#documents").hidden]`, []any{"billing", false})
		f.write("tickets", ticketsFile("money"))
		f.Reload()
		p.expect(label, "money")

		p.switchTo(start(t, only(t, "other", ticketsFile("coins"))))
		p.press(" please")
		p.expect(`[`+label+`, texts("#labels option"), $("#text").value]`, []any{"coins", []string{"other"}, "refund please"})
		p.expect(`[$("#languages select").hidden, $("#documents").hidden]`, []bool{true, true})
	})

	t.Run("when the token changes or goes", func(t *testing.T) {
		p := openPage(browser, start(t, withToken("first")))
		p.press("first", kb.Enter)
		p.expect(`[document.activeElement.id,`+picked+`]`, []string{"text", "tickets"})
		p.paste("red")
		p.expect(`$("#labels select").focus()`, nil)
		p.press(kb.ArrowDown, kb.ArrowDown)
		p.expect(label, "colour")

		p.switchTo(start(t, withToken("second")))
		p.paste("square")
		p.expect(`[$("#sign-in").hidden, document.activeElement.id]`, []any{false, "text"})
		p.expect(`$("#token").focus(), $("#token").select()`, nil)
		p.press("second", kb.Enter)
		p.expect(`[`+label+`,`+picked+`, $("#sign-in").hidden]`, []any{"shape", "tags", true})

		p.switchTo(start(t, withToken("third")))
		p.expect(`$("#sign-in").hidden`, false)
		p.switchTo(start(t))
		p.expect(`[$("#sign-in").hidden,`+picked+`]`, []any{true, "tags"})
	})

	t.Run("from a mistaken token on a phone", func(t *testing.T) {
		p := openPage(browser, start(t, withToken("secret")))
		p.check(chromedp.Do(p.ctx, chromedp.EmulateViewport(320, 640)))
		for typed, want := range map[string]string{"guess": "is wrong", "Bearer secret": "the part after", "my secret": "no spaces", " ": "Enter the token"} {
			p.expect(`$("#token").select()`, nil)
			p.press(typed, kb.Enter)
			p.expect(`$("#token-problem").textContent.includes("`+want+`")`, true)
			p.expect(`$("#token-problem").getBoundingClientRect().top - $("#token").getBoundingClientRect().bottom < 60`, true)
		}
	})
}
