package server

import (
	"embed"
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/kind"
)

// route is one path. Its handler returns a *problem for the client, or any other
// error if the client has gone.
type route struct {
	method string // "" for any
	path   string
	public bool // needs no token
	handle func(*exchange) error
}

// otherPaths stands in the metrics for every path that is not a route.
const otherPaths = "other"

func (s *Server) routes() []route {
	const get, post = http.MethodGet, http.MethodPost
	return []route{
		{post, "/v1/detect", false, func(x *exchange) error { return answerBatch(x, s.builtIn, new(engine.Detect)) }},
		{get, "/v1/languages", false, func(x *exchange) error { return listLanguages(x, s.builtIn) }},
		{get, "/v1/models", false, s.listModels},
		{post, "/v1/models/{name}/predict", false, s.task(func() engine.Request { return new(engine.Predict) })},
		{post, "/v1/models/{name}/vectorize", false, s.task(func() engine.Request { return new(engine.Vectorize) })},
		{post, "/v1/models/{name}/detect", false, s.task(func() engine.Request { return new(engine.Detect) })},
		{post, "/v1/models/{name}/search", false, s.task(func() engine.Request { return new(engine.Search) })},
		{get, "/v1/models/{name}/languages", false, s.withModel(kind.Detector, listLanguages)},
		{get, "/metrics", false, s.metrics.serve},
		{get, "/healthz", true, serveHealth},
		{get, "/openapi.json", true, serveFile("openapi.json", "application/json")},
		{get, "/", true, serveFile("page/index.html", "text/html; charset=utf-8")},
		{get, "/page.js", true, serveFile("page/page.js", "text/javascript; charset=utf-8")},
		{get, "/draw.js", true, serveFile("page/draw.js", "text/javascript; charset=utf-8")},
		{get, "/page.css", true, serveFile("page/page.css", "text/css; charset=utf-8")},
		{get, "/icon.svg", true, serveFile("page/icon.svg", "image/svg+xml")},
	}
}

// pattern has no method, as the mux would refuse another one in plain text.
func (r route) pattern() string {
	if r.path == "/" {
		return "/{$}"
	}
	return r.path
}

func (r route) allows(method string) bool {
	return method == r.method || r.method == "" || r.method == http.MethodGet && method == http.MethodHead
}

// statuses returns those that the route can end with.
func (r route) statuses() []int {
	if r.path == otherPaths {
		return []int{http.StatusNotFound}
	}
	all := []int{http.StatusOK, http.StatusMethodNotAllowed, statusClientGone, http.StatusInternalServerError}
	if !r.public {
		all = append(all, http.StatusUnauthorized)
	}
	if strings.Contains(r.path, "{name}") {
		all = append(all, http.StatusNotFound)
	}
	if r.method == http.MethodPost {
		all = append(all, http.StatusBadRequest, http.StatusRequestTimeout, http.StatusRequestEntityTooLarge,
			http.StatusUnsupportedMediaType, http.StatusServiceUnavailable)
	}
	return all
}

// handler adds what every route shares: the checks, problem details and metrics.
func (s *Server) handler(route route) http.Handler {
	observe := s.metrics.observer(route)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := s.exchanges.Get().(*exchange)
		x.w, x.r, x.start = w, r, time.Now()
		err := s.run(route, x)
		x.release()

		status := http.StatusOK
		refusal, isProblem := err.(*problem) //nolint:errorlint // Problems are never wrapped.
		switch {
		case isProblem:
			status = refusal.status
		case err != nil:
			status = statusClientGone
		}
		observe(status, time.Since(x.start))
		if err != nil && (!isProblem || x.answering) {
			panic(http.ErrAbortHandler) // so that half an answer never passes for a whole one
		}
		if isProblem {
			x.refuse(refusal)
		}
		if x.reset() {
			s.exchanges.Put(x)
		}
	})
}

func (s *Server) run(route route, x *exchange) (err error) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		// Only the runtime's own messages are sure to hold none of the user's text.
		if _, isSafe := cause.(runtime.Error); !isSafe {
			cause = fmt.Sprintf("a value of type %T", cause)
		}
		s.config.Log.Error("panic", "route", route.path, "cause", cause, "stack", string(debug.Stack()))
		err = problemf(http.StatusInternalServerError, "this is a bug in gramsift; the server's log says where")
	}()
	if !route.public {
		if err := s.guard.check(x); err != nil {
			return err
		}
	}
	if !route.allows(x.r.Method) {
		x.w.Header().Set("Allow", strings.Replace(route.method, "GET", "GET, HEAD", 1))
		return problemf(http.StatusMethodNotAllowed, "this path takes %s", route.method)
	}
	return route.handle(x)
}

func noSuchPath(*exchange) error {
	return problemf(http.StatusNotFound, "there is no such path; GET /openapi.json lists them")
}

func serveHealth(x *exchange) error {
	x.out = append(x.out, "{\"status\":\"ok\"}\n"...)
	return x.flush()
}

func listLanguages(x *exchange, m *model) error {
	x.result.List("languages")
	for _, language := range m.Detector.Languages() {
		x.result.Object("")
		engine.AddLanguageFacts(&x.result, language)
		x.result.End()
	}
	x.result.End()
	return x.sendResult()
}

func (s *Server) listModels(x *exchange) error {
	x.result.List("models")
	for _, slot := range s.models {
		x.result.Object("")
		slot.current.Load().describe(&x.result)
		x.result.End()
	}
	x.result.End()
	return x.sendResult()
}

//go:embed openapi.json page
var files embed.FS

// contentSecurityPolicy lets the page use its own files and this server, and
// forbids turning any string into markup or code.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

func serveFile(name, contentType string) func(*exchange) error {
	return func(x *exchange) error {
		content, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		header := x.w.Header()
		header.Set("Content-Type", contentType)
		header.Set("Content-Length", strconv.Itoa(len(content)))
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		_, err = x.w.Write(content)
		return err
	}
}
