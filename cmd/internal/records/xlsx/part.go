package xlsx

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// mostDepth is far beyond the nesting in any workbook.
const mostDepth = 100

// part is one XML file of a workbook, read in bounded memory.
type part struct {
	io.Closer
	name    string
	decoder *xml.Decoder
	input   io.LimitedReader // renewed for each token
	room    int64            // for a token, a text or a row
	depth   int
	buffer  []byte
}

func (w *workbook) open(name string) (*part, error) {
	file := w.files[strings.ToLower(name)]
	if file == nil {
		return nil, damaged(fmt.Sprintf("the part %s is missing", batch.Excerpt(name)))
	}
	content, err := file.Open()
	if err != nil {
		return nil, damaged(err)
	}
	// A row that is too long by the user's own limit is still read, to be a broken record.
	p := &part{Closer: content, name: name, room: max(w.options.MaxRecordSize, batch.DefaultMaxRecordSize)}
	p.input.R = content
	p.decoder = xml.NewDecoder(bufio.NewReader(&p.input))
	p.decoder.CharsetReader = charset.NewReaderLabel
	return p, nil
}

// each visits the elements of a part, at any depth.
func (w *workbook) each(name string, visit func(*part, xml.StartElement) error) error {
	p, err := w.open(name)
	if err != nil {
		return err
	}
	defer func() { _ = p.Close() }()
	for {
		element, err := p.next(0)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(p, element); err != nil {
			return err
		}
	}
}

// token returns io.EOF at the end of the part, or of the open element at the given depth.
func (p *part) token(within int) (xml.Token, error) {
	if p.depth < within {
		return nil, io.EOF
	}
	p.input.N = p.room
	token, err := p.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		p.depth++
	case xml.EndElement:
		p.depth--
	}
	switch {
	case p.input.N == 0:
		return nil, batch.TooLong(p.room)
	case p.depth > mostDepth:
		return nil, damaged(p.name + " is nested too deeply")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, damaged(fmt.Sprintf("%s: %v", p.name, err))
	}
	return token, err
}

// next returns the next element inside the open one at the given depth, or io.EOF.
func (p *part) next(within int) (xml.StartElement, error) {
	for {
		token, err := p.token(within)
		if element, ok := token.(xml.StartElement); ok || err != nil {
			return element, err
		}
	}
}

// appendContent appends the characters in the element that has just started.
func (p *part) appendContent(dst []byte) ([]byte, error) {
	for within := p.depth; ; {
		token, err := p.token(within)
		if err != nil {
			return dst, ignoreEOF(err)
		}
		characters, _ := token.(xml.CharData)
		dst = append(dst, characters...)
		if int64(len(dst)) > p.room {
			return nil, batch.TooLong(p.room)
		}
	}
}

// richText joins the runs of the string that has just started, without the guides to
// pronunciation that Japanese Excel adds.
func (p *part) richText() (string, error) {
	p.buffer = batch.KeepSmall(p.buffer)
	for within := p.depth; ; {
		element, err := p.next(within)
		switch element.Name.Local {
		case "t":
			start := len(p.buffer)
			p.buffer, err = p.appendContent(p.buffer)
			if err == nil {
				p.buffer = append(p.buffer[:start], unescape(batch.View(p.buffer[start:]))...)
			}
		case "rPh":
			_, err = p.appendContent(nil)
		}
		if err != nil {
			return string(p.buffer), ignoreEOF(err)
		}
	}
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// unescape decodes _x000D_ and its like, in which workbooks hold the code units of
// UTF-16 that XML cannot.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	var decoded []byte
	for text != "" {
		char, rest, ok := cutEscape(text)
		if !ok {
			decoded, text = append(decoded, text[0]), text[1:]
			continue
		}
		if low, afterPair, _ := cutEscape(rest); utf16.DecodeRune(char, low) != utf8.RuneError {
			char, rest = utf16.DecodeRune(char, low), afterPair
		}
		decoded, text = utf8.AppendRune(decoded, char), rest
	}
	return string(decoded)
}

func cutEscape(text string) (unit rune, rest string, ok bool) {
	const size = len("_x000D_")
	if len(text) < size || text[:2] != "_x" || text[size-1] != '_' {
		return 0, text, false
	}
	number, err := strconv.ParseUint(text[2:size-1], 16, 16)
	return rune(number), text[size:], err == nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func isTrue(value string) bool { return value == "1" || value == "true" }
