package option

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/unicode/norm"
)

// Value is an option's type and limits, bound to where it is kept.
type Value struct {
	Takes string // a word for the value in help, such as N; "" for a switch
	Want  string // what it must be, such as "a whole number from 1 up"
	// Default is shown in help.
	Default string
	Choices []string
	Repeats bool
	Role    Role
	// refusesEmpty is set by NotEmpty.
	refusesEmpty bool

	Parse  func(text string) error
	Decode func(json []byte) (ok bool)
}

// Role says what a value names, where a front end has to know.
type Role int

// The roles.
const (
	NoRole Role = iota
	ReadFile
	WrittenFile
	WrittenFolder
	UpdatedFile // which is read, and which an output may replace
	Languages
)

// IsPath reports whether the value names a file or folder.
func (v Value) IsPath() bool { return v.Role != NoRole && v.Role != Languages }

// As gives a value a role.
func (v Value) As(role Role) Value {
	v.Role = role
	return v
}

// NotEmpty refuses an empty string or list, where that would pass for no option.
func (v Value) NotEmpty() Value {
	v.refusesEmpty = true
	return v
}

func isEmptyList(data []byte) bool {
	items, isList := decoded[[]json.RawMessage](data)
	return isList && len(items) == 0
}

func decoded[T any](data []byte) (value T, ok bool) {
	err := json.Unmarshal(data, &value)
	return value, err == nil
}

// scalar is a value of one JSON type, whose limits are the same however it is given.
func scalar[T comparable](target *T, takes, want string, parse func(string) (T, error), isValid func(T) bool) Value {
	keep := func(value T, ok bool) bool {
		if !ok || !isValid(value) {
			return false
		}
		*target = value
		return true
	}
	v := Value{Takes: takes, Want: want, Decode: func(data []byte) bool { return keep(decoded[T](data)) }}
	v.Parse = func(text string) error {
		if value, err := parse(text); !keep(value, err == nil) {
			return errors.New("give " + want)
		}
		return nil
	}
	if *target != *new(T) {
		v.Default = fmt.Sprint(*target)
	}
	return v
}

func always[T any](T) bool { return true }

func asText[T ~string](text string) (T, error) { return T(text), nil }

func parseFloat(text string) (float64, error) { return strconv.ParseFloat(strings.TrimSpace(text), 64) }

// Switch is true or false.
func Switch(target *bool) Value {
	return scalar(target, "", "true or false", strconv.ParseBool, always)
}

// Text is any string.
func Text(target *string) Value { return scalar(target, "TEXT", "a string", asText[string], always) }

// Input names a file that is read.
func Input(target *string) Value { return Text(target).As(ReadFile) }

// Output names a file that is written.
func Output(target *string) Value { return Text(target).As(WrittenFile) }

// Count is a whole number from 1 up.
func Count(target *int) Value {
	return scalar(target, "N", "a whole number from 1 up", strconv.Atoi, func(n int) bool { return n >= 1 })
}

// Whole is a whole number from 0 up.
func Whole(target *int) Value {
	return scalar(target, "N", "a whole number from 0 up", strconv.Atoi, func(n int) bool { return n >= 0 })
}

// Number is any finite number.
func Number(target *float64) Value {
	return NumberIf(target, "a number", func(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) })
}

