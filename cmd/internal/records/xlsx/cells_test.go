package xlsx_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
)

// book is the XML inside the parts of a workbook of one sheet.
type book struct{ rows, styles, strings, properties string }

// save writes in.xlsx in a new working folder.
func (b book) save(t *testing.T) {
	t.Helper()
	link := func(kind, target string) string {
		return fmt.Sprintf(`<Relationship Id=%q Type="relationships/%s" Target=%q/>`, kind, kind, target)
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"_rels/.rels":            link("officeDocument", "xl/book.xml"),
		"xl/_rels/book.xml.rels": link("worksheet", "/xl/sheet.xml") + link("styles", "styles.xml") + link("sharedStrings", "strings.xml"),
		"xl/book.xml":            b.properties + `<sheets><sheet name="Data" id="worksheet"/></sheets>`,
		"xl/sheet.xml":           "<sheetData>" + b.rows + "</sheetData>",
		"xl/styles.xml":          b.styles,
		"xl/strings.xml":         b.strings,
	} {
		part, err := archive.Create(name)
		recordstest.Check(t, err)
		_, err = part.Write([]byte("<root>" + content + "</root>"))
		recordstest.Check(t, err)
	}
	recordstest.Check(t, archive.Close())
	recordstest.InTempDir(t, "in.xlsx", file.String())
}

func row(cells ...string) string { return "<row>" + strings.Join(cells, "") + "</row>" }
func inline(text string) string  { return `<c t="inlineStr"><is><t>` + text + "</t></is></c>" }

func TestEmptyRowsOfOneColumnKeepTheirPlace(t *testing.T) {
	at := func(number int, cells ...string) string {
		return fmt.Sprintf(`<row r="%d">%s</row>`, number, strings.Join(cells, ""))
	}
	book{rows: at(2, inline("text")) + at(4, inline("a")) + at(5) + at(7, inline("b")) + at(8)}.save(t)
	wantTexts(t, "in.xlsx", "", "a", "", "", "b")
	recordstest.Check(t, recordstest.Annotate(t, "out.xlsx", "in.xlsx"))
	wantTexts(t, "out.xlsx", "", "a", "", "", "b")

	book{rows: at(1, inline("text"), inline("n")) + at(3, inline("a"))}.save(t)
	wantTexts(t, "in.xlsx", "a")
}

