package cli

import (
	"fmt"
	"os"

	"github.com/dustin/go-humanize/english"

	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/disk"
)

func readCountsHeader(path string) (*counts.Header, error) {
	if info, err := os.Stat(path); err == nil && !disk.IsFile(info) {
		return nil, fmt.Errorf("%s is a folder or a pipe; name one counts file, which merge makes of many", path)
	}
	file, err := readModel(path, counts.NewReader)
	if err != nil {
		return nil, err
	}
	return &file.Header, nil
}

// checkNoDocuments refuses files, and flags for reading them, where only counts are read.
func checkNoDocuments(inv *invocation, remedy string) error {
	if len(inv.args) > 0 {
		return usagef("%s would not be read, since the model comes from --counts; %s", inv.args[0], remedy)
	}
	if flag := inv.flags.Given(inv.flags.Names(inputOptions)...); flag != "" {
		return usagef("%s cannot apply, since only --counts is read; give it to count", flag)
	}
	return nil
}

// saveCounts commits a counts file, and says what it holds.
func saveCounts(inv *invocation, path string, documents, labelled int64) error {
	err := inv.outputs.commit()
	if err == nil {
		inv.printf("Wrote %s: %d %s, %d with labels", path, documents, english.PluralWord(int(min(documents, 2)), "document", ""), labelled)
	}
	return err
}
