package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gramsift/gramsift/internal/testenv"
)

func TestPagePolicy(t *testing.T) {
	policy := start(t).get("/").header.Get("Content-Security-Policy")
	if wantIn(t, policy, "default-src 'none'", "script-src 'self';"); strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is not strict: %s", policy)
	}
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is the page, open in a browser. It fails its test if a script throws, or if
// anything is fetched from elsewhere.
type tab struct {
	t   testing.TB
	ctx context.Context
}

// openPage reaches the page under a path prefix, as a reverse proxy might serve it.
func openPage(browser context.Context, f *fixture) tab {
	proxy := httptest.NewServer(http.StripPrefix("/tools", f))
	f.t.Cleanup(proxy.Close)
	ctx, cancel := chromedp.NewContext(browser)
	p, origin := tab{f.t, ctx}, proxy.URL+"/tools/"
	var mutex sync.Mutex
	var faults []string
	f.t.Cleanup(func() {
		cancel()
		mutex.Lock()
		defer mutex.Unlock()
		for _, fault := range faults {
			f.t.Error(fault)
		}
	})
	p.check(chromedp.Do(ctx))
	p.check(chromedp.Listen(ctx, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, "thrown: "+event.ExceptionDetails.Exception.Description)
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(event.Request.URL, origin) {
				faults = append(faults, "fetched: "+event.Request.URL)
			}
		}
	}))
	p.check(chromedp.Do(ctx, chromedp.Navigate(origin)))
	p.expect(`$("#languages .verdict").textContent !== ""`, true)
	return p
}

func (p tab) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// expect waits until a JavaScript expression has the value want.
func (p tab) expect(expression string, want any) {
	p.t.Helper()
	script := fmt.Sprintf(`{
		const $ = (selector) => document.querySelector(selector);
		const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
		JSON.stringify((%s) ?? null)
	}`, expression)
	wanted := string(must(json.Marshal(want)))
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		encoded, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script))
		p.check(err)
		var got any
		p.check(json.Unmarshal([]byte(encoded), &got))
		if string(must(json.Marshal(got))) == wanted {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%s is %s, want %s", expression, encoded, wanted)
		}
	}
}

func (p tab) press(keys ...string) {
	p.t.Helper()
	p.check(chromedp.Do(p.ctx, chromedp.KeyEvent(strings.Join(keys, ""))))
}

// paste replaces what the text box holds.
func (p tab) paste(text string) {
	p.t.Helper()
	p.expect(`$("#text").focus(), $("#text").select()`, nil)
	_, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text})
	p.check(err)
}

func (p tab) setColourScheme(scheme string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	p.check(err)
}

const (
	language = `$("#languages .verdict strong")?.textContent`
	label    = `$("#labels .verdict strong")?.textContent`
)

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
		p.press(kb.Tab, kb.Tab, kb.Tab, kb.Enter)
		p.expect(language, "Mixed")
		p.press(kb.Tab, kb.ArrowDown) // to the detector for English and French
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

	t.Run("token, refusal and no models", func(t *testing.T) {
		f := start(t, func(c *Config) { c.Token, c.Models, c.Limits.Body = "secret", nil, 200 })
		p := openPage(browser, f)
		p.expect(`document.activeElement.id`, "token")
		p.press("wrong", kb.Enter)
		p.expect(`$("#languages .verdict").textContent`, "The token is wrong.")
		p.press("secret", kb.Enter)
		p.expect(`[document.activeElement.id, $("#sign-in").hidden, $("#no-classifier").hidden]`, []any{"text", true, false})
		p.paste(french)
		p.expect(language, nameOf("fr"))
		p.paste(strings.Repeat(french, 10))
		p.expect(`$("#languages .verdict").textContent.includes("over the limit of 200 bytes")`, true)
	})
}
