package records

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/internal/disk"
)

// stdinPath stands for standard input.
const stdinPath = "-"

// input is a file, a pipe, or a set of files that are one text each.
type input struct {
	path      string
	format    batch.Format
	size      int64 // -1 for a pipe
	documents []document
	isWhole   bool

	partitions []batch.Partition

	pipe    *pipe         // once it is open
	looking bool          // only the start is read for now, so a pipe is not used up
	spool   *disk.Scratch // a copy of a pipe
	first   *version      // what the first whole pass found
}

func (in *input) name() string {
	if in.path == stdinPath {
		return "standard input"
	}
	return in.path
}

// stat describes the input at path, and reports whether it is a folder.
func stat(path string) (in *input, isFolder bool, err error) {
	in = &input{path: path, size: -1}
	if path == stdinPath {
		return in, false, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, false, cannotRead(path, err)
	}
	if disk.IsFile(info) {
		in.size = info.Size()
	}
	return in, info.IsDir(), nil
}

func cannotRead(path string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return batch.Placed(fmt.Errorf("cannot read %s: %w", path, err))
}

// opened is an input's bytes, from the start.
type opened struct {
	io.Reader
	at    io.ReaderAt // nil for a pipe
	close func()
}

func (in *input) open() (*opened, error) {
	if in.spool != nil {
		section := in.spool.Section(0, in.size)
		return &opened{section, section, func() {}}, nil
	} else if in.size < 0 {
		return in.openPipe()
	}
	file, err := os.Open(in.path)
	if err != nil {
		return nil, cannotRead(in.path, err)
	}
	return &opened{file, file, func() { _ = file.Close() }}, nil
}

func (in *input) openPipe() (_ *opened, err error) {
	if in.pipe == nil {
		file := os.Stdin
		if in.path != stdinPath {
			file, err = os.Open(in.path)
			if err != nil {
				return nil, cannotRead(in.path, err)
			}
		}
		in.pipe = &pipe{file: file}
	}
	switch {
	case in.pipe.used:
		return nil, errors.New("a pipe cannot be read twice; save it to a file first")
	case in.looking:
		return &opened{in.pipe.look(), nil, func() {}}, nil
	}
	return &opened{in.pipe.use(), nil, in.pipe.close}, nil
}

// keep copies a pipe to a temporary file, so that it can be read again.
func (in *input) keep() error {
	if in.size >= 0 || in.isWhole {
		return nil
	}
	content, err := in.open()
	if err != nil {
		return err
	}
	defer content.close()
	return in.copyFrom(content.Reader)
}

func (in *input) copyFrom(r io.Reader) (err error) {
	in.spool = new(disk.Scratch)
	in.size, err = io.Copy(in.spool, r)
	return err
}

func (in *input) close() {
	if in.spool != nil {
		in.spool.Close()
	}
}

// unpack expands a stream into a temporary file, for formats that are read from the end.
func unpack(expanded io.Reader, limit int64, held *batch.Resources) (*io.SectionReader, error) {
	var unpacked input
	held.Add(unpacked.close)
	if err := unpacked.copyFrom(io.LimitReader(expanded, limit)); err != nil {
		return nil, err
	}
	if unpacked.size == limit {
		return nil, batch.TooExpanded(limit)
	}
	return unpacked.spool.Section(0, unpacked.size), nil
}
