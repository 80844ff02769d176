package warc

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	fastutf8 "github.com/segmentio/asm/utf8"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// decode returns the text that extract finds in the body, read by the first charset that
// the page declares and that fits it, or else as UTF-8.
func (p *page) decode(body string, extract func(content string) string) (string, error) {
	// Whatever such a page declares, any other charset would read it the same or garble it.
	isValid := fastutf8.Valid(unsafe.Slice(unsafe.StringData(body), len(body)))
	if isValid && (p.record.kind == "conversion" || !isShiftedOrWide(body)) {
		return extract(body), nil
	}
	var tried []string
	declared := p.declared(body)
	for _, label := range append(declared, "utf-8") {
		encoding, name := charset.Lookup(label)
		if encoding == nil || slices.Contains(tried, name) {
			continue
		}
		tried = append(tried, name)
		if !mayBeIn(name, body) {
			continue
		}
		content, err := encoding.NewDecoder().String(body) // Decoders replace what they cannot read.
		if err != nil || isShiftedOrWide(content) {
			continue
		}
		if text := extract(content); isReadable(text) {
			return text, nil
		}
	}
	if len(declared) == 0 {
		return "", undecodable("it declares no charset, and is not text in UTF-8")
	}
	return "", undecodable("it declares %s, and is not text in that or in UTF-8", batch.Excerpt(declared[0]))
}

// isShiftedOrWide knows ISO 2022, UTF-16 and binary data, which may be valid as UTF-8 too.
func isShiftedOrWide(content string) bool {
	content = strings.TrimRight(content, "\x00")
	return strings.Count(content, "\x00") > 1+len(content)/bytesPerFault || strings.Contains(content, "\x1b$")
}

// mayBeIn refuses the charsets that would read a body with no sign of failure, and wrongly.
func mayBeIn(name, body string) bool {
	switch name {
	case "utf-8":
		return true
	case "replacement", "x-user-defined":
		return false
	case "utf-16le", "utf-16be":
		return strings.Contains(body, "\x00") || strings.HasPrefix(body, "\xff\xfe") || strings.HasPrefix(body, "\xfe\xff")
	}
	sound, faults := countBeyondASCII(body)
	return sound <= soundPerFault*faults
}

// A text may have one fault, one more for so many sound characters beyond ASCII, and
// one more for so many bytes, which hardly changes it. On pages of sentences, news and posts in
// older charsets, 2 is the least with which none passes for UTF-8 with over two faults.
const soundPerFault, bytesPerFault = 2, 1000

// isReadable tells a text with stray bytes from one that was read in the wrong charset.
func isReadable(text string) bool {
	sound, faults := countBeyondASCII(text)
	return faults <= 1+sound/soundPerFault+len(text)/bytesPerFault
}

func countBeyondASCII(text string) (sound, faults int) {
	for _, char := range text {
		if char == utf8.RuneError {
			faults++
		} else if char >= utf8.RuneSelf {
			sound++
		}
	}
	return sound, faults
}

// These take what mime.ParseMediaType and encoding/xml refuse, as browsers do.
var (
	charsetParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)charset\s*=[\s"']*([\w.:-]+)`) })
	xmlDeclaration   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=[\s"']*([\w.:-]+)`) })
)

// declared returns the charsets that a page names, in the order in which browsers heed them.
func (p *page) declared(body string) (labels []string) {
	if _, name, hasMark := charset.DetermineEncoding([]byte(body[:min(len(body), 3)]), ""); hasMark {
		return []string{name}
	}
	for _, contentType := range slices.Backward(p.contentTypes) {
		labels = append(labels, find(charsetParameter(), contentType)...)
	}
	inXML := find(xmlDeclaration(), body)
	switch p.media {
	case "text/plain":
		return labels
	case xhtml:
		return slices.Concat(labels, inXML, inMeta(body))
	default:
		return slices.Concat(labels, inMeta(body), inXML)
	}
}

func find(pattern *regexp.Regexp, text string) (labels []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		labels = append(labels, match[1])
	}
	return labels
}

// inMeta reads the first meta tag that names a known charset. Browsers heed one however late it comes.
func inMeta(page string) (labels []string) {
	tokens := html.NewTokenizer(strings.NewReader(page))
	for token := tokens.Next(); token != html.ErrorToken; token = tokens.Next() {
		if token != html.StartTagToken && token != html.SelfClosingTagToken {
			continue
		}
		name, more := tokens.TagName()
		attributes := map[string]string{}
		for more && string(name) == "meta" {
			var key, value []byte
			key, value, more = tokens.TagAttr()
			attributes[string(key)] = strings.TrimSpace(string(value))
		}
		label := attributes["charset"]
		if named := find(charsetParameter(), attributes["content"]); named != nil && strings.EqualFold(attributes["http-equiv"], "content-type") {
			label = cmp.Or(label, named[0])
		}
		if label == "" {
			continue
		}
		labels = append(labels, label)
		if known, _ := charset.Lookup(label); known != nil {
			break
		}
	}
	return labels
}
