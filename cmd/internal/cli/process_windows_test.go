package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

const interrupted, scratchVariable = 130, "TMP"

// interrupt delivers Ctrl-C as a console does, but to the child alone.
func (c *child) interrupt() (err error) {
	startThread := windows.NewLazySystemDLL("kernel32.dll").NewProc("CreateRemoteThread")
	routine := windows.NewLazySystemDLL("kernelbase.dll").NewProc("CtrlRoutine")
	closed := c.Process.WithHandle(func(process uintptr) {
		thread, _, failure := startThread.Call(process, 0, 0, routine.Addr(), windows.CTRL_C_EVENT, 0, 0)
		err = failure
		if thread != 0 {
			err = windows.CloseHandle(windows.Handle(thread))
		}
	})
	return errors.Join(closed, err)
}

// hold opens a file as Excel does, so that it cannot be replaced.
func hold(t *testing.T, path string) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
}

func TestOpenOutputIsRefusedAtOnce(t *testing.T) {
	dir, checkUntouched := folderWithOutput(t)
	hold(t, filepath.Join(dir, "out.csv"))
	c := start(t, dir, "gramsift", "detect", "-o", "out.csv") // Its input never ends.
	if status := c.status(); status != 1 || !strings.Contains(c.stderr.String(), "open in another program") {
		t.Errorf("status %d: %s", status, &c.stderr)
	}
	checkUntouched()
}

func TestOutputOpenedDuringTheRunIsSetAside(t *testing.T) {
	dir, _ := folderWithOutput(t)
	c := start(t, dir, "gramsift", "detect", "--keep=fr", "-o", "out.txt")
	c.feed()
	hold(t, filepath.Join(dir, "out.txt"))
	_ = c.stdin.Close()
	if status := c.status(); status != 1 || !strings.Contains(c.stderr.String(), "the finished output is in new1-out.txt") {
		t.Errorf("status %d: %s", status, &c.stderr)
	}
	if got, err := os.ReadFile(filepath.Join(dir, "new1-out.txt")); string(got) != strings.Repeat(frenchLine+"\n", 30000) {
		t.Errorf("%d bytes, error %v", len(got), err)
	}
}
