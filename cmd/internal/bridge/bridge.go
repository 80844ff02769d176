// Package bridge is the engine's side of the JavaScript package, which runs it as
// WebAssembly. The two are built together, so the protocol may change.
//
// JavaScript writes a call's input where [Bridge.Reserve] says, and reads a reply
// of JSON with a value or an error. It keeps each model's file, so it can drop an
// instance that has died or grown large, and open them again in a new one.
package bridge

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/langid"
)

// endOfText follows each part of a call's input. UTF-8 never has this byte, so no text needs escaping.
const endOfText = "\xff"

// Bridge holds the open models, by JavaScript's numbers. A reply serves until the next call.
type Bridge struct {
	models       map[uint32]*model
	input, reply []byte
	texts        []string
	fields       result.Result
}

type model struct {
	*engine.Model
	// workers has one for each recent request, as preparing takes longer than a sentence does.
	workers map[string]engine.Worker
}

// New returns a bridge with no models.
func New() *Bridge { return &Bridge{models: map[uint32]*model{}} }

// Reserve returns room for the input of the next call.
func (b *Bridge) Reserve(size int) []byte {
	if size > cap(b.input) {
		b.input = make([]byte, size)
	}
	b.input = b.input[:size]
	return b.input
}

// Open takes the input as a model file, and replies with what it holds. A built-in
// detector is used where it lies, unverified.
func (b *Bridge) Open(number uint32, isBuiltIn bool) []byte {
	file := b.input
	b.input = nil
	opened, err := read(file, isBuiltIn)
	if err != nil {
		return b.fail(err)
	}
	b.models[number] = &model{opened, map[string]engine.Worker{}}
	return b.encode("value", factsOf(opened))
}

func read(file []byte, isBuiltIn bool) (*engine.Model, error) {
	if !isBuiltIn {
		return engine.Read(bytes.NewReader(file))
	}
	detector, err := langid.Embedded(file)
	return &engine.Model{Detector: detector}, err
}

func factsOf(m *engine.Model) map[string]any {
	facts := map[string]any{"kind": m.Kind()}
	if m.Classifier != nil && !m.Numeric() {
		facts["labels"] = m.Classifier.Labels()
	}
	if m.Vectorizer != nil {
		facts["dimensions"] = m.Vectorizer.Len()
	}
	return facts
}

// Close forgets a model.
func (b *Bridge) Close(number uint32) { delete(b.models, number) }

// Answer replies with a result for each text. The first size bytes of the input are
// the request, which is a method's name, a space and its options in JSON, and then the texts.
// The method languages takes no texts, and replies with those of a detector.
func (b *Bridge) Answer(number uint32, size int) []byte {
	// A copy, as a worker may keep parts of its texts.
	request, texts, _ := strings.Cut(string(b.input[:size]), endOfText)
	if options, ok := strings.CutPrefix(request, "languages "); ok {
		return b.languages(b.models[number], options)
	}
	work, err := b.models[number].worker(request)
	if err != nil {
		return b.fail(err)
	}
	for text := range strings.SplitSeq(texts, endOfText) {
		b.texts = append(b.texts, text)
	}
	count := len(b.texts) - 1
	b.list(count, work(b.texts[:count]))
	clear(b.texts)
	b.texts = b.texts[:0]
	return b.reply
}

func (b *Bridge) languages(m *model, options string) []byte {
	if _, err := m.Prepare(new(engine.Detect)); err != nil {
		return b.fail(err)
	}
	var codes langid.Codes
	table := &option.Table{FrontEnd: option.JavaScript}
	engine.DeclareCodes(table, &codes)
	if err := setOptions(table, options); err != nil {
		return b.fail(err)
	}
	languages := m.Detector.Languages()
	return b.list(len(languages), func(i int, r *result.Result) {
		r.String("language", codes.Of(languages[i]))
		r.String("name", languages[i].Name)
	})
}

func (m *model) worker(request string) (engine.Worker, error) {
	if work := m.workers[request]; work != nil {
		return work, nil
	}
	method, options, _ := strings.Cut(request, " ")
	job, err := m.prepare(method, options)
	if err != nil {
		return nil, err
	}
	const mostWorkers = 64
	if len(m.workers) == mostWorkers {
		clear(m.workers)
	}
	work := job()
	m.workers[strings.Clone(request)] = work
	return work, nil
}

func newRequest(method string) (engine.Request, error) {
	switch method {
	case "detect":
		return new(engine.Detect), nil
	case "predict":
		return &engine.Predict{NullLabel: true}, nil
	case "transform":
		return new(engine.Vectorize), nil
	case "search":
		return &engine.Search{WholeDocuments: true, KeepLines: true}, nil
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

func (m *model) prepare(method, options string) (engine.Job, error) {
	request, err := newRequest(method)
	if err != nil {
		return nil, err
	}
	table := &option.Table{FrontEnd: option.JavaScript}
	request.Declare(table)
	if err := setOptions(table, options); err != nil {
		return nil, err
	}
	job, err := m.Prepare(request)
	if err != nil {
		return nil, spell(err, table)
	}
	return job, nil
}

func setOptions(table *option.Table, options string) error {
	var values map[string]json.RawMessage
	if err := json.Unmarshal([]byte(options), &values); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := table.SetJSON(key, values[key]); err != nil {
			return spell(err, table)
		}
	}
	return nil
}

func (b *Bridge) list(count int, answer func(int, *result.Result)) []byte {
	b.reply = append(b.reply[:0], `{"value":[`...)
	for i := range count {
		if i > 0 {
			b.reply = append(b.reply, ',')
		}
		b.fields.Reset()
		answer(i, &b.fields)
		b.reply = b.fields.AppendJSON(b.reply)
	}
	b.reply = append(b.reply, "]}"...)
	return b.reply
}

func (b *Bridge) encode(name string, value any) []byte {
	b.reply, _ = json.Marshal(map[string]any{name: value}) // Only strings and whole numbers come here.
	return b.reply
}
