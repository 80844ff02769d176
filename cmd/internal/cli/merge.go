package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/internal/counts"
)

func newMergeCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "merge PART... -o ALL.counts",
		Short: "Join counts files into the counts of the whole corpus",
		Long: `Join the files that count wrote. The result is, byte for byte, the count of all
their documents, and memory does not grow with them. Parts must have been counted with
the same settings. Their order matters only under --order appearance.`,
		Example: "  gramsift merge until-monday.counts tuesday.counts -o until-tuesday.counts",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			parts, err := countsParts(args)
			if err != nil {
				return err
			}
			if err := checkOutput(output, args...); err != nil {
				return err
			}
			var whole *counts.Header
			err = writeFile(output, func(w io.Writer) error {
				whole, err = counts.Merge(cmd.Context(), w, parts)
				return err
			})
			if err == nil {
				printCounted(cmd, output, whole.Documents, whole.Labelled)
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "`FILE` to write the counts to")
	_ = cmd.MarkFlagRequired("output") // The flag exists.
	return cmd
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
