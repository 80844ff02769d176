package split

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// manifests is the hidden folder with a manifest for each shard.
const manifests = ".gramsift"

// manifest records a shard's last run.
type manifest struct {
	Inputs string   `json:"inputs"`
	Files  []string `json:"files"`
}

func (m manifest) has(name string) bool { return slices.Contains(m.Files, name) }

func checkShardName(name string) error {
	isOdd := func(char rune) bool {
		return !unicode.In(char, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("._-=+", char)
	}
	// Spark and pyarrow pass over files whose names start with a dot or an underscore.
	if strings.ContainsFunc(name, isOdd) || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || len(name) > 200 {
		return batch.OptionErrorf("--shard %s cannot name a file; give letters, digits, dots and hyphens, as in part-0007", batch.Excerpt(name))
	}
	return nil
}

func (f *Folder) manifestOf(shard string) string {
	return filepath.Join(f.Folder, manifests, cmp.Or(shard, "_")+".json")
}

func (f *Folder) readManifest(shard string) (m manifest, err error) {
	data, err := os.ReadFile(f.manifestOf(shard))
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return m, err
	}
	isOutside := func(name string) bool { return !filepath.IsLocal(name) }
	if json.Unmarshal(data, &m) != nil || slices.ContainsFunc(m.Files, isOutside) {
		return m, fmt.Errorf("%s, which lists a shard's files, is damaged; remove it and those files", f.manifestOf(shard))
	}
	return m, nil
}

// findEarlierRun returns what this run replaces. A shard is known by its name, and
// one without a name by its inputs.
func (f *Folder) findEarlierRun() (manifest, error) {
	unnamed, err := f.readManifest("")
	if err != nil {
		return unnamed, err
	}
	inputs := f.Inputs()
	isSameInput := inputs != "" && unnamed.Inputs == inputs
	switch {
	case f.Shard == "" && !isSameInput && f.hasAnyManifest():
		return unnamed, f.taken()
	case f.Shard == "":
		return unnamed, nil
	case isSameInput:
		return unnamed, fmt.Errorf("%s holds this input's records already, from a run without --shard; leave --shard out to replace them, or remove the folder", f.Folder)
	}
	earlier, err := f.readManifest(f.Shard)
	if err != nil || inputs == "" || inputs == earlier.Inputs {
		return earlier, err
	}
	if i := slices.IndexFunc(earlier.Files, f.exists); i >= 0 {
		files := f.pathOf(path.Join("*", path.Base(earlier.Files[i])))
		return earlier, fmt.Errorf("the shard %s in %s was made from other input; to keep both give --shard another name, or to replace it remove %s", f.Shard, f.Folder, files)
	}
	return earlier, nil
}

func (f *Folder) exists(name string) bool {
	_, err := os.Lstat(f.pathOf(name))
	return err == nil
}

func (f *Folder) hasAnyManifest() bool {
	all, _ := os.ReadDir(filepath.Join(f.Folder, manifests))
	return len(all) > 0
}

func (f *Folder) taken() error {
	if f.Inputs() == "" {
		return fmt.Errorf("%s holds the records of an earlier run, and a pipe does not show whether they are the same; give each input a name of its own with --shard NAME, or remove the folder", f.Folder)
	}
	return fmt.Errorf("%s holds the records of other input; to add these beside them give --shard NAME, or to replace them remove the folder", f.Folder)
}

// replaceEarlierRun keeps every file of the shard in its manifest at all times, so
// that another run can clear up wherever this one stops.
func (f *Folder) replaceEarlierRun() error {
	stale := slices.DeleteFunc(slices.Clone(f.earlier.Files), manifest{Files: f.names}.has)
	if err := f.writeManifest(slices.Concat(f.names, stale)); err != nil {
		return err
	}
	for _, file := range f.spool.files {
		if err := file.staged.Move(); err != nil {
			return err
		}
	}
	for _, name := range stale {
		if err := os.Remove(f.pathOf(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if group := path.Dir(name); group != "." {
			_ = os.Remove(f.pathOf(group)) // unless other shards have files in it
		}
	}
	if len(stale) == 0 {
		return nil
	}
	return f.writeManifest(f.names)
}

func (f *Folder) writeManifest(files []string) error {
	data, err := json.Marshal(manifest{Inputs: f.Inputs(), Files: slices.Sorted(slices.Values(files))})
	if err != nil {
		return err
	}
	staged := f.staging.File(0, f.manifestOf(f.Shard))
	if err := staged.Write(append(data, '\n')); err != nil {
		return err
	}
	return staged.Move()
}
