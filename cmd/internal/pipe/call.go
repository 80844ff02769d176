package pipe

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/suggest"
)

// Header says what a call asks for.
type Header struct {
	Task string `json:"task"`
	// Request names the engine's request, for the task "answer".
	Request string `json:"request"`
	// One says that there is a single short text, whose answer is wanted as the value.
	One bool `json:"one"`

	ModelNumber int `json:"model"` // 0 is the built-in detector
	Keep        int `json:"keep"`  // the number for the model that the call makes

	// Options are the user's keyword arguments. Python passes them on unread.
	Options map[string]json.RawMessage `json:"options"`
	// Names has Python's name for each option that it does not call by our own.
	Names map[string]string `json:"names"`
	// Data is whatever else the task needs, such as labels.
	Data json.RawMessage `json:"data"`
	// Folder is where the paths among the options start from.
	Folder string `json:"folder"`
}

// Call is one request from Python, and the reply that is being made.
type Call struct {
	Header
	Model    *engine.Model
	Warnings []string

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

// decodeOptions sets the fields of config by their JSON tags, and threads by that name.
func (c *Call) decodeOptions(config any, threads *int) error {
	fields, value := map[string]any{"threads": threads}, reflect.ValueOf(config).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[name] = value.FieldByIndex(field.Index).Addr().Interface()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Options)) {
		if fields[name] == nil {
			return UnknownOption(name, slices.Sorted(maps.Keys(fields)))
		}
		if json.Unmarshal(c.Options[name], fields[name]) != nil {
			option := fault.Option(name)
			return fault.BadOption(option, "%s must be %s, not %.100s", option, pythonType(reflect.TypeOf(fields[name])), c.Options[name])
		}
	}
	if c.Options["threads"] != nil && *threads < 1 {
		return fault.BadOption("threads", "threads must be a whole number from 1 up")
	}
	return nil
}

func pythonType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return pythonType(t.Elem())
	case reflect.Slice:
		return "list[" + pythonType(t.Elem()) + "]"
	case reflect.Map:
		return "dict[str, " + pythonType(t.Elem()) + "]"
	case reflect.String:
		return "str"
	case reflect.Float64:
		return "float"
	}
	return t.Kind().String()
}

type unknownOptionError struct{ error }

// UnknownOption returns the error that Python raises as a TypeError.
func UnknownOption(name string, known []string) error {
	if nearest := suggest.Nearest(name, known); len(nearest) > 0 {
		return unknownOptionError{fmt.Errorf("there is no option %q; did you mean %s?", name, strings.Join(nearest, " or "))}
	}
	return unknownOptionError{fmt.Errorf("there is no option %q; choose from %s", name, strings.Join(known, ", "))}
}

// Keyword returns the key of an option in [Header].Options.
func Keyword(option fault.Option) string {
	if option == "threshold" { // The flag is given once for each label, and the keyword once for all.
		return "thresholds"
	}
	return engine.JSONName(option)
}

// Spell returns the name of Python's argument for an option.
func (c *Call) Spell(option fault.Option) string {
	return cmp.Or(c.Names[Keyword(option)], Keyword(option))
}

func (c *Call) describe(err error) map[string]any {
	code := engine.CodeOf(err)
	if _, isUnknown := errors.AsType[unknownOptionError](err); isUnknown {
		code = "unknown_option"
	}
	message := fault.Spell(err, c.Spell)
	if bad, ok := errors.AsType[*fault.OptionError](err); ok && code == engine.BadOption && !strings.Contains(message, c.Spell(bad.Option)) {
		message = c.Spell(bad.Option) + ": " + message
	}
	return map[string]any{"code": code, "message": message}
}
