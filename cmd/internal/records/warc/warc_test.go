package warc_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/andybalholm/brotli"
	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/internal/testenv"
)

func record(kind, fields, block string) string {
	return fmt.Sprintf("WARC/1.0\r\nWARC-Type: %s\r\n%sContent-Length: %d\r\n\r\n%s\r\n\r\n", kind, fields, len(block), block)
}

func conversion(text string) string {
	return record("conversion", "WARC-Target-URI: <http://example.com/a>\r\nWARC-Date: 2024-05-18T01:58:10Z\r\nWARC-Record-ID: <urn:uuid:1>\r\nContent-Type: text/plain\r\n", text)
}

func response(fields, body string) string {
	return record("response", "", "HTTP/1.1 200 OK\r\n"+fields+"\r\n\r\n"+body)
}

func packed[W io.WriteCloser](newWriter func(io.Writer) W, text string) string {
	var buffer bytes.Buffer
	w := newWriter(&buffer)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return buffer.String()
}

func texts(tb testing.TB, options records.Options, name, content string) (all []string, warnings string, err error) {
	tb.Helper()
	recordstest.InTempDir(tb, name, content)
	found, warnings, err := recordstest.ReadAll(tb, options, name)
	for _, record := range found {
		all = append(all, record.Text)
	}
	return all, warnings, err
}

func TestEveryWayToSendAPageGivesItsText(t *testing.T) {
	const html, page, want = "Content-Type: text/html", "<p>Ça coûte 5 €", "Ça coûte 5 €\n"
	const windows1252 = "<p>\xc7a co\xfbte 5 \x80"
	gzipped, deflated := packed(gzip.NewWriter, page), packed(zlib.NewWriter, page)
	for name, content := range map[string]string{
		"WET":            conversion(want),
		"resource":       record("resource", html+"\r\n", page),
		"plain text":     response("content-type:TEXT/PLAIN", want),
		"undeclared":     response(html, page),
		"late UTF-8":     response(html, strings.Repeat(" ", 2000)+page),
		"mark":           response(html+"; charset=latin1", "\uFEFF"+page),
		"header charset": response(html+"; charset=windows-1252", windows1252),
		"meta charset":   response(html, `<meta charset="iso-8859-15"><p>`+"\xc7a co\xfbte 5 \xa4"),
		"late meta": response(html, "<script>"+strings.Repeat(" ", 2000)+`"<meta charset=koi8-r>"</script>`+
			`<META HTTP-EQUIV="Content-Type" CONTENT="text/html; CHARSET=ISO-8859-15"><p>`+"\xc7a co\xfbte 5 \xa4"),
		"no charset":    response(html, windows1252),
		"cut UTF-8":     response(html, strings.Repeat(" ", 2000)+page+"<!-- \xe2\x82"),
		"bare deflate":  response(html+"\r\nContent-Encoding: deflate", deflated[2:len(deflated)-4]),
		"entities":      response(html, "&Ccedil;a co&#251;te 5 &euro;"),
		"chunked":       response(html+"\r\nTransfer-Encoding: chunked", fmt.Sprintf("4\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n", page[:4], len(page)-4, page[4:])),
		"gzip":          response(html+"\r\nContent-Encoding: gzip", gzipped),
		"brotli":        response(html+"\r\nContent-Encoding: br", packed(brotli.NewWriter, page)),
		"deflate":       response(html+"\r\nContent-Encoding: deflate", deflated),
		"stale headers": response(html+"\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked", page),
		"truncated":     record("response", "WARC-Truncated: length\r\n", "HTTP/2 200\n"+html+"\nContent-Encoding: gzip\n\n"+gzipped[:len(gzipped)-8]),
		"identified":    record("response", "WARC-Identified-Payload-Type: text/html\r\n", "HTTP/1.0 200 OK\r\nno colon\r\n\r\n"+page),
	} {
		got, warnings, err := texts(t, records.Options{}, "crawl.warc", content)
		if err != nil || warnings != "" || !slices.Equal(got, []string{want}) {
			t.Errorf("%s: %q, warnings %q, error %v", name, got, warnings, err)
		}
	}
}

