package repotest

import (
	"debug/buildinfo"
	"debug/elf"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

var install = flag.Bool("install", false, "also run the tests that build the product afresh")

// newBuildTerminal starts in an empty folder, with the checkout in $CHECKOUT.
func newBuildTerminal(t *testing.T) *terminal {
	t.Helper()
	if !*install {
		t.Skip("builds the product afresh; give -install")
	}
	term := newTerminal(t, t.TempDir())
	term.setenv("CHECKOUT", testenv.Root(t))
	term.setenv("GRAMSIFT_PYTHON", testenv.Python(t))
	return term
}

// checkReadme runs the README of source with the gramsift in bin.
func checkReadme(t *testing.T, source, bin string) {
	t.Helper()
	term := newScratchTerminal(t, source)
	term.setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	if found := strings.TrimSpace(term.run("command -v gramsift")); found != filepath.Join(bin, "gramsift") {
		t.Fatalf("gramsift is %s, not the one in %s", found, bin)
	}
	page := readFile(t, filepath.Join(source, "README.md"))
	if !strings.Contains(page, "```console") {
		t.Error("the README has no example to run")
	}
	if replayed := term.replay(page); replayed != page {
		t.Errorf("README.md (-shown +printed)\n%s", diffLines(page, replayed))
	}
}

func TestInstallFromAnArchive(t *testing.T) {
	term := newBuildTerminal(t)
	if runtime.GOOS != "linux" {
		t.Skip("scripts/release needs GNU tools")
	}
	term.run(`VERSION=v0.0.0-test DIST=. "$CHECKOUT/scripts/release" linux/` + runtime.GOARCH)
	term.run("sha256sum --check SHA256SUMS; tar -xf *.tar.gz")
	dir := filepath.Join(term.dir, "gramsift-v0.0.0-test-linux-"+runtime.GOARCH)
	binary := filepath.Join(dir, "gramsift")

	if got := term.run("*/gramsift --version"); got != "gramsift version v0.0.0-test\n" {
		t.Errorf("--version prints %q", got)
	}
	program, err := elf.Open(binary)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = program.Close() }()
	if program.Section(".interp") != nil {
		t.Error("the binary is not static")
	}
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	wanted := []string{"LICENSE", "licenses/go/LICENSE", "langid/recipe/README.md", "langid/recipe/credits-*"}
	for _, linked := range info.Deps {
		wanted = append(wanted, "licenses/"+linked.Path+"@"+linked.Version+"/*")
	}
	for _, pattern := range wanted {
		if found, _ := filepath.Glob(filepath.Join(dir, pattern)); len(found) == 0 {
			t.Errorf("the archive lacks %s", pattern)
		}
	}
	checkReadme(t, dir, dir)

	t.Run("npm", func(t *testing.T) {
		testenv.Program(t, "chromium")
		user := newBuildTerminal(t)
		user.setenv("GRAMSIFT_TARBALL", filepath.Join(term.dir, "gramsift-0.0.0-test.tgz"))
		user.run(`tar -xOf "$GRAMSIFT_TARBALL" package/package.json | grep '"version": "0.0.0-test"'`)
		t.Log(user.run(`cd "$CHECKOUT/js"; npm test`))
	})

	t.Run("wheel", func(t *testing.T) {
		user := newBuildTerminal(t)
		// The new environment sees scikit-learn and pytest, and its PATH has no Go.
		user.run(`"$GRAMSIFT_PYTHON" -m venv --system-site-packages --without-pip env; unset GRAMSIFT_BINARY PYTHONPATH
			export PATH=$PWD/env/bin OPENBLAS_NUM_THREADS=1
			python -m pip install --quiet --no-index "` + term.dir + `"/gramsift-0.0.0+test-py3-none-manylinux*.whl
			[ "$(gramsift --version)" = "gramsift version v0.0.0-test" ]
			[ -f env/lib/*/site-packages/gramsift/notices/licenses/go/LICENSE ]
			python -m pytest --quiet -p no:cacheprovider "$CHECKOUT/python/tests"`)
	})
}

func TestInstallFromAClone(t *testing.T) {
	term := newBuildTerminal(t)
	term.run(`git clone --quiet --depth 1 "file://$CHECKOUT" clone`)
	// With the archive's settings, the two share what they compile.
	term.run("CGO_ENABLED=0 GOBIN=$PWD/bin go install -C clone -trimpath ./cmd/gramsift")
	checkReadme(t, filepath.Join(term.dir, "clone"), filepath.Join(term.dir, "bin"))

	// pip's partial clone of a shallow one starts git 2.39 over and over, so this gets a whole history.
	term.run(`cd clone; rm -rf .git; git init --quiet; git config core.compression 0; git add --all
		git -c user.name=test -c user.email=test@example.com commit --quiet --message all`)
	// pip install ./python differs only in skipping the clone.
	term.run(`"$GRAMSIFT_PYTHON" -m pip install --quiet --target site "git+file://$PWD/clone#subdirectory=python"`)
	// With -S no other package can be found.
	if got := term.run(`PYTHONPATH=site "$GRAMSIFT_PYTHON" -S -c "import gramsift; print(gramsift.detect('Wo ist der Bahnhof?').language)"`); got != "de\n" {
		t.Errorf("the Python package prints %q, want de", got)
	}
}

// newUserModule makes testdata/user a module that depends on the checkout.
func newUserModule(t *testing.T) *terminal {
	t.Helper()
	term := newBuildTerminal(t)
	if err := os.CopyFS(term.dir, os.DirFS("testdata/user")); err != nil {
		t.Fatal(err)
	}
	term.run(`go mod init example.com/user; go mod edit -replace "` + module + `=$CHECKOUT"; go mod tidy`)
	return term
}

func TestInstallAsALibrary(t *testing.T) {
	term := newUserModule(t)
	imports := term.run(`go list -f '{{range .Imports}}<{{.}}>{{end}}' .`)
	for _, p := range publicPackages(t) {
		if !strings.Contains(imports, "<"+p.ImportPath+">") {
			t.Errorf("testdata/user does not use %s", p.ImportPath)
		}
	}
	if got, want := term.run("go run ."), "de\nde\nshining\nclassifier true\nbad\n[0 0 1 1]\n"; got != want {
		t.Errorf("the program prints %q, want %q", got, want)
	}
}

func TestInstallTheSmallModelAlone(t *testing.T) {
	term := newUserModule(t)
	testenv.Program(t, "node")
	for system, run := range map[string]string{
		"":                        "./program",
		"GOOS=js GOARCH=wasm":     `env -i "$(command -v node)" "$(go env GOROOT)/lib/wasm/wasm_exec_node.js" program`,
		"GOOS=wasip1 GOARCH=wasm": "node --no-warnings wasi.mjs program",
	} {
		term.run("rm -f program; " + system + " go build -o program ./tiny")
		if got := term.run(run); got != "de\n" {
			t.Errorf("%s: the program prints %q, want de", system, got)
		}
		const roomForTheSmallModel = 10e6 // The full model alone is 48 MB.
		if size := len(readFile(t, filepath.Join(term.dir, "program"))); size > roomForTheSmallModel {
			t.Errorf("%s: the program has %d bytes", system, size)
		}
	}
}
