package records

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync/atomic"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

var errChanged = errors.New("it changed while it was being read, and this command reads it more than once; run it again on a file that nothing is writing to")

// version tells what an input held in one pass from what it holds in another.
type version struct {
	size     int64
	checksum uint32
	modified int64 // in place of the checksum, for a file that is not read in order
}

// tracker follows the bytes of one pass over an input.
type tracker struct {
	read       *atomic.Int64 // for the progress of the whole pass
	seen       version
	noChecksum bool
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (t *tracker) Write(data []byte) (int, error) {
	t.read.Add(int64(len(data)))
	t.seen.size += int64(len(data))
	if !t.noChecksum {
		t.seen.checksum = crc32.Update(t.seen.checksum, castagnoli, data)
	}
	return len(data), nil
}

// steadySource fails at its end if the input is not as it was in an earlier pass.
type steadySource struct {
	batch.Source
	in      *input
	current func() version
}

func (s steadySource) Fill(b *batch.Batch) error {
	err := s.Source.Fill(b)
	if errors.Is(err, io.EOF) {
		if err := s.in.confirm(s.current()); err != nil {
			return err
		}
	}
	return err
}

// confirm notes what the input holds, or checks that it still does.
func (in *input) confirm(now version) error {
	if in.first == nil {
		in.first = &now
	}
	if *in.first != now {
		return errChanged
	}
	return nil
}

// statVersion is the version of a file that is not read in order.
func (in *input) statVersion() version {
	info, err := os.Stat(in.path)
	if err != nil || in.spool != nil {
		return version{}
	}
	return version{size: info.Size(), modified: info.ModTime().UnixNano()}
}

// fingerprint returns what tells these inputs from others, wherever they lie: the size and
// the two ends of each file, and the size and checksum of each pipe. It is empty until
// the pipes have been read.
func (c *Corpus) fingerprint() (func() string, error) {
	ends := sha256.New()
	var pipes []*input
	for _, in := range c.inputs {
		files := in.documents
		if !in.isWhole {
			files = []document{{input: in}}
		}
		for _, file := range files {
			if file.spool == nil && (file.pipe != nil || file.size < 0) {
				pipes = append(pipes, in)
			} else if err := file.writeEnds(ends); err != nil {
				return nil, batch.InFile(file.name(), err)
			}
		}
	}
	if pipes != nil && c.options.NoChecksum {
		c.options.NoChecksum = false
		for _, in := range c.inputs {
			in.first = nil // It has no checksum to compare.
		}
	}
	return func() string {
		mark := fmt.Appendf(nil, "%x", ends.Sum(nil))
		for _, in := range pipes {
			if in.first == nil {
				return ""
			}
			mark = fmt.Appendf(mark, "-%d-%08x", in.first.size, in.first.checksum)
		}
		return string(mark)
	}, nil
}

func (in *input) writeEnds(w io.Writer) error {
	const end = 64 << 10
	file, err := in.open()
	if err != nil {
		return err
	}
	defer file.close()
	fmt.Fprintln(w, in.size)
	_, err = io.Copy(w, io.MultiReader(io.NewSectionReader(file.at, 0, end), io.NewSectionReader(file.at, max(in.size-end, end), end)))
	return err
}
