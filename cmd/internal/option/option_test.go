package option

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/fault"
)

type sample struct {
	top       int
	share     *float64
	size      int64
	format    string
	force     bool
	tags      []string
	threshold map[string]float64
}

func (s *sample) table(frontEnd FrontEnd) *Table {
	t := &Table{FrontEnd: frontEnd}
	t.Add("top", Count(&s.top), "")
	t.Add("min-share", Optional(&s.share, Probability), "")
	t.Add("size", Size(&s.size), "")
	t.Add("format", Choice(&s.format, "text", "json"), "")
	t.Add("force", Switch(&s.force), "")
	t.Add("tags", Tags(&s.tags), "")
	t.Add("threshold", ProbabilityByLabel(&s.threshold), "").Key = "thresholds"
	return t
}

func TestFlagsAndJSONTakeAndRefuseTheSameValues(t *testing.T) {
	for _, c := range []struct {
		name, flag, json string
		want             *sample // nil if it is refused
	}{
		{"top", "3", "3", &sample{top: 3}},
		{"top", "0", "0", nil},
		{"top", "1.5", "1.5", nil},
		{"min-share", "0", "0", &sample{share: new(0.0)}},
		{"min-share", "1.1", "1.1", nil},
		{"min-share", "NaN", `"NaN"`, nil},
		{"size", "2kB", `"2kB"`, &sample{size: 2000}},
		{"size", "2048", "2048", &sample{size: 2048}},
		{"size", "0", "0", nil},
		{"format", "json", `"json"`, &sample{format: "json"}},
		{"format", "xml", `"xml"`, nil},
		{"force", "true", "true", &sample{force: true}},
		{"force", "2", "2", nil},
		{"tags", "en, fr", `["en","fr"]`, &sample{tags: []string{"en", "fr"}}},
		{"threshold", "a=e\u0301=0.5", `{"a=e\u0301":0.5}`, &sample{threshold: map[string]float64{"a=é": 0.5}}},
		{"tags", ",", `["en",null]`, nil},
		{"threshold", "a=2", `{"a":2}`, nil},
		{"threshold", "a=", `{"a":null}`, nil},
	} {
		var byFlag, byJSON sample
		table := byJSON.table(HTTP)
		key := table.Spell(fault.Option(c.name))
		errFlag, errJSON := byFlag.table(Flags).Lookup(c.name).Set(c.flag), table.SetJSON(key, []byte(c.json))
		switch {
		case c.want != nil:
			if errFlag != nil || errJSON != nil || !reflect.DeepEqual(&byFlag, c.want) || !reflect.DeepEqual(&byJSON, c.want) {
				t.Errorf("%s %s gives %+v, %v; JSON gives %+v, %v", c.name, c.flag, byFlag, errFlag, byJSON, errJSON)
			}
		case errFlag == nil || errJSON == nil:
			t.Errorf("%s %s gives the errors %v and %v", c.name, c.flag, errFlag, errJSON)
		case !strings.Contains(fault.Spell(errFlag, Flag), "--"+c.name) || !strings.HasPrefix(fault.Spell(errJSON, table.Spell), key+" must be"):
			t.Errorf("%q and %q do not name %s", errFlag, errJSON, c.name)
		}
	}
}

func TestOnlyListsTakeASecondValue(t *testing.T) {
	var s sample
	table := s.table(Flags)
	top, tags := table.Lookup("top"), table.Lookup("tags")
	if err := errors.Join(top.Set("2"), top.Set("2"), tags.Set("en"), tags.Set("fr")); err != nil || len(s.tags) != 2 {
		t.Errorf("tags %q, error %v", s.tags, err)
	}
	if err := top.Set("3"); err == nil || s.top != 2 {
		t.Errorf("top %d, error %v", s.top, err)
	}
}

func TestAnEmptyValueDoesNotPassForNone(t *testing.T) {
	var languages, hints []string
	var label string
	for _, frontEnd := range []FrontEnd{Python, HTTP, JavaScript} {
		table := &Table{FrontEnd: frontEnd}
		table.Add("languages", Tags(&languages).NotEmpty(), "")
		table.Add("hints", Tags(&hints), "")
		table.Add("label", Text(&label).NotEmpty(), "")
		for _, err := range []error{
			table.SetJSON("languages", []byte("[ ]")), table.SetJSON("languages", []byte(`""`)),
			table.SetJSON("label", []byte(`""`)), table.Lookup("label").Set(""),
		} {
			if err == nil || !strings.Contains(err.Error(), "is empty") {
				t.Errorf("error %v", err)
			}
		}
		if err := errors.Join(table.SetJSON("languages", []byte("null")), table.SetJSON("hints", []byte("[]"))); err != nil {
			t.Error(err)
		}
	}
}

func TestNullAndUnknownKeys(t *testing.T) {
	var s sample
	table := s.table(Python)
	if err := table.SetJSON("top", []byte("null")); err != nil || table.Given("top") != "" {
		t.Errorf("null is taken for a value: %v", err)
	}
	if err := table.SetJSON("threshold", []byte("{}")); err == nil || !strings.Contains(err.Error(), "did you mean thresholds?") {
		t.Errorf("error %v", err)
	}
}
