package pipe

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/fault"
)

// Header says what a call asks for.
type Header struct {
	Task string `json:"task"`
	// Request names the engine's request, for the task "answer".
	Request string `json:"request"`
	// One says that there is a single short text, whose answer is wanted as the value.
	One bool `json:"one"`

	ModelNumber int `json:"model"` // 0 is the built-in detector
	OtherNumber int `json:"other"` // a second model, for the few tasks that take one
	Keep        int `json:"keep"`  // the number for the model that the call makes

	// Options are the user's keyword arguments. Python passes them on unread.
	Options map[string]json.RawMessage `json:"options"`
	// Names has Python's name for each option that it does not call by our own.
	Names map[string]string `json:"names"`
	// Own has the keywords that Python takes itself, which a misspelt one may be.
	Own []string `json:"own"`
	// Quiet has the kinds of warning that are not wanted.
	Quiet []engine.WarningKind `json:"quiet"`
	// Data is whatever else the task needs, such as labels.
	Data json.RawMessage `json:"data"`
	// Folder is where the paths among the options start from.
	Folder string `json:"folder"`
}

// Call is one request from Python, and the reply that is being made.
type Call struct {
	Header
	Model, Other *engine.Model

	options  option.Table
	warnings []warning
	progress atomic.Value // a string for the pulse
	records.Files
	*session
	threads int // 0 is all cores
	isRead  bool
	frames  []pieces
}

// nextFrame returns an empty frame at the end.
func (c *Call) nextFrame() ([]byte, error) {
	if c.isRead {
		return nil, nil
	}
	frame, err := c.readFrame()
	c.isRead = err == nil && len(frame) == 0
	return frame, err
}

// batches yields the texts of each frame as it arrives.
func (c *Call) batches(yield func([]string, error) bool) {
	for {
		frame, err := c.nextFrame()
		if c.isRead || !yield(splitTexts(frame), err) || err != nil {
			return
		}
	}
}

// Texts yields the call's texts as they arrive, once.
func (c *Call) Texts() iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for batch, err := range c.batches {
			if err != nil {
				yield("", err)
				return
			}
			for _, text := range batch {
				if !yield(text, nil) {
					return
				}
			}
		}
	}
}

// AllTexts waits for every text.
func (c *Call) AllTexts() (texts []string, _ error) {
	for batch, err := range c.batches {
		if err != nil {
			return nil, err
		}
		texts = append(texts, batch...)
	}
	return texts, nil
}

// Read decodes the call's Data into data, and returns every text.
func (c *Call) Read(data any) ([]string, error) {
	if err := json.Unmarshal(c.Data, data); err != nil {
		return nil, err
	}
	return c.AllTexts()
}

// configure declares the options of each of settings, and sets them to the user's keyword arguments.
func (c *Call) configure(settings ...engine.Settings) error {
	for _, s := range settings {
		s.Declare(&c.options)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		if err := c.options.SetJSON(key, c.Options[key]); err != nil {
			return err
		}
	}
	return nil
}

// threadsOption is for a job that leaves the cores to its front end.
type threadsOption struct{ threads *int }

func (o threadsOption) Declare(t *option.Table) { engine.DeclareThreads(t, o.threads) }

// Warn implements [engine.Host].
func (c *Call) Warn(w engine.Warning) {
	if !slices.Contains(c.Quiet, w.Kind) {
		c.warnings = append(c.warnings, warning{w.Kind, w.Message(c.spell)})
	}
}

type warning struct {
	Kind    engine.WarningKind `json:"kind"`
	Message string             `json:"message"`
}

// arguments has Python's names for what the command reads from columns.
var arguments = map[fault.Option]string{"group-column": "groups", "weight-column": "weights", "id-column": "ids"}

// spell returns the name of Python's argument for an option.
func (c *Call) spell(name fault.Option) string {
	key := cmp.Or(arguments[name], c.options.Spell(name))
	return cmp.Or(c.Names[key], key)
}

func (c *Call) describe(err error) map[string]any {
	code := engine.CodeOf(err)
	if unknown, ok := errors.AsType[*option.UnknownError](err); ok {
		code, unknown.Known = "unknown_option", slices.Concat(c.Own, unknown.Known)
	}
	message := fault.Spell(err, c.spell)
	if bad, ok := errors.AsType[*fault.OptionError](err); ok && code == engine.BadOption && bad.Option != "" && !strings.Contains(message, c.spell(bad.Option)) {
		message = c.spell(bad.Option) + ": " + message
	}
	return map[string]any{"code": code, "message": message}
}
