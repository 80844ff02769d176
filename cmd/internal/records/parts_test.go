package records_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
)

func TestPartitionsAreColumns(t *testing.T) {
	for name, content := range map[string]string{"part-0.csv": "text,src\nhi,w\n", "part-0.json": `{"text":"hi","src":"w"}` + "\n"} {
		recordstest.InTempDir(t, "d/label=a%2Fb/n=1/"+name, content, "d/label=01/n=__HIVE_DEFAULT_PARTITION__/src=hidden/"+name, content)
		all, _, err := recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired}, "d")
		recordstest.Check(t, err)
		if diff := cmp.Diff([]string{"01|hi", "a/b|hi"}, recordstest.Brief(all)); diff != "" {
			t.Error(name, diff)
		}
		recordstest.Check(t, recordstest.Annotate(t, "out.jsonl", "d"))
		recordstest.WantFile(t, "out.jsonl", `{"text":"hi","src":"w","label":"01","n":null,"size":2}
{"text":"hi","src":"w","label":"a/b","n":1,"size":2}
`)
		recordstest.Check(t, recordstest.WriteAll(t, records.Destination{Path: "copy.csv"}, "d"))
		recordstest.WantFile(t, "copy.csv", "text,src,label,n\nhi,w,01,\nhi,w,a/b,1\n")
	}
}

func TestNotesBesideATableArePassedOver(t *testing.T) {
	const part = `{"text":"hi"}` + "\n"
	recordstest.InTempDir(t,
		"d/README.md", "# Card", "d/LICENSE", "Free", "d/_metadata", "PAR1", "d/_committed_1", "{}", "d/dataset_info.json", "{}",
		"d/_temporary/0/0.jsonl", part, "d/data/0.jsonl", part, "d/_own.jsonl", part,
		"texts/README.md", "one", "texts/_notes.txt", "two",
		"delta/_delta_log/0.json", "{}", "delta/0.parquet", "")
	for _, test := range []struct {
		folder string
		format batch.Format
		want   []string
	}{
		{"d", "", []string{"|hi", "|hi"}},
		{"d", batch.JSONLines, []string{"|hi", "|hi"}},
		{"texts", "", []string{"|one", "|two"}},
		{"texts", batch.Text, []string{"|one", "|two"}},
	} {
		all, _, err := recordstest.ReadAll(t, batch.Options{Format: test.format}, test.folder)
		if diff := cmp.Diff(test.want, recordstest.Brief(all)); diff != "" || err != nil {
			t.Error(test, err, diff)
		}
	}
	_, _, err := recordstest.ReadAll(t, batch.Options{}, "delta")
	recordstest.WantError(t, err, "delta is a Delta table")
}
