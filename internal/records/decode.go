package records

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// findEncoding returns the named encoding. UTF-8 is encoding.Nop, because its
// decoder would replace the bad bytes that we report.
func findEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	found, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1))
	if err != nil || found == encoding.Replacement {
		return nil, optionErrorf("unknown --encoding %q; some known ones are utf-8, utf-16le, latin1, windows-1252, windows-1251, macintosh, shift_jis, gbk, big5 and euc-kr", name)
	}
	if found == unicode.UTF8 {
		return encoding.Nop, nil
	}
	return found, nil
}

// decode turns r into UTF-8. A byte-order mark overrides the named encoding.
func decode(r *bufio.Reader, name string) (io.Reader, error) {
	from, err := findEncoding(name)
	if err != nil {
		return nil, err
	}
	// With nothing to do, the decoder would still copy everything twice, and hold
	// back a typed line until it had three bytes.
	if first, _ := r.Peek(1); from == encoding.Nop && (len(first) == 0 || first[0] < 0xEF) {
		return r, nil
	}
	return transform.NewReader(r, unicode.BOMOverride(from.NewDecoder())), nil
}

// invalidUTF8 returns the offset of the first bad byte in text, with an error.
func invalidUTF8(text string) (int, error) {
	if utf8.ValidString(text) {
		return 0, nil
	}
	for i, char := range text {
		if char == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i, fmt.Errorf("byte 0x%02X is not UTF-8; name the file's encoding with --encoding, such as windows-1252 (Western Europe), windows-1251, shift_jis or gbk", text[i])
		}
	}
	return 0, nil
}

// startsWith looks at no more bytes than it must, so as not to wait on a pipe.
func startsWith(r *bufio.Reader, magic string) bool {
	for n := 1; n <= len(magic); n++ {
		if head, _ := r.Peek(n); string(head) != magic[:n] {
			return false
		}
	}
	return true
}

// expander is a stream with any compression undone.
type expander struct {
	*bufio.Reader
	compressed bool
	close      func()
}

// expand undoes gzip and Zstandard, which it knows by their signatures: no UTF-8
// text starts with those.
func expand(r io.Reader, options *Options) (*expander, error) {
	e := &expander{Reader: bufio.NewReader(r), close: func() {}}
	inner := &explainer{limit: options.MaxExpandedSize}
	switch {
	case startsWith(e.Reader, "\x1f\x8b"):
		stream, err := gzip.NewReader(e.Reader)
		if err != nil {
			return nil, inner.explain(err)
		}
		inner.r = stream
	case startsWith(e.Reader, "\x28\xb5\x2f\xfd"), startsWith(e.Reader, "\x50\x2a\x4d\x18"):
		// The decoder holds twice its window, and the records need room too.
		window := uint64(max(options.MaxExpandedSize/4, zstd.MinWindowSize))
		stream, err := zstd.NewReader(e.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
		if err != nil {
			return nil, err
		}
		inner.r, e.close = stream, stream.Close
	default:
		return e, nil
	}
	e.Reader, e.compressed = bufio.NewReader(inner), true
	return e, nil
}

// explainer rewords a decompressor's errors, and repeats the first one so that a
// Peek cannot swallow it.
type explainer struct {
	r     io.Reader
	limit int64
	err   error
}

func (e *explainer) Read(p []byte) (n int, err error) {
	if e.err == nil {
		if n, e.err = e.r.Read(p); e.err != nil && !errors.Is(e.err, io.EOF) {
			e.err = e.explain(e.err)
		}
	}
	return n, e.err
}

func (e *explainer) explain(err error) error {
	switch {
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return tooExpanded(e.limit)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the compressed data is cut short; copy or download the file again")
	}
	return fmt.Errorf("the compressed data is damaged (%w); copy or download the file again", err)
}

func tooExpanded(limit int64) error {
	return fmt.Errorf("it would expand to more than %s; raise --max-expanded-size if the file is sound", humanize.IBytes(uint64(limit)))
}

func tooLong(limit int64) error {
	return fmt.Errorf("the record is larger than %s; raise --max-record-size if that is intended", humanize.IBytes(uint64(limit)))
}

// notText explains the start of a file that no text format can begin with.
func notText(head string) error {
	switch {
	case strings.HasPrefix(head, "PAR1\x15"):
		return errors.New("this is a Parquet file; give --input-format parquet")
	case strings.HasPrefix(head, "PK\x03\x04"):
		return errors.New("this is a workbook or a zip archive; give --input-format xlsx, or unpack it")
	}
	// UTF-16 without a byte-order mark can be valid UTF-8, of the wrong text.
	if end := strings.IndexByte(head, '\n'); end >= 0 {
		head = head[:min(end+2, len(head))]
	}
	if zeros := strings.Count(head, "\x00"); zeros >= 2 && zeros*5 >= len(head)*2 && zeros*2 <= len(head)+1 {
		return errors.New("line 1 is full of zero bytes; if the file is UTF-16, give --encoding utf-16le or utf-16be")
	}
	return nil
}
