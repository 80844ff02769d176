package warc

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http/httputil"
	"strings"
	"unicode/utf8"

	"github.com/andybalholm/brotli"
	"golang.org/x/net/html/charset"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// header is a first line and then lines of "Name: value", as both WARC and HTTP
// have. Unlike net/http, it reads whatever a server once sent, as browsers do.
type header string

// cutHeader splits data at its first empty line.
func cutHeader(data string) (h header, body string) {
	for rest := data; rest != ""; {
		line, after := batch.CutLine(rest)
		if batch.IsBlank(line) {
			return header(data[:len(data)-len(rest)]), after
		}
		rest = after
	}
	return header(data), ""
}

func (h header) get(name string) string {
	for line := range strings.Lines(string(h)) {
		if len(line) > len(name) && line[len(name)] == ':' && strings.EqualFold(line[:len(name)], name) {
			return strings.TrimSpace(line[len(name)+1:])
		}
	}
	return ""
}

// page is a record that holds HTML or plain text.
type page struct {
	record, response header
	contentType      string
	isHTML           bool
	body             string
}

// findPage looks for a page in a record, of which the start is enough.
func findPage(record string) (p page, found bool) {
	p.record, p.body = cutHeader(record)
	switch p.record.get("WARC-Type") {
	case "conversion":
		p.contentType = p.record.get("Content-Type")
	case "resource": // Crawlers store their logs so too, under made-up addresses.
		p.contentType = p.record.get("Content-Type")
		if url := p.url(); strings.HasPrefix(url, "metadata:") || strings.HasPrefix(url, "urn:") {
			return p, false
		}
	case "response":
		p.response, p.body = cutHeader(p.body)
		p.contentType = p.response.get("Content-Type")
		if !isSuccess(p.response) {
			return p, false
		}
	default:
		return p, false
	}
	// Servers call much HTML that is not, so what the crawler saw counts first.
	seen, sent := mediaType(p.record.get("WARC-Identified-Payload-Type")), mediaType(p.contentType)
	if seen == "" {
		seen = sent
	}
	p.isHTML = isHTML(seen) || isHTML(sent)
	return p, isHTML(seen) || seen == "text/plain"
}

func isSuccess(response header) bool {
	version, status, _ := strings.Cut(string(response), " ")
	return strings.HasPrefix(version, "HTTP/") && strings.HasPrefix(status, "2")
}

func mediaType(contentType string) string {
	name, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}

func isHTML(media string) bool { return media == "text/html" || media == "application/xhtml+xml" }

// url drops the angle brackets that the grammar of WARC 1.0 has by mistake, and wget writes.
func (p *page) url() string {
	url := p.record.get("WARC-Target-URI")
	if inside, ok := strings.CutPrefix(url, "<"); ok {
		return strings.TrimSuffix(inside, ">")
	}
	return url
}

// Parse fills r with a page's address, date, record id and text. Bytes that are not
// in the page's encoding become U+FFFD, as in a browser: no user could mend them.
func Parse(r *batch.Row) error {
	p, _ := findPage(r.Raw)
	body, err := p.unpackedBody(r.Layout.Options)
	if err != nil {
		return err
	}
	text := p.decode(body)
	if p.isHTML {
		r.Scratch = appendVisibleText(r.Scratch, text)
		text = batch.View(r.Scratch)
	}
	for _, cell := range [...]string{p.url(), p.record.get("WARC-Date"), p.record.get("WARC-Record-ID"), text} {
		r.Cells = append(r.Cells, batch.PlainValue(batch.ToValidUTF8(cell)))
	}
	return nil
}

// unpackedBody undoes what HTTP did to the body. Crawlers that undo it themselves
// may leave the headers that say it was done, so the body's own start decides.
func (p *page) unpackedBody(options *batch.Options) (string, error) {
	body := p.body
	if strings.EqualFold(p.response.get("Transfer-Encoding"), "chunked") {
		if joined, err := io.ReadAll(httputil.NewChunkedReader(strings.NewReader(body))); err == nil || len(joined) > 0 {
			body = batch.View(joined)
		}
	}
	var unpacked io.Reader
	switch coding := strings.ToLower(p.response.get("Content-Encoding")); {
	case coding == "":
		return body, nil
	case coding == "br" && !utf8.ValidString(body):
		unpacked = brotli.NewReader(strings.NewReader(body))
	case coding == "deflate" && !utf8.ValidString(body):
		// Some servers leave out zlib's wrapper, and browsers accept that.
		if inflated, err := zlib.NewReader(strings.NewReader(body)); err == nil {
			unpacked = inflated
		} else {
			unpacked = flate.NewReader(strings.NewReader(body))
		}
	default:
		expanded, err := stream.Expand(strings.NewReader(body), "", options)
		if err != nil {
			return "", cannotUnpack(err)
		}
		defer expanded.Close()
		unpacked = expanded
	}
	var whole bytes.Buffer
	_, err := whole.ReadFrom(io.LimitReader(unpacked, options.MaxRecordSize+1))
	switch wasCutOnPurpose := p.record.get("WARC-Truncated") != ""; {
	case int64(whole.Len()) > options.MaxRecordSize:
		return "", batch.TooLong(options.MaxRecordSize)
	case err != nil && !wasCutOnPurpose:
		return "", cannotUnpack(err)
	}
	return batch.View(whole.Bytes()), nil
}

func cannotUnpack(err error) error {
	for errors.Unwrap(err) != nil { // past any advice on files
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("the page that the server sent cannot be decompressed (%w)", err)
}

// The HTML standard first looks for a charset in this much of a page.
const lookedAt = 1024

// decode returns the body in UTF-8, by the rules of the HTML standard.
func (p *page) decode(body string) string {
	if !p.isHTML && !strings.Contains(p.contentType, ";") && p.response == "" {
		return body // as in WET
	}
	encoding, name, isCertain := charset.DetermineEncoding([]byte(body[:min(len(body), lookedAt)]), p.contentType)
	// windows-1252 is also the guess for any page that starts in ASCII.
	if !isCertain && name == "windows-1252" {
		if isUTF8UpToCut(body) {
			name = "utf-8"
		} else if p.isHTML {
			encoding, name, _ = charset.DetermineEncoding(metaWithCharset(body), "")
		}
	}
	if name != "utf-8" {
		body, _ = encoding.NewDecoder().String(body) // Decoders replace what they cannot read.
	}
	return strings.TrimPrefix(body, "\uFEFF")
}

// isUTF8UpToCut allows for a crawler that stopped reading in the middle of a character.
func isUTF8UpToCut(body string) bool {
	for start := len(body) - 1; start >= max(len(body)-utf8.UTFMax, 0); start-- {
		if !utf8.FullRuneInString(body[start:]) && strings.ContainsFunc(body[:start], func(char rune) bool { return char >= utf8.RuneSelf }) {
			return utf8.ValidString(body[:start])
		}
	}
	return utf8.ValidString(body)
}
