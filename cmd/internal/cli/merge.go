package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/internal/counts"
)

type mergeCommand struct{ output string }

func newMergeCommand() command {
	return command{
		use:   "merge PART... -o ALL.counts",
		short: "Join counts files into the counts of the whole corpus",
		long: `Join the files that count wrote. The result is, byte for byte, the count of all
their documents, and memory does not grow with them. Parts must have been counted with
the same settings. Their order matters only under --order appearance.`,
		example: "  gramsift merge until-monday.counts tuesday.counts -o until-tuesday.counts",
		args:    cobra.MinimumNArgs(1),
		action:  new(mergeCommand),
	}
}

func (c *mergeCommand) Declare(t *option.Table) {
	declareOutput(t, &c.output, "`FILE` to write the counts to").Required = true
}

func (c *mergeCommand) run(inv *invocation) error {
	parts, err := countsParts(inv.args)
	if err != nil {
		return err
	}
	var whole *counts.Header
	err = inv.outputs.write(c.output, func(w io.Writer) error {
		whole, err = counts.Merge(inv.ctx, w, parts)
		return err
	})
	if err != nil {
		return err
	}
	return saveCounts(inv, c.output, whole.Documents, whole.Labelled)
}

// countsParts finds a missing or repeated part before any is read.
func countsParts(paths []string) ([]counts.Part, error) {
	var parts []counts.Part
	bySize := map[int64][]string{}
	for _, path := range paths {
		if path == "-" {
			parts = append(parts, counts.ReaderPart("standard input", os.Stdin))
			continue
		}
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, err
		case info.IsDir():
			return nil, fmt.Errorf("%s is a folder; name the counts files in it", path)
		case isAmong(info, bySize[info.Size()]):
			return nil, usagef("%s is named twice, which would double its counts; name it once", path)
		}
		bySize[info.Size()] = append(bySize[info.Size()], path)
		parts = append(parts, counts.Part{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }})
	}
	return parts, nil
}
