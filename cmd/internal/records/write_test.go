package records_test

import (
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

func TestResultsJoinTheOwnColumns(t *testing.T) {
	recordstest.InTempDir(t,
		"a.csv", "Size;text;;\n-1.5;\"=1+1\n\";;x\n",
		"b.json", "[{\n \"text\": \"caf\\u00e9\",\n \"tags\": [1,\n 2]\n},\n{\"text\":null,\"late\":12345678901234567890}]",
		"c.txt", "a\tb\n\n")
	for _, test := range []struct {
		inputs       []string
		output, want string
	}{
		{[]string{"a.csv"}, "out.csv", "Size,text,,,gramsift_size\n-1.5,\"'=1+1\n\",,x,5\n"},
		{[]string{"a.csv"}, "out.jsonl", `{"Size":"-1.5","text":"=1+1\n","column3":"","column4":"x","gramsift_size":5}` + "\n"},
		{[]string{"b.json"}, "out.jsonl", `{"text": "caf\u00e9","tags": [1,2],"size":5}` + "\n" + `{"text":null,"late":12345678901234567890,"size":0}` + "\n"},
		{[]string{"b.json", "c.txt"}, "out.tsv", "text\ttags\tlate\tsize\ncafé\t\"[1,\n 2]\"\t\t5\n\t\t12345678901234567890\t0\n\"a\tb\"\t\t\t3\n\t\t\t0\n"},
		{[]string{"c.txt"}, "out.json", "[\n" + `{"text":"a\tb","size":3},` + "\n" + `{"text":"","size":0}` + "\n]\n"},
	} {
		recordstest.Check(t, recordstest.Annotate(t, test.output, test.inputs...))
		recordstest.WantFile(t, test.output, test.want)
	}
}

func TestEveryOutputReadsBack(t *testing.T) {
	var input strings.Builder
	var want []string
	for i := range 3000 {
		text := fmt.Sprintf("%d%s", i, []string{" plain", ", \"quoted\"\nline\t", " é😀 <&> _x0041_ ", `\n`}[i%4]) + strings.Repeat(" pad", i%40)
		input.Write(append(result.AppendString([]byte(`{"text":`), text), "}\n"...))
		want = append(want, fmt.Sprint(len(text), "|", text))
	}
	recordstest.InTempDir(t, "in.jsonl", input.String())
	for _, name := range []string{"o.csv", "o.tsv.gz", "o.jsonl.zst", "o.json", "o.parquet", "o.parquet.gz", "o.xlsx"} {
		recordstest.Check(t, recordstest.Annotate(t, name, "in.jsonl"))
		got, _, err := recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired, LabelColumn: "size"}, name)
		recordstest.Check(t, err)
		if diff := cmp.Diff(want, recordstest.Brief(got)); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestSplitLeavesRecordsUnchanged(t *testing.T) {
	recordstest.InTempDir(t,
		"in.csv", "\"id\";text\r\n1; \"a\r\n\"\r\n=2;b\r\n\r\n3;\"ab\"",
		"in.json", `[{"text": "a"}, {"text":"b"}, "\u0061"]`,
		"in.txt", "a \r\na\r\r\n/\n")
	for _, name := range []string{"in.csv", "in.json", "in.txt"} {
		recordstest.Check(t, recordstest.WriteAll(t, records.Destination{Folder: filepath.Ext(name)[1:]}, name))
	}
	recordstest.WantFile(t, "csv/a.csv", "\"id\";text\r\n1; \"a\r\n\"\r\n3;\"ab\"\r\n")
	recordstest.WantFile(t, "csv/b.csv", "\"id\";text\r\n'=2;b\r\n")
	recordstest.WantFile(t, "json/a.json", "[\n{\"text\": \"a\"},\n\"\\u0061\"\n]\n")
	recordstest.WantFile(t, "txt/a.txt", "a \r\na\r\r\n")
	recordstest.WantFile(t, "txt/%2F.txt", "/\n")
}

func TestFailureLeavesNothing(t *testing.T) {
	long := strings.Repeat("a\n", batch.Size)
	recordstest.InTempDir(t, "bad.txt", long+"\xff", "wide.txt", "a\n"+strings.Repeat("😀", 20000), "old.xlsx", "old", "x.csv", "text,a\n1,2\n", "y.csv", "text,b\n1,2\n")
	recordstest.WantError(t, recordstest.Annotate(t, "new.csv", "bad.txt"), "bad.txt, line 65537")
	recordstest.WantError(t, recordstest.WriteAll(t, records.Destination{Folder: "split"}, "bad.txt"), "bad.txt, line 65537")
	recordstest.WantError(t, recordstest.WriteAll(t, records.Destination{Folder: "split"}, "x.csv", "y.csv"), "x.csv and y.csv")
	recordstest.WantError(t, recordstest.Annotate(t, "old.xlsx", "wide.txt"), "wide.txt, line 2", "32767 characters")
	recordstest.WantFile(t, "old.xlsx", "old")
	if all, _ := os.ReadDir("."); len(all) != 5 {
		t.Errorf("files afterwards: %v", all)
	}
}

func TestHugeRecordsKeepTheirOrder(t *testing.T) {
	huge := strings.Repeat("x", 5<<20)
	text := strings.Repeat("a\n"+huge+"\n", 4)
	recordstest.InTempDir(t, "in.txt", text, "bad.txt", "\xff"+huge+"\n"+text)
	recordstest.Check(t, recordstest.WriteAll(t, records.Destination{Path: "out.txt"}, "in.txt"))
	if got, err := os.ReadFile("out.txt"); err != nil || string(got) != text {
		t.Errorf("copied %d of %d bytes, error %v", len(got), len(text), err)
	}
	recordstest.WantError(t, recordstest.WriteAll(t, records.Destination{Path: "out.txt"}, "bad.txt"), "bad.txt, line 1:")
}

func TestFormulasAreEscapedAndNumbersAreNot(t *testing.T) {
	for _, text := range []string{"=A1", "+A1", "-2+3", "@SUM(1)", "=x", "\tx", "\rx", "＝1", "＋SUM（1）", "-e5", "-$B$2", "-A:A", "+cmd|'/c x'", "-Sheet2!x", "@x [1]", "+1-555-0100", "--1"} {
		if got := string(result.AppendCell(nil, text, true)); strings.Trim(got, `"`) != "'"+text {
			t.Errorf("%q is written %q", text, got)
		}
	}
	for _, text := range []string{"", "a=b", "-1", "+4.5", "-.5", "-1,5", "-1.5E-07", "2-1", "！", "+", "-", "--", "=", "-5%", "-x7Qz_abc", "-abcd1", "+49 30 123456", "+1.2.3", "@anna: sehr ruhig", "-$5"} {
		if got := string(result.AppendCell(nil, text, true)); strings.Trim(got, `"`) != text {
			t.Errorf("%q is written %q", text, got)
		}
	}
}

func TestCopiesAreEscapedInTheirOwnDialect(t *testing.T) {
	for _, test := range []struct {
		name, content string // with ' where an escape belongs
		options       batch.Options
	}{
		{"plain.csv", "text,'=h\r\n'=a,\"'-1+\"\"b\"\"\"\r\n-1,-x\r\n", batch.Options{}},
		{"spaced.csv", "text, n\na, '=1\nb, \"'=2\"\n", batch.Options{}},
		{"one.csv", "text\n'=a\n\"'\tb\nc\"\n", batch.Options{}},
		{"database.tsv", "text\tn\n'\\ta\t'=1\n", batch.Options{Quoting: batch.QuotingBackslash}},
		{"broken.csv", "text,n\na,b\nc,d,'=1\n\"'=2\"x,'=3\n", batch.Options{Lenient: true}},
	} {
		original := strings.ReplaceAll(test.content, "'", "")
		recordstest.InTempDir(t, test.name, original)
		var warnings string
		test.options.Warn = func(message string) { warnings += message }
		output := "out" + filepath.Ext(test.name)
		recordstest.Check(t, recordstest.WriteWith(t, test.options, records.Destination{Path: output}, test.name))
		recordstest.WantFile(t, output, test.content)
		if want := fmt.Sprint(output, ": put ' before ", strings.Count(test.content, "'"), " cells"); !strings.Contains(warnings, want) {
			t.Errorf("%s: no %q in %q", test.name, want, warnings)
		}
		recordstest.Check(t, recordstest.WriteWith(t, test.options, records.Destination{Path: output, NoFormulaEscape: true}, test.name))
		recordstest.WantFile(t, output, original)
	}
}

func TestTable(t *testing.T) {
	recordstest.InTempDir(t)
	for _, name := range []string{"t.csv", "t.parquet"} {
		table, err := records.CreateTable(name, []string{"label", "text"}, func(string) {})
		recordstest.Check(t, err)
		var row result.Result
		row.Float("", 0.5)
		row.String("", "=a")
		recordstest.Check(t, table.Write(&row))
		recordstest.Check(t, table.Commit())
	}
	recordstest.WantFile(t, "t.csv", "label,text\n0.5000,'=a\n")
	got, _, err := recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired}, "t.parquet")
	recordstest.Check(t, err)
	if diff := cmp.Diff([]string{"0.5|=a"}, recordstest.Brief(got)); diff != "" {
		t.Error(diff)
	}
}

func TestRecordsAllocateNothing(t *testing.T) {
	const records = 40000
	recordstest.InTempDir(t,
		"in.txt", strings.Repeat("deux mots\n", records),
		"in.csv", "id,text\n"+strings.Repeat("1,\"deux \"\"mots\"\"\"\n", records),
		"in.jsonl", strings.Repeat(`{"id":1,"text":"d\u00e9j\u00e0","more":[{}]}`+"\n", records))
	for _, name := range []string{"in.txt", "in.csv", "in.jsonl"} {
		allocations := testing.AllocsPerRun(1, func() { recordstest.Check(t, recordstest.Annotate(t, "out.csv", name)) })
		if allocations > records/4 {
			t.Errorf("%s: %v allocations for %d records", name, allocations, records)
		}
	}
}
