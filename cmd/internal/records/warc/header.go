package warc

import (
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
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

// get returns the first value of a field.
func (h header) get(name string) string {
	value, _, _ := h.cut(name)
	return value
}

// all returns every value of a field.
func (h header) all(name string) (values []string) {
	for value, rest, found := h.cut(name); found; value, rest, found = rest.cut(name) {
		values = append(values, value)
	}
	return values
}

// cut finds a field, whose value may go on over indented lines.
func (h header) cut(name string) (value string, rest header, found bool) {
	end := 0
	for line := range strings.Lines(string(h)) {
		end += len(line)
		if len(line) <= len(name) || line[len(name)] > ':' || !strings.EqualFold(line[:len(name)], name) {
			continue
		}
		value, found = strings.CutPrefix(strings.TrimLeft(line[len(name):], " \t"), ":")
		if !found {
			continue
		}
		start := end - len(value)
		for more := range strings.Lines(string(h[end:])) {
			if more[0] != ' ' && more[0] != '\t' {
				break
			}
			end += len(more)
		}
		return strings.TrimSpace(string(h[start:end])), h[end:], true
	}
	return "", "", false
}

// recordFields is what a record's own header says.
type recordFields struct {
	kind, url, date, id         string
	contentType, identifiedType string
	truncated                   string
	segment, segmentsLength     string
}

// cutRecord is cutHeader for a record. It takes all the fields in one pass, as a page of
// WET is so quickly detected that a pass for each would show.
func cutRecord(data string) (f recordFields, block string) {
	for block = data; block != ""; {
		var line string
		line, block = batch.CutLine(block)
		name, value, isField := strings.Cut(line, ":")
		is := func(field string) bool {
			return len(name) == len(field) && (name == field || strings.EqualFold(name, field))
		}
		value = strings.TrimSpace(value)
		switch {
		case !isField && batch.IsBlank(line):
			return f, block
		case is("WARC-Type"):
			f.kind = value
		case is("WARC-Target-URI"):
			// The grammar of WARC 1.0 has angle brackets by mistake, and wget writes them.
			f.url = value
			if inside, ok := strings.CutPrefix(value, "<"); ok {
				f.url = strings.TrimSuffix(inside, ">")
			}
		case is("WARC-Date"):
			f.date = value
		case is("WARC-Record-ID"):
			f.id = value
		case is("Content-Type"):
			f.contentType = value
		case is("WARC-Identified-Payload-Type"):
			f.identifiedType = value
		case is("WARC-Truncated"):
			f.truncated = value
		case is(segmentNumber):
			f.segment = value
		case is(segmentTotal):
			f.segmentsLength = value
		}
	}
	return f, ""
}

// statusClass returns the first digit of a response's status, or 0.
func (h header) statusClass() byte {
	version, status, _ := strings.Cut(string(h), " ")
	status = strings.TrimLeft(status, " ")
	if !strings.HasPrefix(version, "HTTP/") || status == "" {
		return 0
	}
	return status[0]
}

// mediaType returns the last type that the values of Content-Type name, or "".
func mediaType(contentTypes ...string) (media string) {
	for _, value := range contentTypes {
		value = strings.Trim(value, `"',; `)
		if end := strings.IndexAny(value, "\"',; \t\r\n"); end >= 0 {
			value = value[:end]
		}
		value = strings.ToLower(value)
		switch value {
		case "*/*", "unknown/unknown", "application/unknown": // Browsers take these for none.
		default:
			if strings.Contains(value, "/") {
				media = value
			}
		}
	}
	return media
}
