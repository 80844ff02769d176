// The race detector cannot see into a browser.

//go:build !race

package server

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/browsertest"
)

func TestPage(t *testing.T) {
	browsertest.InEach(t, func(t *testing.T, browser *browsertest.Browser) {
		t.Helper()
		t.Run("answers", func(t *testing.T) { testAnswers(t, browser) })
		t.Run("recovers", func(t *testing.T) { testRecovery(t, browser) })
	})
}

// tab is the page, open in a browser.
type tab struct {
	*browsertest.Tab
	// backend is what answers at the page's address.
	backend *atomic.Pointer[http.Handler]
}

func (p tab) switchTo(backend http.Handler) { p.backend.Store(&backend) }

// openPage reaches the page under a path prefix, as a reverse proxy might serve it.
func openPage(browser *browsertest.Browser, f *fixture) tab {
	backend := new(atomic.Pointer[http.Handler])
	backend.Store(new(http.Handler(f)))
	proxy := httptest.NewServer(http.StripPrefix("/tools", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*backend.Load()).ServeHTTP(w, r)
	})))
	f.t.Cleanup(proxy.Close)
	p := tab{browser.Open(f.t, proxy.URL+"/tools/"), backend}
	p.Expect(`!$("#sign-in").hidden || !$("#no-classifier").hidden || !$("#labels select").hidden`, true)
	return p
}

// paste replaces what the text box holds.
func (p tab) paste(text string) {
	p.Expect(`$("#text").focus(), $("#text").select(), document.execCommand("insertText", false, `+p.Literal(text)+`)`, true)
}
