// Package testenv finds what some tests need beyond Go. A test that lacks it is
// skipped, unless GRAMSIFT_NO_SKIP is set, as it is in CI: then it fails.
package testenv

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// Root returns the folder of the main module.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "cmd", "gramsift")); err == nil {
			return dir
		}
	}
	tb.Fatal("the working directory is outside the checkout")
	return ""
}

// Shared returns the path of a file or folder in ../shared, such as "data/langid/dev".
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, "needs ../shared/"+name)
	}
	return path
}

// ReadShared returns a file in ../shared, decompressed if it ends in .zst.
func ReadShared(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := os.Open(Shared(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var r io.Reader = file
	if filepath.Ext(name) == ".zst" {
		decoder, err := zstd.NewReader(file)
		if err != nil {
			tb.Fatal(err)
		}
		defer decoder.Close()
		r = decoder
	}
	data, err := io.ReadAll(r)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Python returns the interpreter that GRAMSIFT_PYTHON names, which has the
// packages of .ci/environment.yml.
func Python(tb testing.TB) string {
	tb.Helper()
	python := os.Getenv("GRAMSIFT_PYTHON")
	if python == "" {
		Missing(tb, "needs GRAMSIFT_PYTHON, a Python with the packages of .ci/environment.yml")
	}
	return python
}

// Program returns the path of a program on PATH.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, "needs "+name+" on PATH")
	}
	return path
}

// Missing skips the test for the given reason, or fails it in CI.
func Missing(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("GRAMSIFT_NO_SKIP") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}
