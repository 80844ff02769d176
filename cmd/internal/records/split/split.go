// Package split writes a folder with a file for each of any number of groups, in
// bounded memory and with few files open. Many shards may share the folder, and
// a run replaces exactly what an earlier run of its shard wrote.
package split

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/internal/disk"
)

// Config says where the files go.
type Config struct {
	Folder string
	// Shard, if set, puts each group in GROUP/SHARD.EXT instead of GROUP.EXT.
	Shard     string
	Extension string // with its dot; it may end in that of a compression
	// Inputs tells one run's input from another's. It is empty if nothing can.
	Inputs  string
	Threads int

	// Allow is asked before a file is written or removed. It refuses the run's other files.
	Allow func(path string) error
	Warn  func(message string)
}

// Folder is the files of one run. Defer Discard, and call Commit on success.
type Folder struct {
	Config
	earlier manifest
	isNew   bool // this run made the folder
	staging *disk.Staging
	spool   *spool
	names   []string // of the files, relative to the folder, with slashes
}

// Create starts a run, unless it would replace or double another shard's records.
func Create(config Config) (f *Folder, err error) {
	if err := checkShardName(config.Shard); err != nil {
		return nil, err
	}
	f = &Folder{Config: config, spool: newSpool(config.Extension, config.Threads)}
	f.earlier, err = f.findEarlierRun()
	for _, name := range f.earlier.Files {
		if err := cmp.Or(f.Allow(f.pathOf(name)), disk.CheckNotInUse(f.pathOf(name))); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	_, err = os.Stat(f.Folder)
	f.isNew = err != nil
	if err := os.MkdirAll(f.Folder, 0o777); err != nil {
		return nil, err
	}
	f.staging, err = disk.NewStaging(f.Folder, f.stagingPrefix())
	return f, err
}

// stagingPrefix ends in a character that no shard's name has.
func (f *Folder) stagingPrefix() string { return ".gramsift-" + f.Shard + "~" }

func (f *Folder) pathOf(name string) string {
	return filepath.Join(f.Folder, filepath.FromSlash(name))
}

// Add starts the file of a group. All files are written on one goroutine.
func (f *Folder) Add(group string) (io.Writer, error) {
	name := path.Join(fileName(group), f.Shard) + f.Extension
	if err := f.Allow(f.pathOf(name)); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(f.pathOf(name)); err == nil && !f.earlier.has(name) {
		return nil, fmt.Errorf("%s exists, and is not known to be from this input; to keep both give --shard with a new name, or else remove it", f.pathOf(name))
	}
	f.names = append(f.names, name)
	return f.spool.add(f.staging.File(len(f.names), f.pathOf(name))), nil
}

// fileName spells a group so that every system takes it for a plain file.
func fileName(group string) string {
	name := url.QueryEscape(cmp.Or(group, "_"))
	if isDeviceOnWindows(name) {
		return name + "_"
	}
	return name
}

// isDeviceOnWindows matters because con (Cofán) and prn (Prasuni) are language tags.
func isDeviceOnWindows(name string) bool {
	return name == "con" || name == "prn" || name == "aux" || name == "nul"
}

// Finish puts every file on disk, but replaces none.
func (f *Folder) Finish() error { return f.spool.finish() }

// Commit moves the finished files into place, and removes the earlier run's others.
func (f *Folder) Commit() error {
	if err := disk.Uninterrupted(f.replaceEarlierRun); err != nil {
		return err
	}
	f.isNew = false
	f.Discard()
	f.tidy()
	return nil
}

// tidy removes what killed runs of this shard left, and warns of files from no known run.
func (f *Folder) tidy() {
	entries, _ := os.ReadDir(f.Folder)
	current, strangers := manifest{Files: f.names}, 0
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, f.stagingPrefix()):
			_ = os.RemoveAll(f.pathOf(name))
		case name[0] != '.' && !entry.IsDir() && !current.has(name) && f.Allow(f.pathOf(name)) == nil:
			strangers++
		}
	}
	if strangers > 0 && f.Shard == "" {
		f.Warn(fmt.Sprintf("%s also holds %s that this run did not write", f.Folder, batch.Plural(strangers, "file")))
	}
}

// Discard drops whatever has not been committed.
func (f *Folder) Discard() {
	_ = f.spool.wait()
	f.staging.Discard()
	if f.isNew {
		_ = os.Remove(f.Folder) // unless another shard has files in it
	}
}
