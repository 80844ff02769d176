package stream

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// No UTF-8 text starts with these. The last is the frame that pzstd puts first.
const gzipMagic, zstdMagic, skippableMagic = "\x1f\x8b", "\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18"

// windowsPerLimit is how many Zstandard windows Options.MaxExpandedSize must hold:
// the decoder takes two, and the records need room too.
const windowsPerLimit = 4

// IsCompressedName reports whether a file's extension is that of gzip or Zstandard.
func IsCompressedName(name string) bool {
	return slices.Contains([]string{".gz", ".zst", ".zstd"}, strings.ToLower(filepath.Ext(name)))
}

// Expander is a stream with any compression undone.
type Expander struct {
	*bufio.Reader
	Compressed bool
	Close      func()
}

// StartsWith looks at no more bytes than it must, so as not to wait on a pipe.
func (e *Expander) StartsWith(signatures ...string) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool {
		for n := 1; n <= len(signature); n++ {
			if head, _ := e.Peek(n); string(head) != signature[:n] {
				return false
			}
		}
		return true
	})
}

// Expand undoes gzip and Zstandard, which it knows by their signatures. The file's
// name only tells a failed download from a file without records.
func Expand(r io.Reader, name string, options *batch.Options) (*Expander, error) {
	e := &Expander{Reader: bufio.NewReader(r), Close: func() {}}
	inner := &explainer{limit: options.MaxExpandedSize}
	switch {
	case e.StartsWith(gzipMagic):
		inner.r = &gzipMembers{from: e.Reader}
	case e.StartsWith(zstdMagic, skippableMagic):
		largest := uint64(max(options.MaxExpandedSize/windowsPerLimit, zstd.MinWindowSize))
		stream, err := zstd.NewReader(e.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largest))
		if err != nil {
			return nil, err
		}
		inner.r, inner.window, e.Close = stream, firstWindow(e.Reader), stream.Close
	case IsCompressedName(name):
		return e, checkBegun(e.Reader)
	default:
		return e, nil
	}
	e.Reader, e.Compressed = bufio.NewReader(inner), true
	return e, nil
}

// checkBegun refuses what a failed download leaves: part of a signature at most, or
// the zeros that held its place. Anything else is text that a browser decompressed.
func checkBegun(r *bufio.Reader) error {
	head, _ := r.Peek(len(zstdMagic))
	for _, start := range []string{gzipMagic, zstdMagic, "\x00\x00\x00\x00"} {
		if strings.HasPrefix(start, string(head)) {
			return errors.New("the file is named as compressed, but is empty or cut short; copy or download it again")
		}
	}
	return nil
}

// firstWindow returns the memory that the first frame asks for, or 0 if it does not say.
func firstWindow(r *bufio.Reader) uint64 {
	var frame zstd.Header
	if head, _ := r.Peek(r.Buffered()); frame.Decode(head) != nil {
		return 0
	} else if frame.SingleSegment {
		return frame.FrameContentSize
	}
	return frame.WindowSize
}

// gzipMembers reads one member after another, and passes over the zeros with which
// tapes and some writers pad them, as gzip and Python do.
type gzipMembers struct {
	from     *bufio.Reader
	member   gzip.Reader
	inMember bool
}

func (g *gzipMembers) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		if !g.inMember {
			if err := g.nextMember(); err != nil {
				return 0, err
			}
		}
		n, err = g.member.Read(p)
		if errors.Is(err, io.EOF) {
			g.inMember, err = false, nil
		}
	}
	return n, err
}

func (g *gzipMembers) nextMember() (err error) {
	for char := byte(0); char == 0; {
		char, err = g.from.ReadByte()
		if err != nil {
			return err
		}
	}
	_ = g.from.UnreadByte() // It cannot fail after a read.
	if err := g.member.Reset(g.from); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	g.member.Multistream(false)
	g.inMember = true
	return nil
}

// explainer rewords a decompressor's errors, and repeats the first one so that a
// Peek cannot swallow it.
type explainer struct {
	r      io.Reader
	limit  int64
	window uint64
	err    error
}

func (e *explainer) Read(p []byte) (n int, err error) {
	if e.err == nil {
		n, e.err = e.r.Read(p)
		if e.err != nil && !errors.Is(e.err, io.EOF) {
			e.err = e.explain(e.err)
		}
	}
	return n, e.err
}

func (e *explainer) explain(err error) error {
	isTooWide := errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded)
	switch needed := windowsPerLimit * e.window; {
	case isTooWide && needed > uint64(e.limit):
		const mebibyte = 1 << 20
		return fmt.Errorf("it was compressed with a window of %s, as by zstd --long, and reading it may take twice that in memory; allow it with --max-expanded-size %dMiB", humanize.IBytes(e.window), (needed+mebibyte-1)/mebibyte)
	case isTooWide:
		return fmt.Errorf("part of it was compressed with a window of over %s, as by zstd --long; raise --max-expanded-size to %d times the window", humanize.IBytes(uint64(e.limit/windowsPerLimit)), windowsPerLimit)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the compressed data is cut short; copy or download the file again")
	}
	return fmt.Errorf("the compressed data is damaged (%w); copy or download the file again", err)
}
