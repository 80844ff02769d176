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
	"github.com/klauspost/compress/zstd"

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
		"two semicolons":        response(html+";;charset=windows-1252", windows1252),
		"no semicolon":          response(html+" charset='CP1252'", windows1252),
		"two charsets":          response(html+"; charset=windows-1252; charset=koi8-r", windows1252),
		"second type":           response(html+"\r\n"+html+"; charset=windows-1252", windows1252),
		"first type":            response(html+"; charset=windows-1252\r\n"+html, windows1252),
		"joined types":          response(html+", text/html; charset=windows-1252", windows1252),
		"folded type":           response("Content-Type :\r\n text/html;\r\n\tcharset=windows-1252", windows1252),
		"XML":                   response("Content-Type: application/xhtml+xml", `<?xml version="1.0" encoding='windows-1252'?><meta charset="koi8-r"/>`+windows1252),
		"XML as HTML":           response(html, "\n"+`<?xml version="1.0" encoding="windows-1252"?>`+windows1252),
		"other meta":            response(html, `<meta name=tip content="charset=koi8-r"><meta charset=none><meta charset=latin1>`+windows1252),
		"wrong header":          response(html+"; charset=utf-8", "<meta charset=latin1>"+windows1252),
		"wrong UTF-16":          response(html+"; charset=utf-16", "<meta charset=latin1>"+windows1252),
		"mislabelled":           response(html+"; charset=iso-8859-1", page),
		"mislabelled and stray": response(html+"; charset=iso-8859-1", "<!-- äöüß \xa9 -->"+page),
		"UTF-16":                response(html, "\xff\xfe<\x00p\x00>\x00\xc7\x00a\x00 \x00c\x00o\x00\xfb\x00t\x00e\x00 \x005\x00 \x00\xac\x20"),
		"unseen bad bytes":      response(html, "<!-- \xcf\xf0\xe8\xe2\xe5\xf2 -->"+page),
		"no type":               response("Server: x", "\uFEFF<meta name=a>"+page),
		"no type, plain":        response("Content-Type: ", want),
		"no type, gzip":         response("Content-Encoding: gzip", gzipped),
		"no type, WET":          record("conversion", "", want),
		"early hints":           record("response", "", "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\n"+html+"\r\n\r\n"+page),
		"gzip twice":            response(html+"\r\nContent-Encoding: gzip, gzip", packed(gzip.NewWriter, gzipped)),
		"gzip in parts":         response(html+"\r\nContent-Encoding: gzip", packed(gzip.NewWriter, page[:4])+packed(gzip.NewWriter, page[4:])),
		"cut UTF-8":             response(html, strings.Repeat(" ", 2000)+page+"<!-- \xe2\x82"),
		"bare deflate":          response(html+"\r\nContent-Encoding: deflate", deflated[2:len(deflated)-4]),
		"entities":              response(html, "&Ccedil;a co&#251;te 5 &euro;"),
		"chunked":               response(html+"\r\nTransfer-Encoding: chunked", fmt.Sprintf("4\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n", page[:4], len(page)-4, page[4:])),
		"gzip":                  response(html+"\r\nContent-Encoding: gzip", gzipped),
		"brotli":                response(html+"\r\nContent-Encoding: br", packed(brotli.NewWriter, page)),
		"deflate":               response(html+"\r\nContent-Encoding: deflate", deflated),
		"stale headers":         response(html+"\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked", page),
		"truncated":             record("response", "WARC-Truncated: length\r\n", "HTTP/2 200\n"+html+"\nContent-Encoding: gzip\n\n"+gzipped[:len(gzipped)-8]),
		"identified":            record("response", "WARC-Identified-Payload-Type: text/html\r\n", "HTTP/1.0 200 OK\r\nno colon\r\n\r\n"+page),
	} {
		got, warnings, err := texts(t, records.Options{}, "crawl.warc", content)
		if err != nil || warnings != "" || !slices.Equal(got, []string{want}) {
			t.Errorf("%s: %q, warnings %q, error %v", name, got, warnings, err)
		}
	}
}

