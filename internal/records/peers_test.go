package records

import (
	"archive/zip"
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/gramsift/gramsift/internal/testenv"
)

func TestFilesOfPyarrowAndOpenpyxl(t *testing.T) {
	python := testenv.Python(t)
	script, err := filepath.Abs("testdata/peers_test.py")
	check(t, err)
	inTempDir(t)
	run := func(step string) {
		if output, err := exec.Command(python, script, step).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	run("write")

	got, _, err := readAll(t, Options{Labels: LabelsOptional, LabelColumn: "tags", IDColumn: "meta.n"}, "zstd.parquet")
	check(t, err)
	want := []Record{
		{Text: "é \"0\"\n😀", Labels: []string{"x", "y"}, Multi: true, ID: "1", Number: 1, File: "zstd.parquet", Line: 1},
		{Text: "", Labels: []string{"z"}, Multi: true, ID: "1", Number: 4, File: "zstd.parquet", Line: 4},
	}
	if diff := cmp.Diff(want, []Record{got[0], got[3]}); diff != "" || len(got) != 700 {
		t.Error(len(got), diff)
	}
	_, _, err = readAll(t, Options{Labels: LabelsRequired}, "snappy.parquet")
	wantError(t, err, "snappy.parquet, row 3", "no label")

	got, warnings, err := readAll(t, Options{Labels: LabelsRequired}, "book.xlsx")
	check(t, err)
	if diff := cmp.Diff([]string{"1|a\nb", "TRUE|5", "2.5|=c"}, brief(got)); diff != "" || got[2].Line != 7 {
		t.Error(got, diff)
	}
	for _, warning := range []string{`only the sheet "Data"`, "row 3: taking this for the header", "spills into unnamed columns"} {
		if !strings.Contains(warnings, warning) {
			t.Errorf("no %q in %q", warning, warnings)
		}
	}

	for _, name := range []string{"snappy", "zstd", "gzip", "none", "empty"} {
		for _, extension := range []string{".jsonl", ".parquet", ".csv"} {
			check(t, annotate(t, name+".out"+extension, name+".parquet"))
		}
	}
	check(t, writeAll(t, Destination{Path: "typed.parquet"}, "none.out.jsonl"))
	check(t, annotate(t, "book.out.xlsx", "book.xlsx"))
	run("check")
}

func TestKaggleSpam(t *testing.T) {
	path := testenv.Shared(t, "data/classify/sms/kaggle-spam.csv")
	options := Options{Labels: LabelsRequired}
	_, _, err := readAll(t, options, path)
	wantError(t, err, "--text-column and --label-column", "Go until jurong point")
	options.TextColumns, options.LabelColumn = []string{"v2"}, "v1"
	_, _, err = readAll(t, options, path)
	wantError(t, err, "line 7", "--encoding")
	options.Encoding = "windows-1252"
	all, warnings, err := readAll(t, options, path)
	// The counts are those of pandas.
	if err != nil || len(all) != 5572 || !strings.Contains(warnings, "in 50 rows, text spills") {
		t.Errorf("%d records, error %v, warnings %s", len(all), err, warnings)
	}
}

func TestDamagedParquetIsAnError(t *testing.T) {
	inTempDir(t, "in.txt", strings.Repeat("some text\nand more\n", 20))
	check(t, annotate(t, "good.parquet", "in.txt"))
	good, err := os.ReadFile("good.parquet")
	check(t, err)
	_, _, err = readAll(t, Options{MaxExpandedSize: 500}, "good.parquet")
	wantError(t, err, "good.parquet", "--max-expanded-size")

	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		data := bytes.Clone(good)
		data[random.IntN(len(data))] = byte(random.Uint32())
		check(t, os.WriteFile("bad.parquet", data, 0o666))
		if all, _, err := readAll(t, Options{TextColumns: []string{"text"}}, "bad.parquet"); err != nil {
			wantError(t, err, "bad.parquet")
		} else if len(all) != 40 {
			t.Errorf("%d of 40 records, and no error", len(all))
		}
	}
}

func TestDamagedWorkbookIsAnError(t *testing.T) {
	book := excelize.NewFile()
	check(t, book.SetSheetCol("Sheet1", "A1", &[]string{"text", "one", "two"}))
	good, err := book.WriteToBuffer()
	check(t, err)
	for _, test := range []struct{ part, from, to, want string }{
		{"sheet1.xml", `<row r="3"`, `<<row r="3"`, "sheet1.xml"},
		{"sheet1.xml", "<v>2</v>", "<v>9</v>", "text of some cells is missing"},
		{"sheet1.xml", "<sheetData>", "<sheetData>" + strings.Repeat(" ", 3<<20), "--max-expanded-size"},
		{"sheet1.xml", "</row>", strings.Repeat("<c/>", 20000) + "</row>", "more cells than a sheet can"},
		{"sharedStrings.xml", "<si>", strings.Repeat("<si/>", 20000) + "<si>", "--max-expanded-size"},
	} {
		archive, err := zip.NewReader(bytes.NewReader(good.Bytes()), int64(good.Len()))
		check(t, err)
		var bad bytes.Buffer
		w := zip.NewWriter(&bad)
		for _, part := range archive.File {
			r, err := part.Open()
			check(t, err)
			content, err := io.ReadAll(r)
			check(t, err)
			if strings.HasSuffix(part.Name, test.part) {
				content = bytes.Replace(content, []byte(test.from), []byte(test.to), 1)
			}
			out, err := w.Create(part.Name)
			check(t, err)
			_, err = out.Write(content)
			check(t, err)
		}
		check(t, w.Close())
		inTempDir(t, "bad.xlsx", bad.String())
		_, _, err = readAll(t, Options{MaxExpandedSize: 2 << 20}, "bad.xlsx")
		wantError(t, err, "bad.xlsx", test.want)
	}
}
