package stream

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/fault"
)

// FindEncoding returns the named encoding. UTF-8 is encoding.Nop, because its
// decoder would replace the bad bytes that we report.
func FindEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	found, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1))
	if err != nil || found == encoding.Replacement {
		return nil, batch.OptionErrorf("unknown %s %q; some known ones are utf-8, utf-16le, latin1, windows-1252, windows-1251, macintosh, shift_jis, gbk, big5 and euc-kr", fault.Option("encoding"), name)
	}
	if found == unicode.UTF8 {
		return encoding.Nop, nil
	}
	return found, nil
}

// Decode turns r into UTF-8. A byte-order mark overrides the named encoding.
func Decode(r *bufio.Reader, name string) (io.Reader, error) {
	from, err := FindEncoding(name)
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

// Replaces reports whether U+FFFD in what [Decode] makes of r must stand for a byte that the
// named encoding lacks. The encodings of all Unicode can also spell it.
func Replaces(r *Expander, name string) bool {
	from, _ := FindEncoding(name)
	known, _ := htmlindex.Name(from)
	if from == encoding.Nop || strings.HasPrefix(known, "utf-") || known == "gb18030" {
		return false
	}
	return !r.StartsWith("\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF")
}

// NotText explains the start of a file that no text format can begin with.
func NotText(head string) error {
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
