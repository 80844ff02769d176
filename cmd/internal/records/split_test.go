package records_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
)

// wantFiles checks the names of all files under a folder, but for the manifests.
func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	var got []string
	recordstest.Check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, ".gramsift/") {
			got = append(got, name)
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestShardsNeitherLoseNorDoubleRecords(t *testing.T) {
	recordstest.InTempDir(t, "1.txt", "a1\nb1\n", "moved.txt", "a1\nb1\n", "2.txt", "a2\nc2\n", "3.txt", "d3\n", "old/a.txt", "mine")
	split := func(folder, shard, extension, input string) error {
		return recordstest.WriteAll(t, records.Destination{Folder: folder, Shard: shard, Extension: extension}, input)
	}
	recordstest.Check(t, split("out", "", "", "1.txt"))
	recordstest.WantError(t, split("out", "", "", "2.txt"), "out holds the records of other input", "--shard")
	recordstest.WantError(t, split("out", "one", "", "moved.txt"), "holds this input's records already")
	recordstest.Check(t, split("out", "two", "", "2.txt"))
	wantFiles(t, "out", "a/two.txt", "a.txt", "b.txt", "c/two.txt")

	// A killed run's files go with the shard's next run, and no other shard's do.
	recordstest.Check(t, os.MkdirAll("out/.gramsift-two~1", 0o777))
	for _, name := range []string{"out/.gramsift-two~1/1", "out/.gramsift-two2~1"} {
		recordstest.Check(t, os.WriteFile(name, nil, 0o666))
	}
	recordstest.Check(t, split("out", "", "gz", "moved.txt"))
	recordstest.WantError(t, split("out", "two", "", "3.txt"), "made from other input", "remove "+filepath.FromSlash("out/*/two.txt"))
	recordstest.Check(t, errors.Join(os.Remove("out/a/two.txt"), os.Remove("out/c/two.txt")))
	recordstest.Check(t, split("out", "two", "", "3.txt"))
	wantFiles(t, "out", ".gramsift-two2~1", "a.txt.gz", "b.txt.gz", "d/two.txt")

	recordstest.Check(t, split("named", "one", "", "1.txt"))
	recordstest.WantError(t, split("named", "", "", "1.txt"), "--shard")
	recordstest.WantError(t, split("old", "", "", "1.txt"), "a.txt exists")
	wantFiles(t, "old", "a.txt")

	recordstest.Check(t, os.WriteFile("named/.gramsift/one.json", []byte(`{"files":["../1.txt"]}`), 0o666))
	recordstest.WantError(t, split("named", "one", "", "2.txt"), "one.json", "damaged")
}

func TestShardsMayRunAtOnce(t *testing.T) {
	const shards = 8
	var files []string
	for i := range shards {
		files = append(files, fmt.Sprint(i), fmt.Sprintf("a%d\nb%[1]d\n", i))
	}
	recordstest.InTempDir(t, files...)
	var running sync.WaitGroup
	named, unnamed := make([]error, shards), make([]error, shards)
	for i := range shards {
		name := fmt.Sprint(i)
		running.Go(func() { named[i] = recordstest.WriteAll(t, records.Destination{Folder: "named", Shard: name}, name) })
		running.Go(func() { unnamed[i] = recordstest.WriteAll(t, records.Destination{Folder: "unnamed"}, name) })
	}
	running.Wait()
	for i, err := range named {
		recordstest.Check(t, err)
		recordstest.WantFile(t, fmt.Sprintf("named/b/%d.txt", i), fmt.Sprintf("b%d\n", i))
	}
	winner := slices.Index(unnamed, nil)
	if winner < 0 || slices.Contains(unnamed[winner+1:], nil) {
		t.Fatalf("exactly one run without a name must succeed: %v", unnamed)
	}
	recordstest.WantFile(t, "unnamed/b.txt", fmt.Sprintf("b%d\n", winner))
}

func TestLargeGroupsKeepTheirOrder(t *testing.T) {
	var input strings.Builder
	var want []string
	for i := range 4000 {
		line := fmt.Sprint("ab"[i%2:i%2+1], i, strings.Repeat(" pad", 400))
		input.WriteString(line + "\n")
		if i%2 == 0 {
			want = append(want, "|"+line)
		}
	}
	recordstest.InTempDir(t, "in.txt", input.String())
	for _, extension := range []string{"txt", "txt.gz", "json.zst", "parquet"} {
		recordstest.Check(t, recordstest.WriteAll(t, records.Destination{Folder: "out", Extension: extension, Threads: 4}, "in.txt"))
		got, _, err := recordstest.ReadAll(t, records.Options{}, filepath.Join("out", "a."+extension))
		if err != nil || !slices.Equal(recordstest.Brief(got), want) {
			t.Errorf("%s: %d of %d records, error %v", extension, len(got), len(want), err)
		}
	}
}