// wantTexts checks the texts of a workbook, and returns the warnings.
func wantTexts(t *testing.T, name string, want ...string) string {
	t.Helper()
	all, warnings, err := recordstest.ReadAll(t, batch.Options{TextColumns: []string{"text"}}, name)
	recordstest.Check(t, err)
	var got []string
	for _, record := range all {
		got = append(got, record.Text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	return warnings
}

func TestNoFormatHidesPartOfAValue(t *testing.T) {
	// A format is a code, or # and its number in ECMA-376. Day 45352 is 1 March 2024.
	tests := []struct{ stored, format, want string }{
		{"1234567890123457", "#0", "1234567890123457"},
		{"1.234567890123457E+15", "#11", "1234567890123457"},
		{"0.10000000000000001", "#0", "0.1"},
		{"1.5", "0.00", "1.50"},
		{"1.5", "#1", "1.5"},
		{"123", "00000", "00123"},
		{"0.25", "0%", "25%"},
		{"0.256", "0%", "0.256"},
		{"-1234.5", "0.00;(0.00)", "(1234.50)"},
		{"-5", "0;[Red]0", "-5"},
		{"1000", "0,", "1000"},
		{"5", ";;;", "5"},
		{"45352", "#14", "2024-03-01"},
		{"45352", "#31", "2024-03-01"},
		{"45352", "#57", "2024-03-01"},
		{"45352.5", "#14", "2024-03-01 12:00:00"},
		{"45352", `yyyy"年"m"月"d"日"`, "2024年3月1日"},
		{"45353", "d-mmm", "2024-03-02"},
		{"45353", "d-mmm-yy", "2-Mar-24"},
		{"1", "d-mmm-yy", "1900-01-01"},
		{"-1", "#14", "-1"},
		{"0.75", "h:mm", "18:00"},
		{"0.00390625", "h:mm", "00:05:37.5"},
		{"1.25", "[h]:mm", "30:00"},
		{"1.0078125", "[h]:mm", "24:11:15"},
	}
	rows, codes, formats := row(inline("text")), "", ""
	var want []string
	for i, test := range tests {
		id, err := strconv.Atoi(strings.TrimPrefix(test.format, "#"))
		if err != nil || test.format[0] != '#' {
			id = 200 + i
			codes += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, id, html.EscapeString(test.format))
		}
		formats += fmt.Sprintf(`<xf numFmtId="%d"/>`, id)
		rows += row(fmt.Sprintf(`<c s="%d"><v>%s</v></c>`, i, test.stored))
		want = append(want, test.want)
	}
	book{rows: rows, styles: "<numFmts>" + codes + "</numFmts><cellXfs>" + formats + "</cellXfs>"}.save(t)
	wantTexts(t, "in.xlsx", want...)

	book{
		rows:       row(inline("text")) + row(`<c s="0"><v>43890</v></c>`) + row(`<c s="1"><v>43890</v></c>`),
		styles:     `<cellXfs><xf numFmtId="14"/><xf numFmtId="31"/></cellXfs>`,
		properties: `<workbookPr date1904="1"/>`,
	}.save(t)
	wantTexts(t, "in.xlsx", "2024-03-01", "2024-03-01")
}

func TestEscapesAreDecodedInEveryKindOfString(t *testing.T) {
	book{
		strings: `<si><r><t>東</t></r><r><t>_x0009_京</t></r><rPh><t>とうきょう</t></rPh></si>`,
		rows: row(inline("text")) + row(`<c t="s"><v>0</v></c>`) + row(`<c t="str"><f>A2</f><v>a_x000D_b</v></c>`) +
			row(inline("_xD83D__xDE00_ _x12_")) + row(inline("_x005F_x0041_x005F_x0042_")),
	}.save(t)
	want := []string{"東\t京", "a\rb", "😀 _x12_", "_x0041_x0042_"}
	wantTexts(t, "in.xlsx", want...)
	recordstest.Check(t, recordstest.Annotate(t, "out.xlsx", "in.xlsx"))
	wantTexts(t, "out.xlsx", want...)
}

func TestFormulasThatWereNeverCalculated(t *testing.T) {
	const noValue, zero, empty = "<c><f>C1</f><v/></c>", "<c><f>C1</f><v>0</v></c>", `<c t="str"><f>""</f><v/></c>`
	header := row(inline("text"), inline("other"))

	book{rows: header + row(noValue)}.save(t)
	_, _, err := recordstest.ReadAll(t, batch.Options{}, "in.xlsx")
	recordstest.WantError(t, err, "in.xlsx, row 2", "formula in A2 has no stored value", "recalculate")

	for _, test := range []struct{ cell, properties, want string }{
		{noValue, "", "uncalculated (first in B2)"},
		{zero, `<calcPr fullCalcOnLoad="1"/>`, "uncalculated (first in B2)"},
		{zero, "", ""},
		{empty, "", ""},
	} {
		book{rows: header + row(inline("a"), test.cell), properties: test.properties}.save(t)
		if warnings := wantTexts(t, "in.xlsx", "a"); !strings.Contains(warnings, test.want) || test.want == "" && warnings != "" {
			t.Errorf("%s: warnings %q, want %q", test.cell, warnings, test.want)
		}
	}
}

func TestUncalculatedFormulasAreWrittenOut(t *testing.T) {
	const stale = `<calcPr fullCalcOnLoad="1"/>`
	for _, test := range []struct{ first, second, properties, want string }{
		{`<f>A2&amp;"A2"</f><v>0</v>`, "<f>A3</f><v>0</v>", stale, `"'=A2&""A2""",1` + "\nb,'=A3"},
		{"<f>A2</f><v>0</v>", "<f>A3</f><v>7</v>", stale, "0,1\nb,7"},
		{`<f t="shared" si="0">LOG10(C2)+$C$2</f>`, `<f t="shared" si="0"/>`, "", "'=LOG10(C2)+$C$2,1\nb,'=LOG10(C3)+$C$2"},
	} {
		rows := row(inline("text"), inline("n")) + row(inline("a"), "<c>"+test.first+"</c>") + row(inline("b"), "<c>"+test.second+"</c>")
		book{rows: rows, properties: test.properties}.save(t)
		recordstest.Check(t, recordstest.Annotate(t, "out.csv", "in.xlsx"))
		recordstest.WantFile(t, "out.csv", "text,n,size\na,"+test.want+",1\n")
	}
}

func TestStrayCellAddsOneColumn(t *testing.T) {
	for _, test := range []struct{ column, want, warning string }{
		{"D", "text,,,far,size\na,,,far,1\nb,,,,1\n", ""},
		{"XFD", "text,far,size\na,far,1\nb,,1\n", "in.xlsx: leaving out 16382 empty columns, so that column XFD is number 2\n"},
	} {
		far := `<c r="` + test.column + `" t="str"><v>far</v></c>`
		book{rows: row(inline("text"), far) + row(inline("a"), far) + row(inline("b"))}.save(t)
		if warnings := wantTexts(t, "in.xlsx", "a", "b"); warnings != test.warning {
			t.Errorf("%s: warnings %q", test.column, warnings)
		}
		recordstest.Check(t, recordstest.Annotate(t, "out.csv", "in.xlsx"))
		recordstest.WantFile(t, "out.csv", test.want)
	}
}

func TestKilledReaderLeavesNothingBehind(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file keeps its name on Windows")
	}
	// These are more than are kept in memory.
	var want []string
	b := book{rows: row(inline("text"))}
	for i := range 5 {
		want = append(want, strings.Repeat(strconv.Itoa(i), 5<<20))
		b.strings += "<si><t>" + want[i] + "</t></si>"
		b.rows += row(fmt.Sprintf(`<c t="s"><v>%d</v></c>`, i))
	}
	b.save(t)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	corpus, err := records.Open([]string{"in.xlsx"}, batch.Options{})
	recordstest.Check(t, err)
	defer corpus.Close()
	for record, err := range corpus.Records(t.Context()) {
		recordstest.Check(t, err)
		if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
			t.Fatal(left, err)
		}
		if record.Text != want[0] {
			t.Fatalf("row %d has other text", record.Line)
		}
		want = want[1:]
	}
	if len(want) > 0 {
		t.Errorf("%d rows are missing", len(want))
	}
}
