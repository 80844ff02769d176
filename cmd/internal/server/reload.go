package server

import (
	"context"
	"io/fs"
	"os"
	"time"

	"github.com/gramsift/gramsift/internal/disk"
)

// Reload reads the token file and every model file again. What cannot be read
// stays as it was. A request under way ends on the model that it began with.
func (s *Server) Reload() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	for _, file := range s.files {
		file.read = stampOf(file.path)
		file.reload()
	}
}

func (s *Server) reloadToken() {
	if err := s.guard.load(s.config.Token, s.config.TokenFile); err != nil {
		s.config.Log.Error("keeping the old token", "error", err)
	} else {
		s.config.Log.Info("reloaded the token")
	}
}

func (s *Server) reloadModel(slot *modelSlot) {
	loaded, err := slot.load()
	s.metrics.countReload(slot.Name, err == nil)
	if err != nil {
		s.config.Log.Error("keeping the old model", "model", slot.Name, "error", err)
	} else {
		s.config.Log.Info("reloaded", "model", slot.Name, "sha256", loaded.sha256)
	}
}

// sourceFile is a file that the server has read, and can read again.
type sourceFile struct {
	path   string
	reload func()
	// How the file looked just before it was last read, and at the last look.
	read, seen stamp
}

// addFile is called before a file is first read, so that no change is missed.
func (s *Server) addFile(path string, reload func()) {
	s.files = append(s.files, &sourceFile{path: path, reload: reload, read: stampOf(path)})
}

// watch looks at the files in turns. Notices from the system would be quicker, but
// miss changes on network and container mounts, and behind a link that is swapped.
func (s *Server) watch(ctx context.Context) {
	ticker := time.NewTicker(s.config.WatchEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.reloadChanged()
		case <-ctx.Done():
			return
		}
	}
}

// reloadChanged reads each file that has changed and then stood still since the
// last look, as one that is being copied is not yet damaged.
func (s *Server) reloadChanged() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	for _, file := range s.files {
		now := stampOf(file.path)
		if now.equals(file.seen) && !now.equals(file.read) {
			file.read = now
			file.reload()
		}
		file.seen = now
	}
}

// stamp tells one state of a file from another. It is empty for a missing file.
type stamp struct{ info fs.FileInfo }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info}
}

func (s stamp) equals(other stamp) bool {
	a, b := s.info, other.info
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	if !disk.IsFile(a) && !disk.IsFile(b) {
		return true // A pipe's time changes as it is written, and it cannot be read twice.
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}
