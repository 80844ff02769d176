package parquet_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
)

func TestFilesOfPyarrow(t *testing.T) {
	run := recordstest.Peer(t)
	run("write")

	got, _, err := recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsOptional, LabelColumn: "tags", IDColumn: "meta.n"}, "zstd.parquet")
	recordstest.Check(t, err)
	want := []records.Record{
		{Text: "é \"0\"\n😀", Labels: []string{"x", "y"}, Multi: true, ID: "1", Number: 1, File: "zstd.parquet", Line: 1},
		{Text: "", Labels: []string{"z"}, Multi: true, ID: "1", Number: 4, File: "zstd.parquet", Line: 4},
	}
	if diff := cmp.Diff(want, []records.Record{got[0], got[3]}); diff != "" || len(got) != 700 {
		t.Error(len(got), diff)
	}
	_, _, err = recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired}, "snappy.parquet")
	recordstest.WantError(t, err, "snappy.parquet, row 3", "no label")

	for _, name := range []string{"snappy", "zstd", "gzip", "none", "empty"} {
		for _, extension := range []string{".jsonl", ".parquet", ".csv"} {
			recordstest.Check(t, recordstest.Annotate(t, name+".out"+extension, name+".parquet"))
		}
	}
	recordstest.Check(t, recordstest.WriteAll(t, records.Destination{Path: "typed.parquet"}, "none.out.jsonl"))
	run("check")
}

func TestDamagedParquetIsAnError(t *testing.T) {
	recordstest.InTempDir(t, "in.txt", strings.Repeat("some text\nand more\n", 20))
	recordstest.Check(t, recordstest.Annotate(t, "good.parquet", "in.txt"))
	good, err := os.ReadFile("good.parquet")
	recordstest.Check(t, err)
	_, _, err = recordstest.ReadAll(t, batch.Options{MaxExpandedSize: 500}, "good.parquet")
	recordstest.WantError(t, err, "good.parquet", "--max-expanded-size")

	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		data := bytes.Clone(good)
		data[random.IntN(len(data))] = byte(random.Uint32())
		recordstest.Check(t, os.WriteFile("bad.parquet", data, 0o666))
		if all, _, err := recordstest.ReadAll(t, batch.Options{TextColumns: []string{"text"}}, "bad.parquet"); err != nil {
			recordstest.WantError(t, err, "bad.parquet")
		} else if len(all) != 40 {
			t.Errorf("%d of 40 records, and no error", len(all))
		}
	}
}
