package records_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

func TestBackslashes(t *testing.T) {
	for _, test := range []struct {
		name, content string
		want          []string
		unasked       string // the error or warning without --quoting
	}{
		{
			"spark.csv", "id,text\n" + `1,"He said \"hi\", then left"` + "\n" + `2,C:\temp` + "\n" + `3,"a,` + "\n" + `b\\"` + "\n" + `4,"\""` + "\n",
			[]string{`|He said "hi", then left`, `|C:\temp`, "|a,\nb\\", `|"`}, "line 2: a cell has",
		},
		{"comma.csv", "id,text\n" + `1,"a \", b"` + "\n", []string{`|a ", b`}, "line 2: a cell has"},
		{
			"r.tsv", "\"text\"\t\"n\"\n" + `"He said \"hi\" to me"` + "\t1\n" + `"C:\temp"` + "\t2\n",
			[]string{`|He said "hi" to me`, `|C:\temp`}, "line 2: a cell has",
		},
		{
			"numbered.tsv", "\"text\"\t\"label\"\n" + `"1"` + "\t" + `"a \"b\""` + "\t\"x\"\n\"3\"\t\"c\"\t\"y\"\n",
			[]string{`|a "b"`, "|c"}, "--quoting backslash",
		},
		{"numbered.csv", "\"text\"\n\"1\",\"a\"\n\"2\",\"b\"\n", []string{"|a", "|b"}, ""},
		{
			"postgres.tsv", "id\ttext\n1\t" + `one\ntwo\tC:\\new` + "\n2\t\\N\n3\t\"quoted\"\n\\N\t\\N\n5\t\\\\N\n",
			[]string{"|one\ntwo\tC:\\new", "|", `|"quoted"`, "|", `|\N`}, "escapes such as",
		},
		{"mysql.tsv", "id\ttext\n1\ta\\\tb\\\nc\\0\n", []string{"|a\tb\nc\x00"}, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			recordstest.InTempDir(t, test.name, test.content)
			got, warnings, err := recordstest.ReadAll(t, records.Options{Quoting: batch.QuotingBackslash}, test.name)
			if diff := cmp.Diff(test.want, recordstest.Brief(got)); diff != "" || err != nil || warnings != "" {
				t.Error(diff, err, warnings)
			}
			_, warnings, err = recordstest.ReadAll(t, records.Options{}, test.name)
			if test.unasked != "" {
				recordstest.WantError(t, fmt.Errorf("%s%w", warnings, err), test.unasked, "--quoting backslash")
			}
		})
	}

	recordstest.InTempDir(t, "spark.tsv", "id\ttext\n1\t"+`"a \"b\""`+"\n")
	_, _, err := recordstest.ReadAll(t, records.Options{Quoting: batch.QuotingBackslash}, "spark.tsv")
	recordstest.WantError(t, err, "line 2", "--quoting backslash-quotes")
	if got, _, err := recordstest.ReadAll(t, records.Options{Quoting: batch.QuotingBackslashQuotes}, "spark.tsv"); err != nil || got[0].Text != `a "b"` {
		t.Error(got, err)
	}
}

func TestLineEndsInValuesAreKept(t *testing.T) {
	recordstest.InTempDir(t, "in.csv", "text,note\r\n\"one\r\ntwo\",\"a\rb\r\n\"\"\"\r\n", "mail/a.txt", "one\r\ntwo")
	recordstest.Check(t, recordstest.Annotate(t, "out.jsonl", "in.csv"))
	recordstest.WantFile(t, "out.jsonl", `{"text":"one\r\ntwo","note":"a\rb\r\n\"","size":7}`+"\n")
	recordstest.Check(t, recordstest.Annotate(t, "out.csv", "mail"))
	recordstest.WantFile(t, "out.csv", "file,label,text,size\n"+filepath.Join("mail", "a.txt")+",,\"one\r\ntwo\",7\n")
	if got, _, err := recordstest.ReadAll(t, records.Options{ExactText: true}, "in.csv"); err != nil || got[0].Text != "one\r\ntwo" {
		t.Error(got, err)
	}
}

func TestChangeBetweenPassesIsAnError(t *testing.T) {
	const before = `{"text":"a","n":200}` + "\n"
	for _, test := range []struct{ input, file, after string }{
		{"in.jsonl", "in.jsonl", ""},
		{"in.jsonl", "in.jsonl", strings.Replace(before, "200", "2.5", 1)},
		{"in.jsonl", "in.jsonl", before + before},
		{"folder", "folder/a.txt", "b"},
		{"in.parquet", "in.parquet", "PAR1"},
	} {
		recordstest.InTempDir(t, "in.jsonl", before, "folder/a.txt", "a")
		recordstest.Check(t, recordstest.Annotate(t, "in.parquet", "in.jsonl"))
		corpus, err := records.Open([]string{test.input}, records.Options{})
		recordstest.Check(t, err)
		pass := func() (last error) {
			for _, last = range corpus.Records(t.Context()) {
				continue
			}
			return last
		}
		recordstest.Check(t, errors.Join(pass(), pass()))
		recordstest.Check(t, os.WriteFile(test.file, []byte(test.after), 0o666))
		recordstest.WantError(t, pass(), test.input, "changed while it was being read")
	}
}

func TestColumnsOfOneNameAreNumbered(t *testing.T) {
	const columns = 16000 // Quadratic time would take a minute.
	recordstest.InTempDir(t, "in.csv", "text,a_3"+strings.Repeat(",a", columns)+"\nx,"+strings.Repeat(",", columns)+"\n")
	recordstest.Check(t, recordstest.Annotate(t, "out.jsonl", "in.csv"))
	got, err := os.ReadFile("out.jsonl")
	if err != nil || !strings.HasPrefix(string(got), `{"text":"x","a_3":"","a":"","a_2":"","a_4":""`) || !strings.HasSuffix(string(got), `"a_16001":"","size":1}`+"\n") {
		t.Errorf("%.100s, error %v", got, err)
	}
}

func TestOnePassRefusesALateFieldOfAResultsName(t *testing.T) {
	recordstest.InTempDir(t, "in.jsonl", strings.Repeat(`{"text":"a"}`+"\n", 10000)+`{"text":"a","size":1}`)
	to := records.Destination{Path: "out.jsonl", Results: new(result.Result), OnePass: true}
	to.Results.Int("size", 0)
	recordstest.WantError(t, recordstest.WriteAll(t, to, "in.jsonl"), "line 10001", `"size"`, "add it to the first")
}