func TestBytesAfterACompressedBodyAreIgnored(t *testing.T) {
	want := strings.Repeat("Ça coûte 5 €. ", 3000)
	for coding, body := range map[string]string{
		"gzip": packed(gzip.NewWriter, want), "deflate": packed(zlib.NewWriter, want), "br": packed(brotli.NewWriter, want),
		"zstd": packed(func(w io.Writer) *zstd.Encoder { z, _ := zstd.NewWriter(w); return z }, want),
	} {
		fields := "Content-Type: text/plain\r\nContent-Encoding: " + coding
		for _, after := range []string{"", "\n", "\r\n", "\x00", "\x1f", "<!-- served from the cache in 0.2 s -->"} {
			got, warnings, err := texts(t, records.Options{}, "a.warc", response(fields, body+after))
			if err != nil || warnings != "" || !slices.Equal(got, []string{want}) {
				t.Errorf("%s and %q: %.40q, warnings %q, error %v", coding, after, got, warnings, err)
			}
		}
		wantUndecodable(t, response(fields, body[:len(body)-6]), "damaged")
	}
}

func wantUndecodable(t *testing.T, page, cause string) {
	t.Helper()
	got, warnings, err := texts(t, records.Options{MaxRecordSize: 100_000}, "a.warc", page+conversion("good"))
	if err != nil || !slices.Equal(got, []string{"good"}) || !strings.Contains(warnings, "1 undecodable page of 2") || !strings.Contains(warnings, cause) {
		t.Errorf("%.150q: %.80q, warnings %q, error %v", page, got, warnings, err)
	}
}

func TestGarbledPagesAreCountedAndNotRead(t *testing.T) {
	const html, russian = "Content-Type: text/html", "<p>\xd1\xe5\xe3\xee\xe4\xed\xff \xe2 \xe3\xee\xf0\xee\xe4\xe5"
	for page, cause := range map[string]string{
		response(html, russian): "declares no charset",
		response(html, "<p>Das Zimmer war sch\xf6n, und das Fr\xfchst\xfcck auch"):                     "declares no charset",
		response(html, "<p>\xbd\xf1\xcc\xec\xcc\xec\xc6\xf8\xba\xdc\xba\xc3"):                          "declares no charset",
		response(html, "<\x00p\x00>\x00H\x00i\x00"):                                                    "declares no charset",
		response(html, "\x1b$B:#F|\x1b(B"):                                                             "declares no charset",
		response(html+"; charset=utf-8", russian):                                                      `declares "utf-8"`,
		response(html+"; charset=win-1251", russian):                                                   `declares "win-1251"`,
		response(html+"; charset=iso-2022-kr", "\x1b$)C\x0e>H3g\x0f"):                                  `declares "iso-2022-kr"`,
		response(html+"\r\nTransfer-Encoding: chunked", "3\r\n<p>\r\n2\r\nmore than two\r\n0\r\n\r\n"): "damaged",
		response("Server: x", "\x01\x00\x00\x00\xfe\x80\x90"):                                          "not text",
		response("Server: x", strings.Repeat("\xff", 200_000)):                                         "no Content-Type",
	} {
		wantUndecodable(t, page, cause)
	}
}

func TestAStrayByteLeavesAPageReadable(t *testing.T) {
	for _, text := range []string{"All rights reserved", "Das Zimmer war schön", "今日は天気が良い"} {
		for _, declared := range []string{"", "<meta charset=utf-8>"} {
			got, _, err := texts(t, records.Options{}, "a.warc", response("Content-Type: text/html", strings.Repeat(" ", 2000)+declared+"\xa9 "+text))
			if err != nil || !slices.Equal(got, []string{"\uFFFD " + text + "\n"}) {
				t.Errorf("%q, error %v", got, err)
			}
		}
	}
}

// segments returns the records of a page of plain text.
func segments(id string, parts ...string) (all []string) {
	all = append(all, record("resource", "WARC-Record-ID: <"+id+">\r\nWARC-Segment-Number: 1\r\nContent-Type: text/plain\r\n", parts[0]))
	for i, part := range parts[1:] {
		fields := fmt.Sprintf("WARC-Segment-Origin-ID: <%s>\r\nWARC-Segment-Number: %d\r\n", id, i+2)
		if i+2 == len(parts) {
			fields += fmt.Sprintf("WARC-Segment-Total-Length: %d\r\n", len(strings.Join(parts, "")))
		}
		all = append(all, record("continuation", fields, part))
	}
	return all
}

