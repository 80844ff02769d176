package server

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
)

const exampleBody = `{"texts": ["Paris vaut bien une messe"]}`

// optionsOf returns the fields that a request has besides texts.
func optionsOf(req engine.Request) *option.Table {
	table := &option.Table{FrontEnd: option.HTTP}
	req.Declare(table)
	return table
}

func fieldNames(options *option.Table) []string { return append([]string{"texts"}, options.Keys()...) }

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
	var options *option.Table // Most requests have none.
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
			if options == nil {
				options = optionsOf(req)
			}
			err = x.decodeOption(options, name)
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

func (x *exchange) decodeOption(options *option.Table, name string) error {
	value, err := x.decoder.ReadValue()
	if err != nil {
		return err
	}
	err = options.SetJSON(name, value)
	if _, isUnknown := errors.AsType[*option.UnknownError](err); isUnknown {
		return badRequestf("unknown field %.*q; %s", longestName, name, remedy(name, fieldNames(options)))
	} else if err != nil {
		return badRequestf("%s", fault.Spell(err, options.Spell))
	}
	return nil
}
