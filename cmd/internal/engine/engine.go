// Package engine runs a model of any kind on batches of texts, and gives exactly
// one result for each text. The commands and the server are thin over it, so they
// take the same options and print the same bytes.
//
// Each task has a file, with a [Request] type whose fields are its options. A
// field's JSON tag is the option's name, so that a new field needs no code in a
// front end that speaks JSON.
package engine

import (
	"fmt"

	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
)

// Request is a task with its options: a pointer to a [Detect], [Predict],
// [Vectorize], [Keywords] or [Search]. The zero value of each is its default.
type Request interface {
	// Needs returns the kind of model that can answer.
	Needs() kind.Kind
	prepare(*Model) (Job, error)
}

// Job is a request that was checked against a model. Each goroutine calls it for
// a Worker of its own.
type Job func() Worker

// Worker takes a batch of texts, and returns the function that adds the fields of
// each to r. Every text gets the same top-level fields. The function serves until
// the next batch, and r must be encoded before it is called again.
type Worker func(texts []string) (answer func(i int, r *result.Result))

// Prepare checks a request, which must not change afterwards. Nothing can fail
// once it has succeeded. [CodeOf] classifies its error.
func (m *Model) Prepare(request Request) (Job, error) {
	if m.Kind() != request.Needs() {
		return nil, fmt.Errorf("%w: this is a %q file, and a %q file is needed", fault.ErrWrongKind, m.Kind(), request.Needs())
	}
	return request.prepare(m)
}

// oneByOne makes a Worker of a function that answers one text.
func oneByOne(answerText func(text string, r *result.Result)) Worker {
	var batch []string
	answer := func(i int, r *result.Result) { answerText(batch[i], r) }
	return func(texts []string) func(int, *result.Result) {
		batch = texts
		return answer
	}
}

func checkTop(top int) error {
	if top < 0 {
		return fault.BadOption("top", "%s must be a whole number from 1 up", fault.Option("top"))
	}
	return nil
}