func TestHTMLGivesALineForEachBlock(t *testing.T) {
	got, _, err := texts(t, records.Options{}, "crawl.warc", response("Content-Type: text/html; charset=utf-8", `<!DOCTYPE html>
		<title>A &amp; B</title><style>p { color: red }</style><script>if (a<b) write("<p>no")</script><script src="x"/>
		<ul><li><a href="/">Home</a><li>About</ul><!-- no --><noscript><img src=x>no</noscript>
		<p>One   <b>bo</b>ld
		word<br>below</p><table><tr><td>a<td>b<tr><td>c</table><pre>d
		e</pre>cut `+"\xc3"))
	recordstest.Check(t, err)
	if diff := cmp.Diff([]string{"A & B\nHome\nAbout\nOne bold word\nbelow\na b\nc\nd\ne\ncut \uFFFD\n"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyPagesAreRecords(t *testing.T) {
	others := record("warcinfo", "", "software: x\r\n") + record("request", "", "GET / HTTP/1.1\r\n\r\n") +
		record("metadata", "Content-Type: text/plain\r\n", "x") + record("revisit", "", "") +
		record("response", "", "HTTP/1.1 404 Not Found\r\nContent-Type: text/html\r\n\r\nx") +
		record("response", "Content-Type: text/dns\r\n", "20240518\nexample.com. 1 IN A 192.0.2.1") +
		record("resource", "WARC-Target-URI: <metadata://gnu.org/software/wget/warc/wget.log>\r\nContent-Type: text/plain\r\n", "x") +
		record("response", "WARC-Identified-Payload-Type: application/pdf\r\n", "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n%PDF") +
		response("Content-Type: video/mp4", strings.Repeat("\xff", 3<<20))
	quoting := "How a record looks:\r\n\r\n" + conversion("inner")
	for _, name := range []string{"crawl.warc.wet.gz", "no-extension"} {
		content := packed(gzip.NewWriter, others) + packed(gzip.NewWriter, conversion(quoting)+others+conversion(""))
		got, warnings, err := texts(t, records.Options{MaxRecordSize: 1000}, name, content)
		if err != nil || warnings != "" || !slices.Equal(got, []string{quoting, ""}) {
			t.Errorf("%s: %q, warnings %q, error %v", name, got, warnings, err)
		}
	}
	if _, warnings, _ := texts(t, records.Options{}, "crawl.warc", others); !strings.Contains(warnings, "none of its 9 records is a page") {
		t.Errorf("warnings %q", warnings)
	}
}

func TestPagesAreWrittenWithAddressAndDate(t *testing.T) {
	recordstest.InTempDir(t, "a.wet", conversion("one\ntwo"))
	recordstest.Check(t, recordstest.Annotate(t, "out.jsonl", "a.wet"))
	recordstest.WantFile(t, "out.jsonl", `{"url":"http://example.com/a","date":"2024-05-18T01:58:10Z","record_id":"<urn:uuid:1>","text":"one\ntwo","size":7}`+"\n")
}

func TestFaultsNameTheRecord(t *testing.T) {
	good, bomb := conversion("good"), packed(gzip.NewWriter, strings.Repeat(" ", 5000))
	for _, test := range []struct {
		second, cause string
		isBroken      bool
	}{
		{good[:40], "ends inside the record", false},
		{good[:len(good)-6], "ends inside the record", false},
		{"<html>\n", "expected a line such as WARC/1.0", false},
		{"WARC/1.0\r\nContent-Length: -1\r\n\r\n", "no Content-Length", false},
		{conversion(strings.Repeat("x", 2<<20)), "--max-record-size", true},
		{response("Content-Type: text/html\r\nContent-Encoding: gzip", bomb), "--max-record-size", true},
		{response("Content-Type: text/html\r\nContent-Encoding: gzip", bomb[:20]), "cannot be decompressed", true},
	} {
		_, _, err := texts(t, records.Options{MaxRecordSize: 1000}, "a.warc", good+test.second)
		recordstest.WantError(t, err, "a.warc, record 2", test.cause)
		if !test.isBroken {
			continue
		}
		if got, _, err := texts(t, records.Options{MaxRecordSize: 1000, Lenient: true}, "a.warc", good+test.second+good); err != nil || len(got) != 2 {
			t.Errorf("%s: %q, error %v", test.cause, got, err)
		}
	}
}

// Common Crawl made the WET file from the WARC file, with an extractor of its own.
func TestOurTextAgreesWithCommonCrawls(t *testing.T) {
	all, _, err := recordstest.ReadAll(t, records.Options{},
		testenv.Shared(t, "data/cases/files/whirlwind.warc.gz"), testenv.Shared(t, "data/cases/files/whirlwind.warc.wet.gz"))
	if err != nil || len(all) != 2 || all[0].ID != "https://an.wikipedia.org/wiki/Escopete" || all[1].ID != all[0].ID || len(all[1].Text) != 4456 {
		t.Fatalf("%d records, error %v", len(all), err)
	}
	ours, theirs := strings.Join(strings.Fields(all[0].Text), ""), strings.Join(strings.Fields(all[1].Text), "")
	if diff := cmp.Diff(theirs, ours); diff != "" {
		t.Error(diff)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(conversion("a\xff") + response("Content-Type: text/html\r\nTransfer-Encoding: chunked\r\nContent-Encoding: br", "3\r\n<p>\r\n0\r\n"))
	name := f.TempDir() + "/a.warc"
	f.Fuzz(func(t *testing.T, content string) {
		recordstest.Check(t, os.WriteFile(name, []byte(content), 0o666))
		all, _, _ := recordstest.ReadAll(t, records.Options{Lenient: true, MaxRecordSize: 1 << 20}, name)
		for _, record := range all {
			if !utf8.ValidString(record.Text + record.ID) {
				t.Fatalf("%q is not UTF-8", record.Text+record.ID)
			}
		}
	})
}
