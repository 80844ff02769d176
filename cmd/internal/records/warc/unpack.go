package warc

import (
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http/httputil"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// unpackedBody undoes what HTTP did to the body, the last thing first.
func (p *page) unpackedBody(options *batch.Options) (string, error) {
	const mostCodings = 5 // Each may expand the body to the limit.
	if p.response == "" {
		return p.body, nil
	}
	list := strings.Join(append(p.response.all("Content-Encoding"), p.response.all("Transfer-Encoding")...), " ")
	codings := strings.Fields(strings.ToLower(strings.ReplaceAll(list, ",", " ")))
	if len(codings) > mostCodings {
		return "", undecodable("it is packed %d times over", len(codings))
	}
	body := p.body
	for _, coding := range slices.Backward(codings) {
		unpacked, err := unpack(body, coding, p.record.truncated != "", options)
		if int64(len(unpacked)) > options.MaxRecordSize {
			return "", batch.TooLong(options.MaxRecordSize)
		} else if err != nil {
			for errors.Unwrap(err) != nil { // past any advice on files
				err = errors.Unwrap(err)
			}
			cause, _, _ := strings.Cut(err.Error(), ";")
			return "", undecodable("the %s that the server sent is damaged (%s)", batch.Excerpt(coding), cause)
		}
		body = unpacked
	}
	return body, nil
}

// unpack undoes one coding. Crawlers that undo it themselves may leave the header that says
// it was done, so the body's own start decides. As in a browser, what follows its end is ignored.
func unpack(body, coding string, wasCutOnPurpose bool, options *batch.Options) (string, error) {
	var unpacked io.Reader
	switch {
	case coding == "chunked":
		return joinChunks(body)
	case coding == "br" && !utf8.ValidString(body):
		unpacked = brotli.NewReader(strings.NewReader(body))
	case coding == "deflate" && !utf8.ValidString(body):
		// Some servers leave out zlib's wrapper, and browsers accept that.
		if inflated, err := zlib.NewReader(strings.NewReader(body)); err == nil {
			unpacked = inflated
		} else {
			unpacked = flate.NewReader(strings.NewReader(body))
		}
	default:
		// Less than a header's worth after the end would pass for a stream that is cut short.
		padding := "          "
		if wasCutOnPurpose {
			padding = ""
		}
		expanded, err := stream.Expand(io.MultiReader(strings.NewReader(body), strings.NewReader(padding)), "", options)
		if err != nil {
			return "", err
		}
		defer expanded.Close()
		if !expanded.Compressed {
			return body, nil
		}
		unpacked = expanded
	}
	whole, err := io.ReadAll(io.LimitReader(unpacked, options.MaxRecordSize+1))
	if len(whole) > 0 && (wasCutOnPurpose || isPastTheEnd(err)) {
		err = nil
	}
	return batch.View(whole), err
}

func isPastTheEnd(err error) bool {
	return errors.Is(err, gzip.ErrHeader) || errors.Is(err, zstd.ErrMagicMismatch) ||
		err != nil && err.Error() == "brotli: excessive input" // which is not exported
}

// joinChunks allows for a server that hung up without the last, empty chunk.
func joinChunks(body string) (string, error) {
	joined, err := io.ReadAll(httputil.NewChunkedReader(strings.NewReader(body)))
	switch {
	case err != nil && len(joined) == 0:
		return body, nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = nil
	}
	return batch.View(joined), err
}
