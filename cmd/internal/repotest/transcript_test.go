package repotest

import (
	"bufio"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

// A console block of the manual is a transcript: "$ command", continued after a
// backslash, and then all that it prints.
//
//   - In the output, "..." stands for any text within a line. Alone on a line, once
//     for a command, it stands for any number of lines.
//   - A command must succeed, unless the output shown is an error of gramsift.
//   - "gramsift serve … &" starts a server, which later commands reach at localhost:8080.
const gap = "..."

// step is a command of a page, and the place of its output among the page's lines.
type step struct {
	command    string
	start, end int
}

func parseSteps(t *testing.T, lines []string) []step {
	t.Helper()
	var steps []step
	for i := 0; i < len(lines); i++ {
		if lines[i] != "```console" {
			continue
		}
		for i++; i < len(lines) && lines[i] != "```"; {
			command, ok := strings.CutPrefix(lines[i], "$ ")
			if !ok {
				t.Fatalf("line %d: a console block starts with a command, after \"$ \"", i+1)
			}
			for i++; i < len(lines) && strings.HasSuffix(command, `\`); i++ {
				command += "\n" + lines[i]
			}
			start := i
			for i < len(lines) && lines[i] != "```" && !strings.HasPrefix(lines[i], "$ ") {
				i++
			}
			steps = append(steps, step{command, start, i})
		}
	}
	return steps
}

// replay runs a page's commands in order, and returns the page with what they print now.
func (term *terminal) replay(page string) string {
	term.t.Helper()
	lines := strings.Split(page, "\n")
	var replayed []string
	copied, server := 0, ""
	for _, s := range parseSteps(term.t, lines) {
		shown, printed := lines[s.start:s.end], ""
		if command, isServer := strings.CutSuffix(s.command, " &"); isServer {
			server = term.serve(command)
		} else {
			printed = term.runStep(s.command, shown, server)
		}
		replayed = slices.Concat(replayed, lines[copied:s.start], abridge(printed, shown))
		copied = s.end
	}
	return strings.Join(append(replayed, lines[copied:]...), "\n")
}

func (term *terminal) runStep(command string, shown []string, server string) string {
	term.t.Helper()
	if strings.Contains(command, "localhost:8080") {
		if server == "" {
			term.t.Fatalf("$ %s\nneeds \"gramsift serve &\" before it", command)
		}
		testenv.Program(term.t, "curl")
		// Into a pipe, curl would print a progress meter that a terminal does not get.
		command = `curl() { command curl --no-progress-meter --noproxy '*' "$@"; }; ` + strings.ReplaceAll(command, "localhost:8080", server)
	}
	if len(shown) == 0 || !strings.HasPrefix(shown[0], "gramsift: ") || strings.HasPrefix(shown[0], "gramsift: warning") {
		return term.run(command)
	}
	printed, err := term.try(command)
	if err == nil {
		term.t.Errorf("$ %s\nsucceeds, but the manual shows an error", command)
	}
	return printed
}

// serve starts a server on a free port for the rest of the test, and returns its address.
func (term *terminal) serve(command string) string {
	t := term.t
	t.Helper()
	cmd := term.command("exec " + command + " --listen 127.0.0.1:0")
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The test's context has killed it by then.
	loopback := regexp.MustCompile(`127\.0\.0\.1:[1-9]\d*`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address := loopback.FindString(lines.Text()); address != "" {
			return address
		}
		t.Log(lines.Text())
	}
	t.Fatalf("$ %s\nstarted no server", command)
	return ""
}

// abridge returns the lines of printed, with the gaps of shown wherever they still fit.
func abridge(printed string, shown []string) []string {
	if printed == "" {
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(printed, "\n"), "\n")
	if head := slices.Index(shown, gap); head >= 0 && len(lines) >= len(shown)-1 {
		tail := len(shown) - head - 1
		lines = slices.Replace(lines, head, len(lines)-tail, gap)
	}
	for i := range min(len(lines), len(shown)) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(shown[i]), regexp.QuoteMeta(gap), ".*")
		if regexp.MustCompile("^" + pattern + "$").MatchString(lines[i]) {
			lines[i] = shown[i]
		}
	}
	return lines
}

func TestReplayRewritesOnlyWhatDiffers(t *testing.T) {
	for _, c := range []struct{ shown, want string }{
		{"$ echo a\nb\n$ true\nc\n", "$ echo a\na\n$ true\n"},
		{"$ echo a \\\n  b >file\n$ cat file\n", "$ echo a \\\n  b >file\n$ cat file\na b\n"},
		{"$ echo took 3 s\ntook ... s\n", "$ echo took 3 s\ntook ... s\n"},
		{"$ echo took 3 ms\ntook ... s\n", "$ echo took 3 ms\ntook 3 ms\n"},
		{"$ seq 5\n1\n...\n4\n", "$ seq 5\n1\n...\n5\n"},
	} {
		const before, after = "Text\n```console\n", "```\n$ no command\n"
		if got := newTerminal(t, t.TempDir()).replay(before + c.shown + after); got != before+c.want+after {
			t.Errorf("%q becomes %q, want %q", c.shown, got, c.want)
		}
	}
}
