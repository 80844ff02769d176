package bridge

import (
	"errors"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
)

// callError is an error in JavaScript's terms.
type callError struct {
	Code    engine.Code `json:"code"`
	Message string      `json:"message"`
	Option  string      `json:"option,omitempty"`
}

func (e *callError) Error() string { return e.Message }

// spell makes sure that an error names the option to change, as the table does.
func spell(err error, table *option.Table) error {
	if unknown, ok := errors.AsType[*option.UnknownError](err); ok {
		if len(unknown.Known) == 0 {
			return &callError{engine.BadOption, unknown.Key + " cannot apply, as the file holds every option; leave it out", unknown.Key}
		}
		return &callError{engine.BadOption, err.Error(), unknown.Key}
	}
	spelt := &callError{Code: engine.CodeOf(err), Message: fault.Spell(err, table.Spell)}
	if bad, ok := errors.AsType[*fault.OptionError](err); ok && bad.Option != "" {
		spelt.Option = table.Spell(bad.Option)
		if !strings.Contains(spelt.Message, spelt.Option) {
			spelt.Message = spelt.Option + ": " + spelt.Message
		}
	}
	return spelt
}

func (b *Bridge) fail(err error) []byte {
	spelt, ok := errors.AsType[*callError](err)
	if !ok {
		spelt = &callError{Code: engine.CodeOf(err), Message: err.Error()}
	}
	return b.encode("error", spelt)
}
