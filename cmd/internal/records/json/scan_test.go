package json

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// FuzzScanner holds our parser to that of the standard library.
func FuzzScanner(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e+3,true,null,{"b":"\ud83d\ude00\ud83d\u0041\n"}],"\u00e9":"long enough for a word"}`,
		`[01]`, `"\x"`, `{"a":1,}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		if utf8.ValidString(data) {
			compareJSON(t, data)
		}
	})
}

func compareJSON(t *testing.T, data string) {
	t.Helper()
	s := scanner{data: data, maxDepth: 10000}
	parsed := s.value(0)
	valid := s.err == nil && batch.IsBlank(data[s.at:])
	if strings.Contains(data, "NaN") || strings.Contains(data, "Infinity") {
		return
	}
	if valid != json.Valid([]byte(data)) {
		t.Fatalf("valid = %v (%v), unlike encoding/json", valid, s.err)
	}
	if !valid {
		return
	}
	var want any
	decoder := json.NewDecoder(strings.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&want); err != nil {
		t.Fatal(err)
	}
	if got := toAny(parsed); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %#v, want %#v", got, want)
	}
	if end, ok := valueEnd(parsed.Raw+",", 0); !ok || end != len(parsed.Raw) {
		t.Fatalf("cut at %d, want %d", end, len(parsed.Raw))
	}
}

func toAny(v batch.Value) any {
	switch v.Kind {
	case batch.Null:
		return nil
	case batch.Number:
		return json.Number(v.Raw)
	case batch.Boolean:
		return v.Raw == "true"
	case batch.List:
		all := []any{}
		for item := range Items(v) {
			all = append(all, toAny(item))
		}
		return all
	case batch.Object:
		all := map[string]any{}
		eachMember(v, func(key, member batch.Value) bool {
			all[string(key.AppendText(nil))] = toAny(member)
			return true
		})
		return all
	}
	return string(v.AppendText(nil))
}
