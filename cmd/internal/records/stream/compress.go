package stream

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Compressor writes one stream after each Reset.
type Compressor interface {
	io.WriteCloser
	Reset(io.Writer)
}

// NewCompressor returns the compressor for a name that [IsCompressedName] accepts.
// Zstandard looks back over window bytes, which is a power of two.
func NewCompressor(name string, window int) (Compressor, error) {
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		return gzip.NewWriter(nil), nil
	}
	// Without a frame, no records would be a file of no bytes, as a failed download is.
	return zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window), zstd.WithZeroFrames(true))
}
