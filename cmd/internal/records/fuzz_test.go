package records

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// FuzzStreams reads any bytes in every text format. Once the columns are known,
// the records must not depend on how the stream was cut up.
func FuzzStreams(f *testing.F) {
	starts := []struct {
		format batch.Format
		text   string
	}{
		{batch.Text, "a\n"},
		{batch.FastText, "__label__a b\n"},
		{batch.CSV, "text,label,\n"},
		{batch.TSV, "label\ttext\n"},
		{batch.JSONLines, `{"text":"a","label":"b","id":1}` + "\n"},
		{batch.JSON, "[\n" + `{"text":"a","label":"b","id":1},` + "\n"},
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
		if lines := 1 + strings.Count(strings.TrimSuffix(data, "\n"), "\n") + min(len(data), 1); start.format == batch.Text && len(whole) != lines {
			t.Fatalf("%d records from %d lines", len(whole), lines)
		}
	})
}

// readStream describes each record, broken or not, and the error that ends them.
func readStream(format batch.Format, r io.Reader, waits bool) (seen []string) {
	options := batch.Options{Lenient: true, Labels: batch.LabelsOptional, MaxExpandedSize: 1 << 20, MaxJSONDepth: 20}.WithDefaults()
	expanded, err := stream.Expand(r, "", &options)
	if err != nil {
		return nil
	}
	defer expanded.Close()
	from, err := openText(expanded, waits, &batch.Layout{Options: &options, Format: format})
	var b batch.Batch
	for row := new(batch.Row); err == nil; b.Reset() {
		err = from.Fill(&b)
		if err == nil {
			err = eachOfBatch(&b, row, func(row *batch.Row) error {
				if !utf8.ValidString(row.Text) {
					panic("text is not UTF-8")
				}
				seen = append(seen, row.Place(0)+"|"+strings.Join(row.Labels, ",")+"|"+row.Text)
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
