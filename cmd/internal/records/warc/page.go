package warc

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// page is a record that holds HTML or plain text, or may do so.
type page struct {
	record       recordFields
	response     header
	contentTypes []string
	media        string // "" if nothing says
	body         string
}

// findPage looks for a page in a record, of which the start is enough.
func findPage(record string) (p page, found bool) {
	p.record, p.body = cutRecord(record)
	switch p.record.kind {
	case "conversion":
		p.contentTypes = []string{p.record.contentType}
	case "resource": // Crawlers store their logs so too, under made-up addresses.
		p.contentTypes = []string{p.record.contentType}
		if url := p.record.url; strings.HasPrefix(url, "metadata:") || strings.HasPrefix(url, "urn:") {
			return p, false
		}
	case "response":
		p.response, p.body = cutHeader(p.body)
		for p.response.statusClass() == '1' { // such as 103 Early Hints
			p.response, p.body = cutHeader(p.body)
		}
		p.contentTypes = p.response.all("Content-Type")
		if p.response.statusClass() != '2' {
			return p, false
		}
	default:
		return p, false
	}
	// Servers call much HTML that is not, so what the crawler saw counts first.
	seen, sent := mediaType(p.record.identifiedType), mediaType(p.contentTypes...)
	p.media = cmp.Or(seen, sent)
	if p.media == "text/plain" && isHTML(sent) {
		p.media = sent
	}
	isText := isHTML(p.media) || p.media == "text/plain" || p.media == "" && !p.isKnownBinary()
	return p, isText && !isRobotsFile(p.record.url)
}

func isHTML(media string) bool { return media == "text/html" || media == xhtml }

const xhtml = "application/xhtml+xml"

// isKnownBinary reports whether the body starts as an image, a PDF or the like does.
func (p *page) isKnownBinary() bool {
	media := http.DetectContentType([]byte(p.body[:min(len(p.body), 512)]))
	return !strings.HasPrefix(media, "text/") && media != "application/octet-stream" && p.response.get("Content-Encoding") == ""
}

func isRobotsFile(address string) bool {
	if !strings.Contains(address, "/robots.txt") {
		return false
	}
	parsed, err := url.Parse(address)
	return err == nil && parsed.Path == "/robots.txt"
}

// Parse fills r with a page's address, date, record id and text. A page that fails
// has all but its text.
func Parse(r *batch.Row) error {
	p, _ := findPage(r.Raw)
	text, err := p.read(r)
	for _, cell := range [...]string{p.record.url, p.record.date, p.record.id} {
		r.Cells = append(r.Cells, batch.PlainValue(batch.ToValidUTF8(cell)))
	}
	r.Cells = append(r.Cells, batch.PlainValue(text))
	if err != nil {
		r.ID, r.Parsed = r.Cells[r.Layout.ID.Index], true
	}
	return err
}

func (p *page) read(r *batch.Row) (string, error) {
	if p.record.awaitsSegments() {
		return "", undecodable("some of its segments are not in this file; if they are in the next, join the files with cat")
	}
	body, err := p.unpackedBody(r.Layout.Options)
	if err != nil {
		return "", err
	}
	return p.decode(body, func(content string) string {
		content = strings.TrimPrefix(content, "\uFEFF")
		if !isHTML(p.media) && (p.media != "" || !strings.HasPrefix(strings.TrimSpace(content), "<")) {
			return content
		}
		r.Scratch = appendVisibleText(r.Scratch[:0], content)
		return batch.View(r.Scratch)
	})
}

func undecodable(format string, args ...any) error {
	return fmt.Errorf("%w: %s", batch.ErrUndecodable, fmt.Sprintf(format, args...))
}
