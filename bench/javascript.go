package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// benchJavaScript installs the package as a user would, beside its peers' packages.
func benchJavaScript(l *lab) {
	install := []string{"npm", "install", "--silent", "--ignore-scripts", "--prefix"}
	project := l.once("javascript", func(dir string) {
		setUp(append(install, dir, "franc@6.2.0", "tinyld@1.3.4", "eld@2.1.0", "esbuild@0.28.2")...)
	})
	setUp("npm", "pack", "--silent", "--pack-destination", l.scratch, "../js")
	setUp(append(install, project, "--no-save", must(filepath.Glob(l.temp("gramsift-*.tgz")))[0])...)
	for _, name := range []string{"main.mjs", "detectors.mjs", "measure.mjs"} {
		check(os.WriteFile(filepath.Join(project, name), must(os.ReadFile("peers/javascript/"+name)), 0o644))
	}
	const mostRuns = 3 // as ELD takes seconds to start
	tables, _ := l.output(command{args: []string{"node", filepath.Join(project, "main.mjs"), filepath.Join(l.data, "langid/dev"), strconv.Itoa(min(l.runs, mostRuns))}})
	fmt.Print(string(tables))
}
