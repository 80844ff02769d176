package disk

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
)

// Staging is a hidden folder where any number of files grow, none of them kept open,
// before they are moved into place. Defer Discard.
type Staging struct {
	folder string
}

// NewStaging makes the folder in parent, under a name from pattern as by os.MkdirTemp.
func NewStaging(parent, pattern string) (*Staging, error) {
	folder, err := makeFolder(parent, pattern)
	if err != nil {
		return nil, cannotWrite(parent, err)
	}
	return &Staging{folder: folder}, nil
}

// Staged is one file of a [Staging]. It serves one goroutine at a time.
type Staged struct {
	path, target string
	isBegun      bool
}

// File returns the file of the given number, which is to become target.
func (s *Staging) File(number int, target string) *Staged {
	return &Staged{path: filepath.Join(s.folder, strconv.Itoa(number)), target: target}
}

// Append adds data. With isLast, it returns once the whole file is on disk. It fails
// if the earlier data has been removed.
func (f *Staged) Append(data []byte, isLast bool) error {
	unfinished.Lock() // Abandon cannot remove a folder that still gains files.
	file, err := f.open()
	unfinished.Unlock()
	if err != nil {
		return err
	}
	return f.writeAndClose(file, data, isLast)
}

// Write puts all of the file on disk at once.
func (f *Staged) Write(data []byte) error {
	file, err := f.open()
	if err != nil {
		return err
	}
	return f.writeAndClose(file, data, true)
}

var errRemoved = errors.New("its unfinished copy was removed by another program; run the command again")

func (f *Staged) open() (*os.File, error) {
	flags := os.O_WRONLY | os.O_APPEND
	if !f.isBegun {
		flags |= os.O_CREATE | os.O_EXCL
	}
	f.isBegun = true
	file, err := os.OpenFile(f.path, flags, 0o666)
	if errors.Is(err, os.ErrNotExist) {
		err = errRemoved
	}
	return file, cannotWrite(f.target, err)
}

func (f *Staged) writeAndClose(file *os.File, data []byte, isLast bool) error {
	_, err := file.Write(data)
	if err == nil && isLast {
		err = file.Sync()
	}
	return cannotWrite(f.target, cmp.Or(err, file.Close()))
}

// Move puts the file in its target's place, with that one's permissions, and makes
// the target's folder if it is missing.
func (f *Staged) Move() error {
	if existing, err := os.Stat(f.target); err == nil {
		_ = os.Chmod(f.path, existing.Mode().Perm()) // Some file systems have none.
	}
	err := rename(f.path, f.target)
	// Another process may remove a folder that it finds empty.
	for tries := 0; errors.Is(err, os.ErrNotExist) && tries < 3; tries++ {
		err = os.MkdirAll(filepath.Dir(f.target), 0o777)
		if err == nil {
			err = rename(f.path, f.target)
		}
	}
	return cannotWrite(f.target, err)
}

// Discard removes the folder, with the files that were not moved.
func (s *Staging) Discard() { _ = os.RemoveAll(s.folder) }
