package records

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// document is a file that is one text.
type document struct {
	*input
	label string
}

// listFolder returns the files under dir in order of name, each labelled with the
// subfolder of dir that it is in. It follows links, and leaves out hidden files.
func listFolder(dir, label string, parents []fs.FileInfo) ([]document, error) {
	self, err := os.Stat(dir)
	if err != nil {
		return nil, cannotRead(dir, err)
	}
	if slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, self) }) {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, cannotRead(dir, err)
	}
	var documents []document
	for _, entry := range entries {
		if isClutter(entry.Name()) {
			continue
		}
		file, isFolder, err := stat(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		if file.size >= 0 {
			documents = append(documents, document{file, label})
		} else if isFolder {
			inner := label
			if len(parents) == 0 {
				inner = entry.Name()
			}
			below, err := listFolder(file.path, inner, append(parents, self))
			if err != nil {
				return nil, err
			}
			documents = append(documents, below...)
		}
	}
	return documents, nil
}

// isClutter knows the files that systems and tools leave in folders.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx", "_success"}, strings.ToLower(name))
}

// openFolder returns a folder as one input with a text for each file, or as an
// input for each file if it holds the parts of a table.
func openFolder(dir string, options *batch.Options) ([]*input, error) {
	documents, err := listFolder(dir, "", nil)
	if err != nil {
		return nil, err
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("the folder %s holds no files", dir)
	}
	if !options.Whole {
		if parts, err := tableParts(dir, documents, options.Format); parts != nil || err != nil {
			return parts, err
		} else if options.Format != "" {
			return nil, fmt.Errorf("the folder %s holds only notes, such as a README, and no part of a table", dir)
		}
	}

	if options.Labels == batch.LabelsRequired {
		all := len(documents)
		if documents = slices.DeleteFunc(documents, func(d document) bool { return d.label == "" }); len(documents) == 0 {
			return nil, fmt.Errorf("the files in %s have no labels; put them in a subfolder for each label", dir)
		} else if len(documents) < all {
			options.Warn(fmt.Sprintf("%s: leaving out %s outside the subfolders, which name the labels", dir, batch.Plural(all-len(documents), "file")))
		}
	}
	folder := &input{path: dir, documents: documents, isWhole: true}
	for _, d := range documents {
		folder.size += d.size
		if format := formatOf(d.path); format != "" && !options.Whole {
			options.Warn(fmt.Sprintf("%s: each file is read as one text, those in the format %q too; to read their records, name the files themselves", dir, format))
		}
	}
	return []*input{folder}, nil
}

// documentSource reads files that are one text each.
type documentSource struct {
	layout *batch.Layout
	left   []document
	track  *tracker
}

func (s *documentSource) Fill(b *batch.Batch) error {
	if len(s.left) == 0 {
		return io.EOF
	}
	b.Layout = s.layout
	for ; len(s.left) > 0 && !b.Full(); s.left = s.left[1:] {
		next, start := s.left[0], len(b.Data)
		from := batch.Origin{File: next.path, Label: next.label}
		if from.Err = s.read(b, next.input); from.Err != nil {
			b.Data = b.Data[:start]
		}
		b.Add(start, from)
	}
	return nil
}

func (s *documentSource) read(b *batch.Batch, in *input) error {
	options := s.layout.Options
	if remedy := unreadable(in.path); remedy != "" {
		return errors.New("the file is not plain text; " + remedy)
	}
	file, err := in.open()
	if err != nil {
		return err
	}
	defer file.close()
	expanded, err := stream.Expand(io.TeeReader(file, s.track), in.path, options)
	if err != nil {
		return err
	}
	defer expanded.Close()
	decoded, err := stream.Decode(expanded.Reader, options.Encoding)
	if err != nil {
		return err
	}
	start, buffer := len(b.Data), bytes.NewBuffer(b.Data)
	buffer.Grow(int(min(max(in.size, 0), options.MaxRecordSize)) + bytes.MinRead + 1)
	n, err := buffer.ReadFrom(io.LimitReader(decoded, options.MaxRecordSize+1))
	if err != nil {
		return err
	} else if n > options.MaxRecordSize {
		return batch.TooLong(options.MaxRecordSize)
	}
	b.Data = buffer.Bytes()
	return stream.NotText(batch.View(b.Data[start:min(len(b.Data), start+batch.Size)]))
}
