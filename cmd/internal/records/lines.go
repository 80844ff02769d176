package records

import (
	"errors"
	"io"
	"iter"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// Line is a line of a text file, without its line end.
type Line struct {
	Text   string // valid until the next line is read
	Number int    // from 1
}

// Lines reads the file at path as lines, whatever its extension, with the
// decompression, decoding and limits of options. An error ends it.
func Lines(path string, options batch.Options) iter.Seq2[Line, error] {
	options = options.WithDefaults()
	options.Lenient = false
	return func(yield func(Line, error) bool) {
		err := readLines(&input{path: path}, &options, func(row *batch.Row) error {
			if !yield(Line{row.Text, row.Line()}, nil) {
				return io.EOF
			}
			return nil
		})
		if !errors.Is(err, io.EOF) {
			yield(Line{}, batch.InFile(path, err))
		}
	}
}

// readLines always ends with an error, which is io.EOF if all is well.
func readLines(in *input, options *batch.Options, visit func(*batch.Row) error) error {
	file, err := in.open()
	if err != nil {
		return err
	}
	defer file.close()
	expanded, err := stream.Expand(file, in.path, options)
	if err != nil {
		return err
	}
	defer expanded.Close()
	text, _, err := stream.NewSource(expanded, false, &batch.Layout{Name: in.name(), Options: options, Format: batch.Text})
	var b batch.Batch
	for row := new(batch.Row); err == nil; b.Reset() {
		err = text.Fill(&b)
		if err == nil {
			err = eachOfBatch(&b, row, visit)
		}
	}
	return err
}
