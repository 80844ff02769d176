package main

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// lab is what every suite works with.
type lab struct {
	data, cache string
	runs        int
	share       float64
	sets        string // of classify/, between commas

	scratch  string // removed after a run that succeeds
	gramsift string // the binary, built from this checkout
}

func (l *lab) open() {
	l.data, l.cache = must(filepath.Abs(l.data)), must(filepath.Abs(l.cache))
	if _, err := os.Stat(l.data); err != nil {
		log.Fatalf("%v; give the data folder with -data", err)
	}
	check(os.MkdirAll(l.cache, 0o755))
	l.scratch = must(os.MkdirTemp("", "gramsift-bench"))
	debian("time")
	l.gramsift = l.temp("gramsift")
	setUp("env", "CGO_ENABLED=0", "go", "build", "-C", "..", "-o", l.gramsift, "./cmd/gramsift")
}

// temp returns the path for a scratch file.
func (l *lab) temp(name string) string { return filepath.Join(l.scratch, name) }

// write makes a scratch file and returns its path.
func (l *lab) write(name string, data []byte) string {
	check(os.WriteFile(l.temp(name), data, 0o644))
	return l.temp(name)
}

// read returns a file of the data folder, decompressed if it ends in .zst.
func (l *lab) read(name string) []byte {
	file := must(os.Open(filepath.Join(l.data, name)))
	defer func() { check(file.Close()) }()
	if !strings.HasSuffix(name, ".zst") {
		return must(io.ReadAll(file))
	}
	decoder := must(zstd.NewReader(file))
	defer decoder.Close()
	return must(io.ReadAll(decoder))
}

// decodeLines reads JSON Lines.
func decodeLines[T any](lines []byte) (all []T) {
	for line := range bytes.Lines(lines) {
		var item T
		check(json.Unmarshal(line, &item))
		all = append(all, item)
	}
	return all
}

// setUp runs a command that is not measured, with its output on standard error.
func setUp(args ...string) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s: %v", strings.Join(args, " "), err)
	}
}
