package browsertest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

// Keys for [Tab.Press], as WebDriver numbers them. Shift and Control are held for the next key.
const (
	TabKey    = "\ue004"
	Enter     = "\ue007"
	Shift     = "\ue008"
	Control   = "\ue009"
	ArrowDown = "\ue015"
)

// Tab is an open page. It fails its test if a script throws, or if anything is fetched
// whose address does not start with the page's.
type Tab struct {
	tb      testing.TB
	browser *Browser
	id, url string
}

// Open shows a page, in a window of 1200 by 800, until the test ends.
func (b *Browser) Open(tb testing.TB, url string) *Tab {
	tb.Helper()
	t := &Tab{tb, b, b.tabID, url}
	tb.Cleanup(func() {
		t.call("browsingContext.navigate", object{"url": "about:blank", "wait": "complete"})
		b.tab = nil
	})
	b.tab = t
	t.Resize(1200, 800)
	t.call("browsingContext.navigate", object{"url": url, "wait": "complete"})
	return t
}

func (t *Tab) call(method string, params object) {
	t.tb.Helper()
	params["context"] = t.id
	check(t.tb, t.browser.call(method, params, nil))
}

func (t *Tab) hear(params json.RawMessage) {
	var event struct {
		Context, Type, Text string
		Source              struct{ Context string }
		Request             struct{ URL string }
	}
	_ = json.Unmarshal(params, &event) // Only the fields that fit matter.
	if event.Source.Context == t.id && event.Type == "javascript" && !strings.HasPrefix(event.Text, "Content-Security-Policy") {
		t.tb.Error("thrown:", event.Text)
	}
	if url := event.Request.URL; event.Context == t.id && url != "" && !strings.HasPrefix(url, t.url) && !strings.HasSuffix(url, "/favicon.ico") {
		t.tb.Error("fetched:", url)
	}
}

// Expect waits until a JavaScript expression has the value want. It may use $(selector)
// for the first element that matches, and texts(selector) for the text of each.
func (t *Tab) Expect(expression string, want any) {
	t.tb.Helper()
	script := fmt.Sprintf(`{
		const $ = (selector) => document.querySelector(selector);
		const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
		JSON.stringify((%s) ?? null)
	}`, expression)
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		var reply struct {
			Result           struct{ Value string }
			ExceptionDetails *struct{ Text string }
		}
		check(t.tb, t.browser.call("script.evaluate", object{"expression": script, "target": object{"context": t.id}, "awaitPromise": false}, &reply))
		if reply.ExceptionDetails != nil {
			t.tb.Fatalf("%s: %s", expression, reply.ExceptionDetails.Text)
		}
		var got any
		check(t.tb, json.Unmarshal([]byte(reply.Result.Value), &got))
		if t.Literal(got) == t.Literal(want) {
			return
		}
		if time.Now().After(deadline) {
			t.tb.Fatalf("%s is %s, want %s", expression, reply.Result.Value, t.Literal(want))
		}
	}
}

// Literal writes a value in JavaScript.
func (t *Tab) Literal(value any) string {
	t.tb.Helper()
	encoded, err := json.Marshal(value)
	check(t.tb, err)
	return string(encoded)
}

// Press types keys.
func (t *Tab) Press(keys ...string) {
	t.tb.Helper()
	var actions, releases []object
	for _, r := range strings.Join(keys, "") {
		key := string(r)
		actions = append(actions, object{"type": "keyDown", "value": key})
		releases = append([]object{{"type": "keyUp", "value": key}}, releases...)
		if key != Shift && key != Control {
			actions, releases = append(actions, releases...), nil
		}
	}
	t.call("input.performActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// Click focuses an element, and presses Enter.
func (t *Tab) Click(selector string) {
	t.tb.Helper()
	t.Expect(fmt.Sprintf("$(%s)?.focus(), document.activeElement.matches(%[1]s)", t.Literal(selector)), true)
	t.Press(Enter)
}

// Resize sets the window's inner size.
func (t *Tab) Resize(width, height int) {
	t.tb.Helper()
	t.call("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}
