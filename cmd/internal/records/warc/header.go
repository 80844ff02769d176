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
