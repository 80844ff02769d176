//go:build !race

package server

import (
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/browsertest"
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

func testRecovery(t *testing.T, browser *browsertest.Browser) {
	t.Helper()
	t.Run("from a hanging server", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		p.paste(english)
		p.Expect(language, nameOf("en"))
		p.Expect(looksOld, []bool{false, false})
		p.switchTo(hanging)
		p.paste(german)
		p.Expect(looksOld, []bool{true, true})
		p.Expect(trouble, "The server is not answering. The page keeps trying.")
		p.Expect(language, nameOf("en"))
		p.switchTo(f)
		p.Expect(`[`+language+`,`+trouble+`]`, []string{nameOf("de"), ""})
		p.Expect(looksOld, []bool{false, false})
	})

	t.Run("from a stopped or busy server", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		p.switchTo(stopped)
		p.paste(french)
		p.Expect(trouble, "The server cannot be reached. The page keeps trying.")
		p.switchTo(f)
		p.Expect(`[`+language+`,`+trouble+`]`, []string{nameOf("fr"), ""})

		p.switchTo(start(t, func(c *Config) { c.Limits.Requests = 0 }))
		p.paste(german)
		p.Expect(trouble, "The server gave no answer. The page keeps trying.")
		p.switchTo(f)
		p.Expect(`[`+language+`,`+trouble+`]`, []string{nameOf("de"), ""})
	})

	t.Run("an answer is old once its server is gone", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		p.paste(english)
		p.Expect(language, nameOf("en"))
		for _, gone := range []http.Handler{stopped, start(t, withToken("new"))} {
			p.switchTo(gone)
			p.Expect(looksOld, []bool{true, true})
			p.switchTo(f)
			p.Expect(looksOld, []bool{false, false})
		}
	})

	t.Run("from one status 500", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		var hasFailed atomic.Bool
		p.switchTo(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/v1/detect" && !hasFailed.Swap(true) {
				http.Error(w, "oops", http.StatusInternalServerError)
				return
			}
			f.ServeHTTP(w, r)
		}))
		p.paste(french)
		p.Expect(`[`+language+`,`+trouble+`]`, []string{nameOf("fr"), ""})
	})

	t.Run("when the models change", func(t *testing.T) {
		f := start(t)
		p := openPage(browser, f)
		p.paste("refund")
		p.Expect(`[`+label+`, $("#documents").hidden]`, []any{"billing", false})
		f.write("tickets", ticketsFile("money"))
		f.Reload()
		p.Expect(label, "money")

		p.switchTo(start(t, only(t, "other", ticketsFile("coins"))))
		p.Press(" please")
		p.Expect(`[`+label+`, texts("#labels option"), $("#text").value]`, []any{"coins", []string{"other"}, "refund please"})
		p.Expect(`[$("#languages select").hidden, $("#documents").hidden]`, []bool{true, true})
	})

	t.Run("when the token changes or goes", func(t *testing.T) {
		p := openPage(browser, start(t, withToken("first")))
		p.Press("first", enter)
		p.Expect(`[document.activeElement.id,`+picked+`]`, []string{"text", "tickets"})
		p.paste("red")
		p.Expect(`$("#labels select").focus()`, nil)
		p.Press(browsertest.ArrowDown, browsertest.ArrowDown)
		p.Expect(label, "colour")

		p.switchTo(start(t, withToken("second")))
		p.paste("square")
		p.Expect(`[$("#sign-in").hidden, document.activeElement.id]`, []any{false, "text"})
		p.Expect(`$("#token").focus(), $("#token").select()`, nil)
		p.Press("second", enter)
		p.Expect(`[`+label+`,`+picked+`, $("#sign-in").hidden]`, []any{"shape", "tags", true})

		p.switchTo(start(t, withToken("third")))
		p.Expect(`$("#sign-in").hidden`, false)
		p.switchTo(start(t))
		p.Expect(`[$("#sign-in").hidden,`+picked+`]`, []any{true, "tags"})
	})

	t.Run("from a mistaken token on a phone", func(t *testing.T) {
		p := openPage(browser, start(t, withToken("secret")))
		p.Resize(320, 640)
		for typed, want := range map[string]string{"guess": "is wrong", "Bearer secret": "the part after", "my secret": "no spaces", " ": "Enter the token"} {
			p.Expect(`$("#token").select()`, nil)
			p.Press(typed, enter)
			p.Expect(`$("#token-problem").textContent.includes("`+want+`")`, true)
			p.Expect(`$("#token-problem").getBoundingClientRect().top - $("#token").getBoundingClientRect().bottom < 60`, true)
		}
	})
}
