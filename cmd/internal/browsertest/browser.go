// Package browsertest lets tests use a page in Chromium and in Firefox. It speaks
// WebDriver BiDi, the one protocol that both have.
package browsertest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/gramsift/gramsift/internal/testenv"
)

// object is a part of a message.
type object = map[string]any

const (
	patience = 2 * time.Minute
	// origin is what our WebSocket claims. A browser refuses any that it was not told of.
	origin = "http://127.0.0.1"
)

// Browser is for one goroutine, and one open [Tab], at a time.
type Browser struct {
	// PrefersDark is true of one of the two, as Firefox cannot be told to change its colours.
	PrefersDark bool

	socket *websocket.Conn
	lastID int
	tabID  string // Every page is opened in one tab, as a new one costs a process.
	tab    *Tab
}

// InEach runs test in each browser, in parallel, once the calling test has returned.
func InEach(t *testing.T, test func(*testing.T, *Browser)) {
	t.Helper()
	for name, start := range map[string]func(*testing.T) *Browser{"chromium": startChromium, "firefox": startFirefox} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, start(t))
		})
	}
}

// Neither browser may look up a name, so that neither calls its makers.

func startChromium(t *testing.T) *Browser {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--disable-component-update", "--disable-dev-shm-usage", "--disable-back-forward-cache",
		"--user-data-dir=" + t.TempDir(), "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 { // It would not start.
		args = append(args, "--no-sandbox")
	}
	capabilities := object{"goog:chromeOptions": object{"binary": testenv.Program(t, "chromium"), "args": args}}
	driver := exec.Command(testenv.Program(t, "chromedriver"), "--port=0", "--allowed-origins="+origin) //nolint:noctx // start ends it.
	return start(t, driver, `started successfully on port (\d+)`, capabilities)
}

const firefoxSettings = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("layout.css.prefers-color-scheme.content-override", 0);
user_pref("fission.autostart", false);
user_pref("browser.cache.disk.enable", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

func startFirefox(t *testing.T) *Browser {
	t.Helper()
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = testenv.Program(t, "firefox")
	}
	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	firefox := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "--remote-allow-origins="+origin) //nolint:noctx // start ends it.
	b := start(t, firefox, `BiDi listening on ws://127\.0\.0\.1:(\d+)`, object{})
	b.PrefersDark = true
	return b
}

// start runs a program until the test ends. It announces its port in a line that matches pattern.
func start(t *testing.T, program *exec.Cmd, pattern string, capabilities object) *Browser {
	t.Helper()
	output, writer, err := os.Pipe()
	check(t, err)
	program.Stdout, program.Stderr = writer, writer
	check(t, program.Start())
	check(t, writer.Close())
	t.Cleanup(func() {
		_ = program.Process.Kill()
		_ = program.Wait()
		// The output ends when the program's children have too.
		_ = output.SetReadDeadline(time.Now().Add(patience))
		if _, err := io.Copy(io.Discard, output); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Error("the browser is still running")
		}
		_ = output.Close()
	})

	slow := time.AfterFunc(patience, func() { _ = output.Close() })
	port, said := "", ""
	for lines := bufio.NewScanner(output); port == "" && lines.Scan(); said += lines.Text() + "\n" {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
			port = match[1]
		}
	}
	if !slow.Stop() || port == "" {
		t.Fatalf("%s did not start:\n%s", program.Path, said)
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()

	b := new(Browser)
	b.socket, err = websocket.Dial("ws://127.0.0.1:"+port+"/session", "", origin)
	check(t, err)
	capabilities["webSocketUrl"] = true
	check(t, b.call("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil))
	t.Cleanup(func() {
		_ = b.call("browser.close", object{}, nil) // It may be gone before it answers.
		_, _ = io.Copy(io.Discard, b.socket)       // A driver that is killed too soon leaves its browser behind.
		_ = b.socket.Close()
	})
	check(t, b.call("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}}, nil))
	var created struct{ Context string }
	check(t, b.call("browsingContext.create", object{"type": "tab"}, &created))
	b.tabID = created.Context
	return b
}

// call sends a command, and decodes its result into result, unless that is nil. Events
// that come meanwhile go to the open tab.
func (b *Browser) call(method string, params object, result any) error {
	b.lastID++
	_ = b.socket.SetDeadline(time.Now().Add(patience))
	err := websocket.JSON.Send(b.socket, object{"id": b.lastID, "method": method, "params": params})
	for err == nil {
		var message struct {
			ID             int
			Type           string
			Error, Message string
			Result, Params json.RawMessage
		}
		switch err = websocket.JSON.Receive(b.socket, &message); {
		case err != nil:
		case message.Type == "error":
			err = fmt.Errorf("%s: %s", message.Error, message.Message)
		case message.Type == "event" && b.tab != nil:
			b.tab.hear(message.Params)
		case message.ID == b.lastID && result != nil:
			return json.Unmarshal(message.Result, result)
		case message.ID == b.lastID:
			return nil
		}
	}
	return fmt.Errorf("%s: %w", method, err)
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
