package records

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// FuzzParsers holds our JSON and CSV parsers to those of the standard library.
func FuzzParsers(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e+3,true,null,{"b":"\ud83d\ude00\ud83d\u0041\n"}],"\u00e9":"long enough for a word"}`,
		`[01]`, `"\x"`, `{"a":1,}`, "a,\"b\"\"\r\nc\",\r\n\n\"\",d\n", "\"a\"b,c\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		if utf8.ValidString(data) {
			compareJSON(t, data)
			compareCSV(t, data)
		}
	})
}

func compareJSON(t *testing.T, data string) {
	t.Helper()
	s := scanner{data: data, maxDepth: 10000}
	parsed := s.value(0)
	valid := s.err == nil && isBlank(data[s.at:])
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
	check(t, decoder.Decode(&want))
	if got := toAny(parsed); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %#v, want %#v", got, want)
	}
	if end, ok := valueEnd(parsed.raw+",", 0); !ok || end != len(parsed.raw) {
		t.Fatalf("cut at %d, want %d", end, len(parsed.raw))
	}
}

func toAny(v value) any {
	switch v.kind {
	case null:
		return nil
	case number:
		return json.Number(v.raw)
	case boolean:
		return v.raw == "true"
	case list:
		all := []any{}
		for item := range items(v) {
			all = append(all, toAny(item))
		}
		return all
	case object:
		all := map[string]any{}
		eachMember(v, func(key, member value) bool {
			all[string(key.appendText(nil))] = toAny(member)
			return true
		})
		return all
	}
	return string(v.appendText(nil))
}

func splitCSV(data string) (rows [][]string, err error) {
	d, b := dialect{delimiter: ',', quoting: QuotingCSV}, new(batch)
	_, _ = d.cut(b, data, true)
	for _, at := range b.spans {
		row := Row{raw: data[at.start:at.end]}
		if row.raw == "" {
			continue
		}
		if err := row.split(d); err != nil {
			return nil, err
		}
		var cells []string
		for _, cell := range row.cells {
			cells = append(cells, cell.raw)
		}
		rows = append(rows, cells)
	}
	return rows, nil
}

func compareCSV(t *testing.T, data string) {
	t.Helper()
	got, err := splitCSV(data)
	strict := csv.NewReader(strings.NewReader(data))
	strict.FieldsPerRecord = -1
	if want, refusal := strict.ReadAll(); refusal == nil && (err != nil || !reflect.DeepEqual(got, want)) {
		t.Fatalf("got %q (%v), want %q", got, err, want)
	}

	written := string(appendCell([]byte("x,"), data, false))
	want := [][]string{{"x", strings.ReplaceAll(data, "\r\n", "\n")}}
	if got, err := splitCSV(written); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q reads back as %q (%v)", written, got, err)
	}
}

// FuzzStreams reads any bytes in every text format. Once the columns are known,
// the records must not depend on how the stream was cut up.
func FuzzStreams(f *testing.F) {
	starts := []struct {
		format Format
		text   string
	}{
		{Text, "a\n"},
		{FastText, "__label__a b\n"},
		{CSV, "text,label,\n"},
		{TSV, "label\ttext\n"},
		{JSONLines, `{"text":"a","label":"b","id":1}` + "\n"},
		{JSON, "[\n" + `{"text":"a","label":"b","id":1},` + "\n"},
	}
	for i, start := range starts {
		f.Add(uint8(i), start.text+"\"x\r\n\",\"\"\t\xff\n"+start.text+`{"text":["a"],"label":[1.0]}]`)
	}
	f.Add(uint8(2), "sep=;\nTitle\n\nid;body\n1;\"a\"")
	f.Fuzz(func(t *testing.T, choice uint8, data string) {
		start := starts[int(choice)%len(starts)]
		readStream(start.format, strings.NewReader(data), false)

		whole := readStream(start.format, io.MultiReader(strings.NewReader(start.text), strings.NewReader(data)), true)
		bytewise := readStream(start.format, io.MultiReader(strings.NewReader(start.text), iotest.OneByteReader(strings.NewReader(data))), true)
		if !slices.Equal(whole, bytewise) {
			t.Fatalf("read at once: %q\nbyte by byte: %q", whole, bytewise)
		}
		if lines := 1 + strings.Count(strings.TrimSuffix(data, "\n"), "\n") + min(len(data), 1); start.format == Text && len(whole) != lines {
			t.Fatalf("%d records from %d lines", len(whole), lines)
		}
	})
}

// readStream describes each record, broken or not, and the error that ends them.
func readStream(format Format, r io.Reader, waits bool) (seen []string) {
	options := Options{Lenient: true, Labels: LabelsOptional, MaxExpandedSize: 1 << 20, MaxJSONDepth: 20}.withDefaults()
	stream, err := expand(r, &options)
	if err != nil {
		return nil
	}
	defer stream.close()
	from, err := openText(stream, waits, &layout{options: &options, format: format})
	var b batch
	for row := new(Row); err == nil; b.reset() {
		if err = from.fill(&b); err == nil {
			err = b.each(row, func(row *Row) error {
				if !utf8.ValidString(row.Text) {
					panic("text is not UTF-8")
				}
				seen = append(seen, row.place(0)+"|"+strings.Join(row.labels, ",")+"|"+row.Text)
				return nil
			})
		}
	}
	if !errors.Is(err, io.EOF) {
		place, _, _ := strings.Cut(err.Error(), ":")
		seen = append(seen, "error at"+place)
	}
	return seen
}
