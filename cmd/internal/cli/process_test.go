package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const frenchLine = "Le service était lent mais le repas était très bon"

// child is a running gramsift, which is killed if it hangs.
type child struct {
	*exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	stderr strings.Builder
}

// start runs a program, and checks that it leaves no temporary file.
func start(t *testing.T, dir, program string, args ...string) *child {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	c := &child{Cmd: exec.CommandContext(ctx, program, args...)}
	c.Dir, c.Stderr = dir, &c.stderr
	scratch := t.TempDir()
	c.Env = append(os.Environ(), scratchVariable+"="+scratch)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("%v left %v", args, left)
		}
	})
	var err error
	if c.stdin, err = c.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	if c.stdout, err = c.StdoutPipe(); err != nil {
		t.Fatal(err)
	}
	if err := c.Start(); err != nil {
		t.Fatal(err)
	}
	return c
}

// status waits for the child, and returns its exit status as a shell would.
func (c *child) status() int {
	_ = c.Wait()
	if status, ok := c.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return signalStatus + int(status.Signal())
	}
	return c.ProcessState.ExitCode()
}

func TestCoProcessGetsEachAnswerAtOnce(t *testing.T) {
	for _, test := range []struct{ format, header, record string }{
		{"text", "", "%s\n"},
		{"jsonl", "", `{"text":"%s"}` + "\n"},
		{"csv", "id,text\n", "1,\"%s\"\n"},
	} {
		for _, threads := range []int{1, 4} {
			c := start(t, "", "gramsift", "detect", "--input-format", test.format, "--threads", strconv.Itoa(threads))
			answers := bufio.NewReader(c.stdout)
			fmt.Fprint(c.stdin, test.header)
			for _, turn := range [][2]string{{"", "und\t"}, {frenchLine, "fr\t"}, {strings.Repeat(frenchLine+" ", 4000), "fr\t"}} {
				fmt.Fprintf(c.stdin, test.record, turn[0])
				if answer, err := answers.ReadString('\n'); !strings.HasPrefix(answer, turn[1]) {
					t.Fatalf("%s: answer %q, error %v", test.format, answer, err)
				}
			}
			// A broken record ends the run although the input stays open.
			fmt.Fprintf(c.stdin, test.record, "\xff")
			if status := c.status(); status != 1 {
				t.Errorf("%s: status %d: %s", test.format, status, &c.stderr)
			}
		}
	}
}

// folderWithOutput returns a folder with a long input, and an output from before.
func folderWithOutput(t *testing.T) (dir string, checkUntouched func()) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range map[string]string{"in.txt": strings.Repeat(frenchLine+"\n", 30000), "out.txt": "old", "out.csv": "old"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir, func() {
		t.Helper()
		text, _ := os.ReadFile(filepath.Join(dir, "out.txt"))
		table, _ := os.ReadFile(filepath.Join(dir, "out.csv"))
		if all, _ := os.ReadDir(dir); len(all) != 3 || string(text) != "old" || string(table) != "old" {
			t.Errorf("outputs %.20q and %.20q among %v", text, table, all)
		}
	}
}

// feed writes more than a pipe holds, so the child is at work when it returns.
func (c *child) feed() { fmt.Fprint(c.stdin, strings.Repeat(frenchLine+"\n", 30000)) }

func (c *child) checkInterrupt(t *testing.T) {
	t.Helper()
	if err := c.interrupt(); err != nil {
		t.Fatal(err)
	}
	if status := c.status(); status != interrupted || c.stderr.Len() > 0 {
		t.Errorf("%v: status %d: %s", c.Args, status, &c.stderr)
	}
}

func TestInterruptLeavesTheOldOutput(t *testing.T) {
	for _, output := range []string{"--output=out.txt", "--output=new.xlsx", "--split-dir=."} {
		dir, checkUntouched := folderWithOutput(t)
		c := start(t, dir, "gramsift", "detect", "--keep=fr", output)
		c.feed()
		if all, _ := os.ReadDir(dir); len(all) < 4 {
			t.Errorf("%s: no unfinished file among %v", output, all)
		}
		c.checkInterrupt(t)
		checkUntouched()
	}
}

func TestKillLeavesNoCopyOfAPipe(t *testing.T) {
	c := start(t, "", "gramsift", "vectorize")
	c.feed()
	if err := c.Process.Kill(); err != nil || c.status() == 0 {
		t.Errorf("error %v: %s", err, &c.stderr)
	}
}

func TestClosedPipeIsQuietAndLeavesNothing(t *testing.T) {
	dir, _ := folderWithOutput(t)
	if err := os.Mkdir(filepath.Join(dir, "books"), 0o777); err != nil {
		t.Fatal(err)
	}
	if c := start(t, dir, "gramsift", "detect", "in.txt", "-o", "books/a.xlsx"); c.status() != 0 {
		t.Fatal(&c.stderr)
	}
	for _, args := range []string{"detect in.txt", "detect books", "search in.txt --top 1 --queries books/a.xlsx --query-text-column text", "detect in.txt --keep fr --rejected r.xlsx"} {
		c := start(t, dir, "gramsift", strings.Fields(args)...)
		_ = c.stdout.Close()
		if status := c.status(); status != 141 || c.stderr.Len() > 0 {
			t.Errorf("%s: status %d: %s", args, status, &c.stderr)
		}
	}
}

func TestMissingTemporaryFolderNamesItsVariable(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "gramsift", "vectorize")
	cmd.Stdin, cmd.Env = strings.NewReader(frenchLine), append(os.Environ(), scratchVariable+"="+filepath.Join(t.TempDir(), "missing"))
	if message, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(message), "set "+scratchVariable+" to") {
		t.Errorf("error %v: %s", err, message)
	}
}
