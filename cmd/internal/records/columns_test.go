package records_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
)

// reading is a file, and its records or else a part of the error.
type reading struct {
	name, content string
	options       batch.Options
	want          []string
	warning, err  string
}

func checkReadings(t *testing.T, tests []reading) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			recordstest.InTempDir(t, test.name, test.content)
			got, warnings, err := recordstest.ReadAll(t, test.options, test.name)
			if test.err != "" {
				recordstest.WantError(t, err, test.name, test.err)
				return
			}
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

func TestAGuessIsNeverNumbers(t *testing.T) {
	checkReadings(t, []reading{
		{name: "named.tsv", content: "rating\tverified\tfeedback\n5\tWorks well\t1\n1\tBroke\t0\n", err: `"feedback" holds numbers`},
		{name: "named.jsonl", content: `{"a":"x","b":"y","feedback":null}` + "\n" + `{"feedback":true}`, err: `"feedback" holds numbers`},
		{name: "left.csv", content: "id;price\n1;1 234,50 €\n2;NA\n3;-1.5e3\n", err: `"price" holds numbers`},
		{name: "first-choice.csv", content: "id,text\n1,4\nid,text\n2,5\n", err: `"text" holds numbers`},
		{name: "only.csv", content: "phone\n+49 30 1234\n030/55 66\n", want: []string{"|+49 30 1234", "|030/55 66"}, warning: "for the header"},
		{name: "only.jsonl", content: `{"text":"42"}` + "\n" + `{"text":"17"}`, want: []string{"|42", "|17"}},
		{name: "only-headless.csv", content: "+49 30 1234\n030/55 66\n030/77 88\n", err: "--no-header"},
		{name: "next-best.csv", content: "feedback,review\n1,a\n0,b\n", want: []string{"|a", "|b"}},
		{name: "first-row.csv", content: "n,comment\n1,10\n2,good\n", want: []string{"|10", "|good"}},
		{name: "first-row.jsonl", content: `{"said":10}` + "\n" + `{"said":"good"}`, want: []string{"|10", "|good"}},
		{name: "one-row.jsonl", content: `{"text":42}`, want: []string{"|42"}},
		{name: "given.csv", content: "a,feedback\nx,1\n", options: batch.Options{TextColumns: []string{"feedback"}}, want: []string{"|1"}},
	})
}

func TestTitlesAndOtherProse(t *testing.T) {
	const kettle = "id,body,title\n1,Boils fast,Red kettle\n2,Browns bread,\n"
	titled, training := batch.Options{WithTitle: true}, batch.Options{WithTitle: true, Labels: batch.LabelsRequired}
	checkReadings(t, []reading{
		{name: "title.csv", content: kettle, options: titled, want: []string{"|Red kettle Boils fast", "|Browns bread"}},
		{name: "untitled.csv", content: kettle, want: []string{"|Boils fast", "|Browns bread"}, warning: `from "body", and not from "title"`},
		{name: "given.csv", content: kettle, options: batch.Options{WithTitle: true, TextColumns: []string{"body"}}, want: []string{"|Boils fast", "|Browns bread"}},
		{name: "nested.jsonl", content: `{"title":"Dr","post":{"title":"a","body":"b"}}`, options: titled, want: []string{"|a b"}},
		{name: "mail.csv", content: "Subject,Message,label\nHi,a,x\nRe,b,y\n", options: training, want: []string{"x|Hi a", "y|Re b"}},
		{name: "subject-is-label.csv", content: "text,subject\na,art\nb,law\n", options: training, want: []string{"art|a", "law|b"}, warning: `labels from "subject"`},
		{name: "section.csv", content: "text,subject,label\na,US news,x\nb,US news,x\nc,US news,x\n", options: training, want: []string{"x|a", "x|b", "x|c"}},
		{name: "prose.csv", content: "text,reply\na,We are sorry to hear that\n", want: []string{"|a"}, warning: `not from "reply"`},
		{name: "chinese.csv", content: "text,reply\na,我们很抱歉听到这个消息\n", want: []string{"|a"}, warning: `not from "reply"`},
		{
			name: "no-prose.tsv", want: []string{"|a"},
			content: "text\tkey\tlink\twhen\twho\tkind\na\tx-7Qz\thttps://example.org/a-b-c-d\tMon Apr 06 22:19:45 PDT 2009\tAnn Lee\tHome and Garden\n",
		},
	})
}

