package parquet_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/internal/testenv"
)

func TestFilesOfTheFormatItself(t *testing.T) {
	folder := testenv.Shared(t, "data/cases/parquet-testing")
	check := recordstest.Script(t, "formats_test.py")
	files, err := filepath.Glob(filepath.Join(folder, "*.parquet"))
	recordstest.Check(t, err)
	for _, file := range files {
		for _, extension := range []string{".jsonl", ".parquet"} {
			// Few have a column of text, and a broken row keeps its values.
			options := batch.Options{TextColumns: []string{"1"}, Lenient: true}
			if err := recordstest.AnnotateWith(t, options, filepath.Base(file)+extension, file); err != nil {
				t.Error(err)
			}
		}
	}
	check(folder)
}

func TestPandasReadsBackWhatItWrote(t *testing.T) {
	// Spark 4.1 wrote this with compression=lz4, and with types that only its metadata has.
	spark, err := filepath.Abs("testdata/spark-lz4.parquet")
	recordstest.Check(t, err)
	run := recordstest.Script(t, "pandas_test.py")
	run("write")
	for _, name := range []string{"frame.parquet", "numbered.parquet", "parts", "hive", "long.parquet"} {
		recordstest.Check(t, recordstest.Annotate(t, strings.TrimSuffix(name, ".parquet")+".out.parquet", name))
	}
	recordstest.Check(t, recordstest.Annotate(t, "spark.out.parquet", spark))
	run("check")
}

func writeRows[T any](t *testing.T, name string, rows ...T) {
	t.Helper()
	recordstest.Check(t, parquet.WriteFile(name, rows))
}

func TestBinaryIsBase64UnlessItIsTheText(t *testing.T) {
	type page struct {
		Body  []byte `parquet:"body"`
		Image []byte `parquet:"image"`
	}
	type row struct {
		ID   []byte `parquet:"id"`
		Page page   `parquet:"page"`
	}
	recordstest.InTempDir(t)
	writeRows(t, "in.parquet", row{[]byte("abcd"), page{[]byte("abcd"), []byte("i\xb7\x1d")}})
	recordstest.Check(t, recordstest.Annotate(t, "out.jsonl", "in.parquet"))
	recordstest.WantFile(t, "out.jsonl", `{"id":"YWJjZA==","page":{"body":"abcd","image":"abcd"},"size":4}`+"\n")
}

func TestBrokenRowKeepsItsOtherColumns(t *testing.T) {
	type row struct {
		Text string `parquet:"text"`
		N    int    `parquet:"n"`
	}
	recordstest.InTempDir(t, "in.csv", "text,n\nb\xffd,1\n", "in.jsonl", "{\"text\":\"b\xffd\",\"n\":1}\n")
	writeRows(t, "in.parquet", row{"b\xffd", 1}, row{strings.Repeat("a", 200), 2}, row{strings.Repeat(`"`, 80), 3})
	options := batch.Options{Lenient: true, MaxRecordSize: 100}
	for input, want := range map[string]string{
		// The last is within the limit, though its JSON is not.
		"in.parquet": "b\uFFFDd,1,0\n,2,0\n" + strings.Repeat(`"`, 162) + ",3,80\n",
		"in.csv":     "b\uFFFDd,1,0\n",
		"in.jsonl":   "b\uFFFDd,1,0\n",
	} {
		recordstest.Check(t, recordstest.AnnotateWith(t, options, "out.csv", input))
		recordstest.WantFile(t, "out.csv", "text,n,size\n"+want)
	}
	recordstest.Check(t, recordstest.AnnotateWith(t, options, "out.jsonl", "in.jsonl"))
	recordstest.WantFile(t, "out.jsonl", "{\"text\":\"b\uFFFDd\",\"n\":1,\"size\":0}\n")
}

func TestNumbersOfJSONAreNeverRounded(t *testing.T) {
	for values, want := range map[string]string{
		"9007199254740993 1":                    "9007199254740993 1",
		"9007199254740992 1.5":                  "9007199254740992 1.5",
		"0.10000000000000001 1E2 -0.0":          "0.1 100 -0",
		"9007199254740993 1.5":                  `"9007199254740993" "1.5"`,
		"9007199254740993.0":                    `"9007199254740993.0"`,
		"1234567890123456.78":                   `"1234567890123456.78"`,
		"0.1234567890123456789012":              `"0.1234567890123456789012"`,
		"1e-400 1e400":                          `"1e-400" "1e400"`,
		"1.2345678901234567e30 1709211906.1234": "1.2345678901234567e+30 1709211906.1234",
	} {
		lines := func(values, rest string) (text string) {
			for value := range strings.FieldsSeq(values) {
				text += `{"text":"","n":` + value + rest + "}\n"
			}
			return text
		}
		recordstest.InTempDir(t, "in.jsonl", lines(values, ""))
		var warnings string
		options := batch.Options{Warn: func(message string) { warnings += message }}
		recordstest.Check(t, recordstest.AnnotateWith(t, options, "out.parquet", "in.jsonl"))
		recordstest.Check(t, recordstest.Annotate(t, "out.jsonl", "out.parquet"))
		recordstest.WantFile(t, "out.jsonl", lines(want, `,"size":0,"gramsift_size":0`))
		if strings.Contains(warnings, `"n" is written as strings`) != strings.Contains(want, `"`) {
			t.Errorf("%s: warnings %q", values, warnings)
		}
	}
}

func TestInputsOfSeveralFormatsShareATable(t *testing.T) {
	type row struct {
		Text string   `parquet:"text"`
		Tags []string `parquet:"tags,list"`
		N    int      `parquet:"n"`
	}
	recordstest.InTempDir(t, "b.csv", "text,n\nb,x\n")
	writeRows(t, "a.parquet", row{"a", []string{"t"}, 1})
	recordstest.Check(t, recordstest.Annotate(t, "out.parquet", "a.parquet", "b.csv"))
	recordstest.Check(t, recordstest.Annotate(t, "out.jsonl", "out.parquet"))
	recordstest.WantFile(t, "out.jsonl", `{"text":"a","tags":["t"],"n":"1","size":1,"gramsift_size":1}
{"text":"b","tags":null,"n":"x","size":1,"gramsift_size":1}
`)
}

func TestNullsTakeNoMemoryOnTheirWay(t *testing.T) {
	const count = 2000
	var in bytes.Buffer
	for i := range count {
		fmt.Fprintf(&in, `{"text":"a","k%d":1}`+"\n", i)
	}
	recordstest.InTempDir(t, "in.jsonl", in.String())
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	recordstest.Check(t, recordstest.Annotate(t, "out.parquet", "in.jsonl"))
	runtime.ReadMemStats(&after)
	// A value is 24 bytes, and the library's buffers for a null take 5 and grow by doubling.
	if each := (after.TotalAlloc - before.TotalAlloc) / (count * count); each >= 24 {
		t.Errorf("allocated %d bytes for each cell", each)
	}
	info, err := os.Stat("out.parquet")
	recordstest.Check(t, err)
	if info.Size() > 1<<20 {
		t.Errorf("wrote %d bytes", info.Size())
	}
}
