//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// servedProcess is "gramsift serve" on a free port, with the token "secret".
type servedProcess struct {
	*exec.Cmd
	t   *testing.T
	log *bufio.Scanner
	url string
}

func startServe(t *testing.T, args ...string) *servedProcess {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "gramsift", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Env = append(os.Environ(), tokenVariable+"=secret")
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	p := &servedProcess{Cmd: cmd, t: t, log: bufio.NewScanner(log)}
	p.url = p.awaitLog("url=")
	return p
}

// awaitLog returns what follows text on the next line of the log that has it.
func (p *servedProcess) awaitLog(text string) string {
	p.t.Helper()
	for p.log.Scan() {
		if _, rest, found := strings.Cut(p.log.Text(), text); found {
			return rest
		}
	}
	p.t.Fatalf("the log ended without %q", text)
	return ""
}

func (p *servedProcess) signal(signal syscall.Signal) {
	p.t.Helper()
	if err := p.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

func (p *servedProcess) post(path, token, body string) string {
	p.t.Helper()
	request, _ := http.NewRequest(http.MethodPost, p.url+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		p.t.Fatal(err)
	}
	return string(answer)
}

func gramsiftOutput(t *testing.T, input string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "gramsift", args...)
	var messages strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &messages
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &messages)
	}
	return string(output)
}

// trainTickets writes tickets.model, in which refunds have the given label.
func trainTickets(t *testing.T, label string) {
	t.Helper()
	var data strings.Builder
	for i := range 15 {
		fmt.Fprintf(&data, "{\"text\": \"please refund order %d\", \"label\": %q}\n", i, label)
		fmt.Fprintf(&data, "{\"text\": \"the app crashes at step %d\", \"label\": \"bug\"}\n", i)
	}
	path := filepath.Join(t.TempDir(), "tickets.jsonl")
	if err := os.WriteFile(path, []byte(data.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	gramsiftOutput(t, "", "train", path, "-o", "tickets.model")
}

func TestServeAnswersAsTheCommandsDo(t *testing.T) {
	t.Chdir(t.TempDir())
	texts := []string{"please refund my order", "Die App stürzt ab, the app crashes. Вчера всё работало хорошо.", "", "hotel", `"<b>" \ 😀`}
	lines := strings.Join(texts, "\n") + "\n"
	trainTickets(t, "billing")
	gramsiftOutput(t, lines, "vectorize", "--save-model", "terms.model")
	gramsiftOutput(t, "", "cut-languages", "--languages", "en,de", "-o", "two.model")
	p := startServe(t, "--model", "tickets.model", "--model", "v=terms.model", "--model", "d=two.model")

	encoded, _ := json.Marshal(texts)
	for _, c := range []struct{ path, options, command string }{
		{"detect", ``, "detect"},
		{"detect", `,"top":3,"spans":true,"hints":["de=500"]`, "detect --top 3 --spans --hint de=500"},
		{"detect", `,"languages":["fr","de"],"force":true`, "detect --languages fr,de --force"},
		{"detect", `,"min_confidence":0.9`, "detect --min-confidence 0.9"},
		{"models/d/detect", ``, "detect --model two.model"},
		{"models/tickets/predict", ``, "predict --model tickets.model"},
		{"models/tickets/predict", `,"top":2,"explain":true`, "predict --model tickets.model --top 2 --explain"},
		{"models/tickets/predict", `,"min_confidence":0.9`, "predict --model tickets.model --min-confidence 0.9"},
		{"models/tickets/predict", `,"reject_rate":0.5`, "predict --model tickets.model --reject-rate 0.5"},
		{"models/tickets/predict", `,"explain_label":"bug"`, "predict --model tickets.model --explain-label bug"},
		{"models/v/vectorize", ``, "vectorize --model terms.model"},
	} {
		printed := gramsiftOutput(t, lines, strings.Fields(c.command+" --format jsonl")...)
		want := `{"results":[` + strings.ReplaceAll(strings.TrimSpace(printed), "\n", ",") + "]}\n"
		if got := p.post("/v1/"+c.path, "secret", fmt.Sprintf(`{"texts":%s%s}`, encoded, c.options)); got != want {
			t.Errorf("%s:\nserved  %sprinted %s", c.command, got, want)
		}
	}
}

func TestServeChecksTheHostUnlessItIsOpenToAll(t *testing.T) {
	for _, c := range []struct {
		address, hosts      string
		isLoopback, anyHost bool
		want                string
	}{
		{"127.0.0.1:80", "", true, false, ""},
		{"laptop:80", "proxy", true, false, "proxy laptop"},
		{":80", "", false, true, ""},
		{":80", "proxy", false, false, "proxy"},
	} {
		serve := serveCommand{address: c.address, noToken: true}
		serve.Hosts = strings.Fields(c.hosts)
		if err := serve.chooseAudience(c.isLoopback); err != nil || serve.AnyHost != c.anyHost || strings.Join(serve.Hosts, " ") != c.want {
			t.Errorf("%+v: any host %t, hosts %v, error %v", c, serve.AnyHost, serve.Hosts, err)
		}
	}
}

func TestServeSignals(t *testing.T) {
	t.Chdir(t.TempDir())
	trainTickets(t, "billing")
	p := startServe(t, "--model", "tickets.model")
	expect := func(token, want string) {
		t.Helper()
		if got := p.post("/v1/models/tickets/predict", token, `{"texts": ["please refund"]}`); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	expect("guess", `"status":401`)
	trainTickets(t, "money")
	expect("secret", `"billing"`)
	p.signal(syscall.SIGHUP)
	p.awaitLog("reloaded")
	expect("secret", `"money"`)

	p.signal(syscall.SIGTERM)
	p.awaitLog("finishing")
	if err := p.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
}
