package records_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/internal/testenv"
)

func TestKaggleSpam(t *testing.T) {
	path := testenv.Shared(t, "data/classify/sms/kaggle-spam.csv")
	options := batch.Options{Labels: batch.LabelsRequired}
	_, _, err := recordstest.ReadAll(t, options, path)
	recordstest.WantError(t, err, "--text-column and --label-column", "Go until jurong point")
	options.TextColumns, options.LabelColumn = []string{"v2"}, "v1"
	_, _, err = recordstest.ReadAll(t, options, path)
	recordstest.WantError(t, err, "line 7", "--encoding")
	options.Encoding = "windows-1252"
	all, warnings, err := recordstest.ReadAll(t, options, path)
	// The counts are those of pandas.
	if err != nil || len(all) != 5572 || !strings.Contains(warnings, "in 50 rows, the text spills") {
		t.Fatalf("%d records, error %v, warnings %s", len(all), err, warnings)
	}
	if got := all[1038].Text; !strings.HasSuffix(got, `ViVa.. GM,GN,GE,GNT:-)"`) {
		t.Errorf("a text that spills is %q", got)
	}
}

func inUTF16(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func gzipped(text string) string {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return buffer.String()
}

func inZstd(text string) string { return string(zstd.EncodeTo(nil, []byte(text))) }

// longWindow is a line as zstd --long=31 compresses it from a pipe.
const longWindow = "\x28\xb5\x2f\xfd\x04\xa8\xd1\x00\x00Paris vaut bien une messe\n\xd5\x84\xb3\xe2"

func TestUntidyFilesReadLikeTheCleanOne(t *testing.T) {
	const (
		clean = "text,label\n\"Oui, \"\"très\"\"\nbien\",café\nno; 😀,tea\n"
		jsonl = `{"text":"Oui, \"tr\u00e8s\"\nbien","label":"café"}` + "\n" + `{"label":"tea","text":"no; \ud83d\ude00"}` + "\n"
	)
	want := []string{"café|Oui, \"très\"\nbien", "tea|no; 😀"}
	array := "[" + strings.Replace(jsonl, "}\n", "},", 1) + "]"
	semicolons := "text;label\n\"Oui, \"\"très\"\"\nbien\";café\n\"no; 😀\";tea\n"
	tabs := "text\tlabel\n\"Oui, \"\"très\"\"\nbien\"\tcafé\nno; 😀\ttea\n"
	for name, content := range map[string]string{
		"clean.csv":           clean,
		"CAPITALS.CSV":        clean,
		"bom.csv":             "\uFEFF" + clean,
		"utf16le.csv":         inUTF16("\uFEFF"+clean, false),
		"utf16be.tsv":         inUTF16("\uFEFF"+tabs, true),
		"crlf.csv":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr-cr-lf.csv":        strings.NewReplacer("label\n", "label\r\r\n", "café\n", "café\r\r\n", "tea\n", "tea\r\r\n").Replace(clean),
		"wide-title.csv":      "Drinks,May 2024\n\n" + strings.Replace(clean, "text,label", "Review,Category", 1),
		"named-title.csv":     "Feedback\n" + clean,
		"cr.csv":              strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons.csv":      semicolons,
		"tabs.csv":            tabs,
		"sep.csv":             "sep=;\r\n" + semicolons,
		"sep-comma.csv":       "sep=,\nid,text,label\n1,\"Oui, \"\"très\"\"\nbien\",café\n2,no; 😀,tea\n",
		"spaced.csv":          strings.NewReplacer(",label", ", label", ",café", ", café", ",tea", ", tea").Replace(clean),
		"empty-rows.csv":      "\n,\n" + strings.Replace(clean, "café\n", "café\n\n , \n", 1) + ",\n\n",
		"title.csv":           "Drinks, by mood\n\n" + clean,
		"padded-title.csv":    "Drinks;\nMay 2024;\n" + semicolons,
		"no-last-newline.csv": strings.TrimSuffix(clean, "\n"),
		"decomposed.csv":      strings.Replace(clean, "café", "cafe\u0301", 1),
		"names.csv":           strings.Replace(clean, "text,label", `" Review Text ", CATEGORY`, 1),
		"pandas-index.csv":    ",text,label\n0,\"Oui, \"\"très\"\"\nbien\",café\n1,no; 😀,tea\n",
		"trailing-commas.csv": strings.Replace(clean, "tea", "tea,,", 1),
		"packed.csv.gz":       gzipped(clean[:20]) + gzipped(clean[20:]),
		"padded.csv.gz":       gzipped(clean[:20]) + "\x00\x00" + gzipped("") + gzipped(clean[20:]) + strings.Repeat("\x00", 9000),
		"unpacked.csv.gz":     clean,
		"packed.csv.zst":      inZstd(clean),
		"clean.jsonl":         jsonl,
		"windows.jsonl":       "\uFEFF\r\n" + strings.ReplaceAll(jsonl, "}\n", "}\r\n\r\n"),
		"lines.json":          jsonl,
		"array.json":          array,
		"array.jsonl":         array,
		"indented.json":       strings.NewReplacer("[", "[\n ", "{", "{\n  ", "}", "\n }").Replace(array),
		"jq.jsonl":            strings.ReplaceAll(jsonl, "{", "{\n  "),
	} {
		t.Run(name, func(t *testing.T) {
			recordstest.InTempDir(t, name, content)
			got, _, err := recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired}, name)
			recordstest.Check(t, err)
			if diff := cmp.Diff(want, recordstest.Brief(got)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestReading(t *testing.T) {
	labelled, wide := batch.Options{Labels: batch.LabelsRequired}, strings.Repeat("x", 2*batch.Size)
	for _, test := range []struct {
		name, content string
		options       batch.Options
		want          []string
		warning       string
	}{
		{name: "blank-lines-count.txt", content: "a\r\n\r\n b\rc \nd", want: []string{"|a", "|", "| b\rc ", "|d"}},
		{name: "old-mac.txt", content: "a\rb\r", want: []string{"|a", "|b"}},
		{name: "stray-cr.txt", content: "a\r" + wide + "\r\nb\r\n", want: []string{"|a\r" + wide, "|b"}},
		{
			name: "large-mac.txt", content: strings.Repeat(wide+"\r", 10), want: slices.Repeat([]string{"|" + wide}, 10),
			warning: "taking carriage returns for line ends",
		},
		{
			name: "end-to-end.csv", content: "text,label\na,x\ntext,label\nb,y\n", options: labelled, want: []string{"x|a", "y|b"},
			warning: "passed over 1 repeated header (first at end-to-end.csv, line 3)",
		},
		{name: "empty.txt"},
		{name: "empty.txt.gz", content: gzipped("")},
		{name: "long-window.txt.zst", content: longWindow, options: batch.Options{MaxExpandedSize: 8192 << 20}, want: []string{"|Paris vaut bien une messe"}},
		{name: "empty.csv", options: labelled},
		{name: "empty.json", content: " [ ]\n", options: labelled},
		{name: "latin.txt", content: "caf\xe9 \x80\n", options: batch.Options{Encoding: "Latin-1"}, want: []string{"|café €"}},
		{name: "unmarked.txt", content: inUTF16("hi\n", false), options: batch.Options{Encoding: "utf-16le"}, want: []string{"|hi"}},
		{name: "csv.txt", content: "id,text", options: batch.Options{Format: batch.Text}, want: []string{"|id,text"}},
		{name: "replacement.txt", content: inUTF16("a\uFFFD\n", false), options: batch.Options{Encoding: "utf-16le"}, want: []string{"|a\uFFFD"}},
		{name: "marked.txt", content: "\uFEFFa\uFFFD\n", options: batch.Options{Encoding: "big5"}, want: []string{"|a\uFFFD"}},
		{name: "paths.tsv", content: "id\ttext\n1\tC:\\new\n2\tC:\\Users\n", want: []string{`|C:\new`, `|C:\Users`}, warning: "read as ordinary text"},
		{
			name: "fasttext.train", content: "__label__a one two\n\n__label__a __label__b x__label__y\nend __label__c\n",
			options: labelled, want: []string{"a|one two", "a,b|x__label__y", "c|end"},
		},
		{name: "one-column.csv", content: "text\na, b; c\n\"\"\n\n\"d,\ne\"\n", want: []string{"|a, b; c", "|", "|", "|d,\ne"}},
		{name: "blank.ft", content: "__label__a one\n\n \ntwo\n", want: []string{"|one", "|", "|", "|two"}},
		{name: "inner-quotes.csv", content: "id,text\n1,a 5\" disk\n2, \"b, c\"\n", want: []string{`|a 5" disk`, "|b, c"}},
		{
			name: "unquoted.tsv", content: "label\ttext\na\t\"No,\" he said\nb\t\"never closed\nc\tend\n",
			options: labelled, want: []string{`a|"No," he said`, `b|"never closed`, "c|end"},
		},
		{
			name: "literal.tsv", content: "label\ttext\na\t\"open\nb\tshut\"\n",
			options: batch.Options{Quoting: batch.QuotingNone}, want: []string{`|"open`, `|shut"`},
		},
		{
			name: "headless.tsv", content: "en\tthe text\nfr\ttext\n", want: []string{"en|the text", "fr|text"},
			options: batch.Options{Labels: batch.LabelsRequired, NoHeader: true, TextColumns: []string{"2"}, LabelColumn: "1"},
		},
		{
			name: "maybe-headless.csv", content: "en,one\nfr,deux\n", options: batch.Options{TextColumns: []string{"2"}},
			want: []string{"|deux"}, warning: `line 1: taking "en,one" for the header; if it is a record, give --no-header`,
		},
		{
			name: "misleading.csv", content: "a;b\n1;Dear Jo\n2;read my, message, please\n", options: batch.Options{TextColumns: []string{"2"}},
			want: []string{"|Dear Jo", "|read my, message, please"}, warning: `taking "a;b" for the header`,
		},
		{
			name: "index.csv", content: ",v1,v2\n0,question,a\n1,answer,b\n", options: batch.Options{TextColumns: []string{"3"}},
			want: []string{"|a", "|b"}, warning: `taking ",v1,v2" for the header`,
		},
		{
			name: "gap.csv", content: "Kind,Answer\nbug,a\n\nfeedback,b\nbug,c\n", options: batch.Options{TextColumns: []string{"2"}},
			want: []string{"|a", "|b", "|c"}, warning: `taking "Kind,Answer" for the header`,
		},
		{name: "commas.csv", content: "text\na\nHi, text\nb, c\n", want: []string{"|a", "|Hi, text", "|b, c"}},
		{
			name: "given-commas.csv", content: "Answer\na\nHi, message\nb, c\n", options: batch.Options{TextColumns: []string{"Answer"}},
			want: []string{"|a", "|Hi, message", "|b, c"},
		},
		{
			name: "spelled-lists.tsv", options: labelled, want: []string{"x,y|a", "it's,é|b", "x,y|c", "8,20|d", "|e", "[deleted]|f"},
			content: "text\tlabel\na\t['x', 'y']\nb\t[\"it's\",\"\\u00e9\"]\nc\t['x' \"y\"]\nd\t[8, 20]\ne\t[]\nf\t[deleted]\n",
		},
		{
			name: "interval.tsv", content: "text\tlabel\na\t[0,5]\n", options: labelled,
			want: []string{"[0,5]|a"}, warning: "looks like a list",
		},
		{
			name: "joined.csv", content: "Title,Body,y\na,b,1\n,c,2\n", want: []string{"1|a b", "2|c"},
			options: batch.Options{Labels: batch.LabelsRequired, TextColumns: []string{"title", "2"}}, warning: `labels from "y"`,
		},
		{
			name: "tags.csv", content: "text,tags\na,x| y\nb,\n", want: []string{"x,y|a", "|b"},
			options: batch.Options{Labels: batch.LabelsRequired, LabelSeparator: "|"},
		},
		{
			name: "alike.csv", content: "text,label\na,Spam\nb,spam \nc,ham\nd,Spam\n", options: labelled,
			want: []string{"Spam|a", "spam|b", "ham|c", "Spam|d"}, warning: `"Spam" (2 records), "spam" (1 record)`,
		},
		{
			name: "types.jsonl", options: labelled, want: []string{"1|a", "1|", "true|7", "x,2.5|b c", "|\uFFFD"},
			content: `{"text":"a","label":1}
				{"text":null,"label":1.0,"score":NaN}
				{"text":7,"label":true}
				{"text":["b","c"],"label":["x",2.5]}
				{"text":"\ud83d","label":[]}`,
		},
		{
			name: "paths.jsonl", content: `{"a":{"b":"x"},"a.c":"y","turns":[{"say":"z"}],"meta":{"Kind":"k"}}`, want: []string{"k|x y z"},
			options: batch.Options{Labels: batch.LabelsRequired, TextColumns: []string{"a.b", "a.c", "turns.0.say"}, LabelColumn: "meta.kind"},
		},
		{name: "list.json", content: `{"texts":["a","b"]}`, want: []string{"|a b"}, warning: `"texts" is a list`},
		{name: "nested.jsonl", content: `{"n":1,"tweet":{"full_text":"x"}}`, want: []string{"|x"}},
		{name: "strings.json", content: `["a", "b]\""]`, want: []string{"|a", `|b]"`}},
		{
			name: "crawl.jsonl", content: "<html>\n{\"text\":\"a\"}\n{\"text\":\"\xff\"}\n{\"text\":\"b\n{\"text\":\"c\"}", options: batch.Options{Lenient: true},
			want: []string{"|a", "|c"}, warning: "3 broken records of 5 left out; the first is at crawl.jsonl, line 1",
		},
		{
			name: "crawl.csv", content: "id,text\n1,\"open\n2,b\n3,\"c\"\n4,d,e\n5,f\n", options: batch.Options{Lenient: true},
			want: []string{"|b", "|c", "|f"}, warning: "2 broken records of 5",
		},
		{
			name: "long.txt", content: "a\n" + strings.Repeat("x", 5*batch.Size) + "\nb\n" + strings.Repeat("y", 101) + "\nc", want: []string{"|a", "|b", "|c"},
			options: batch.Options{Lenient: true, MaxRecordSize: 100}, warning: "2 broken records of 5 left out; the first is at long.txt, line 2",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			recordstest.InTempDir(t, test.name, test.content)
			got, warnings, err := recordstest.ReadAll(t, test.options, test.name)
			recordstest.Check(t, err)
			if diff := cmp.Diff(test.want, recordstest.Brief(got)); diff != "" {
				t.Error(diff)
			}
			if !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
				t.Errorf("warnings %q, want %q", warnings, test.warning)
			}
		})
	}
}

func TestRefusalsNamePlaceAndRemedy(t *testing.T) {
	labelled := batch.Options{Labels: batch.LabelsRequired}
	long := strings.Repeat("text\n", 3*batch.Size)
	for _, test := range []struct {
		name, content string
		options       batch.Options
		place, remedy string
	}{
		{"latin.csv", "id,text\n1,\"a\nb\xe9\"\n", batch.Options{}, "line 3: byte 0xE9", "--encoding"},
		{"latin-header.csv", "\ntext,cat\xe9gorie\na,b\n", batch.Options{}, "line 2", "--encoding"},
		{"late.txt", long + "\xff", batch.Options{}, fmt.Sprint("line ", 3*batch.Size+1), "--encoding"},
		{"marked.txt", "\uFEFFa\n\xe9\n", batch.Options{}, "line 2", "--encoding"},
		{"unmarked.txt", inUTF16("hello\nyou\n", false), batch.Options{}, "line 1", "--encoding utf-16le"},
		{"quote.csv", "id,text\n1,a\n2,\"b\n3,c\n", batch.Options{}, "line 3", "double any quote"},
		{"wide.csv", "id,text\n1,a,b\n", batch.Options{}, "line 2: the row has 3 cells", "put quotes"},
		{"narrow.csv", "text,label\na\nb,c\n", batch.Options{}, "line 2: the row has 1 cell", "line break"},
		{"joined.tsv", "label\ttext\na\t\"open\nb\tshut\"\n", batch.Options{}, "line 2", "--quoting none"},
		{"unlabelled.csv", "text,label\na,x\nb,\n", labelled, "line 3", "no label"},
		{"unclear.csv", "v1,v2\nham,Go on\n", labelled, `2  v2                "Go on"`, "--text-column and --label-column"},
		{"two-texts.csv", "body,review\na,b\n", batch.Options{}, `body              "a"`, "--text-column"},
		{"twice.csv", "text,text\na,b\n", batch.Options{TextColumns: []string{"text"}}, "2 columns", "with a number"},
		{"typo.csv", "a,b\n1,2\n", batch.Options{TextColumns: []string{"c"}}, `no column "c"`, "--text-column"},
		{"typo.jsonl", `{"a":"x"}`, batch.Options{TextColumns: []string{"c"}}, `first records have no field "c"`, "as null"},
		{"wrapped.json", `{"data":[{"text":"a"}]}`, batch.Options{}, "which column", "jq -c"},
		{"syntax.jsonl", "{\"text\":\"a\"}\n{'text':1}\n", batch.Options{}, "line 2", "double quotes"},
		{"absent.jsonl", "{\"text\":\"a\"}\n{\"txt\":\"b\"}\n", batch.Options{}, "line 2", `no "text"`},
		{"repeated.jsonl", `{"text":"a","text":"b"}`, batch.Options{}, "line 1", "twice"},
		{"deep.jsonl", `{"text":"a","b":` + strings.Repeat("[", 1e6), batch.Options{}, "line 1", "--max-json-depth"},
		{"inner.json", "[\n{\"text\":\"a\"},\n{\"text\":\n b}]", batch.Options{}, "line 4", "expected a value"},
		{"comma.json", "[\"a\"\n\n\"b\"]", batch.Options{}, "line 3", "expected a comma"},
		{"cut.json", "[\"a\",\n\"b\"", batch.Options{Lenient: true}, "line 2", "cut short"},
		{"after.json", "[\"a\"]\n[\"b\"]", batch.Options{}, "line 2", "one array"},
		{"long.txt", "a\n" + strings.Repeat("x", 1e6), batch.Options{MaxRecordSize: 1e5}, "line 2", "--max-record-size"},
		{"cut.txt.gz", gzipped(long)[:100], batch.Options{Lenient: true}, "cut short", "download"},
		{"cut.txt.zst", inZstd(long)[:30], batch.Options{}, "cut short", "download"},
		{"window.txt.zst", inZstd(long), batch.Options{MaxExpandedSize: 1e4}, "a window of", "--max-expanded-size 4MiB"},
		{"later-window.txt.zst", inZstd("a\n") + longWindow, batch.Options{}, "a window of over 128 MiB", "--max-expanded-size"},
		{"long-window.txt.zst", longWindow, batch.Options{}, "a window of 2.0 GiB", "--max-expanded-size 8192MiB"},
		{"empty.txt.gz", "", batch.Options{Lenient: true}, "empty or cut short", "download"},
		{"empty.jsonl.zst", "", batch.Options{}, "empty or cut short", "download"},
		{"begun.csv.zst", "\x28\xb5", batch.Options{}, "empty or cut short", "download"},
		{"reserved.txt.gz", strings.Repeat("\x00", 512), batch.Options{}, "empty or cut short", "download"},
		{"header.txt.gz", gzipped("a\n") + gzipped("b\n")[:10], batch.Options{}, "cut short", "download"},
		{"trailer.txt.gz", gzipped("a\n") + "\x00<html>Not found</html>", batch.Options{}, "damaged", "download"},
		{"plain.txt", "a\n", labelled, "no labels", "--input-format"},
		{"columns.txt", "a b\n", batch.Options{TextColumns: []string{"a"}}, "--text-column does not apply", "--input-format"},
		{"undefined.csv", "id,text\n1,a\n2,b\x81\n", batch.Options{Encoding: "windows-1252"}, "line 3", "no character of windows-1252"},
		{"undefined.txt", "a\xff\xff", batch.Options{Encoding: "shift_jis", Whole: true}, "no character of shift_jis", "--encoding"},
		{"dump.tsv", "id\ttext\n1\tone\\ntwo\n", batch.Options{Lenient: true}, "line 2", "--quoting backslash"},
		{"late-null.tsv", "id\ttext\n" + strings.Repeat("1\ta\n", batch.Size) + "2\t\\N\n", batch.Options{}, fmt.Sprint("line ", batch.Size+2), "--quoting backslash"},
		{"reordered.csv", "text,label\na,x\nlabel,text\ny,b\n", batch.Options{Lenient: true}, "line 3", "another order"},
		{"shifted.csv", "text,label,\nWell, no,x\n", labelled, "line 2", "quotes around the text"},
		{"headless.csv", "The room was very clean\nThe food was cold\n", batch.Options{}, "line 1", "--no-header"},
		{"headless-labels.csv", "ham,Hi\nspam,Win\nham,Bye\n", batch.Options{TextColumns: []string{"2"}}, "line 1", "--no-header"},
		{"headless-ids.csv", "1,Hi\n2,Bye\n", batch.Options{TextColumns: []string{"2"}}, "line 1", "--no-header"},
		{"two-labels.csv", "text,topic,category\na,b,c\n", batch.Options{Labels: batch.LabelsOptional}, `"topic" and "category"`, "--label-column"},
		{"old.xls", "", batch.Options{}, "cannot read", "save it as .xlsx"},
	} {
		t.Run(test.name, func(t *testing.T) {
			recordstest.InTempDir(t, test.name, test.content)
			_, _, err := recordstest.ReadAll(t, test.options, test.name)
			recordstest.WantError(t, err, test.name, test.place, test.remedy)
		})
	}
}

func TestRecordsKnowTheirPlace(t *testing.T) {
	recordstest.InTempDir(t, "a.csv", "Title\n\nID,text\nx,\"1\n2\"\n\ny,3\n", "b.jsonl", "\n{\"id\":7,\"text\":\"4\"}\n")
	got, _, err := recordstest.ReadAll(t, batch.Options{}, "a.csv", "b.jsonl")
	recordstest.Check(t, err)
	want := []records.Record{
		{Text: "1\n2", ID: "x", Number: 1, File: "a.csv", Line: 4},
		{Text: "3", ID: "y", Number: 2, File: "a.csv", Line: 7},
		{Text: "4", ID: "7", Number: 3, File: "b.jsonl", Line: 2},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFolders(t *testing.T) {
	recordstest.InTempDir(t,
		"mail/ham/1.txt", "a\r\nb", "mail/spam/2019/2.gz", gzipped("c"), "mail/spam/.DS_Store", "\xff", "mail/README", "d",
		"parts/0.csv", "text\ne\n", "parts/1.jsonl", `{"text":"f"}`, "parts/_SUCCESS", "")
	for _, test := range []struct {
		path    string
		options batch.Options
		want    []string
	}{
		{"mail", batch.Options{Labels: batch.LabelsRequired}, []string{"ham|a\nb", "spam|c"}},
		{"mail", batch.Options{}, []string{"|d", "|a\nb", "|c"}},
		{"parts", batch.Options{}, []string{"|e", "|f"}},
		{"parts/0.csv", batch.Options{Whole: true}, []string{"|text\ne\n"}},
	} {
		got, _, err := recordstest.ReadAll(t, test.options, test.path)
		recordstest.Check(t, err)
		if diff := cmp.Diff(test.want, recordstest.Brief(got)); diff != "" {
			t.Error(test.path, diff)
		}
	}
}

func TestFoldersThatWouldBeMisread(t *testing.T) {
	recordstest.InTempDir(t,
		"mixed/0.csv", "text\na\n", "mixed/notes.txt", "b",
		"mail/ham/1.txt", "a", "mail/stray.txt", "b", "latin/1.txt", "\x81")
	_, _, err := recordstest.ReadAll(t, batch.Options{}, "mixed")
	recordstest.WantError(t, err, "0.csv", "notes.txt", "name the files")
	_, _, err = recordstest.ReadAll(t, batch.Options{Encoding: "latin1"}, "latin")
	recordstest.WantError(t, err, "1.txt", "--encoding")
	_, _, err = recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired}, "mail")
	recordstest.WantError(t, err, "stray.txt", "no label")
	got, warnings, err := recordstest.ReadAll(t, batch.Options{Labels: batch.LabelsRequired, KeepUnlabelled: true}, "mail")
	if err != nil || len(got) != 1 || !strings.Contains(warnings, "leaving out 1 file") {
		t.Errorf("%d records, error %v, warnings %s", len(got), err, warnings)
	}
}

func TestLines(t *testing.T) {
	recordstest.InTempDir(t, "words.tsv.zst", inZstd("\uFEFF\"a\t1\r\n\nb\t2\n\xff"))
	var got []string
	var failure error
	for line, err := range records.Lines("words.tsv.zst", batch.Options{}) {
		failure = err
		if err == nil {
			got = append(got, fmt.Sprint(line.Number, ":", line.Text))
		}
	}
	if diff := cmp.Diff([]string{"1:\"a\t1", "2:", "3:b\t2"}, got); diff != "" {
		t.Error(diff)
	}
	recordstest.WantError(t, failure, "words.tsv.zst, line 4", "--encoding")
}
