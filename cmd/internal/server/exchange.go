package server

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gramsift/gramsift/cmd/internal/result"
)

// exchange is one request and its answer. Its buffers serve later ones.
type exchange struct {
	w        http.ResponseWriter
	r        *http.Request
	start    time.Time
	capacity *capacity
	claim

	body      bytes.Buffer
	bodySize  int64
	bodyEnded bool
	decoder   jsontext.Decoder
	texts     []string

	result    result.Result
	out       []byte
	answering bool // the status has been sent
	sent      int
}

// reset readies x for another request, and reports whether it is small enough to keep.
func (x *exchange) reset() bool {
	const largestKept = 32 << 10
	keep := x.bodySize <= largestKept && x.sent+len(x.out) <= largestKept
	x.body.Reset()
	x.result.Reset()
	clear(x.texts)
	x.w, x.r, x.texts, x.out = nil, nil, x.texts[:0], x.out[:0]
	x.bodySize, x.bodyEnded, x.answering, x.sent = 0, false, false, 0
	return keep
}

func (x *exchange) readBody() error {
	if isEncoded(x.r.Header) {
		x.w.Header().Set("Accept-Encoding", "identity")
		return problemf(http.StatusUnsupportedMediaType, "send the body uncompressed, with no Content-Encoding")
	}
	if x.r.ContentLength > x.capacity.Body {
		return x.tooLarge()
	}
	_, err := x.body.ReadFrom((*meteredBody)(x))
	x.bodyEnded = err == nil
	if x.bodyEnded {
		return x.r.Body.Close() // or else net/http reads it once more
	}
	if _, isProblem := err.(*problem); isProblem { //nolint:errorlint // Problems are never wrapped.
		return err
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return problemf(http.StatusRequestTimeout, "the request did not arrive within %v (--timeout)", x.capacity.Timeout)
	}
	return problemf(http.StatusBadRequest, "the body broke off after %d bytes", x.bodySize)
}

// isEncoded reads Content-Encoding as RFC 9110 has it: one list over any number
// of lines, whose empty items mean nothing.
func isEncoded(header http.Header) bool {
	for _, line := range header["Content-Encoding"] {
		for coding := range strings.SplitSeq(line, ",") {
			coding = strings.TrimSpace(coding)
			if coding != "" && !strings.EqualFold(coding, "identity") {
				return true
			}
		}
	}
	return false
}

func (x *exchange) tooLarge() error {
	return problemf(http.StatusRequestEntityTooLarge,
		"the body is over the limit of %s bytes (--max-body); send less at a time", humanize.Comma(x.capacity.Body))
}

// meteredBody counts a body's bytes as they arrive rather than as promised, so
// that a client that sends nothing holds nothing.
type meteredBody exchange

func (m *meteredBody) Read(p []byte) (int, error) {
	x := (*exchange)(m)
	n, err := x.r.Body.Read(p)
	x.bodySize += int64(n)
	switch {
	case x.bodySize > x.capacity.Body:
		return n, x.tooLarge()
	case x.bodySize > smallBody && !x.hold(x.bodySize-x.heldBytes):
		return n, problemf(http.StatusServiceUnavailable, "the server holds as much data as it may; try again shortly")
	}
	return n, err
}

// sendResult answers with x.result.
func (x *exchange) sendResult() error {
	x.out = append(x.result.AppendJSON(x.out), '\n')
	return x.flush()
}

var jsonType = []string{"application/json"}

// flush sends x.out as the next part of a successful answer. A client that is
// slow to take it holds memory, but no core.
func (x *exchange) flush() error {
	if !x.answering {
		x.w.Header()["Content-Type"], x.answering = jsonType, true
	}
	x.releaseCore()
	if size := int64(len(x.out)); size > smallBody {
		x.hold(size)
		defer x.hold(-size)
	}
	n, err := x.w.Write(x.out)
	x.out, x.sent = x.out[:0], x.sent+n
	return err
}
