package records

import (
	"errors"
	"io"
	"iter"
)

// Line is a line of a text file, without its line end.
type Line struct {
	Text   string // valid until the next line is read
	Number int    // from 1
}

// Lines reads the file at path as lines, whatever its extension, with the
// decompression, decoding and limits of options. An error ends it.
func Lines(path string, options Options) iter.Seq2[Line, error] {
	options = options.withDefaults()
	options.Lenient = false
	return func(yield func(Line, error) bool) {
		err := readLines(&input{path: path}, &options, func(row *Row) error {
			if !yield(Line{row.Text, row.line()}, nil) {
				return io.EOF
			}
			return nil
		})
		if !errors.Is(err, io.EOF) {
			yield(Line{}, inFile(path, err))
		}
	}
}

// readLines always ends with an error, which is io.EOF if all is well.
func readLines(in *input, options *Options, visit func(*Row) error) error {
	file, err := in.open()
	if err != nil {
		return err
	}
	defer file.close()
	stream, err := expand(file, options)
	if err != nil {
		return err
	}
	defer stream.close()
	text, _, err := newTextSource(stream, false, &layout{name: in.name(), options: options, format: Text})
	var b batch
	for row := new(Row); err == nil; b.reset() {
		if err = text.fill(&b); err == nil {
			err = b.each(row, visit)
		}
	}
	return err
}
