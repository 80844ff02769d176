package records

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/internal/result"
)

func measure(text string, r *result.Result) {
	r.Reset()
	r.Int("size", len(text))
}

// annotate writes the inputs to a file with the size of each text.
func annotate(tb testing.TB, output string, paths ...string) error {
	tb.Helper()
	to := Destination{Path: output, Results: new(result.Result)}
	measure("", to.Results)
	return writeAll(tb, to, paths...)
}

// writeAll groups records by their first letter.
func writeAll(tb testing.TB, to Destination, paths ...string) error {
	tb.Helper()
	corpus, err := Open(paths, Options{})
	check(tb, err)
	defer corpus.Close()
	to.Allow = func(string) error { return nil }
	writer, err := corpus.NewWriter(tb.Context(), to)
	if err != nil {
		return err
	}
	defer writer.Discard()
	err = corpus.Process(tb.Context(), 3, func() func([]Row, *Part) error {
		encoder := writer.NewEncoder()
		var answer *result.Result
		if to.Results != nil {
			answer = new(result.Result)
		}
		return func(rows []Row, part *Part) error {
			for i := range rows {
				row := &rows[i]
				if answer != nil {
					measure(row.Text, answer)
				}
				if err := encoder.Add(part, row, answer, row.Text[:min(len(row.Text), 1)]); err != nil {
					return err
				}
			}
			return nil
		}
	}, writer.Write)
	if err != nil {
		return err
	}
	return writer.Commit()
}

func wantFile(t *testing.T, name, want string) {
	t.Helper()
	got, err := os.ReadFile(name)
	check(t, err)
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(name, diff)
	}
}

func TestResultsJoinTheOwnColumns(t *testing.T) {
	inTempDir(t,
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
		check(t, annotate(t, test.output, test.inputs...))
		wantFile(t, test.output, test.want)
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
	inTempDir(t, "in.jsonl", input.String())
	for _, name := range []string{"o.csv", "o.tsv.gz", "o.jsonl.zst", "o.json", "o.parquet", "o.parquet.gz", "o.xlsx"} {
		check(t, annotate(t, name, "in.jsonl"))
		got, _, err := readAll(t, Options{Labels: LabelsRequired, LabelColumn: "size"}, name)
		check(t, err)
		if diff := cmp.Diff(want, brief(got)); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestSplitLeavesRecordsUnchanged(t *testing.T) {
	inTempDir(t,
		"in.csv", "\"id\";text\r\n1; \"a\r\n\"\r\n=2;b\r\n\r\n3;\"ab\"",
		"in.json", `[{"text": "a"}, {"text":"b"}, "\u0061"]`,
		"in.txt", "a \r\na\r\r\n/\n")
	for _, name := range []string{"in.csv", "in.json", "in.txt"} {
		check(t, writeAll(t, Destination{Folder: "out"}, name))
	}
	wantFile(t, "out/a.csv", "\"id\";text\r\n1; \"a\r\n\"\r\n3;\"ab\"\r\n")
	wantFile(t, "out/b.csv", "\"id\";text\r\n=2;b\r\n")
	wantFile(t, "out/a.json", "[\n{\"text\": \"a\"},\n\"\\u0061\"\n]\n")
	wantFile(t, "out/a.txt", "a \r\na\r\r\n")
	wantFile(t, "out/%2F.txt", "/\n")
}

func TestFailureLeavesNothing(t *testing.T) {
	long := strings.Repeat("a\n", batchSize)
	inTempDir(t, "bad.txt", long+"\xff", "wide.txt", "a\n"+strings.Repeat("😀", 20000), "old.xlsx", "old", "x.csv", "text,a\n1,2\n", "y.csv", "text,b\n1,2\n")
	wantError(t, annotate(t, "new.csv", "bad.txt"), "bad.txt, line 65537")
	wantError(t, writeAll(t, Destination{Folder: "split"}, "bad.txt"), "bad.txt, line 65537")
	wantError(t, writeAll(t, Destination{Folder: "split"}, "x.csv", "y.csv"), "x.csv and y.csv")
	wantError(t, annotate(t, "old.xlsx", "wide.txt"), "wide.txt, line 2", "32767 characters")
	wantFile(t, "old.xlsx", "old")
	if all, _ := os.ReadDir("."); len(all) != 5 {
		t.Errorf("files afterwards: %v", all)
	}
}

func TestHugeRecordsKeepTheirOrder(t *testing.T) {
	huge := strings.Repeat("x", 5<<20)
	text := strings.Repeat("a\n"+huge+"\n", 2*mostHugeBatches)
	inTempDir(t, "in.txt", text, "bad.txt", "\xff"+huge+"\n"+text)
	check(t, writeAll(t, Destination{Path: "out.txt"}, "in.txt"))
	if got, err := os.ReadFile("out.txt"); err != nil || string(got) != text {
		t.Errorf("copied %d of %d bytes, error %v", len(got), len(text), err)
	}
	wantError(t, writeAll(t, Destination{Path: "out.txt"}, "bad.txt"), "bad.txt, line 1:")
}

func TestFormulasAreEscapedAndNumbersAreNot(t *testing.T) {
	for _, text := range []string{"=A1", "+A1", "-2+3", "@SUM(1)", " =1", "\tx", "\rx", "＝1", "-", "-1e", "+1.2.3", "-e5"} {
		if got := string(AppendCell(nil, text)); strings.Trim(got, `"`) != "'"+text {
			t.Errorf("%q is written %q", text, got)
		}
	}
	for _, text := range []string{"", "a=b", "-1", "+4.5", "-.5", "-1,5", "-1.5E-07", "2-1", "！"} {
		if got := string(AppendCell(nil, text)); strings.Trim(got, `"`) != text {
			t.Errorf("%q is written %q", text, got)
		}
	}
}

func TestTable(t *testing.T) {
	inTempDir(t)
	for _, name := range []string{"t.csv", "t.parquet"} {
		table, err := CreateTable(name, []string{"label", "text"}, func(string) {})
		check(t, err)
		var row result.Result
		row.Float("", 0.5)
		row.String("", "@a")
		check(t, table.Write(&row))
		check(t, table.Commit())
	}
	wantFile(t, "t.csv", "label,text\n0.5000,'@a\n")
	got, _, err := readAll(t, Options{Labels: LabelsRequired}, "t.parquet")
	check(t, err)
	if diff := cmp.Diff([]string{"0.5|@a"}, brief(got)); diff != "" {
		t.Error(diff)
	}
}

func TestRecordsAllocateNothing(t *testing.T) {
	const records = 20000
	inTempDir(t,
		"in.txt", strings.Repeat("deux mots\n", records),
		"in.csv", "id,text\n"+strings.Repeat("1,\"deux \"\"mots\"\"\"\n", records),
		"in.jsonl", strings.Repeat(`{"id":1,"text":"d\u00e9j\u00e0","more":[{}]}`+"\n", records))
	for _, name := range []string{"in.txt", "in.csv", "in.jsonl"} {
		allocations := testing.AllocsPerRun(1, func() { check(t, annotate(t, "out.csv", name)) })
		if allocations > records/4 {
			t.Errorf("%s: %v allocations for %d records", name, allocations, records)
		}
	}
}
