// Package lock lets processes take turns at replacing a file.
package lock

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/gramsift/gramsift/internal/disk"
)

const pause = 20 * time.Millisecond

// Acquire returns once no other caller, in any process, holds the lock of the file at
// path. If it must wait, it first calls waiting, which may be nil. The file need not exist,
// but its folder must. Release may be called more than once, and the system does
// so if the process dies. A device or a pipe is never replaced, so it has no lock.
func Acquire(ctx context.Context, path string, waiting func()) (release func(), err error) {
	target, isReplaced := disk.Target(path)
	if !isReplaced {
		return func() {}, nil
	}
	for {
		held, err := try(markerOf(target))
		if err != nil {
			return nil, cannotLock(path, err)
		}
		if held != nil {
			return sync.OnceFunc(disk.OnAbandon(func() { unlock(held) })), nil
		}
		if waiting != nil {
			waiting()
			waiting = nil
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// markerOf names the empty file that bears the lock, which the target would lose when it is replaced.
func markerOf(target string) string {
	const longest = 230 // Most systems allow 255 bytes.
	folder, name := filepath.Split(target)
	return folder + ".gramsift-" + strings.ToValidUTF8(name[:min(len(name), longest)], "") + ".lock"
}

// try returns nil if another has the lock.
func try(marker string) (*flock.Flock, error) {
	for {
		lock, err := tryOnce(marker)
		if lock == nil {
			return nil, err
		}
		// The last holder may have removed the marker between our opening and locking it.
		isCurrent, err := isAtItsPath(lock)
		if isCurrent {
			return lock, nil
		}
		_ = lock.Unlock()
		if err != nil {
			return nil, err
		}
	}
}

func tryOnce(marker string) (*flock.Flock, error) {
	var lock *flock.Flock
	var isLocked bool
	err := disk.WhenFree(func() (err error) {
		// NFS locks only what is open for writing.
		lock = flock.New(marker, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		isLocked, err = lock.TryLock()
		return err
	})
	if _, missing := os.Stat(marker); errors.Is(err, fs.ErrPermission) && missing == nil { // It is another user's.
		lock = flock.New(marker, flock.SetFlag(os.O_RDONLY))
		isLocked, err = lock.TryLock()
	}
	if !isLocked {
		return nil, err
	}
	return lock, nil
}

func isAtItsPath(lock *flock.Flock) (bool, error) {
	held, errHeld := lock.Stat()
	named, errNamed := os.Stat(lock.Path())
	if errors.Is(errNamed, fs.ErrNotExist) {
		return false, nil
	}
	err := errors.Join(errHeld, errNamed)
	return err == nil && os.SameFile(held, named), err
}

// unlock removes the marker at a moment when nobody else can hold it.
func unlock(lock *flock.Flock) {
	if runtime.GOOS == "windows" { // It removes no file that is open, here or in the next holder.
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
		return
	}
	_ = os.Remove(lock.Path())
	_ = lock.Unlock()
}

func cannotLock(path string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, inPath.Err)
	}
	return fmt.Errorf("cannot lock %s against other runs: %w; write it on a file system that has locks, such as a local disk", path, err)
}
