package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/disk"
)

// outputs is all that one run writes. The flags declare the paths, which are checked
// together before any work, and none replaces a file until all are on disk.
type outputs struct {
	inputs, paths []string
	folders       []string // that the run creates, if they are missing
	warn          func(string)

	pending []output
}

type output interface {
	Finish() error
	Commit() error
	Discard()
}

// check refuses a path that cannot be written, that is read, or that two outputs share.
func (o *outputs) check() error {
	if stdout := fileBehind(os.Stdout); stdout != nil && o.reads(stdout) {
		return usagef("standard output is one of the inputs; send it to another file")
	}
	for i, path := range o.paths {
		if path == "-" {
			continue
		}
		if err := o.allowBeside(path, o.paths[:i]); err != nil {
			return err
		}
		if err := o.probe(path); err != nil {
			return err
		}
	}
	return nil
}

// allow is check for a path that is known only as the run goes.
func (o *outputs) allow(path string) error { return o.allowBeside(path, o.paths) }

func (o *outputs) allowBeside(path string, others []string) error {
	existing, err := os.Stat(path)
	if err == nil && !disk.IsFile(existing) { // A device may take any number of outputs.
		return nil
	}
	if slices.ContainsFunc(others, func(other string) bool { return isSamePath(path, other) }) {
		return usagef("%s is named for two outputs; give each its own file", path)
	}
	if existing == nil {
		return nil
	}
	if o.reads(existing) || isInFolderAmong(path, o.inputs) {
		return usagef("refusing to write over the input %s; choose another name for the output", path)
	}
	_, isReplaced := disk.Target(path)
	if stdout := fileBehind(os.Stdout); isReplaced && stdout != nil && os.SameFile(stdout, existing) {
		return usagef("%s is standard output too, which would be lost; give each its own file", path)
	}
	return nil
}

func (o *outputs) reads(file fs.FileInfo) bool {
	stdin := fileBehind(os.Stdin)
	return stdin != nil && os.SameFile(file, stdin) || isAmong(file, o.inputs)
}

// probe makes sure that a file can be created.
func (o *outputs) probe(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !disk.IsFile(info) {
		return nil // Opening a pipe would wait for its reader, and closing would end it.
	}
	folder := filepath.Dir(path)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		if slices.ContainsFunc(o.folders, func(made string) bool { return isSamePath(folder, made) }) {
			return nil
		}
		return fmt.Errorf("cannot write %s: the folder %s does not exist; create it first", path, folder)
	}
	file, err := disk.Create(path)
	if err == nil {
		file.Discard()
	}
	return err
}

// write puts a file on disk.
func (o *outputs) write(path string, write func(io.Writer) error) error {
	file, err := disk.Create(path)
	if err != nil {
		return err
	}
	o.pending = append(o.pending, plainFile{file})
	buffer := bufio.NewWriterSize(file, 256<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

type plainFile struct{ *disk.File }

func (f plainFile) Finish() error { return f.Close() }

// save puts a model on disk, and returns its size.
func (o *outputs) save(path string, model io.WriterTo) (size int64, err error) {
	err = o.write(path, func(w io.Writer) error {
		size, err = model.WriteTo(w)
		return err
	})
	return size, err
}

// table starts a table in the format of path's extension.
func (o *outputs) table(path string, columns ...string) (*records.Table, error) {
	table, err := records.CreateTable(path, columns, o.warn)
	if err == nil {
		o.pending = append(o.pending, table)
	}
	return table, err
}

// newWriter starts an output of a corpus's own records.
func (inv *invocation) newWriter(corpus *records.Corpus, to records.Destination) (*records.Writer, error) {
	to.Stream, to.Allow = inv.stdout, inv.outputs.allow
	writer, err := corpus.NewWriter(inv.ctx, to)
	if err == nil {
		inv.outputs.pending = append(inv.outputs.pending, writer)
	}
	return writer, err
}

// commit moves everything into place. A command calls it before it says what it wrote.
func (o *outputs) commit() error {
	defer o.discard()
	for _, step := range []func(output) error{output.Finish, output.Commit} {
		for _, pending := range o.pending {
			if err := step(pending); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *outputs) discard() {
	for _, pending := range o.pending {
		pending.Discard()
	}
	o.pending = nil
}

// checkTables refuses a name that no format of table has.
func checkTables(paths ...string) error {
	for _, path := range paths {
		if _, err := records.OutputFormat(path); path != "" && err != nil {
			return err
		}
	}
	return nil
}
