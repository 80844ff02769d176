package records

import (
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Compress wraps w in the compression that the extension of path stands for, if
// any. Closing the result does not close w.
func Compress(w io.Writer, path string) (io.WriteCloser, error) {
	switch {
	case TrimCompression(path) == path:
		return uncompressed{w}, nil
	case extension(path) == ".gz":
		return gzip.NewWriter(w), nil
	}
	return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1))
}

type uncompressed struct{ io.Writer }

func (uncompressed) Close() error { return nil }