func TestSegmentsAreJoined(t *testing.T) {
	a, b := segments("a", "sch\xc3", "\xb6n ", "ruhig"), segments("b", "one ", "two")
	got, warnings, err := texts(t, records.Options{}, "a.warc", a[0]+b[0]+conversion("between")+a[1]+b[1]+a[2])
	if err != nil || warnings != "" || !slices.Equal(got, []string{"between", "one two", "schön ruhig"}) {
		t.Errorf("%q, warnings %q, error %v", got, warnings, err)
	}
	for _, incomplete := range []string{a[0], a[0] + a[1], a[0] + a[2], a[0] + a[2] + a[1], a[0] + b[1]} {
		wantUndecodable(t, incomplete, "record 1: the page cannot be decoded: some of its segments")
	}
	_, warnings, _ = texts(t, records.Options{}, "a.warc", strings.Repeat(a[0], 100))
	if !strings.Contains(warnings, "100 undecodable pages") {
		t.Errorf("warnings %q", warnings)
	}
}

func TestHiddenTextIsNotRead(t *testing.T) {
	for _, page := range []string{
		"a<template><p>no<template>no</template>no</div></template> b",
		"<div>a<div HIDDEN><div>no</div><script>no</script>no</div>b</div>",
		"<p>a<p hidden>no<b>no<p>b",
		"<ul><li>a<li hidden=''>no<ul><li>no</ul><li>b</ul>",
		"<dl><dt>a<dd hidden>no<dt>b</dl>",
		"<table><tr><td>a<td hidden>no<tr hidden><td><table><tr><td>no</table></div>no<tr><td>b</table>",
		"<select><option hidden>no<option>a<option>b</select>",
		"<div>a <span hidden>no</div>b",
		"a <my-note hidden><my-icon>no</my-icon>no</my-note>b",
		"a <input hidden><img hidden><svg><path style='display:none'/></svg>b",
		`a <i style="color: red; DISPLAY : None !important">no</i><i style=visibility:hidden>no</i>b`,
		`<body hidden><i class="hidden" aria-hidden=true style="overflow:hidden;border:none">a</i> <i hidden=until-found>b</i>`,
		"<dialog>no</dialog><dialog open>a</dialog><template shadowrootmode=open>b</template>",
		"<h2 hidden>no</h3>a b",
	} {
		got, _, err := texts(t, records.Options{}, "a.warc", response("Content-Type: text/html", page))
		if err != nil || len(got) != 1 || !slices.Equal(strings.Fields(got[0]), []string{"a", "b"}) {
			t.Errorf("%s: %q, error %v", page, got, err)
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
		response("Server: x", "\x89PNG\r\n\x1a\n") +
		record("conversion", "WARC-Target-URI: https://example.com:8443/robots.txt?v=2\r\nContent-Type: text/plain\r\n", "User-agent: *") +
		response("Content-Type: video/mp4", strings.Repeat("\xff", 3<<20))
	quoting := "How a record looks:\r\n\r\n" + conversion("inner")
	for _, name := range []string{"crawl.warc.wet.gz", "no-extension"} {
		content := packed(gzip.NewWriter, others) + packed(gzip.NewWriter, conversion(quoting)+others+conversion(""))
		got, warnings, err := texts(t, records.Options{MaxRecordSize: 1000}, name, content)
		if err != nil || warnings != "" || !slices.Equal(got, []string{quoting, ""}) {
			t.Errorf("%s: %q, warnings %q, error %v", name, got, warnings, err)
		}
	}
	if _, warnings, _ := texts(t, records.Options{}, "crawl.warc", others); !strings.Contains(warnings, "none of its 11 records is a page") {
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
		{strings.Join(segments("a", strings.Repeat("x", 600), strings.Repeat("x", 600)), ""), "--max-record-size", true},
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
	f.Add(strings.Join(segments("a", "\xff\xfe<", "\x00"), "") + response("Server: x", "<meta charset=gbk><p hidden>\xbd<li>&#x80;"))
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
