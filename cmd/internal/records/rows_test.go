package records_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
)

func TestTextThatSpills(t *testing.T) {
	const spills, joined, left = "id,text,,\n1,Yes, but no,\n2,Fine,,\n3,a,b,c\n4,d\n5,e,,\n", "the text spills", "no part of the text"
	whole := []string{"|Yes, but no", "|Fine", "|a,b,c", "|d", "|e"}
	checkReadings(t, []reading{
		{name: "guessed.csv", content: spills, want: whole, warning: "in 2 rows, " + joined},
		{name: "given.csv", content: spills, options: batch.Options{TextColumns: []string{"text"}}, want: whole, warning: joined},
		{name: "pandas.csv", content: "text;Unnamed: 1;label\na; b;x\n", want: []string{"|a; b"}, warning: joined},
		{name: "spaced.csv", content: "id, text, \n1, Yes, but no\n", want: []string{"|Yes, but no"}, warning: joined},
		{name: "every-row.csv", content: "id,text,\n1,a, b\n2,c, d\n", want: []string{"|a, b", "|c, d"}, warning: joined},
		{name: "two-commas.csv", content: "id,text,,\n1,a,, b\n", want: []string{"|a,, b"}, warning: joined},
		{name: "numbers.csv", content: "id,text,\n1,a,5\n2,b,\n3,c,\n4,d,\n5,e,3\n", want: []string{"|a", "|b", "|c", "|d", "|e"}},
		{name: "own-column.csv", content: "id,text,\n1,a,ham\n2,b,spam\n", want: []string{"|a", "|b"}},
		{name: "set-apart.csv", content: "id,text,,\n1,a,,check\n", want: []string{"|a"}, warning: left},
		{name: "after-label.csv", content: "text,label,\na,x,check\n", want: []string{"|a"}, warning: left},
		{name: "margin.tsv", content: "id\ttext\t\n1\ta\tcheck\n", want: []string{"|a"}, warning: left},
	})
}

func TestRepeatedHeaders(t *testing.T) {
	var tests []reading
	for i, again := range []string{"text,label", "\uFEFFtext,label", `"text","label"`, "\uFEFF\"text\",\"label\"", "Text, Label\r", "text,label,"} {
		tests = append(tests, reading{
			name: fmt.Sprint(i, ".csv"), content: "text,label\na,x\n" + again + "\ntext,y\nb,label\n", options: batch.Options{Labels: batch.LabelsRequired},
			want: []string{"x|a", "y|text", "label|b"}, warning: "passed over 1 repeated header",
		})
	}
	checkReadings(t, append(tests,
		reading{name: "index.csv", content: ",text,n\n0,a,1\n,text,n\n0,b,2\n", want: []string{"|a", "|b"}, warning: "1 repeated header"},
		reading{name: "one.csv", content: "text\ntext\n\uFEFFtext\na\n", want: []string{"|text", "|a"}, warning: "1 repeated header"},
	))

	recordstest.InTempDir(t, "in.csv", "id,text\n1,a\nid,text\n2,bb\n")
	recordstest.Check(t, recordstest.Annotate(t, "out.csv", "in.csv"))
	recordstest.WantFile(t, "out.csv", "id,text,size\n1,a,1\n2,bb,2\n")
}

func TestTablesAreNotTakenForLines(t *testing.T) {
	var tests []reading
	for format, contents := range map[string][]string{
		"csv": {
			"id,text", "id,text\n", "order,customer,message\n", "\uFEFF\"Review Text\";Stars\r\nGood;5\r\n", "sep=;\na;b\n",
			"id, body\n1, a\n", "Survey\n\nRoom;Comment\n1;a\n", "v1,v2\nham,Go on\nspam,Win now\n",
			",text\n0,a\n1,b\n", "Nr;Freie Antwort\n1;ja\n2;nein\n", "编号,评论\n1,很好吃\n2,太慢了\n", "text\nGood day\n",
			"Timestamp,What did you think of it?\n2020-01-01,Good\n2020-01-02,Long\n",
		},
		"tsv":   {"rating\tfeedback\n5\tGood\n"},
		"jsonl": {`{"a":1}`, "\n{\"text\":\"a\"}\n"},
		"json":  {`[{"text":"a"}]`, "[\n  {\n    \"text\": \"a\"\n  }\n]", "{\n  \"text\": \"a\"\n}", `["a", "b"]`},
	} {
		for i, content := range contents {
			tests = append(tests, reading{name: fmt.Sprint(format, i), content: content, err: "--input-format " + format + " "})
		}
	}
	for i, content := range []string{
		"Hello, text, me", "Question, answer\nCall, response", "comment,ça va", "Review, comment, post", "text\nmessage",
		"en\tGood morning\nfr\tBonjour à tous\nde\tGuten Tag", "Thanks,review it please!", "[\nsic]", "{}", "{name} is here", `["Yes"] he said`,
		"1,000 people came\n2,000 left\n3,000 stayed", "We wrote it all down\nid,text\nwas the header\nof the file\nwe lost", "你好,世界\n早上好,朋友\n晚安,月亮",
		"My system:\n\n|Item|Value|\n|---|---|\n|CPU|Eight cores|\n|RAM|Too little|",
		"Well, it fell\n1990, it rose\n1991, it held", "1\tGood morning\n2\tGood day\n3\tGood night", "Prices rose,they said\n1,000 people came",
	} {
		var want []string
		for line := range strings.SplitSeq(content, "\n") {
			want = append(want, "|"+line)
		}
		tests = append(tests, reading{name: fmt.Sprint("prose", i), content: content + "\n", want: want})
	}
	checkReadings(t, tests)
}
