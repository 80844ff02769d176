package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/disk"
)

// checkOutput refuses a path that cannot be written, or that is one of the inputs
// or standard input. Call it before any long work.
func checkOutput(path string, inputs ...string) error {
	output, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: the folder %s does not exist; create it first", path, filepath.Dir(path))
		}
	case err != nil || output.IsDir(): // creating the file will explain
	case !disk.IsFile(output):
		return nil
	default:
		if err := refuseInput(path, inputs); err != nil {
			return err
		}
	}
	probe, err := disk.Create(path)
	if err == nil {
		probe.Discard()
	}
	return err
}

// refuseInput refuses to replace a file that is read.
func refuseInput(path string, inputs []string) error {
	if output, err := os.Stat(path); err == nil && (isInput(output, inputs) || isInInputFolder(path, inputs)) {
		return usagef("refusing to write over the input %s; choose another name for the output", path)
	}
	return nil
}

func isSamePath(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	way, err := filepath.Rel(realPath(a), realPath(b)) // On Windows this ignores case.
	return err == nil && way == "."
}

// realPath follows the links in as much of path as exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

func isInput(output fs.FileInfo, inputs []string) bool {
	if stdin, err := os.Stdin.Stat(); err == nil && os.SameFile(output, stdin) {
		return true
	}
	return isAmong(output, inputs)
}

func isAmong(file fs.FileInfo, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}

func isInInputFolder(path string, inputs []string) bool {
	for path = realPath(path); path != filepath.Dir(path); {
		path = filepath.Dir(path)
		if folder, err := os.Stat(path); err == nil && isAmong(folder, inputs) {
			return true
		}
	}
	return false
}

// outputSet is the outputs of one run, of which none replaces a file until all are on disk.
type outputSet []output

type output interface {
	Finish() error
	Commit() error
	Discard()
}

func (s *outputSet) add(o output) { *s = append(*s, o) }

func (s *outputSet) commit() error {
	for _, step := range []func(output) error{output.Finish, output.Commit} {
		for _, o := range *s {
			if err := step(o); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *outputSet) discard() {
	for _, o := range *s {
		o.Discard()
	}
}

// writeFile creates the file at path, whole or not at all.
func writeFile(path string, write func(io.Writer) error) error { return disk.Write(path, write) }

// saveModel writes a model to path, whole or not at all, and returns its size.
func saveModel(path string, model io.WriterTo) (size int64, err error) {
	err = writeFile(path, func(w io.Writer) error {
		size, err = model.WriteTo(w)
		return err
	})
	return size, err
}

// createTable starts a table in the format of path's extension.
func createTable(path string, columns ...string) (*records.Table, error) {
	return records.CreateTable(path, columns, func(message string) { warn(os.Stderr, message) })
}

// warnf prints a warning to standard error.
func warnf(cmd *cobra.Command, format string, args ...any) {
	warn(cmd.ErrOrStderr(), fmt.Sprintf(format, args...))
}

const warningPrefix = "gramsift: warning:"

func warn(stderr io.Writer, message string) {
	clearProgress(stderr)
	fmt.Fprintln(stderr, warningPrefix, message)
}
