package engine

import (
	"errors"

	"github.com/gramsift/gramsift/fault"
)

// Code is the kind of an error, for a front end to turn into a status or an exception.
type Code string

// The codes. Package fault explains them.
const (
	NotModel  Code = "not_model"
	Truncated Code = "truncated"
	Damaged   Code = "damaged"
	Newer     Code = "newer"
	WrongKind Code = "wrong_kind"
	OverLimit Code = "over_limit"
	BadOption Code = "bad_option"
	Failed    Code = "failed" // any other error
)

// CodeOf classifies an error. A fault in a file comes first, as a bad option that
// is stored there is not the caller's to change.
func CodeOf(err error) Code {
	_, isOption := errors.AsType[*fault.OptionError](err)
	_, isSetting := errors.AsType[settingError](err)
	switch {
	case errors.Is(err, fault.ErrNotModel):
		return NotModel
	case errors.Is(err, fault.ErrTruncated):
		return Truncated
	case errors.Is(err, fault.ErrDamaged):
		return Damaged
	case errors.Is(err, fault.ErrNewer):
		return Newer
	case errors.Is(err, fault.ErrWrongKind):
		return WrongKind
	case errors.Is(err, fault.ErrLimit) && !isSetting:
		return OverLimit
	case isOption || isSetting:
		return BadOption
	}
	return Failed
}
