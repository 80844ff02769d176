package counts

import (
	"bytes"
	"cmp"
	"container/heap"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Part is a counts file that is opened, once, when its turn comes.
type Part struct {
	Name string
	Open func() (io.ReadCloser, error)
}

// ReaderPart returns a Part that reads r.
func ReaderPart(name string, r io.Reader) Part {
	return Part{name, func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

// fanIn is the most parts that are open at once. More are merged in rounds.
const fanIn = 128

// Merge writes the counts of the parts' corpora, joined in that order, and returns their header.
func Merge(ctx context.Context, w io.Writer, parts []Part) (*Header, error) {
	return merger{fanIn: fanIn}.merge(ctx, w, parts)
}

type merger struct {
	fanIn int
	// numbered says that the parts already number documents as the whole corpus does.
	numbered bool
}

func (m merger) merge(ctx context.Context, w io.Writer, parts []Part) (*Header, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no counts to merge")
	}
	var spill disk.Scratch
	defer spill.Close()
	for len(parts) > m.fanIn {
		var merged []Part
		for group := range slices.Chunk(parts, m.fanIn) {
			start := spill.Size()
			if _, err := m.mergeAtOnce(ctx, &spill, group); err != nil {
				return nil, err
			}
			merged = append(merged, ReaderPart(group[0].Name, spill.Section(start, spill.Size())))
		}
		parts = merged
	}
	return m.mergeAtOnce(ctx, w, parts)
}

// source is a part that is being read.
type source struct {
	*Reader
	name    string
	offset  int64   // the documents before it
	labelOf []int32 // in the merged header
}

func (m merger) mergeAtOnce(ctx context.Context, w io.Writer, parts []Part) (*Header, error) {
	sources := make([]*source, len(parts))
	for i, part := range parts {
		file, err := part.Open()
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		reader, err := NewReader(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part.Name, err)
		}
		sources[i] = &source{Reader: reader, name: part.Name}
	}
	header, err := joinHeaders(sources)
	if err != nil {
		return nil, err
	}
	return header, m.joinEntries(ctx, newWriter(w, header), sources)
}

// joinHeaders also tells each source its place in the whole.
func joinHeaders(sources []*source) (*Header, error) {
	model := sources[0]
	if i := slices.IndexFunc(sources, func(s *source) bool { return s.Labelled > 0 }); i >= 0 {
		model = sources[i]
	}
	h, documents := &Header{Analyzer: model.Analyzer, Tables: model.Tables}, map[string]int64{}
	for _, s := range sources {
		if err := checkAlike(model, s); err != nil {
			return nil, err
		}
		s.offset = h.Documents
		h.Documents += s.Documents
		if h.Documents > maxCount {
			return nil, errTooLarge
		}
		h.Labelled, h.NoLabels, h.SeveralLabels = h.Labelled+s.Labelled, h.NoLabels+s.NoLabels, h.SeveralLabels+s.SeveralLabels
		for _, label := range s.Labels {
			documents[label.Name] += label.Documents
		}
	}
	names := slices.Sorted(maps.Keys(documents))
	for _, name := range names {
		h.Labels = append(h.Labels, Label{name, documents[name]})
	}
	for _, s := range sources {
		for _, label := range s.Labels {
			position, _ := slices.BinarySearch(names, label.Name)
			s.labelOf = append(s.labelOf, int32(position))
		}
	}
	return h, nil
}

func checkAlike(a, b *source) error {
	differences := ""
	for table := range min(len(a.Tables), len(b.Tables)) {
		differences = cmp.Or(differences, difference(a.Tables[table], b.Tables[table], "in the first", "in the second"))
	}
	if differences == "" && b.Labelled > 0 && len(a.Tables) != len(b.Tables) {
		differences = "only one has the built-in features of naive Bayes"
	}
	if differences != "" {
		return fmt.Errorf("%s and %s were counted with different settings (%s); count one of them again", a.name, b.name, differences)
	}
	return nil
}

func (m merger) joinEntries(ctx context.Context, w *writer, sources []*source) error {
	var waiting queue
	for _, s := range sources {
		if s.Next() {
			waiting = append(waiting, s)
		} else if err := s.Err(); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	heap.Init(&waiting)
	var sum sum
	for len(waiting) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		sum.start(waiting[0].Entry.Key)
		for len(waiting) > 0 && bytes.Equal(waiting[0].Entry.Key, sum.Key) {
			s := waiting[0]
			first := s.Entry.First
			if !m.numbered && s.Tables[s.Entry.Table()].Ordered {
				if first.Document >= s.Documents {
					return fmt.Errorf("%s: %w", s.name, modelfile.Damaged("a term first appears after the last document"))
				}
				first.Document += s.offset
			}
			sum.add(&s.Entry, first, s.labelOf)
			if s.Next() {
				heap.Fix(&waiting, 0)
				continue
			}
			heap.Pop(&waiting)
			if s.Err() != nil {
				return fmt.Errorf("%s: %w", s.name, s.Err())
			}
		}
		if err := w.write(&sum.Entry); err != nil {
			return err
		}
	}
	return w.finish()
}

// sum adds up the entries of one key.
type sum struct {
	Entry
	spare []Cell
}

func (s *sum) start(key []byte) {
	s.Key, s.Stat, s.Cells = append(s.Key[:0], key...), vocab.Stat{}, s.Cells[:0]
}

func (s *sum) add(e *Entry, first Place, labelOf []int32) {
	if s.Documents == 0 || first.Document < s.First.Document {
		s.First = first
	}
	s.Stat = plus(s.Stat, e.Stat)
	joined, rest := s.spare[:0], s.Cells
	for _, cell := range e.Cells {
		cell.Label = labelOf[cell.Label]
		for ; len(rest) > 0 && rest[0].Label < cell.Label; rest = rest[1:] {
			joined = append(joined, rest[0])
		}
		if len(rest) > 0 && rest[0].Label == cell.Label {
			cell.Stat, rest = plus(cell.Stat, rest[0].Stat), rest[1:]
		}
		joined = append(joined, cell)
	}
	joined = append(joined, rest...)
	s.Cells, s.spare = joined, s.Cells
}

func plus(a, b vocab.Stat) vocab.Stat {
	return vocab.Stat{Documents: a.Documents + b.Documents, Total: a.Total + b.Total}
}

// queue is a heap of sources, with the least key first.
type queue []*source

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return bytes.Compare(q[i].Entry.Key, q[j].Entry.Key) < 0 }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(s any)        { *q = append(*q, s.(*source)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
