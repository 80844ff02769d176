//go:build !windows

package disk

import (
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

const scratchRemedy = "set TMPDIR to a folder with room"

func createScratch() (*os.File, error) {
	file, err := os.CreateTemp("", "gramsift-")
	if err == nil {
		_ = os.Remove(file.Name()) // It lasts while it is open.
	}
	return file, err
}

// descriptorAt knows the names of this process's open files, such as /dev/fd/1.
func descriptorAt(path string) (number int, ok bool) {
	folder, name := filepath.Split(path)
	number, err := strconv.Atoi(name)
	if err != nil {
		return 0, false
	}
	folder, _ = filepath.EvalSymlinks(folder)
	return number, folder == "/dev/fd" || folder == "/proc/"+strconv.Itoa(os.Getpid())+"/fd"
}

// duplicate shares a descriptor's position and its appending, which opening its name would not.
func duplicate(number int, name string) (*os.File, error) {
	copied, err := syscall.Dup(number)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), name), nil
}

// isInUse is false, as here an open file can be replaced or removed.
func isInUse(string) bool { return false }

// WhenFree makes a change to a file. Only on Windows must it wait for other programs.
func WhenFree(change func() error) error { return change() }
