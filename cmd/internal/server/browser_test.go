// The race detector cannot see into a browser, and would compile its large driver again.

//go:build !race

package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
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
	// backend is what answers at the page's address.
	backend *atomic.Pointer[http.Handler]
}

func (p tab) switchTo(backend http.Handler) { p.backend.Store(&backend) }

// openPage reaches the page under a path prefix, as a reverse proxy might serve it.
func openPage(browser context.Context, f *fixture) tab {
	backend := new(atomic.Pointer[http.Handler])
	backend.Store(new(http.Handler(f)))
	proxy := httptest.NewServer(http.StripPrefix("/tools", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*backend.Load()).ServeHTTP(w, r)
	})))
	f.t.Cleanup(proxy.Close)
	ctx, cancel := chromedp.NewContext(browser)
	p, origin := tab{f.t, ctx, backend}, proxy.URL+"/tools/"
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
	p.expect(`!$("#sign-in").hidden || !$("#no-classifier").hidden || !$("#labels select").hidden`, true)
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

func (p tab) click(selector string) {
	p.t.Helper()
	p.expect(fmt.Sprintf("$(%q)?.focus(), document.activeElement.matches(%[1]q)", selector), true)
	p.press(kb.Enter)
}

func (p tab) setColourScheme(scheme string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	p.check(err)
}
