package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error, if that is a terminal. It is safe for
// concurrent use, and leaves nothing on the screen.
type progress struct{ bar *progressbar.ProgressBar }

// newProgress starts a bar of total steps, or a spinner if total is below 1.
func newProgress[N int | int64](stderr io.Writer, title string, total N, options ...progressbar.Option) *progress {
	if !isTerminal(stderr) {
		return &progress{}
	}
	if total < 1 {
		total = -1
	}
	return &progress{progressbar.NewOptions64(int64(total), append(options,
		progressbar.OptionSetWriter(stderr),
		progressbar.OptionSetDescription(title),
		progressbar.OptionSetWidth(24),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)...)}
}

// Add counts n more steps as done. A bar that cannot be drawn is no failure.
func (p *progress) Add(n int) {
	if p.bar != nil {
		_ = p.bar.Add(n)
	}
}

// Done removes the bar.
func (p *progress) Done() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}

// readingProgress shows a bar for each pass over the input.
func readingProgress(stderr io.Writer) func(done, total int64) {
	if !isTerminal(stderr) {
		return nil
	}
	current, shown := &progress{}, int64(0)
	return func(done, total int64) {
		if done == total {
			current.Done()
			current, shown = &progress{}, 0
			return
		}
		if current.bar == nil {
			current = newProgress(stderr, "Reading", total, progressbar.OptionShowBytes(true))
		}
		current.Add(int(done - shown))
		shown = done
	}
}

// stageBar shows a bar for each stage of a job on a terminal. Elsewhere a stage
// that is announced, by its step 0, gets a line.
type stageBar struct {
	bar   *progress
	shown int
}

func (s *stageBar) show(stderr io.Writer, stage string, done, total int) {
	if done == 0 && !isTerminal(stderr) {
		fmt.Fprintln(stderr, stage)
	}
	if done == 0 || s.bar == nil && done < total {
		*s = stageBar{bar: newProgress(stderr, stage, total)}
	}
	if s.bar == nil {
		return
	}
	s.bar.Add(done - s.shown)
	s.shown = done
	if done == total {
		s.bar.Done()
		s.bar = nil
	}
}

// clearProgress makes room for a message where a bar may be. It writes spaces, as
// a Windows console would print an escape sequence as it stands.
func clearProgress(stderr io.Writer) {
	if file, ok := stderr.(*os.File); ok && isTerminal(file) {
		width, _, _ := term.GetSize(int(file.Fd()))
		fmt.Fprintf(file, "\r%*s\r", cmp.Or(width, 80)-1, "")
	}
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
