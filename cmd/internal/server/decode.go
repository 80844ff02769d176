package server

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"net/http"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gramsift/gramsift/cmd/internal/engine"
)

const exampleBody = `{"texts": ["Paris vaut bien une messe"]}`

// options yields the fields that a request has besides texts, each with a pointer to its value.
func options(req engine.Request) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		value := reflect.ValueOf(req).Elem()
		for _, field := range reflect.VisibleFields(value.Type()) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name != "" && name != "-" && !yield(name, value.FieldByIndex(field.Index).Addr().Interface()) {
				return
			}
		}
	}
}

func fieldNames(req engine.Request) []string {
	names := []string{"texts"}
	for name := range options(req) {
		names = append(names, name)
	}
	return names
}

// decode reads x.body into x.texts and req. It refuses anything that it would
// have to ignore or guess at.
func (x *exchange) decode(req engine.Request) error {
	if !utf8.Valid(x.body.Bytes()) {
		return badRequestf("the body is not valid UTF-8")
	}
	if mark := []byte("\ufeff"); bytes.HasPrefix(x.body.Bytes(), mark) {
		x.body.Next(len(mark))
	}
	// That leaves only the escaped half of a surrogate pair to allow. It becomes
	// U+FFFD, as it does in the command line's JSON input.
	x.decoder.Reset(&x.body, jsontext.AllowInvalidUTF8(true))
	err := x.decodeObject(req)
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return badRequestf("the body is empty or ends early; send JSON such as %s", exampleBody)
	case isSyntax && errors.Is(err, jsontext.ErrDuplicateName):
		return badRequestf("%.*q is given twice", longestName, syntax.JSONPointer.LastToken())
	case isSyntax:
		return badRequestf("the body is not JSON (byte %d: %v); send JSON such as %s", syntax.ByteOffset+1, syntax.Err, exampleBody)
	}
	return err
}

func (x *exchange) decodeObject(req engine.Request) error {
	if start, err := x.decoder.ReadToken(); err != nil {
		return err
	} else if start.Kind() != '{' {
		return badRequestf("the body must be an object such as %s", exampleBody)
	}
	hasTexts := false
	for {
		token, err := x.decoder.ReadToken()
		if err != nil {
			return err
		}
		if token.Kind() == '}' {
			break
		}
		if name := token.String(); name == "texts" {
			hasTexts, err = true, x.decodeTexts()
		} else {
			err = x.decodeOption(req, name)
		}
		if err != nil {
			return err
		}
	}
	end := x.decoder.InputOffset()
	if _, err := x.decoder.ReadToken(); err != io.EOF { //nolint:errorlint // ReadToken returns it bare.
		return badRequestf("the body goes on after its object ends at byte %d; send one object with all the texts", end)
	}
	if !hasTexts {
		return badRequestf("texts is missing; send JSON such as %s", exampleBody)
	}
	return nil
}

func (x *exchange) decodeTexts() error {
	if start, err := x.decoder.ReadToken(); err != nil {
		return err
	} else if start.Kind() != '[' {
		return badRequestf("texts must be a list of strings")
	}
	for x.decoder.PeekKind() == '"' {
		quoted, err := x.decoder.ReadValue()
		if err != nil {
			return err
		}
		if len(x.texts) == x.capacity.Texts {
			return problemf(http.StatusRequestEntityTooLarge,
				"there are more texts than the limit of %d (--max-texts); send fewer at a time", x.capacity.Texts)
		}
		text := []byte(quoted[1 : len(quoted)-1])
		if bytes.IndexByte(text, '\\') >= 0 {
			text, _ = jsontext.AppendUnquote(nil, quoted) // Its only error is for half a surrogate pair.
		}
		x.texts = append(x.texts, string(text))
	}
	end, err := x.decoder.ReadToken()
	if err == nil && end.Kind() != ']' {
		return badRequestf("texts[%d] must be a string", len(x.texts))
	}
	return err
}

func (x *exchange) decodeOption(req engine.Request, name string) error {
	for option, value := range options(req) {
		if option != name {
			continue
		}
		isNull := x.decoder.PeekKind() == 'n'
		err := json.UnmarshalDecode(&x.decoder, value)
		_, isWrongType := errors.AsType[*json.SemanticError](err)
		// To the engine, a count of 0 is one that was not given.
		count, isCount := value.(*int)
		if isWrongType || err == nil && isCount && !isNull && *count < 1 {
			return badRequestf("%s must be %s", name, describeType(value))
		}
		return err
	}
	return badRequestf("unknown field %.*q; %s", longestName, name, remedy(name, fieldNames(req)))
}

func describeType(value any) string {
	switch value.(type) {
	case *[]string:
		return "a list of strings"
	case *map[string][]string:
		return `an object of lists of strings, such as {"year": ["2024"]}`
	case *map[string]float64:
		return "an object with a number for each name"
	case *string:
		return "a string"
	case *bool:
		return "true or false"
	case *int:
		return "a whole number from 1 up"
	case *float64, **float64:
		return "a number"
	}
	return "as /openapi.json describes it"
}
