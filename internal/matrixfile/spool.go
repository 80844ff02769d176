package matrixfile

import (
	"fmt"
	"io"
	"os"
)

// spool holds bytes in a temporary file. The zero spool is empty.
type spool struct {
	file     *os.File
	unlinked bool
}

func (s *spool) write(data []byte) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "gramsift-matrix-"); err == nil {
			// Where an open file can be removed, not even a kill leaves it behind.
			s.unlinked = os.Remove(s.file.Name()) == nil
		}
	}
	if err == nil {
		_, err = s.file.Write(data)
	}
	if err != nil {
		return fmt.Errorf("%w; set TMPDIR to a folder with room for the matrix", err)
	}
	return nil
}

func (s *spool) copyTo(out io.Writer) error {
	if s.file == nil {
		return nil
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(out, s.file)
	return err
}

func (s *spool) close() {
	if s.file == nil {
		return
	}
	_ = s.file.Close()
	if !s.unlinked {
		_ = os.Remove(s.file.Name())
	}
}
