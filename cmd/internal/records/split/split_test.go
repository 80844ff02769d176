package split_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/cmd/internal/records/split"
)

// text is more than is held back, so that part of it is staged before the run ends.
var text = strings.Repeat("a record\n", 150_000)

func config(shard string) split.Config {
	return split.Config{
		Folder: "out", Shard: shard, Extension: ".txt", Inputs: func() string { return "the same" },
		Allow: func(string) error { return nil }, Warn: func(string) {},
	}
}

// begin starts a run, and returns what writes the rest of it and commits.
func begin(t *testing.T, config split.Config, group string) (folder *split.Folder, end func() error) {
	t.Helper()
	folder, err := split.Create(config)
	recordstest.Check(t, err)
	t.Cleanup(folder.Discard)
	file, err := folder.Add(group)
	recordstest.Check(t, err)
	_, err = io.WriteString(file, text)
	recordstest.Check(t, err)
	return folder, func() error {
		defer folder.Discard()
		_, err := io.WriteString(file, "the last\n")
		recordstest.Check(t, err)
		recordstest.Check(t, folder.Finish())
		return folder.Commit()
	}
}

func wantOnly(t *testing.T, name string) {
	t.Helper()
	if got, err := os.ReadFile("out/" + name); string(got) != text+"the last\n" {
		t.Errorf("%s has %d bytes, error %v", name, len(got), err)
	}
	if all, _ := filepath.Glob("out/*"); len(all) != 2 { // with the manifests
		t.Errorf("beside %s the folder holds %v", name, all)
	}
}

func TestRunsOfOneShardTakeTurns(t *testing.T) {
	for shard, want := range map[string]string{"one": "fr/one.txt", "": "fr.txt"} {
		for _, firstFails := range []bool{false, true} {
			t.Chdir(t.TempDir())
			first, endFirst := begin(t, config(shard), "en")
			second, hasWaited := config(shard), false
			second.Warn = func(string) {
				hasWaited = true
				if firstFails {
					first.Discard()
				} else {
					recordstest.Check(t, endFirst())
				}
			}
			_, endSecond := begin(t, second, "fr")
			if !hasWaited {
				t.Fatalf("two runs of the shard %q are under way", shard)
			}
			recordstest.Check(t, endSecond())
			wantOnly(t, want)
		}
	}
}

func TestOverlappingRunsDoNotDoubleAnInput(t *testing.T) {
	for _, c := range []struct{ winner, loser, file string }{{"one", "", "en/one.txt"}, {"", "one", "en.txt"}} {
		t.Chdir(t.TempDir())
		_, endLoser := begin(t, config(c.loser), "en")
		_, endWinner := begin(t, config(c.winner), "en")
		recordstest.Check(t, endWinner())
		recordstest.WantError(t, endLoser(), "--shard")
		wantOnly(t, c.file)
	}
}
