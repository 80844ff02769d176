package records

import (
	"io"
	"iter"
	"path/filepath"
	"strings"
)

// Files reads the files that options name, such as stop words, for the engine.
type Files struct {
	// Folder is where relative paths start, if not in the working directory.
	Folder string
}

func (f Files) find(path string) string {
	if f.Folder == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.Folder, path)
}

// Lines yields a file's lines, which the caller may keep.
func (f Files) Lines(path string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for line, err := range Lines(f.find(path), Options{}) {
			if !yield(strings.Clone(line.Text), err) {
				return
			}
		}
	}
}

// Unpack is the function [Unpack].
func (f Files) Unpack(path string, read func(io.Reader) error) error {
	return Unpack(f.find(path), read)
}
