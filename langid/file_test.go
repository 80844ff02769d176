package langid_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// The second has en and es in columns, and tok in a tail.
const formatOne, formatTwo = "testdata/format-1.model", "testdata/format-2.model"

func TestFormatTwoStillOpens(t *testing.T) {
	file := readFile(t, formatTwo)
	d, err := langid.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	expectExampleLanguages(t, d)
	if _, again := throughFile(t, d); !bytes.Equal(again, file) {
		t.Error("the file changes when it is read and written")
	}
}

func TestFormatOneStillOpens(t *testing.T) {
	d, err := langid.Read(bytes.NewReader(readFile(t, formatOne)))
	if err != nil {
		t.Fatal(err)
	}
	d, _ = throughFile(t, d)
	expectExampleLanguages(t, d)
	// What the release that wrote the file said.
	for text, want := range map[string]langid.Result{
		"a la":      {Name: "Spanish", Confidence: 0.9041},
		"me":        {Name: "Spanish", Confidence: 0.774},
		"mano":      {Name: "Spanish", Confidence: 0.6513},
		"solar pan": {Name: "Toki Pona", Confidence: 0.6177},
		"animal":    {Name: "English", Confidence: 0.6272},
	} {
		if got := d.Detect(text); got.Name != want.Name || got.Confidence < want.Confidence-1e-4 || got.Confidence > want.Confidence+1e-4 {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
	}
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	file := readFile(t, formatOne)
	damaged := slices.Clone(file)
	damaged[len(file)/2]++
	var newer bytes.Buffer
	if _, err := modelfile.NewWriter(&newer, modelfile.Detector, 1000).Finish(); err != nil {
		t.Fatal(err)
	}
	for want, data := range map[string][]byte{"truncated": file[:len(file)/2], "damaged": damaged, "newer version": newer.Bytes(), "not a gramsift model": []byte(english)} {
		if _, err := langid.Read(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

// edited returns a model file with sound checksums, whose sections edit has changed.
// A section that becomes empty is left out.
func edited(tb testing.TB, file []byte, edit func(number int, name string, data []byte) []byte) []byte {
	tb.Helper()
	reader, err := modelfile.NewReader(bytes.NewReader(file), modelfile.Detector, model.Version)
	if err != nil {
		tb.Fatal(err)
	}
	var out bytes.Buffer
	writer := modelfile.NewWriter(&out, modelfile.Detector, reader.Version)
	for number := 0; ; number++ {
		name, data, err := reader.Next()
		if err != nil {
			break
		}
		data = edit(number, name, slices.Clone(data))
		if len(data) > 0 {
			writer.Section(name, data)
		}
	}
	if _, err := writer.Finish(); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

func TestRowsWithoutWordsAreRefused(t *testing.T) {
	file := edited(t, readFile(t, formatOne), func(_ int, name string, data []byte) []byte {
		switch name {
		case "0/words":
			return nil
		case "0/word-rows":
			return data[:1]
		}
		return data
	})
	if _, err := langid.Read(bytes.NewReader(file)); !errors.Is(err, fault.ErrDamaged) {
		t.Errorf("got error %v", err)
	}
}

// FuzzModel patches one section, shortens another and drops any, then uses what is read.
func FuzzModel(f *testing.F) {
	files := [...][]byte{readFile(f, formatOne), readFile(f, formatTwo)}
	f.Add(uint8(0), uint16(0), []byte{}, uint8(0), uint16(0), uint16(0), english+"<b>sooo</b> &eacute;"+chinese)
	f.Add(uint8(0), uint16(12), []byte("9"), uint8(2), uint16(16), uint16(0), "ona li pona")
	f.Add(uint8(3), uint16(100), bytes.Repeat([]byte{0xFF}, 200), uint8(2), uint16(1), uint16(2), "estaciones")
	for section := range uint8(12) {
		f.Add(section, uint16(1), []byte{0xFF, 0x7F, 1, 0xFF}, uint8(0), uint16(0), uint16(0), "jan sona li toki")
	}
	f.Fuzz(func(t *testing.T, patched uint8, at uint16, patch []byte, shortened uint8, by, dropped uint16, text string) {
		file := files[at%2]
		d, err := langid.Read(bytes.NewReader(edited(t, file, func(number int, _ string, data []byte) []byte {
			if number == int(patched) {
				copy(data[int(at)%len(data):], patch)
			}
			if number == int(shortened) {
				data = data[:max(0, len(data)-int(by))]
			}
			if dropped>>number&1 != 0 {
				return nil
			}
			return data
		})))
		if err != nil {
			return
		}
		checkAnswers(t, d, text)
		for _, language := range d.Languages() {
			if cut, err := d.Cut(language.Tag); err == nil {
				cut, _ = throughFile(t, cut)
				checkAnswers(t, cut, text)
			}
		}
	})
}
