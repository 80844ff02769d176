package repotest

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

// mayLink has, for each public package, the others that it may link.
var mayLink = map[string][]string{
	"fault":           nil,
	"kind":            {"fault"},
	"analysis":        {"fault"},
	"tfidf":           {"fault", "analysis"},
	"rank":            {"fault", "analysis", "tfidf"},
	"classify":        {"fault", "analysis", "tfidf"},
	"classify/topics": {"fault", "analysis", "tfidf", "rank"},
	"langid":          {"fault"},
	"langid/full":     {"fault", "langid"},
	"langid/small":    {"fault", "langid"},
}

// libraries are the modules that a public package may link. None is for the
// command line or for a file format.
var libraries = []string{
	"github.com/agext/levenshtein",
	"github.com/blevesearch/snowballstem",
	"github.com/twmb/murmur3",
	"golang.org/x/net",
	"golang.org/x/sys",
	"golang.org/x/text",
	"gonum.org/v1/gonum",
}

func isPublic(path string) bool {
	return !strings.HasPrefix(path, "cmd/") && !slices.Contains(strings.Split(path, "/"), "internal")
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Stderr = testenv.Root(t), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(out))
}

func TestArrowsPointOneWay(t *testing.T) {
	for _, path := range goList(t, "-f", "{{if and .GoFiles (ne .Name `main`)}}{{.ImportPath}}{{end}}", "./...") {
		name := strings.TrimPrefix(path, module+"/")
		if !isPublic(name) {
			continue
		}
		allowed, known := mayLink[name]
		if !known {
			t.Errorf("%s is public, and is not listed here", name)
		}
		for _, line := range goList(t, "-deps", "-f", "{{with .Module}}{{.Path}},{{$.ImportPath}}{{end}}", path) {
			fields := strings.Split(line, ",")
			linked, isOurs := strings.CutPrefix(fields[1], module+"/")
			if isOurs && isPublic(linked) && linked != name && !slices.Contains(allowed, linked) ||
				!isOurs && !slices.Contains(libraries, fields[0]) {
				t.Errorf("%s links %s", name, linked)
			}
		}
	}
}

func TestLibraryLinksNoPartOfTheProgram(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}},{{join .Deps ","}}`, "./...") {
		path, linked, _ := strings.Cut(line, ",")
		if !strings.HasPrefix(path, module+"/cmd/") && strings.Contains(linked, module+"/cmd/") {
			t.Errorf("%s links the program", path)
		}
	}
}

// The engine is for any front end, so it links little more than the public packages do.
func TestEngineLinksNoFrontEnd(t *testing.T) {
	frontEnds := []string{"flag", "net/http", "encoding/csv", "encoding/xml", "archive/zip", "html/template"}
	for _, ours := range []string{"cli", "server", "pipe", "records", "matrixfile"} {
		frontEnds = append(frontEnds, module+"/cmd/internal/"+ours)
	}
	allowed := append([]string{"", module, "github.com/dustin/go-humanize"}, libraries...)
	for _, line := range goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}},{{.ImportPath}}", "./cmd/internal/engine/...") {
		from, linked, _ := strings.Cut(line, ",")
		isFrontEnd := slices.ContainsFunc(frontEnds, func(path string) bool { return strings.HasPrefix(linked+"/", path+"/") })
		if isFrontEnd || !slices.Contains(allowed, from) {
			t.Errorf("the engine links %s", linked)
		}
	}
}
