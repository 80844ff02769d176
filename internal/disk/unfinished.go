package disk

import (
	"os"
	"sync"
)

// unfinished holds what Abandon must remove.
var unfinished struct {
	sync.Mutex
	files   map[*File]bool
	folders []string
	steps   map[*func()]bool
}

// BeforeUnfinished is called before anything is made that Abandon would remove. A
// program sets it at its start, so as to catch signals only once it has to.
var BeforeUnfinished = func() {}

// Abandon removes every unfinished file, for a process about to exit. Any later
// Create, Commit or Discard blocks for good.
func Abandon() {
	unfinished.Lock()
	for f := range unfinished.files {
		f.remove()
	}
	for _, folder := range unfinished.folders {
		_ = WhenFree(func() error { return os.RemoveAll(folder) })
	}
	for step := range unfinished.steps {
		(*step)()
	}
}

// OnAbandon has Abandon run step after it has removed the unfinished files, unless
// runNow is called before. The step may call nothing in this package.
func OnAbandon(step func()) (runNow func()) {
	BeforeUnfinished()
	unfinished.Lock()
	defer unfinished.Unlock()
	if unfinished.steps == nil {
		unfinished.steps = map[*func()]bool{}
	}
	unfinished.steps[&step] = true
	return func() {
		unfinished.Lock()
		defer unfinished.Unlock()
		delete(unfinished.steps, &step)
		step()
	}
}

// Uninterrupted runs step so that Abandon waits for its end. Of this package, it may
// call only Write and Move of a Staged.
func Uninterrupted(step func() error) error {
	unfinished.Lock()
	defer unfinished.Unlock()
	return step()
}

// makeFolder is os.MkdirTemp for a folder that Abandon removes.
func makeFolder(parent, pattern string) (string, error) {
	BeforeUnfinished()
	unfinished.Lock()
	defer unfinished.Unlock()
	folder, err := os.MkdirTemp(parent, pattern)
	if err == nil {
		unfinished.folders = append(unfinished.folders, folder)
	}
	return folder, err
}
