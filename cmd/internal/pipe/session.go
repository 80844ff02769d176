// Package pipe is the binary's side of the Python package, which starts it as a child
// and makes one call at a time. The two are built together, so the protocol may change.
//
// A call is a frame with a [Header] in JSON, any number of frames of texts, and an
// empty frame. Work starts on the first texts while Python encodes the rest, but the
// reply waits for the empty frame, so the two ends never both wait to write. A reply
// is a frame of JSON with a value or an error, and then the task's own frames.
//
// Python keeps each model's file, and sends it to any child that lacks it. A child
// thus holds nothing that would be lost with it, and is killed to interrupt a call.
package pipe

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/heap"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/langid/full"
)

// task does the work of a call. Its value is sent as JSON.
type task func(*Call) (value any, err error)

func allTasks() map[string]task {
	return map[string]task{
		"load": load, "drop": drop, "languages": listLanguages, "terms": listTerms, "idf": listIDFs,
		"answer": answerEach, "vectorize": vectorize, "probabilities": listProbabilities, "values": listValues,
		"match": match, "dedupe": dedupe, "contrast": contrast, "pick": pick, "topics": findTopics,
		"train": train, "evaluate": evaluate, "fit": fit, "index": index,
		"strongest": listStrongestTerms, "train_languages": trainLanguages, "cut": cutLanguages,
	}
}

type session struct {
	wire
	tasks  map[string]task
	models map[int]*engine.Model // by Python's numbers, which start from 1

	// quick has a worker for each recent header of a call with one text.
	quick  map[string]engine.Worker
	fields result.Result
	reply  []byte
}

// Serve answers calls until in ends.
func Serve(in io.Reader, out io.Writer) error {
	const bufferSize = 64 << 10
	s := &session{
		wire:   wire{bufio.NewReaderSize(in, bufferSize), bufio.NewWriterSize(out, bufferSize)},
		tasks:  allTasks(),
		models: map[int]*engine.Model{},
		quick:  map[string]engine.Worker{},
	}

	const pause = 300 * time.Millisecond
	tidy := time.AfterFunc(time.Hour, heap.Return)
	defer tidy.Stop()
	for {
		header, err := s.readFrame()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		call := &Call{session: s}
		if work := s.quick[string(header)]; work != nil {
			err = call.answerOne(work)
		} else {
			tidy.Stop()
			err = call.run(header)
			tidy.Reset(pause)
		}
		if err != nil {
			return err
		}
	}
}

// run does a call. Its error is the pipe's: a task's goes into the reply.
func (c *Call) run(header []byte) error {
	if err := json.Unmarshal(header, &c.Header); err != nil {
		return err
	}
	c.options.FrontEnd, c.Files.Folder = option.Python, c.Header.Folder
	task, err := c.tasks[c.Task], c.findModels()
	if err != nil || task == nil {
		return cmp.Or(err, fmt.Errorf("there is no task %q; the Python package and the binary must be of one version", c.Task))
	}
	if !c.One {
		stop := c.pulse()
		value, err := task(c)
		stop()
		return c.finish(value, err)
	}
	job, err := c.prepare()
	if err != nil {
		return c.finish(nil, err)
	}
	const mostQuick = 64
	if len(c.quick) == mostQuick {
		clear(c.quick)
	}
	c.quick[string(header)] = job()
	return c.answerOne(c.quick[string(header)])
}

func (c *Call) findModels() error {
	c.Model, c.Other = c.modelOf(c.ModelNumber), c.modelOf(c.OtherNumber)
	if c.Model == nil || c.Other == nil {
		return fmt.Errorf("model %d or %d was not loaded", c.ModelNumber, c.OtherNumber)
	}
	return nil
}

func (s *session) modelOf(number int) *engine.Model {
	if number == 0 {
		return &engine.Model{Detector: full.Detector()}
	}
	return s.models[number]
}

// finish reads what is left of the call, and replies.
func (c *Call) finish(value any, failure error) error {
	for !c.isRead {
		if _, err := c.nextFrame(); err != nil {
			return err
		}
	}
	status := map[string]any{"value": value, "warnings": c.warnings}
	if failure != nil {
		status, c.frames = map[string]any{"error": c.describe(failure), "warnings": c.warnings}, nil
	}
	encoded, err := json.Marshal(status)
	if err != nil {
		return err
	}
	return c.writeReply(append([]pieces{{encoded}}, c.frames...))
}
