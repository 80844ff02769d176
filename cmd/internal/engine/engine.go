// Package engine does every job: it trains, fits, indexes and evaluates, and runs a
// model on batches of texts. Iterators go in, and results and typed warnings come out.
// The command line, Python and the server are thin over it, so they take the same
// options and give the same answers.
//
// Each job has a file, with a type whose fields are its options. Its Declare method
// gives their names, limits and help to every front end, so a new option needs no code there.
// A job that learns also asks its table which options were given, so it is declared before it runs.
package engine

import (
	"fmt"

	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
)

// Request is a job that gives exactly one result for each text: a pointer to a [Detect], [Predict],
// [Vectorize], [Keywords] or [Search]. The zero value of each is its default.
type Request interface {
	Settings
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
		return nil, fmt.Errorf("%w: its kind is %q, and %q is needed", fault.ErrWrongKind, m.Kind(), request.Needs())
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
