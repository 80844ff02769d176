package batch

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/gramsift/gramsift/fault"
)

// ShellWord quotes a name if it could not be typed as it is.
func ShellWord(name string) string {
	needsQuotes := func(char rune) bool {
		return !unicode.In(char, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("._-", char)
	}
	if len(name) > 80 || strings.ContainsFunc(name, needsQuotes) {
		return Excerpt(name)
	}
	return name
}

// Undefined is the error for a byte that the named encoding lacks.
func Undefined(encoding string) error {
	return fmt.Errorf("a byte is no character of %s; check that --encoding names the file's encoding", encoding)
}

// BadByte returns the offset of the first byte in text that was not decoded, with an error.
func (l *Layout) BadByte(text string) (int, error) {
	if !l.Replaces {
		return InvalidUTF8(text)
	}
	if at := strings.Index(text, "\uFFFD"); at >= 0 {
		return at, Undefined(l.Options.Encoding)
	}
	return 0, nil
}

// InvalidUTF8 returns the offset of the first bad byte in text, with an error.
func InvalidUTF8(text string) (int, error) {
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

// TooExpanded is the error for data that passes Options.MaxExpandedSize.
func TooExpanded(limit int64) error {
	return fmt.Errorf("it would expand to more than %s; raise --max-expanded-size if the file is sound", humanize.IBytes(uint64(limit)))
}

// TooLong is the error for a record that passes Options.MaxRecordSize.
func TooLong(limit int64) error {
	return fmt.Errorf("the record is larger than %s; raise --max-record-size if that is intended", humanize.IBytes(uint64(limit)))
}

// Survive turns a panic, which the library may meet on a damaged file, into an error.
func Survive(err *error, explain func(cause any) error) {
	if cause := recover(); cause != nil {
		*err = explain(cause)
	}
}

// The options that errors often name.
const (
	InputFormat fault.Option = "input-format"
	TextColumn  fault.Option = "text-column"
)

// OptionErrorf is [fault.BadOption] for the first [fault.Option] among args.
func OptionErrorf(format string, args ...any) error {
	for _, arg := range args {
		if option, ok := arg.(fault.Option); ok {
			return fault.BadOption(option, format, args...)
		}
	}
	return fault.BadOption("", format, args...)
}

// BrokenError is a fault in one record, which Options.Lenient passes over.
type BrokenError struct {
	Place string
	Cause error
}

func (e *BrokenError) Error() string { return e.Place + ": " + e.Cause.Error() }

func (e *BrokenError) Unwrap() error { return e.Cause }

type fatalError struct{ error }

// Fatal marks a fault in one record that spoils those after it, so that not even
// Options.Lenient goes on.
func Fatal(err error) error { return fatalError{err} }

// IsFatal reports whether [Fatal] marked err.
func IsFatal(err error) bool {
	_, isFatal := errors.AsType[fatalError](err)
	return isFatal
}

// ErrUndecodable is for a page whose bytes cannot be turned into text. Every crawl
// has some, so such a record is counted, and does not stop the run.
var ErrUndecodable = errors.New("the page cannot be decoded")

// Excerpt quotes the start of s for a message.
func Excerpt(s string) string {
	const most = 40
	count := 0
	for i := range s {
		count++
		if count > most {
			return strconv.QuoteToGraphic(s[:i] + "…")
		}
	}
	return strconv.QuoteToGraphic(s)
}

// Plural returns "1 row" or "2 rows".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// placedError already names its file.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

// Placed marks an error that names its file.
func Placed(err error) error { return placedError{err} }

// ErrorAt names the file and a line or row of it in an error.
func (l *Layout) ErrorAt(line int, err error) error {
	return Placed(fmt.Errorf("%s: %w", l.Place(line), err))
}

// InFile makes sure that err names the file.
func InFile(name string, err error) error {
	_, isBroken := errors.AsType[*BrokenError](err)
	if _, isPlaced := errors.AsType[placedError](err); isPlaced || isBroken {
		return err
	}
	return Placed(fmt.Errorf("%s: %w", name, err))
}
