package records

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/delimited"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
	"github.com/gramsift/gramsift/internal/disk"
)

// textSink writes a format whose parts are its bytes.
type textSink struct {
	w       io.Writer
	isArray bool
	started bool
	escaped *int // counts the cells of all a writer's files
}

func (s *textSink) Write(part *batch.Part) error {
	data := part.Data
	if len(data) == 0 {
		return nil
	}
	if s.isArray && !s.started {
		data = slices.Concat([]byte("[\n"), bytes.TrimPrefix(data, []byte(json.ItemSeparator)))
	}
	s.started = true
	*s.escaped += part.Escaped
	_, err := s.w.Write(data)
	return err
}

func (s *textSink) Finish() (err error) {
	switch {
	case s.isArray && s.started:
		_, err = io.WriteString(s.w, "\n]\n")
	case s.isArray:
		_, err = io.WriteString(s.w, "[]\n")
	}
	return err
}

// copySink writes records as they stood, under the header that they had.
type copySink struct {
	textSink
	first          *batch.Layout
	escapeFormulas bool
}

// copyBytes adds the record's own bytes.
func copyBytes(part *batch.Part, r *batch.Row, escapeFormulas bool) {
	if escapeFormulas && r.Layout.Syntax == batch.Delimited {
		delimited.Copy(part, r)
	} else {
		part.Data = append(part.Data, r.Raw...)
	}
}

// copyRecord adds the record as it stood, with its line end.
func copyRecord(part *batch.Part, r *batch.Row, escapeFormulas bool) error {
	part.Layout = r.Layout
	switch wasTooLarge := r.Raw == "" && r.Err != nil; {
	case r.Layout.Syntax == batch.Pages:
		return batch.OptionErrorf("%s is a WARC file; give --input-format warc", r.Layout.Name)
	case wasTooLarge:
	case r.Layout.Format == batch.JSON:
		part.Data = append(append(part.Data, json.ItemSeparator...), r.Raw...)
	default:
		after := r.After()
		returns := after[:len(after)-len(bytes.TrimLeft(after, "\r"))]
		copyBytes(part, r, escapeFormulas)
		part.Data = append(part.Data, returns...)
		if len(after) == 0 && r.Layout.CRLF {
			part.Data = append(part.Data, '\r')
		}
		part.Data = append(part.Data, '\n')
	}
	return nil
}

func (s *copySink) Write(part *batch.Part) error {
	l := part.Layout
	switch {
	case l == nil:
		return nil
	case s.first == nil:
		s.first, s.isArray = l, l.Format == batch.JSON
		if l.RawHeader != "" {
			lineEnd := "\n"
			if l.CRLF {
				lineEnd = "\r\n"
			}
			var header batch.Part
			copyBytes(&header, &batch.Row{Raw: l.RawHeader, Layout: l}, s.escapeFormulas)
			header.Data = append(header.Data, lineEnd...)
			if err := s.textSink.Write(&header); err != nil {
				return err
			}
		}
	case l != s.first && (l.Format != s.first.Format || l.Dialect != s.first.Dialect || !slices.Equal(l.Header, s.first.Header)):
		return fmt.Errorf("the records of %s and %s cannot share a file unchanged, as their formats or columns differ; run the command on each by itself", s.first.Name, l.Name)
	}
	return s.textSink.Write(part)
}

// outputFile is a file that appears whole or not at all.
type outputFile struct {
	io.WriteCloser // the compressor
	buffer         *bufio.Writer
	file           *disk.File
}

// createOutputFile compresses as the extension of path says.
func createOutputFile(path string, held *batch.Resources) (*outputFile, error) {
	file, err := disk.Create(path)
	if err != nil {
		return nil, err
	}
	held.Add(file.Discard)
	out := &outputFile{file: file, buffer: bufio.NewWriterSize(file, 32<<10)}
	out.WriteCloser, err = Compress(out.buffer, path)
	return out, err
}

// close puts everything on disk, ready for file.Commit.
func (o *outputFile) close() error {
	err := o.Close()
	if err == nil {
		err = o.buffer.Flush()
	}
	if err == nil {
		err = o.file.Close()
	}
	return err
}
