package repotest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/cli"
	"github.com/gramsift/gramsift/internal/testenv"
)

func forEachPage(t *testing.T, test func(t *testing.T, path, page string)) {
	t.Helper()
	root := testenv.Root(t)
	var pages []string
	for _, pattern := range []string{"README.md", "CONTRIBUTING.md", "docs/*.md", "docs/methods/*.md"} {
		found, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil || len(found) == 0 {
			t.Fatalf("no page is %s: %v", pattern, err)
		}
		pages = append(pages, found...)
	}
	for _, path := range pages {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, path, readFile(t, path))
		})
	}
}

func diffLines(want, got string) string {
	return cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n"))
}

func TestManualShowsRealOutput(t *testing.T) {
	forEachPage(t, func(t *testing.T, path, page string) {
		t.Helper()
		switch replayed := newScratchTerminal(t, testenv.Root(t)).replay(page); {
		case replayed == page:
		case *update:
			writeFile(t, path, replayed)
		default:
			t.Errorf("(-shown +printed)\n%s\nIf that is right, run: go test ./cmd/internal/repotest -run Manual -update", diffLines(page, replayed))
		}
	})
}

var (
	shBlock      = regexp.MustCompile("(?s)```sh\n(.*?)```")
	gramsiftCall = regexp.MustCompile(`(?m)(?:^|[|&(] *)(gramsift [^|&#>)\n]*)`)
)

// parse checks the command and flags of each gramsift call in script, and runs none.
func (term *terminal) parse(script string) {
	term.t.Helper()
	for _, call := range gramsiftCall.FindAllStringSubmatch(strings.ReplaceAll(script, "\\\n", ""), -1) {
		term.run(call[1] + " --help")
	}
}

func TestManualNamesRealFlags(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, page string) {
		t.Helper()
		for _, block := range shBlock.FindAllStringSubmatch(page, -1) {
			newTerminal(t, t.TempDir()).parse(block[1])
		}
	})
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	localLink := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	forEachPage(t, func(t *testing.T, path, page string) {
		t.Helper()
		for _, link := range localLink.FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if link[2] != "" && !hasHeading(readFile(t, target), link[2]) {
				t.Errorf("%s has no heading for #%s", target, link[2])
			}
		}
	})
}

func hasHeading(page, anchor string) bool {
	dropped := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestHelpExamplesRun(t *testing.T) {
	files := newScratchTerminal(t, testenv.Root(t))
	files.run(readFile(t, "testdata/help-files.sh"))
	root := cli.NewRoot()
	for _, cmd := range append(root.Commands(), root) {
		t.Run(cmd.Name(), func(t *testing.T) {
			t.Parallel()
			if !strings.Contains(cmd.Example, cmd.CommandPath()) {
				t.Fatal("--help has no example of the command")
			}
			term := newTerminal(t, t.TempDir())
			if cmd.Name() == "serve" { // Its examples listen on a fixed port, and never end.
				term.parse(strings.ReplaceAll("\n"+cmd.Example, "\n  ", "\n"))
				return
			}
			if err := os.CopyFS(term.dir, os.DirFS(files.dir)); err != nil {
				t.Fatal(err)
			}
			term.run(cmd.Example)
		})
	}
}
