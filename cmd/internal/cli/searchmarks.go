package cli

import (
	"os"
	"runtime"

	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

// showsBold is false of the old console of Windows, which would print the codes.
func showsBold(stream *os.File) bool {
	isOldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == ""
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !isOldConsole
}

// embolden marks parts of the cell with which the last of the lines ends.
func embolden(lines []byte, cell string, marks []rank.Span) []byte {
	const bold, plain = "\x1b[1m", "\x1b[22m"
	lines = lines[:len(lines)-len(result.Escape(cell))-len("\n")]
	done := 0
	for _, mark := range marks {
		lines = append(lines, result.Escape(cell[done:mark.Start])+bold+result.Escape(cell[mark.Start:mark.End])+plain...)
		done = mark.End
	}
	return append(lines, result.Escape(cell[done:])+"\n"...)
}
