package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/internal/disk"
)

func isSamePath(a, b string) bool {
	a, b = realPath(a), realPath(b)
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	return a == b || ignoresCase && strings.EqualFold(a, b)
}

// realPath follows the links in as much of path as exists, and a last one that leads nowhere yet.
func realPath(path string) string {
	if target, isReplaced := disk.Target(path); isReplaced {
		path = target
	}
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

func isAmong(file fs.FileInfo, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}

func isInFolderAmong(path string, paths []string) bool {
	for path = realPath(path); path != filepath.Dir(path); {
		path = filepath.Dir(path)
		if folder, err := os.Stat(path); err == nil && isAmong(folder, paths) {
			return true
		}
	}
	return false
}

// fileBehind returns the ordinary file that a standard stream is, or nil.
func fileBehind(stream *os.File) fs.FileInfo {
	if info, err := stream.Stat(); err == nil && disk.IsFile(info) {
		return info
	}
	return nil
}

func isOrdinaryFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && disk.IsFile(info)
}
