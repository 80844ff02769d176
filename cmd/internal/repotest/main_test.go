// Package repotest tests the product as a whole: its layers, the manual, the recorded
// API, the archives, and the module as a dependency.
package repotest

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gramsift/gramsift/cmd/internal/cli"
	"github.com/gramsift/gramsift/internal/testenv"
)

const module = "github.com/gramsift/gramsift"

var update = flag.Bool("update", false, "rewrite the outputs in the manual, and the record of the API")

// TestMain puts this binary on PATH as gramsift.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gramsift": func() { os.Exit(cli.Main()) }})
}

// terminal runs shell commands in one folder.
type terminal struct {
	t    *testing.T
	bash string
	dir  string
	env  []string
}

func newTerminal(t *testing.T, dir string) *terminal {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a Unix shell")
	}
	return &terminal{t: t, bash: testenv.Program(t, "bash"), dir: dir, env: os.Environ()}
}

// newScratchTerminal starts in a new folder that has only a copy of source's examples.
func newScratchTerminal(t *testing.T, source string) *terminal {
	t.Helper()
	term := newTerminal(t, t.TempDir())
	if err := os.CopyFS(filepath.Join(term.dir, "examples"), os.DirFS(filepath.Join(source, "examples"))); err != nil {
		t.Fatal(err)
	}
	return term
}

func (term *terminal) setenv(name, value string) { term.env = append(term.env, name+"="+value) }

func (term *terminal) command(script string) *exec.Cmd {
	cmd := exec.CommandContext(term.t.Context(), term.bash, "-e", "-c", script)
	cmd.Dir, cmd.Env = term.dir, term.env
	return cmd
}

// try returns all that script prints.
func (term *terminal) try(script string) (string, error) {
	output, err := term.command(script).CombinedOutput()
	return string(output), err
}

// run is try for a script that must succeed.
func (term *terminal) run(script string) string {
	term.t.Helper()
	output, err := term.try(script)
	if err != nil {
		term.t.Fatalf("$ %s\n%s%v", script, output, err)
	}
	return output
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
