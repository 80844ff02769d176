//go:build unix

package split_test

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/cmd/internal/records/split"
)

func TestManyGroupsNeedFewOpenFiles(t *testing.T) {
	var limit syscall.Rlimit
	recordstest.Check(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	recordstest.Check(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 64, Max: limit.Max}))
	defer func() { recordstest.Check(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)) }()

	const groups, rounds = 1200, 4
	dir, padding := t.TempDir(), strings.Repeat(" pad", 1500) // In all, it is more than is held back.
	folder, err := split.Create(split.Config{Folder: dir, Extension: ".txt.zst", Threads: 100, Inputs: func() string { return "a" }, Allow: func(string) error { return nil }})
	recordstest.Check(t, err)
	defer folder.Discard()
	var files [groups]io.Writer
	for round := range rounds {
		for group := range groups {
			if round == 0 {
				files[group], err = folder.Add(fmt.Sprint(group))
				recordstest.Check(t, err)
			}
			_, err = fmt.Fprintln(files[group], group, round, padding)
			recordstest.Check(t, err)
		}
	}
	recordstest.Check(t, folder.Finish())
	recordstest.Check(t, folder.Commit())

	for group := range groups {
		got, _, err := recordstest.ReadAll(t, records.Options{}, filepath.Join(dir, fmt.Sprint(group, ".txt.zst")))
		if err != nil || len(got) != rounds {
			t.Fatalf("group %d has %d records, error %v", group, len(got), err)
		}
		for round, record := range got {
			if record.Text != fmt.Sprintf("%d %d %s", group, round, padding) {
				t.Fatalf("group %d has %.20q at %d", group, record.Text, round)
			}
		}
	}
}