// NumberIf is a number within the limits that want describes.
func NumberIf(target *float64, want string, isValid func(float64) bool) Value {
	return scalar(target, "NUMBER", want, parseFloat, isValid)
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

// Probability is a number from 0 to 1.
func Probability(target *float64) Value {
	return NumberIf(target, "a number from 0 to 1", isProbability)
}

// Duration is a time above zero.
func Duration(target *time.Duration) Value {
	return scalar(target, "TIME", "a time above zero, such as 30s", time.ParseDuration, func(d time.Duration) bool { return d > 0 })
}

// Optional leaves target nil unless a value is given.
func Optional[T any](target **T, value func(*T) Value) Value {
	held := new(T)
	inner := value(held)
	v := inner
	v.Parse = func(text string) error {
		*target = held
		return inner.Parse(text)
	}
	v.Decode = func(data []byte) bool {
		*target = held
		return inner.Decode(data)
	}
	return v
}

// Choice is one of a few words.
func Choice[T ~string](target *T, allowed ...T) Value {
	words := make([]string, len(allowed))
	for i, word := range allowed {
		words[i] = string(word)
	}
	v := scalar(target, "NAME", "one of "+strings.Join(words, ", "), asText[T], func(word T) bool { return slices.Contains(allowed, word) })
	v.Choices = words
	return v
}

// Written is a value with a small syntax of its own, such as 1-2 or 64MiB. JSON may
// also give it as a number, or as a list in place of commas.
func Written[T any](target *T, takes, want string, parse func(string) (T, bool)) Value {
	keep := func(text string) bool {
		value, ok := parse(text)
		if ok {
			*target = value
		}
		return ok
	}
	return Value{
		Takes: takes, Want: want,
		Decode: func(data []byte) bool { return keep(writtenForm(data)) },
		Parse: func(text string) error {
			if !keep(text) {
				return errors.New("give " + want)
			}
			return nil
		},
	}
}

// writtenForm keeps a number's digits, since 1.0 may mean other than 1.
func writtenForm(data []byte) string {
	if text, ok := decoded[string](data); ok {
		return text
	}
	items, isList := decoded[[]json.RawMessage](data)
	if !isList {
		return string(data)
	}
	forms := make([]string, len(items))
	for i, item := range items {
		forms[i] = writtenForm(item)
	}
	return strings.Join(forms, ",")
}

// Size is a number of bytes, with a unit.
func Size(target *int64) Value {
	v := Written(target, "SIZE", "a size such as 500kB, 2MB or 64MiB", func(text string) (int64, bool) {
		n, err := humanize.ParseBytes(text)
		return int64(n), err == nil && n > 0 && n <= math.MaxInt64
	})
	switch {
	case *target%1000 != 0:
		v.Default = humanize.IBytes(uint64(*target))
	case *target != 0:
		v.Default = humanize.Bytes(uint64(*target))
	}
	return v
}

// strictList is a list of strings in JSON, where null is none.
type strictList []string

func (l *strictList) UnmarshalJSON(data []byte) error {
	items, ok := decoded[[]*string](data)
	if !ok || items == nil || slices.Contains(items, nil) {
		return errors.New("not a list of strings")
	}
	*l = make(strictList, len(items))
	for i, item := range items {
		(*l)[i] = *item
	}
	return nil
}

// List is any number of strings.
func List(target *[]string) Value {
	return Value{
		Takes: "TEXT", Want: "a list of strings", Repeats: true,
		Decode: func(data []byte) bool { return json.Unmarshal(data, (*strictList)(target)) == nil },
		Parse: func(text string) error {
			*target = append(*target, text)
			return nil
		},
	}
}

// Tags is a list of language tags, which a flag also takes between commas.
func Tags(target *[]string) Value {
	v := List(target).As(Languages)
	v.Parse = func(text string) error {
		tags := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if len(tags) == 0 {
			return errors.New("give language tags such as en,fr")
		}
		*target = append(*target, tags...)
		return nil
	}
	return v
}

// ProbabilityByLabel is a number from 0 to 1 for each of some labels.
func ProbabilityByLabel(target *map[string]float64) Value {
	return NumberByLabel(target, "LABEL=P", "a number from 0 to 1", isProbability)
}

// NumberByLabel is an object in JSON, and LABEL=NUMBER for each flag.
func NumberByLabel(target *map[string]float64, takes, want string, isValid func(float64) bool) Value {
	errForm := fmt.Errorf("give a label and %s, such as spam=0.9", want)
	keep := func(label string, number float64) error {
		label = norm.NFC.String(label)
		old, isSet := (*target)[label]
		switch {
		case !isValid(number):
			return errForm
		case isSet && old != number:
			return fmt.Errorf("%q has %g already; leave one out", label, old)
		case *target == nil:
			*target = map[string]float64{}
		}
		(*target)[label] = number
		return nil
	}
	v := Value{Takes: takes, Want: "an object with " + want + " for each label", Repeats: true}
	v.Parse = func(text string) error {
		at := strings.LastIndex(text, "=")
		number, err := parseFloat(text[at+1:])
		if at < 1 || err != nil {
			return errForm
		}
		return keep(text[:at], number)
	}
	v.Decode = func(data []byte) bool {
		byLabel, ok := decoded[map[string]*float64](data)
		for label, number := range byLabel {
			ok = ok && number != nil && keep(label, *number) == nil
		}
		return ok
	}
	return v
}

// ValuesByColumn is an object of lists in JSON, and COLUMN=VALUE for each flag.
func ValuesByColumn(target *map[string][]string) Value {
	return Value{
		Takes: "COLUMN=VALUE", Want: `an object of lists of strings, such as {"year": ["2024"]}`, Repeats: true,
		Decode: func(data []byte) bool {
			byColumn, ok := decoded[map[string]strictList](data)
			*target = map[string][]string{}
			for column, values := range byColumn {
				(*target)[column] = values
			}
			return ok
		},
		Parse: func(text string) error {
			column, value, ok := strings.Cut(text, "=")
			if !ok || column == "" || strings.ContainsAny(column[len(column)-1:], "!<>") {
				return errors.New("give COLUMN=VALUE, which keeps the documents with exactly that value")
			}
			if *target == nil {
				*target = map[string][]string{}
			}
			(*target)[column] = append((*target)[column], value)
			return nil
		},
	}
}
