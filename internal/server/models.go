package server

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/result"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/tfidf"
)

// ModelFile is a detector, vectorizer or classifier to serve under /v1/models/Name.
type ModelFile struct{ Name, Path string }

// builtInName is the built-in detector in the metrics. No ModelFile can have it.
const builtInName = "(built-in)"

// model is what one file held when it was read. It never changes.
type model struct {
	name, sha256 string
	kind         modelfile.Kind
	loadedAt     time.Time
	texts        prometheus.Counter

	// The one of its kind is set.
	detector   *langid.Detector
	vectorizer *tfidf.Vectorizer
	classifier *classify.Model
}

// modelSlot holds the latest good model from a file.
type modelSlot struct {
	ModelFile
	texts   prometheus.Counter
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
	if old := s.current.Load(); old != nil && old.kind != m.kind {
		return nil, fmt.Errorf("%s is now a %s, but clients know it as a %s; restart the server to change its kind", s.Path, m.kind, old.kind)
	}
	m.name, m.texts, m.loadedAt = s.Name, s.texts, time.Now()
	s.current.Store(m)
	return m, nil
}

func readModel(file io.Reader) (*model, error) {
	digest := sha256.New()
	r := bufio.NewReader(io.TeeReader(file, digest))
	start, err := r.Peek(modelfile.HeaderSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	header, err := modelfile.ParseHeader(start)
	if err != nil {
		return nil, err
	}
	m := &model{kind: header.Kind}
	switch m.kind {
	case modelfile.Detector:
		m.detector, err = langid.Read(r)
	case modelfile.Vectorizer:
		m.vectorizer, err = tfidf.Read(r)
	case modelfile.Classifier:
		m.classifier, err = classify.Read(r)
	default:
		err = fmt.Errorf("a %q file cannot be served; give a detector, a vectorizer or a classifier", m.kind)
	}
	m.sha256 = hex.EncodeToString(digest.Sum(nil))
	return m, err
}

// action returns the last part of the path that m answers texts on.
func (m *model) action() string {
	switch m.kind {
	case modelfile.Vectorizer:
		return "vectorize"
	case modelfile.Classifier:
		return "predict"
	}
	return "detect"
}

// describe adds the fields of /v1/models. The file's path is none of a client's business.
func (m *model) describe(r *result.Result) {
	r.String("name", m.name)
	r.String("kind", string(m.kind))
	r.String("sha256", m.sha256)
	r.String("loaded_at", m.loadedAt.UTC().Format(time.RFC3339))
	switch m.kind {
	case modelfile.Vectorizer:
		r.Int("columns", m.vectorizer.Len())
	case modelfile.Classifier:
		r.Bool("multi_label", m.classifier.MultiLabel())
		r.List("labels")
		for _, label := range m.classifier.Labels() {
			r.String("", label)
		}
		r.End()
	}
}

// withModel gives handle the model that the path names, if it is of the given kind.
func (s *Server) withModel(kind modelfile.Kind, handle func(*exchange, *model) error) func(*exchange) error {
	return func(x *exchange) error {
		name := x.r.PathValue("name")
		for _, slot := range s.models {
			if slot.Name != name {
				continue
			}
			m := slot.current.Load()
			if m.kind != kind {
				return problemf(http.StatusNotFound, "%s is a %s, not a %s; use /v1/models/%[1]s/%[4]s", name, m.kind, kind, m.action())
			}
			return handle(x, m)
		}
		return s.noSuchModel(name)
	}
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
