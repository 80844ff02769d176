package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/langid/full"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileOf(model io.WriterTo) []byte {
	var file bytes.Buffer
	must(model.WriteTo(&file))
	return file.Bytes()
}

func classifierFile(examples ...classify.Example) []byte {
	model, _, err := classify.Train(context.Background(), classify.Examples(examples), classify.Config{})
	return fileOf(must(model, err))
}

// ticketsFile gives refunds the label money, and crashes the label "bug".
func ticketsFile(money string) []byte {
	return classifierFile(
		classify.Example{Text: "please refund my payment", Label: money},
		classify.Example{Text: "I want a refund for the invoice", Label: money},
		classify.Example{Text: "the app crashes at start", Label: "bug"},
		classify.Example{Text: "my screen freezes and crashes", Label: "bug"},
	)
}

// markupLabel would run if the page took it for markup.
const markupLabel = `<img src=x onerror="document.title='run'">`

var modelFiles = sync.OnceValue(func() map[string][]byte {
	return map[string][]byte{
		"tickets": ticketsFile("billing"),
		"markup":  ticketsFile(markupLabel),
		"tags": classifierFile(
			classify.Example{Text: "red", Labels: []string{"colour"}},
			classify.Example{Text: "square", Labels: []string{"shape"}},
			classify.Example{Text: "red square", Labels: []string{"colour", "shape"}},
			classify.Example{Text: "nothing", Labels: []string{}},
		),
		"terms": fileOf(must(tfidf.Fit(context.Background(), tfidf.Texts([]string{"sun moon", "sun star"}), tfidf.Config{}))),
		"news": fileOf(must(rank.NewCollection(context.Background(), rank.Documents([]rank.Document{
			{ID: "roofs", Text: "Solar panels on every roof", Columns: []rank.Column{{Name: "year", Value: "2024"}}},
			{ID: "storm", Text: "A solar storm " + markupLabel, Columns: []rank.Column{{Name: "year", Value: "2025"}}},
			{ID: "wind", Text: "Wind farms at sea", Columns: []rank.Column{{Name: "year", Value: "2025"}}},
		}), rank.CollectionConfig{}))),
		"two": fileOf(must(full.Detector().Cut("en", "fr"))),
	}
})

// fixture is a running server with every model of modelFiles.
type fixture struct {
	*Server
	t       testing.TB
	dir     string
	address string
	client  *http.Client
	log     lockedBuffer
	stop    func() error // as SIGTERM does
}

func start(tb testing.TB, changes ...func(*Config)) *fixture {
	tb.Helper()
	f := &fixture{t: tb, dir: tb.TempDir(), client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}}}
	config := Config{Detector: full.Detector(), Limits: DefaultLimits(), Log: slog.New(slog.NewTextHandler(&f.log, nil))}
	for _, name := range []string{"tickets", "markup", "tags", "terms", "two", "news"} {
		config.Models = append(config.Models, ModelFile{name, f.write(name, modelFiles()[name])})
	}
	for _, change := range changes {
		change(&config)
	}
	f.Server = must(New(config))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	f.address = listener.Addr().String()
	ctx, cancel := context.WithCancel(tb.Context())
	ended := make(chan error)
	go func() { ended <- f.Serve(ctx, listener) }()
	f.stop = sync.OnceValue(func() error { cancel(); return <-ended })
	tb.Cleanup(func() {
		f.client.CloseIdleConnections()
		if err := f.stop(); err != nil {
			tb.Error(err)
		}
		// A browser's requests come by another listener, and may still be under way.
		waitUntil(tb, "no request, byte or core is claimed", func() bool {
			return f.capacity.requests.Load() == 0 && f.capacity.heldBytes.Load() == 0 && len(f.capacity.cores) == 0
		})
	})
	return f
}

func (f *fixture) write(name string, content []byte) string {
	path := filepath.Join(f.dir, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		f.t.Fatal(err)
	}
	return path
}

type reply struct {
	status int
	header http.Header
	body   string
}

// send makes a request, and checks the reply against openapi.json. Headers are
// names and values in turn.
func (f *fixture) send(method, path, body string, headers ...string) reply {
	f.t.Helper()
	request := must(http.NewRequest(method, "http://"+f.address+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	return f.receive(request, must(f.client.Do(request))) //nolint:bodyclose // receive does.
}

func (f *fixture) receive(request *http.Request, response *http.Response) reply {
	f.t.Helper()
	defer func() { _ = response.Body.Close() }()
	r := reply{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
	checkContract(f.t, request, r)
	return r
}

func (f *fixture) get(path string) reply { f.t.Helper(); return f.send(http.MethodGet, path, "") }

func (f *fixture) post(path, body string) reply {
	f.t.Helper()
	return f.send(http.MethodPost, path, body)
}

// outcome has the fields that tests look at, of any kind of result.
type outcome struct {
	Language, Label, ID string
	Labels, Terms       []string
	Values              []float64
	Hits                []struct{ ID string }
	Candidates          []struct{}
	Spans               []struct {
		Language   string
		Start, End int
	}
}

func (f *fixture) results(path, body string) []outcome {
	f.t.Helper()
	r := f.post(path, body)
	var answer struct{ Results []outcome }
	if err := json.Unmarshal([]byte(r.body), &answer); err != nil || r.status != http.StatusOK {
		f.t.Fatalf("%s: status %d, %v: %.200s", path, r.status, err, r.body)
	}
	return answer.Results
}

func bodyOf(texts ...string) string {
	return string(must(json.Marshal(map[string][]string{"texts": texts})))
}

func wantProblem(t *testing.T, r reply, status int, detail string) {
	t.Helper()
	var got struct {
		Title, Detail string
		Status        int
	}
	err := json.Unmarshal([]byte(r.body), &got)
	if err != nil || r.status != status || got.Status != status || got.Title != http.StatusText(status) ||
		r.header.Get("Content-Type") != "application/problem+json" || !strings.Contains(got.Detail, detail) {
		t.Errorf("got %d %.300s, want a problem %d with %q", r.status, r.body, status, detail)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func waitUntil(tb testing.TB, what string, isDone func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(30 * time.Second); !isDone(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("waited in vain until %s", what)
		}
	}
}

type lockedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.String()
}

// only serves one model.
func only(t *testing.T, name string, content []byte) func(*Config) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return func(c *Config) { c.Models = []ModelFile{{name, path}} }
}
