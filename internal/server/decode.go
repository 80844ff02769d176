package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const exampleBody = `{"texts": ["Paris vaut bien une messe"]}`

// decode fills req, and refuses anything that it would have to ignore or guess at.
func decode(body []byte, req request) error {
	if !utf8.Valid(body) {
		return badRequestf("the body is not valid UTF-8")
	}
	// That leaves only the escaped half of a surrogate pair to allow. It becomes
	// U+FFFD, as it does in the command line's JSON input.
	err := json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), req, json.RejectUnknownMembers(true), jsontext.AllowInvalidUTF8(true))
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return explainWrongValue(wrong, req)
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok || errors.Is(err, io.ErrUnexpectedEOF):
		return badRequestf("the body is empty or ends early; send JSON such as %s", exampleBody)
	case errors.Is(err, jsontext.ErrDuplicateName):
		return badRequestf("%s is given twice", placeOf(syntax.JSONPointer))
	}
	return badRequestf("the body is not JSON (byte %d: %v); send JSON such as %s", syntax.ByteOffset+1, syntax.Err, exampleBody)
}

func explainWrongValue(wrong *json.SemanticError, req request) error {
	switch {
	case wrong.JSONPointer == "":
		return badRequestf("the body must be an object such as %s", exampleBody)
	case errors.Is(wrong, json.ErrUnknownName):
		name := wrong.JSONPointer.LastToken()
		return badRequestf("unknown field %.*q; %s", longestName, name, remedy(name, fieldNames(req)))
	}
	wanted := "a string"
	switch wrong.GoType.Kind() {
	case reflect.Slice:
		wanted = "a list of strings"
	case reflect.Bool:
		wanted = "true or false"
	case reflect.Int:
		wanted = "a whole number"
	case reflect.Float64:
		wanted = "a number"
	}
	return badRequestf("%s must be %s", placeOf(wrong.JSONPointer), wanted)
}

// placeOf writes /texts/3 as texts[3].
func placeOf(pointer jsontext.Pointer) string {
	var place strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			token = "[" + token + "]"
		}
		fmt.Fprintf(&place, "%.*s", longestName, token)
	}
	return place.String()
}

func fieldNames(req request) (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeOf(req).Elem()) {
		if name := field.Tag.Get("json"); name != "" {
			names = append(names, name)
		}
	}
	return names
}
