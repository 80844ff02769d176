// Package split writes a folder with a file for each of any number of groups, in
// bounded memory and with few files open. Many shards may share the folder, and
// a run replaces exactly what an earlier run of its shard wrote.
//
// A run holds its shard's lock from start to end, so whatever it finds staged under
// that name is a killed run's. It holds the folder's lock only while it commits.
package split

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gramsift/gramsift/cmd/internal/lock"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/internal/disk"
)

// Config says where the files go.
type Config struct {
	Folder string
	// Shard, if set, puts each group in GROUP/SHARD.EXT instead of GROUP.EXT.
	Shard     string
	Extension string // with its dot; it may end in that of a compression
	// Inputs tells one run's input from another's. It is empty until a pipe has been read.
	Inputs  func() string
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
	unlock  func()
	staging *disk.Staging
	spool   *spool
	names   []string // of the files, relative to the folder, with slashes
}

// Create starts a run once any other of its shard has ended, unless it would replace
// or double other records.
func Create(config Config) (*Folder, error) {
	if err := checkShardName(config.Shard); err != nil {
		return nil, err
	}
	f := &Folder{Config: config, spool: newSpool(config.Extension, config.Threads), unlock: func() {}}
	if err := f.start(); err != nil {
		f.Discard()
		return nil, err
	}
	return f, nil
}

func (f *Folder) start() (err error) {
	if err := f.lockShard(); err != nil {
		return err
	}
	f.earlier, err = f.findEarlierRun()
	for _, name := range f.earlier.Files {
		if err := cmp.Or(f.Allow(f.pathOf(name)), disk.CheckNotInUse(f.pathOf(name))); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	f.staging, err = disk.NewStaging(f.Folder, f.stagingPrefix())
	return err
}

func (f *Folder) lockShard() error {
	waiting := sync.OnceFunc(func() {
		f.Warn(fmt.Sprintf("waiting for another run that writes %s to end", f.pathOf(f.pattern())))
	})
	for tries := 1; ; tries++ {
		_, missing := os.Stat(f.Folder)
		f.isNew = f.isNew || missing != nil
		if err := os.MkdirAll(f.Folder, 0o777); err != nil {
			return err
		}
		unlock, err := lock.Acquire(context.Background(), f.pathOf(".shard-"+f.Shard), waiting)
		if err == nil {
			f.unlock = unlock
			return nil
		}
		// A run that fails removes a folder that it made, if it is still empty.
		if !errors.Is(err, fs.ErrNotExist) || tries == 10 {
			return err
		}
	}
}

// pattern matches the shard's files, as in a shell.
func (f *Folder) pattern() string { return path.Join("*", f.Shard) + f.Extension }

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
	if f.exists(name) && !f.earlier.has(name) {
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
	if err := f.publish(); err != nil {
		return err
	}
	f.isNew = false
	f.tidy()
	f.Discard()
	return nil
}

func (f *Folder) publish() error {
	unlock, err := lock.Acquire(context.Background(), f.pathOf(".commit"), nil)
	if err != nil {
		return err
	}
	defer unlock()
	// Since the start, other shards may have come, and a pipe has shown what it held.
	f.earlier, err = f.findEarlierRun()
	if err != nil {
		return err
	}
	return disk.Uninterrupted(f.replaceEarlierRun)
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
	if f.staging != nil {
		f.staging.Discard()
	}
	f.unlock()
	if f.isNew {
		_ = os.Remove(f.Folder) // unless another shard has files in it
	}
}
