// Package server serves models over HTTP, with a page to try them on.
// openapi.json is its contract, and docs/server.md and docs/server-reference.md its manual.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/langid"
)

// Config says what to serve. Detector, Limits and Log are required.
type Config struct {
	// Detector answers /v1/detect and /v1/languages.
	Detector *langid.Detector
	Models   []ModelFile
	// Token, or else what TokenFile holds, is the bearer token that clients need.
	Token, TokenFile string
	// Without a token, the server answers only for loopback's names and Hosts, unless AnyHost
	// is set, and only its own pages and those of Hosts.
	Hosts   []string
	AnyHost bool
	// WatchEvery is how often to look for changed files, and reload them.
	WatchEvery time.Duration
	Limits     Limits
	Log        *slog.Logger
}

// Server is an http.Handler whose models can be replaced while it runs.
type Server struct {
	config    Config
	builtIn   *model
	models    []*modelSlot // in the order given
	guard     guard
	sites     sites
	refusal   http.Handler // of other sites
	capacity  *capacity
	metrics   *metrics
	mux       *http.ServeMux
	fixed     map[string]http.Handler // by path, which is quicker than the mux
	exchanges sync.Pool
	files     []*sourceFile
	reloading sync.Mutex
}

// New reads the token and the models.
func New(config Config) (*Server, error) {
	s := &Server{config: config, capacity: newCapacity(config.Limits), mux: http.NewServeMux(), fixed: map[string]http.Handler{}}
	s.exchanges.New = func() any { return &exchange{capacity: s.capacity} }
	s.metrics = newMetrics(s.capacity)
	s.builtIn = &model{Model: &engine.Model{Detector: config.Detector}, traffic: s.metrics.newTraffic(builtInName)}
	s.builtIn.traffic.follow(s.builtIn.Model)
	if config.TokenFile != "" {
		s.addFile(config.TokenFile, s.reloadToken)
	}
	if err := s.guard.load(config.Token, config.TokenFile); err != nil {
		return nil, err
	}
	for _, file := range config.Models {
		slot := &modelSlot{ModelFile: file, traffic: s.metrics.newTraffic(file.Name)}
		s.addFile(file.Path, func() { s.reloadModel(slot) })
		if _, err := slot.load(); err != nil {
			return nil, err
		}
		s.metrics.expectReloads(file.Name)
		s.models = append(s.models, slot)
	}
	for _, route := range s.routes() {
		handler := s.handler(route)
		s.mux.Handle(route.pattern(), handler)
		if !strings.Contains(route.path, "{") {
			s.fixed[route.path] = handler
		}
	}
	s.mux.Handle("/", s.handler(route{path: otherPaths, public: true, handle: noSuchPath}))
	s.sites.hosts, s.sites.anyHost = config.Hosts, config.AnyHost
	s.refusal = s.handler(route{path: otherPaths, public: true, handle: func(x *exchange) error { return s.sites.check(x.r) }})
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if s.guard.isOpen() && s.sites.check(r) != nil {
		s.refusal.ServeHTTP(w, r)
	} else if handler := s.fixed[r.RequestURI]; handler != nil {
		handler.ServeHTTP(w, r)
	} else {
		s.mux.ServeHTTP(w, r)
	}
}

// Serve answers on listener until ctx ends, and then finishes the requests in flight.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	limits, log := s.config.Limits, s.config.Log
	server := &http.Server{
		Handler:        s,
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    limits.Timeout,
		WriteTimeout:   limits.answerTimeout(),
		IdleTimeout:    idleTimeout,
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelError),
	}
	log.Info("listening", "url", "http://"+listener.Addr().String())
	if s.config.WatchEvery > 0 {
		watching, stop := context.WithCancel(ctx)
		defer stop()
		go s.watch(watching)
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(lazyListener{listener}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	log.Info("finishing the requests in flight")
	// No request outlasts its own timeouts, so this is only a backstop.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), limits.Timeout+limits.answerTimeout()+linger+time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return errors.Join(errors.New("some requests did not finish in time"), server.Close())
	}
	return nil
}