func TestProseIsReportedOnceForAllParts(t *testing.T) {
	const part = "text,reply\na,We are sorry to hear that\n"
	recordstest.InTempDir(t, "parts/0.csv", part, "parts/1.csv", part)
	_, warnings, err := recordstest.ReadAll(t, batch.Options{}, "parts")
	if err != nil || strings.Count(warnings, "\n") != 1 {
		t.Errorf("error %v, warnings %s", err, warnings)
	}
}

func TestAModelsColumns(t *testing.T) {
	plain, both := batch.Options{ModelTextColumns: []string{"text"}}, batch.Options{ModelTextColumns: []string{"title", "body"}}
	marks := batch.Options{Labels: batch.LabelsRequired, ModelLabelColumns: []string{"rude", "spam"}}
	split := batch.Options{Labels: batch.LabelsRequired, ModelLabelColumns: []string{"kinds"}, ModelLabelSeparator: "/"}
	keyed := batch.Options{ModelIDColumn: "key"}
	checkReadings(t, []reading{
		{name: "lacks.csv", content: "id,comment\n1,a\n", options: plain, err: "--text-column"},
		{name: "lacks.jsonl", content: `{"id":1,"comment":"a"}`, options: plain, err: "--text-column"},
		{name: "one.csv", content: "comment\na\n", options: both, want: []string{"|a"}},
		{name: "part.csv", content: "id,body\n1,a\n", options: both, err: `no "title"`},
		{name: "both.csv", content: "text,Body,Title\na,b,c\n", options: both, want: []string{"|c b"}},
		{name: "lines.txt", content: "a\n", options: batch.Options{ModelTextColumns: both.ModelTextColumns, ModelIDColumn: "key"}, want: []string{"|a"}},
		{name: "marks.csv", content: "text,spam,rude\na,1,1\nb,0,0\n", options: marks, want: []string{"rude,spam|a", "|b"}},
		{name: "some-marks.csv", content: "text,spam,label\na,1,x\n", options: marks, err: `no "rude"`},
		{name: "no-marks.csv", content: "text,label\na,x\n", options: marks, want: []string{"x|a"}},
		{name: "split.csv", content: "text,label,kinds\na,x,y/z\n", options: split, want: []string{"y,z|a"}},
		{name: "unsplit.csv", content: "text,label\na,y/z\n", options: split, want: []string{"y/z|a"}},
		{name: "no-key.csv", content: "id,text\n1,a\n", options: keyed, err: "--id-column"},
	})
}

func TestWhatIsRemembered(t *testing.T) {
	recordstest.InTempDir(t, "plain.csv", "ID,text,label\n1,a,x\n", "marks.csv", "key,title,body,x,y\n1,a,b,1,0\n", "lines.ft", "__label__x a\n")
	for name, test := range map[string]struct {
		options batch.Options
		want    [][]string
	}{
		"plain.csv": {want: [][]string{{"text"}, {"ID"}, {"label"}}},
		"marks.csv": {batch.Options{WithTitle: true, ModelIDColumn: "key", MarkColumns: []string{"4", "y"}}, [][]string{{"title", "body"}, {"key"}, {"x", "y"}}},
		"lines.ft":  {want: [][]string{nil, {""}, nil}},
	} {
		test.options.Labels = batch.LabelsRequired
		corpus, err := records.Open([]string{name}, test.options)
		recordstest.Check(t, err)
		for _, err := range corpus.Records(t.Context()) {
			recordstest.Check(t, err)
		}
		if diff := cmp.Diff(test.want, [][]string{corpus.TextColumns(), {corpus.IDColumn()}, corpus.LabelColumns()}); diff != "" {
			t.Error(name, diff)
		}
	}
}
