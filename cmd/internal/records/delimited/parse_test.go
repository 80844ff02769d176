package delimited

import (
	"encoding/csv"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// FuzzSplit holds our parser to that of the standard library.
func FuzzSplit(f *testing.F) {
	f.Add("a,\"b\"\"\r\nc\",\r\n\n\"\",d\n")
	f.Add("\"a\"b,c\n")
	f.Fuzz(func(t *testing.T, data string) {
		if utf8.ValidString(data) {
			compareCSV(t, data)
		}
	})
}

func splitCSV(data string) (rows [][]string, err error) {
	d, b := dialect{Delimiter: ',', Quoting: batch.QuotingCSV}, new(batch.Batch)
	_, _ = d.cut(b, data, true)
	for _, at := range b.Spans {
		row := batch.Row{Raw: data[at.Start:at.End]}
		if row.Raw == "" {
			continue
		}
		if err := split(&row, d); err != nil {
			return nil, err
		}
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, cell.Raw)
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
	for _, row := range got { // The library turns a cell's CRLF into LF.
		for i := range row {
			row[i] = strings.ReplaceAll(row[i], "\r\n", "\n")
		}
	}
	if want, refusal := strict.ReadAll(); refusal == nil && (err != nil || !reflect.DeepEqual(got, want)) {
		t.Fatalf("got %q (%v), want %q", got, err, want)
	}

	written := string(result.AppendCell([]byte("x,"), data, false))
	want := [][]string{{"x", data}}
	if got, err := splitCSV(written); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q reads back as %q (%v)", written, got, err)
	}
}
