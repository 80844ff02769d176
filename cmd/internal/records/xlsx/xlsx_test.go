package xlsx_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
)

func TestDamagedWorkbookIsAnError(t *testing.T) {
	book := excelize.NewFile()
	recordstest.Check(t, book.SetSheetCol("Sheet1", "A1", &[]string{"text", "one", "two"}))
	good, err := book.WriteToBuffer()
	recordstest.Check(t, err)
	for _, test := range []struct{ part, from, to, want string }{
		{"sheet1.xml", `<row r="3"`, `<<row r="3"`, "sheet1.xml"},
		{"sheet1.xml", "<v>2</v>", "<v>9</v>", "text of some cells is missing"},
		{"sheet1.xml", "<sheetData>", "<sheetData>" + strings.Repeat(" ", 3<<20), "--max-expanded-size"},
		{"sheet1.xml", "</row>", strings.Repeat("<c/>", 20000) + "</row>", "more cells than a sheet can"},
		{"sharedStrings.xml", "<si>", strings.Repeat("<si/>", 200000) + "<si>", "--max-expanded-size"},
	} {
		archive, err := zip.NewReader(bytes.NewReader(good.Bytes()), int64(good.Len()))
		recordstest.Check(t, err)
		var bad bytes.Buffer
		w := zip.NewWriter(&bad)
		for _, part := range archive.File {
			r, err := part.Open()
			recordstest.Check(t, err)
			content, err := io.ReadAll(r)
			recordstest.Check(t, err)
			if strings.HasSuffix(part.Name, test.part) {
				content = bytes.Replace(content, []byte(test.from), []byte(test.to), 1)
			}
			out, err := w.Create(part.Name)
			recordstest.Check(t, err)
			_, err = out.Write(content)
			recordstest.Check(t, err)
		}
		recordstest.Check(t, w.Close())
		recordstest.InTempDir(t, "bad.xlsx", bad.String())
		_, _, err = recordstest.ReadAll(t, batch.Options{MaxExpandedSize: 2 << 20}, "bad.xlsx")
		recordstest.WantError(t, err, "bad.xlsx", test.want)
	}
}

func TestSecondSheetOfRecordsIsNotPassedOver(t *testing.T) {
	recordstest.InTempDir(t)
	for header, want := range map[string]string{"text": "several sheets hold records", "answer": "cannot tell which sheet"} {
		book := excelize.NewFile()
		for _, name := range []string{"Sheet1", "May"} {
			_, err := book.NewSheet(name)
			recordstest.Check(t, err)
			recordstest.Check(t, book.SetSheetCol(name, "A1", &[]string{header, "in " + name}))
		}
		recordstest.Check(t, book.SaveAs("in.xlsx"))
		_, _, err := recordstest.ReadAll(t, batch.Options{}, "in.xlsx")
		recordstest.WantError(t, err, "in.xlsx", want, `--sheet one of "Sheet1", "May"`)
		if got, _, err := recordstest.ReadAll(t, batch.Options{Sheet: "May"}, "in.xlsx"); err != nil || got[0].Text != "in May" {
			t.Error(got, err)
		}
	}
}

func TestFilesOfOpenpyxl(t *testing.T) {
	run := recordstest.Peer(t)
	run("write")

	got, warnings, err := recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired}, "book.xlsx")
	recordstest.Check(t, err)
	if diff := cmp.Diff([]string{"1|a\nb", "TRUE|5", "2.5|=c"}, recordstest.Brief(got)); diff != "" || got[2].Line != 7 {
		t.Error(got, diff)
	}
	for _, warning := range []string{`only the sheet "Data"`, "row 3: taking this for the header", "in 1 row, unnamed columns"} {
		if !strings.Contains(warnings, warning) {
			t.Errorf("no %q in %q", warning, warnings)
		}
	}

	recordstest.Check(t, recordstest.Annotate(t, "book.out.xlsx", "book.xlsx"))
	recordstest.Check(t, recordstest.Annotate(t, "escapes.xlsx", "escapes.jsonl"))
	run("check")
}
