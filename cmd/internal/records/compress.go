package records

import (
	"io"

	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// Compress wraps w in the compression that the extension of path stands for, if
// any. Closing the result does not close w.
func Compress(w io.Writer, path string) (io.WriteCloser, error) {
	const window = 8 << 20 // as the zstd command has at most by default
	if !stream.IsCompressedName(path) {
		return uncompressed{w}, nil
	}
	compressor, err := stream.NewCompressor(path, window)
	if err == nil {
		compressor.Reset(w)
	}
	return compressor, err
}

type uncompressed struct{ io.Writer }

func (uncompressed) Close() error { return nil }
