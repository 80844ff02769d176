package engine

import (
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
)

// Settings is a job's options, as fields.
type Settings interface {
	// Declare adds the options to a table, which then sets them.
	Declare(*option.Table)
}

// The sections of options that several jobs share.
const (
	TermOptions      = "finding terms"
	ColumnOptions    = "choosing columns"
	WeightingOptions = "weighting"
)

// DeclareThreads adds the option for cores. A server's are not a request's to choose.
func DeclareThreads(t *option.Table, threads *int) {
	if t.FrontEnd == option.HTTP {
		return
	}
	t.Add("threads", option.Count(threads), "cores to use (default all)")
}

// badOption is for a message that starts with the option's name.
func badOption(name fault.Option, format string, args ...any) error {
	return fault.BadOption(name, "%s "+format, append([]any{name}, args...)...)
}

// settingError is the fault of the options alone, even if it is a limit that they pass.
type settingError struct{ error }

func (e settingError) Unwrap() error { return e.error }

// blameOptions marks an error that no data had a part in.
func blameOptions(err error) error {
	if err == nil {
		return nil
	}
	return settingError{err}
}

// refuseBeside refuses the given ones of names, which cannot apply with another option.
func refuseBeside(t *option.Table, other fault.Option, why string, names ...string) error {
	if given := t.Given(names...); given != "" {
		return badOption(given, "cannot apply with %s, %s", other, why)
	}
	return nil
}
