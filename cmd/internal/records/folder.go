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

	if !options.Whole {
		if err := checkTables(dir, documents, options); err != nil {
			return nil, err
		}
	}
	if options.Labels == batch.LabelsRequired {
		documents, err = withLabels(dir, documents, options)
		if err != nil {
			return nil, err
		}
	}
	folder := &input{path: dir, documents: documents, isWhole: true}
	for _, d := range documents {
		folder.size += d.size
	}
	return []*input{folder}, nil
}

// checkTables refuses to read tables as one text each, unless they are a few among many
// texts, as in a folder of documents. JSON files under a label are texts.
func checkTables(dir string, documents []document, options *batch.Options) error {
	var tables, texts []string
	for _, d := range documents {
		format := formatOf(d.path)
		switch {
		case isNote(filepath.Base(d.path)):
		case format == "" || format == batch.JSON && d.label != "":
			texts = append(texts, d.path)
		default:
			tables = append(tables, d.path)
		}
		if format == batch.JSON && d.label != "" {
			options.Warn(dir + ": each JSON file in a subfolder is read as one text; to read their records, give --input-format json")
		}
	}
	switch {
	case len(tables) == 0:
	case len(tables) >= len(texts) && len(texts) > 0:
		return fmt.Errorf("the folder %s holds both tables, such as %s, and texts, such as %s; name the files that you want, or keep one kind in it", dir, tables[0], texts[0])
	default:
		options.Warn(fmt.Sprintf("%s: each file is read as one text, even the %s (first %s); to read their records, name the files themselves", dir, batch.Plural(len(tables), "table"), tables[0]))
	}
	return nil
}

// withLabels returns the files in subfolders. Any other, but for a README or the like, is
// a record without a label.
func withLabels(dir string, documents []document, options *batch.Options) (labelled []document, _ error) {
	var outside []string
	for _, d := range documents {
		if d.label != "" {
			labelled = append(labelled, d)
		} else if !isNote(filepath.Base(d.path)) {
			outside = append(outside, d.path)
		}
	}
	switch {
	case len(labelled) == 0:
		return nil, fmt.Errorf("the files in %s have no labels; put them in a subfolder for each label", dir)
	case len(outside) == 0:
	case options.Lenient || options.KeepUnlabelled:
		options.Warn(fmt.Sprintf("%s: leaving out %s outside the subfolders, which name the labels", dir, batch.Plural(len(outside), "file")))
	default:
		return nil, &batch.BrokenError{Place: outside[0], Cause: fmt.Errorf("%w; move the file into the subfolder of its label", ErrNoLabel)}
	}
	return labelled, nil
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
		from.Err = s.read(b, next.input)
		if from.Err != nil {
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
	replaces := stream.Replaces(expanded, options.Encoding)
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
	if replaces && bytes.Contains(b.Data[start:], []byte("\uFFFD")) {
		return batch.Undefined(options.Encoding)
	}
	return stream.NotText(batch.View(b.Data[start:min(len(b.Data), start+batch.Size)]))
}
