package server

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/kind"
)

// ModelFile is a model of any kind to serve under /v1/models/Name.
type ModelFile struct{ Name, Path string }

// builtInName is the built-in detector in the metrics. No ModelFile can have it.
const builtInName = "(built-in)"

// model is what one file held when it was read. It never changes.
type model struct {
	*engine.Model
	name, sha256 string
	loadedAt     time.Time
	traffic      *traffic
}

// modelSlot holds the latest good model from a file.
type modelSlot struct {
	ModelFile
	traffic *traffic
	current atomic.Pointer[model]
}

// load reads the file and puts it in service. An error changes nothing.
func (s *modelSlot) load() (*model, error) {
	file, err := os.Open(s.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	m, err := readModel(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	if old := s.current.Load(); old != nil && old.Kind() != m.Kind() {
		return nil, fmt.Errorf("%s is now %s, but clients know it as %s; restart the server to change its kind", s.Path, withArticle(m.Kind()), withArticle(old.Kind()))
	}
	m.name, m.traffic, m.loadedAt = s.Name, s.traffic, time.Now()
	s.traffic.follow(m.Model)
	s.current.Store(m)
	return m, nil
}

func readModel(file io.Reader) (*model, error) {
	digest := sha256.New()
	read, err := engine.Read(io.TeeReader(file, digest))
	return &model{Model: read, sha256: hex.EncodeToString(digest.Sum(nil))}, err
}

// action returns the last part of the path that m answers texts on.
func (m *model) action() string {
	switch m.Kind() {
	case kind.Vectorizer:
		return "vectorize"
	case kind.Classifier:
		return "predict"
	case kind.Index:
		return "search"
	}
	return "detect"
}

// describe adds the fields of /v1/models. The file's path is none of a client's business.
func (m *model) describe(r *result.Result) {
	r.String("name", m.name)
	r.String("kind", string(m.Kind()))
	r.String("sha256", m.sha256)
	r.String("loaded_at", m.loadedAt.UTC().Format(time.RFC3339))
	switch m.Kind() {
	case kind.Vectorizer:
		r.Int("columns", m.Vectorizer.Len())
	case kind.Index:
		info := m.Index.Info()
		r.Int("documents", info.Documents)
		addStrings(r, "column_names", info.Columns)
	case kind.Classifier:
		r.Bool("numeric", m.Numeric())
		r.Bool("multi_label", m.Classifier.MultiLabel())
		addStrings(r, "labels", m.Classifier.Labels())
		thresholds := m.Classifier.Info().Thresholds
		r.Object("thresholds")
		for _, label := range slices.Sorted(maps.Keys(thresholds)) {
			r.Number(label, strconv.FormatFloat(thresholds[label], 'f', -1, 64))
		}
		r.End()
	}
}

func addStrings(r *result.Result, name string, items []string) {
	r.List(name)
	for _, item := range items {
		r.String("", item)
	}
	r.End()
}

func withArticle(k kind.Kind) string {
	if k == kind.Index {
		return "an index"
	}
	return "a " + string(k)
}

// withModel gives handle the model that the path names, if it is of the given kind.
func (s *Server) withModel(needed kind.Kind, handle func(*exchange, *model) error) func(*exchange) error {
	return func(x *exchange) error {
		name := x.r.PathValue("name")
		for _, slot := range s.models {
			if slot.Name != name {
				continue
			}
			m := slot.current.Load()
			if m.Kind() != needed {
				return problemf(http.StatusNotFound, "%s is %s, not %s; use /v1/models/%[1]s/%[4]s", name, withArticle(m.Kind()), withArticle(needed), m.action())
			}
			return handle(x, m)
		}
		return s.noSuchModel(name)
	}
}

// task answers with the model that the path names.
func (s *Server) task(newRequest func() engine.Request) func(*exchange) error {
	return s.withModel(newRequest().Needs(), func(x *exchange, m *model) error { return answerBatch(x, m, newRequest()) })
}

func (s *Server) noSuchModel(name string) error {
	if len(s.models) == 0 {
		return problemf(http.StatusNotFound, "there is no model %.*q; start the server with --model NAME=FILE", longestName, name)
	}
	names := make([]string, len(s.models))
	for i, slot := range s.models {
		names[i] = slot.Name
	}
	return problemf(http.StatusNotFound, "there is no model %.*q; %s", longestName, name, remedy(name, names))
}
