package server

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

// connection is a client that sends what it is told, when it is told.
type connection struct {
	net.Conn
	f *fixture
}

func (f *fixture) connect() connection {
	conn := must(net.Dial("tcp", f.address))
	f.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	return connection{conn, f}
}

func (c connection) send(text string) { must(io.WriteString(c, text)) }

// begin starts a request to /v1/detect with the first part of its body.
func (f *fixture) begin(length int, part string) connection {
	c := f.connect()
	c.send(fmt.Sprintf("POST /v1/detect HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", length, part))
	return c
}

func (c connection) reply() reply {
	c.f.t.Helper()
	request := must(http.NewRequest(http.MethodPost, "/v1/detect", nil))
	return c.f.receive(request, must(http.ReadResponse(bufio.NewReader(c), request))) //nolint:bodyclose // receive does.
}

func bodyOfSize(size int) string { return bodyOf(strings.Repeat(" ", size-len(bodyOf("")))) }

func TestSizeLimits(t *testing.T) {
	f := start(t, func(c *Config) { c.Limits.Body, c.Limits.Texts = 10_000, 2 })
	f.results("/v1/detect", bodyOfSize(10_000))
	wantProblem(t, f.post("/v1/detect", bodyOfSize(10_001)), http.StatusRequestEntityTooLarge, "10,000 bytes (--max-body)")
	f.results("/v1/detect", bodyOf("a", "b"))
	wantProblem(t, f.post("/v1/detect", bodyOf("a", "b", "c")), http.StatusRequestEntityTooLarge, "more texts than the limit of 2")

	// The answer does not wait for the body, and reaches a client that sends it all first.
	wantProblem(t, f.begin(10_001, "").reply(), http.StatusRequestEntityTooLarge, "--max-body")
	wantProblem(t, f.begin(20<<20, bodyOfSize(20<<20)).reply(), http.StatusRequestEntityTooLarge, "--max-body")

	chunked := f.connect()
	chunked.send(fmt.Sprintf("POST /v1/detect HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n", 10_001, bodyOfSize(10_001)))
	wantProblem(t, chunked.reply(), http.StatusRequestEntityTooLarge, "--max-body")
}

func TestExplainLimit(t *testing.T) {
	const path = "/v1/models/tickets/predict"
	f, longest := start(t), strings.Repeat(" ", 128<<10)
	f.results(path, `{"explain": true, "texts": ["`+longest+`"]}`)
	f.results(path, bodyOf(longest+"a"))
	wantProblem(t, f.post(path, `{"explain": true, "texts": ["", "`+longest+`a"]}`), http.StatusRequestEntityTooLarge, "texts[1] is over the limit of 131,072")
}

// occupyCores makes large requests wait until the function that it returns is called.
func (f *fixture) occupyCores() (free func()) {
	for range cap(f.capacity.cores) {
		f.capacity.cores <- struct{}{}
	}
	return func() {
		for range cap(f.capacity.cores) {
			<-f.capacity.cores
		}
	}
}

func (f *fixture) waitForRequests(n int64) {
	f.t.Helper()
	waitUntil(f.t, fmt.Sprint(n, " requests are in progress"), func() bool { return f.capacity.requests.Load() == n })
}

func TestRequestLimit(t *testing.T) {
	f := start(t, func(c *Config) { c.Limits.Requests = 2 })
	free, large := f.occupyCores(), bodyOfSize(2*smallBody)
	first := f.begin(len(large), large)
	f.waitForRequests(1)
	f.results("/v1/detect", bodyOf("small requests do not wait"))
	f.waitForRequests(1)

	second := f.begin(len(large), large)
	f.waitForRequests(2)
	wantProblem(t, f.post("/v1/detect", bodyOf("a")), http.StatusServiceUnavailable, "limit of 2 requests")
	wantIn(t, f.get("/healthz").body, "ok")

	_ = second.Close() // A client that leaves gives up its place.
	f.waitForRequests(1)
	free()
	wantIn(t, first.reply().body, `{"results":[{"language":"und"`)
	wantIn(t, f.get("/metrics").body, `gramsift_requests_total{code="499",route="/v1/detect"} 1`)
}

func TestMemoryLimit(t *testing.T) {
	const size = 2 * smallBody
	f := start(t, func(c *Config) { c.Limits.Body, c.Limits.Requests = size, 1 })
	body := bodyOfSize(size)
	var senders []connection
	for range heldBodies {
		f.begin(size, "") // Promising a body holds nothing.
		senders = append(senders, f.begin(size, body[:size-1]))
	}
	waitUntil(t, "the bodies are held", func() bool { return f.capacity.heldBytes.Load() == heldBodies*(size-1) })
	wantProblem(t, f.post("/v1/detect", body), http.StatusServiceUnavailable, "as much data as it may")
	f.results("/v1/detect", bodyOf("slow senders keep no small request out"))
	f.waitForRequests(0)

	senders[0].send(body[size-1:])
	wantIn(t, senders[0].reply().body, `"results"`)
	f.results("/v1/detect", body)
}

func TestSlowClients(t *testing.T) {
	f := start(t, func(c *Config) { c.Limits.Timeout = 500 * time.Millisecond })
	slowHeader := f.connect()
	slowHeader.send("POST /v1/detect HTTP/1.1\r\n")
	slowBody := f.begin(100, `{"texts": [`)
	// The answer is far longer than a socket's buffers.
	body := strings.Replace(bodyOf(slices.Repeat([]string{"la"}, 10_000)...), "{", `{"top": 200,`, 1)
	slowReader := f.begin(len(body), body)

	wantProblem(t, slowBody.reply(), http.StatusRequestTimeout, "within 500ms")
	if _, err := io.ReadAll(slowHeader); err != nil {
		t.Errorf("a slow header kept its connection: %v", err)
	}
	waitUntil(t, "the slow reader is dropped", func() bool { return strings.Contains(f.get("/metrics").body, `code="499"`) })
	response, err := http.ReadResponse(bufio.NewReader(slowReader), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if _, err := io.Copy(io.Discard, response.Body); err == nil {
		t.Error("an answer that was cut short passed for a whole one")
	}
}

func TestBrokenBody(t *testing.T) {
	c := start(t).begin(100, bodyOf("whole JSON, but not the whole body"))
	_ = c.Conn.(*net.TCPConn).CloseWrite()
	wantProblem(t, c.reply(), http.StatusBadRequest, "broke off")
}
