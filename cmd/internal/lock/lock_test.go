package lock

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/gramsift/gramsift/internal/disk"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func isHeld(t *testing.T, path string) bool {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	release, err := Acquire(ctx, path, cancel)
	if errors.Is(err, context.Canceled) {
		return true
	}
	check(t, err)
	release()
	return false
}

func wantEntries(t *testing.T, want int) {
	t.Helper()
	if all, err := os.ReadDir("."); err != nil || len(all) != want {
		t.Errorf("the folder holds %v, want %d files; error %v", all, want, err)
	}
}

func TestNoUpdateIsLost(t *testing.T) {
	t.Chdir(t.TempDir())
	const runs, rounds = 6, 20
	addOne := func() error {
		release, err := Acquire(t.Context(), "count", nil)
		if err != nil {
			return err
		}
		defer release()
		before, _ := os.ReadFile("count")
		return disk.Write("count", func(w io.Writer) error {
			_, err := w.Write(append(before, '.'))
			return err
		})
	}
	var running sync.WaitGroup
	for range runs {
		running.Go(func() {
			for range rounds {
				if err := addOne(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	if got, err := os.ReadFile("count"); len(got) != runs*rounds {
		t.Errorf("%d updates, error %v", len(got), err)
	}
	wantEntries(t, 1)
}

func TestLinksShareALock(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links")
	}
	t.Chdir(t.TempDir())
	check(t, errors.Join(os.Mkdir("links", 0o777), os.Symlink("../index", "links/latest"), os.Symlink(".", "here")))
	release, err := Acquire(t.Context(), "index", nil)
	check(t, err)
	for path, want := range map[string]bool{"index": true, "links/latest": true, "here/index": true, "other": false, strings.Repeat("€", 85): false, os.DevNull: false} {
		if isHeld(t, path) != want {
			t.Errorf("%s is held: %t", path, !want)
		}
	}
	release()
	wantEntries(t, 2)
}

func TestReleasingAgainFreesNoOtherHolder(t *testing.T) {
	t.Chdir(t.TempDir())
	first, err := Acquire(t.Context(), "index", nil)
	check(t, err)
	waits := 0
	second, err := Acquire(t.Context(), "index", func() { waits++; first() })
	check(t, err)
	defer second()
	first()
	if held := isHeld(t, "index"); waits != 1 || !held {
		t.Errorf("%d waits, held %t", waits, held)
	}
}

func TestAnEndedProcessHoldsNothing(t *testing.T) {
	if os.Getenv("HOLD_THE_LOCK") != "" {
		_, err := Acquire(t.Context(), "index", nil)
		fmt.Println(err)
		_, _ = io.Copy(io.Discard, os.Stdin)
		disk.Abandon()
		os.Exit(1)
	}
	self, err := os.Executable()
	check(t, err)
	t.Chdir(t.TempDir())
	for _, isKilled := range []bool{true, false} {
		holder := exec.CommandContext(t.Context(), self, "-test.run", t.Name())
		holder.Env = append(os.Environ(), "HOLD_THE_LOCK=1")
		in, errIn := holder.StdinPipe()
		out, errOut := holder.StdoutPipe()
		check(t, errors.Join(errIn, errOut, holder.Start()))
		if said, _ := bufio.NewReader(out).ReadString('\n'); said != "<nil>\n" || !isHeld(t, "index") {
			t.Fatalf("the child does not hold the lock: %s", said)
		}
		if isKilled {
			check(t, holder.Process.Kill())
			release, err := Acquire(t.Context(), "index", nil)
			check(t, err)
			release()
		}
		_ = in.Close()
		_ = holder.Wait()
		wantEntries(t, 0)
	}
}

func TestErrorNamesTheUsersFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := Acquire(t.Context(), "missing/index", nil); !errors.Is(err, os.ErrNotExist) || !strings.HasPrefix(err.Error(), "cannot write missing/index: ") {
		t.Errorf("error %v", err)
	}
}
