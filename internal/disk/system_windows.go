package disk

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

const scratchRemedy = "set TMP to a folder with room"

func createScratch() (*os.File, error) {
	name := filepath.Join(os.TempDir(), fmt.Sprintf("gramsift-%016x", rand.Uint64()))
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}

// Here descriptors have no names.

func descriptorAt(string) (number int, ok bool) { return 0, false }

func duplicate(int, string) (*os.File, error) { return nil, errors.ErrUnsupported }

// isInUse reports whether a program, such as Excel, keeps the file from being replaced.
func isInUse(path string) bool {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	err = WhenFree(func() error {
		const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
		handle, err := windows.CreateFile(name, windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
		if err == nil {
			_ = windows.CloseHandle(handle)
		}
		return err
	})
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

// WhenFree repeats a change for a second while a file is held, as a virus scanner holds a new one.
func WhenFree(change func() error) error {
	for pause := time.Millisecond; ; pause *= 2 {
		err := change()
		isHeld := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !isHeld || pause > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}
