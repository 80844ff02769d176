package records

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// Unpack gives read the bytes of a file that does not hold records, undoing gzip,
// Zstandard, or a .zip of one file.
func Unpack(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	unpack := expand
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		unpack = unzip
	}
	if err := unpack(file, read); err != nil {
		return batch.InFile(path, err)
	}
	return nil
}

func expand(file *os.File, read func(io.Reader) error) error {
	expanded, err := stream.Expand(file, file.Name(), new(Options{}.WithDefaults()))
	if err != nil {
		return err
	}
	defer expanded.Close()
	return read(expanded)
}

func unzip(file *os.File, read func(io.Reader) error) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(file, info.Size())
	if err != nil {
		return fmt.Errorf("%w; copy or download it again", err)
	}
	var names []string
	for _, member := range archive.File {
		if !member.FileInfo().IsDir() && !strings.HasPrefix(member.Name, "__MACOSX/") {
			names = append(names, member.Name)
		}
	}
	if len(names) != 1 {
		return fmt.Errorf("it holds %s, %q; unpack it, and give the one that you want", batch.Plural(len(names), "file"), names[:min(len(names), 10)])
	}
	member, err := archive.Open(names[0])
	if err != nil {
		return err
	}
	defer func() { _ = member.Close() }()
	return read(member)
}
