package repotest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

// bashCompletion finds the library that completion scripts build on, under a prefix of PATH.
func bashCompletion(t *testing.T) string {
	t.Helper()
	for _, bin := range filepath.SplitList(os.Getenv("PATH")) {
		path := filepath.Join(bin, "..", "share", "bash-completion", "bash_completion")
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	testenv.Missing(t, "needs the bash-completion package")
	return ""
}

func TestTabCompletesInBash(t *testing.T) {
	term := newScratchTerminal(t, testenv.Root(t))
	term.setenv("LIBRARY", bashCompletion(t))
	term.setenv("HOME", term.dir)
	for typed, want := range map[string]string{
		"gramsift vec":                     "gramsift vectorize",
		"gramsift detect --min-c":          "gramsift detect --min-confidence",
		"gramsift train --algorithm lo":    "gramsift train --algorithm logistic",
		"gramsift keywords examples/surv":  "gramsift keywords examples/survey.csv",
		"gramsift search --preset=sk":      "gramsift search --preset=sklearn",
		"gramsift predict --model example": "gramsift predict --model examples/",
	} {
		// Tab completes; Ctrl-A goes to the start of the line, to print it rather than run it.
		bash := term.command(`exec "$BASH" --norc -i`)
		bash.Stdin = strings.NewReader("source \"$LIBRARY\"; source <(gramsift completion bash)\n" + typed + "\t\x01echo \n")
		output, err := bash.Output()
		if got := strings.TrimSpace(string(output)); err != nil || got != want {
			t.Errorf("%q completes to %q (%v), want %q", typed, got, err, want)
		}
	}
}
