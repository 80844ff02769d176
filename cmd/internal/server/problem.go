package server

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/suggest"
)

// problem is a refusal, sent as the problem details of RFC 9457. Its detail may
// quote the request, so it is never logged.
type problem struct {
	status int
	detail string
}

func (p *problem) Error() string { return p.detail }

func problemf(status int, format string, args ...any) error {
	return &problem{status, fmt.Sprintf(format, args...)}
}

func badRequestf(format string, args ...any) error {
	return problemf(http.StatusBadRequest, format, args...)
}

// refusalOf is for a request that the engine does not take.
func refusalOf(err error) error {
	status := http.StatusBadRequest
	if engine.CodeOf(err) == engine.OverLimit {
		status = http.StatusRequestEntityTooLarge
	}
	return problemf(status, "%s", fault.Spell(err, option.JSONName))
}

// statusClientGone is nginx's code for a client that left first. Only the metrics have it.
const statusClientGone = 499

// longestName bounds the names from a request that are quoted or searched for.
const longestName = 100

// remedy says which of choices was probably meant by name, or else lists them.
func remedy(name string, choices []string) string {
	if len(name) <= longestName {
		if near := suggest.Nearest(name, choices); len(near) > 0 {
			return fmt.Sprintf("did you mean %q?", near[0])
		}
	}
	return "choose from " + strings.Join(choices, ", ")
}

func (x *exchange) refuse(p *problem) {
	var details result.Result
	details.String("type", "about:blank")
	details.String("title", http.StatusText(p.status))
	details.Int("status", p.status)
	details.String("detail", p.detail)
	content := append(details.AppendJSON(nil), '\n')

	header := x.w.Header()
	header.Set("Content-Type", "application/problem+json")
	header.Set("Content-Length", strconv.Itoa(len(content)))
	header.Set("X-Content-Type-Options", "nosniff")
	if p.status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "1")
	}
	// A failure below means that the client has gone, which leaves nothing to do.
	control := http.NewResponseController(x.w)
	stillSending := x.r.ContentLength != 0 && !x.bodyEnded
	if stillSending {
		header.Set("Connection", "close")
		_ = control.EnableFullDuplex() // or else net/http would wait for the body before it answers
	}
	x.w.WriteHeader(p.status)
	_, _ = x.w.Write(content)

	// Many clients read nothing until they have sent everything, and would see a
	// broken pipe in place of the answer.
	if stillSending && control.Flush() == nil && control.SetReadDeadline(time.Now().Add(linger)) == nil {
		_, _ = io.Copy(io.Discard, x.r.Body)
	}
}
