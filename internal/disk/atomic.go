// Package disk writes files that appear whole or not at all, and keeps what does
// not fit in memory in temporary files.
package disk

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// File is an output in the making. Data goes to a temporary file beside the target,
// which replaces the target once it is safely on disk. Defer Discard, and call Commit on success.
type File struct {
	name   string // as the user gave it
	target string // with links followed; empty if it is written to directly
	file   *os.File
	closed bool
	err    error
}

// Create starts the file at path. An existing file keeps its permissions, and a
// symbolic link stays a link. A device, a pipe or an open descriptor such as
// /dev/stdout, which cannot be replaced, is written to directly.
func Create(path string) (*File, error) {
	f := &File{name: path}
	if err := f.open(); err != nil {
		return nil, f.fail(err)
	}
	return f, nil
}

func (f *File) open() (err error) {
	target := followLinks(f.name)
	if number, ok := descriptorAt(target); ok {
		f.file, err = duplicate(number, f.name)
		return err
	}
	existing, err := os.Stat(f.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case existing.IsDir():
		return errors.New("it is a folder")
	case !IsFile(existing):
		f.file, err = os.OpenFile(f.name, os.O_WRONLY, 0)
		return err
	case existing.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	case isInUse(target):
		return errInUse
	}
	f.target = target
	return f.createTemporary(existing)
}

var errInUse = errors.New("it is open in another program; close it there, or choose another name")

// CheckNotInUse fails if another program's hold on a file keeps it from being replaced.
func CheckNotInUse(path string) error {
	if isInUse(path) {
		return cannotWrite(path, errInUse)
	}
	return nil
}

// IsFile reports whether info is of an ordinary file. Go calls one irregular if Windows
// has given it a reparse point, as OneDrive does.
func IsFile(info fs.FileInfo) bool { return info.Mode().Type()&^fs.ModeIrregular == 0 }

// Target returns the file that writing to path replaces, unless path is written to directly.
func Target(path string) (target string, isReplaced bool) {
	target = followLinks(path)
	_, isDescriptor := descriptorAt(target)
	existing, err := os.Stat(path)
	return target, !isDescriptor && (err != nil || IsFile(existing))
}

// followLinks returns where a link leads, which need not exist. It stops at a descriptor.
func followLinks(path string) string {
	const mostLinks = 255
	for range mostLinks {
		next, err := os.Readlink(path)
		if _, isDescriptor := descriptorAt(path); err != nil || isDescriptor {
			return path
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next // Joining would undo a ".." that follows a linked folder.
		}
		path = next
	}
	return path
}

func (f *File) createTemporary(existing fs.FileInfo) (err error) {
	mode := fs.FileMode(0o666)
	if existing != nil {
		mode = existing.Mode().Perm()
	}
	BeforeUnfinished()
	unfinished.Lock()
	defer unfinished.Unlock()
	// O_EXCL makes the name safe without crypto/rand, which libraries should not have to link.
	folder, _ := filepath.Split(f.target)
	name := fmt.Sprintf("%s.gramsift-%016x.tmp", folder, rand.Uint64())
	f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if existing != nil {
		// This undoes the umask. Some file systems have no permissions to set.
		_ = f.file.Chmod(mode)
	}
	if unfinished.files == nil {
		unfinished.files = map[*File]bool{}
	}
	unfinished.files[f] = true
	return nil
}

// Write appends to the file, without buffering. After a failure, Commit fails too.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, f.fail(err)
}

// Close puts the data on disk but leaves the target alone. Closing several files
// before committing any keeps a full disk from replacing only some of them.
func (f *File) Close() error {
	if f.closed {
		return f.err
	}
	f.closed = true
	var err error
	if f.target != "" && f.err == nil {
		err = f.file.Sync()
	}
	_ = f.fail(err)
	return f.fail(f.file.Close())
}

// Commit closes the file and moves it into place.
func (f *File) Commit() error {
	defer f.Discard()
	if err := f.Close(); err != nil || f.target == "" {
		return err
	}
	unfinished.Lock()
	defer unfinished.Unlock()
	if err := rename(f.file.Name(), f.target); err != nil {
		return f.setAside(err)
	}
	delete(unfinished.files, f)
	return nil
}

// setAside saves a finished file that cannot take its target's place under a new name.
func (f *File) setAside(cause error) error {
	if isInUse(f.target) {
		cause = errors.New("it is open in another program")
	}
	_ = f.fail(cause)
	folder, name := filepath.Split(f.target)
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%snew%d-%s", folder, n, name)
		if _, err := os.Lstat(aside); err == nil {
			continue
		}
		if os.Rename(f.file.Name(), aside) == nil {
			delete(unfinished.files, f)
			f.err = fmt.Errorf("%w; the finished output is in %s", f.err, aside)
		}
		return f.err
	}
}

func rename(from, to string) error { return WhenFree(func() error { return os.Rename(from, to) }) }

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	unfinished.Lock()
	defer unfinished.Unlock()
	f.remove()
}

func (f *File) remove() {
	_ = f.file.Close()
	if unfinished.files[f] {
		delete(unfinished.files, f)
		_ = os.Remove(f.file.Name())
	}
}

// fail keeps and returns the first error.
func (f *File) fail(err error) error {
	if err == nil || f.err != nil {
		return f.err
	}
	f.err = cannotWrite(f.name, err)
	return f.err
}

// cannotWrite names the user's file in an error about a temporary one.
func cannotWrite(name string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	} else if inLink, ok := errors.AsType[*os.LinkError](err); ok {
		err = inLink.Err
	} else if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}

// Write creates the file at path from what write puts in a buffered writer.
func Write(path string, write func(io.Writer) error) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	buffer := bufio.NewWriterSize(file, 256<<10)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	return file.Commit()
}
