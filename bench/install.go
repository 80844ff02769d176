package main

import (
	"os"
	"os/exec"
	"path/filepath"
)

// once calls install with a new folder of the cache, unless that has been done,
// and returns the folder.
func (l *lab) once(name string, install func(dir string)) string {
	dir := filepath.Join(l.cache, name)
	mark := dir + ".installed"
	if _, err := os.Stat(mark); err != nil {
		check(os.RemoveAll(dir))
		install(dir)
		check(os.WriteFile(mark, nil, 0o644))
	}
	return dir
}

// python returns an interpreter with scikit-learn: GRAMSIFT_PYTHON, or one from conda-forge.
func (l *lab) python() string {
	if python := os.Getenv("GRAMSIFT_PYTHON"); python != "" {
		return python
	}
	return filepath.Join(l.once("python", func(dir string) {
		setUp("micromamba", "create", "--yes", "--quiet", "--prefix", dir, "--file", "../.ci/environment.yml")
	}), "bin", "python")
}

// debian installs those of Debian's packages that are missing.
func debian(packages ...string) {
	if exec.Command("dpkg-query", append([]string{"--status"}, packages...)...).Run() == nil {
		return
	}
	apt := []string{"apt-get", "--quiet", "--yes"}
	if os.Geteuid() != 0 {
		apt = append([]string{"sudo"}, apt...)
	}
	setUp(append(apt, "update")...)
	setUp(append(append(apt, "install"), packages...)...)
}

// goPeer builds the program in peers/name, and returns its path.
func (l *lab) goPeer(name string) string {
	setUp("go", "build", "-o", l.temp(name), "./peers/"+name)
	return l.temp(name)
}
