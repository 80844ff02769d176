//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
)

func startChild(t *testing.T, dir, script string) *child {
	t.Helper()
	return start(t, dir, "sh", "-c", script)
}

const interrupted, scratchVariable = 143, "TMPDIR"

func (c *child) interrupt() error { return c.Process.Signal(syscall.SIGTERM) }

func TestCommandsOnVectorsAnswerEachLineAtOnce(t *testing.T) {
	const fit = "printf 'red fish\\nblue sky\\n' >docs.txt && gramsift vectorize docs.txt --save-model m && exec gramsift "
	for command, want := range map[string][2]string{
		"vectorize --model m":         {`"terms":["fish"]`, `"terms":["sky"]`},
		"keywords --model m":          {"1\tfish\n", "2\tsky\n"},
		"search docs.txt --queries -": {"\tred fish\n", "\tblue sky\n"},
	} {
		c := startChild(t, t.TempDir(), fit+command)
		answers := bufio.NewReader(c.stdout)
		for i, line := range []string{"fish", "sky"} {
			fmt.Fprintln(c.stdin, line)
			if answer, err := answers.ReadString('\n'); !strings.Contains(answer, want[i]) {
				t.Fatalf("%s: answer %q, error %v", command, answer, err)
			}
		}
		_ = c.stdin.Close()
		if status := c.status(); status != 0 {
			t.Errorf("%s: status %d: %s", command, status, &c.stderr)
		}
	}
}

func TestFailedWriteLeavesTheOldOutput(t *testing.T) {
	dir, checkUntouched := folderWithOutput(t)
	c := startChild(t, dir, "ulimit -f 100; exec gramsift detect in.txt -o out.csv")
	if status := c.status(); status != 1 || !strings.Contains(c.stderr.String(), "cannot write out.csv") {
		t.Errorf("status %d: %s", status, &c.stderr)
	}
	c = startChild(t, dir, "exec gramsift detect <out.csv -o out.csv")
	if status := c.status(); status != 2 {
		t.Errorf("writing over standard input: status %d: %s", status, &c.stderr)
	}
	c = startChild(t, dir, "exec gramsift detect out.txt >>out.txt")
	if status := c.status(); status != 2 {
		t.Errorf("appending to the input: status %d: %s", status, &c.stderr)
	}
	checkUntouched()
}

func TestClosedPipeIsQuietWhereItsSignalIsIgnored(t *testing.T) {
	dir, _ := folderWithOutput(t)
	c := startChild(t, dir, "trap '' PIPE; exec gramsift detect in.txt")
	_ = c.stdout.Close()
	if status := c.status(); status != 141 || c.stderr.Len() > 0 {
		t.Errorf("status %d: %s", status, &c.stderr)
	}
}

func TestOutputToADescriptorKeepsItsPlace(t *testing.T) {
	const vectorize = "echo fish | gramsift vectorize --format svm -o "
	for _, script := range []string{
		"echo old >log; " + vectorize + "/dev/stdout >>log; echo new >>log",
		"echo old >log; " + vectorize + "/dev/fd/3 3>>log; echo new >>log",
		"ln -s /dev/stdout link; (echo old; " + vectorize + "link; echo new) >log",
	} {
		c := startChild(t, t.TempDir(), script+"; cat log")
		got, err := io.ReadAll(c.stdout)
		if status := c.status(); status != 0 || err != nil || string(got) != "old\n0 1:1\nnew\n" {
			t.Errorf("%s: %q, status %d: %s", script, got, status, &c.stderr)
		}
	}
}
