// Package stream decompresses and decodes a file of text, and cuts it into batches.
package stream

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// Source is a stream of text in any format.
type Source struct {
	Chunker *Chunker
	Layout  *batch.Layout
	Cut     cutter       // nil for one record a line
	Finish  func() error // checks the end of the stream, if set
	inLine  bool         // the rest of an overlong line has yet to be dropped
}

// Fill implements [batch.Source].
func (s *Source) Fill(b *batch.Batch) error {
	b.Layout = s.Layout
	if s.inLine {
		if err := s.Chunker.skipLine(); err != nil {
			return err
		}
		s.inLine = false
	}
	err := s.Chunker.Fill(b, s.Cut)
	switch {
	case errors.Is(err, io.EOF) && s.Finish != nil:
		return cmp.Or(s.Finish(), err)
	case !errors.Is(err, errTooLong):
		return err
	}
	err = batch.TooLong(s.Layout.Options.MaxRecordSize)
	if s.Layout.Syntax == batch.Delimited {
		err = fmt.Errorf("%w, or look for a quote that is never closed", err)
	}
	if s.Layout.Format == batch.JSON || !s.Layout.Options.Lenient {
		return s.Layout.ErrorAt(s.Chunker.Line, err)
	}
	b.ByLine, s.inLine = false, true
	b.Add(0, batch.Origin{Line: s.Chunker.Line, Err: err})
	return nil
}

// NewSource decodes a stream, and returns it with its first line or more.
func NewSource(expanded *Expander, waits bool, l *batch.Layout) (*Source, string, error) {
	l.Replaces = Replaces(expanded, l.Options.Encoding)
	decoded, err := Decode(expanded.Reader, l.Options.Encoding)
	if err != nil {
		return nil, "", err
	}
	c := &Chunker{r: decoded, options: l.Options, waits: waits, Line: 1}
	head, err := c.Head(func(head string) bool {
		if l.Format != "" && l.Format != batch.Text {
			head = head[batch.SkipSpace(head, 0):]
		}
		return strings.Contains(head, "\n")
	})
	if err != nil {
		return nil, "", err
	}
	if err := NotText(head); err != nil {
		return nil, "", err
	}
	if !strings.Contains(head, "\n") {
		if err := chooseLineEnd(c, l); err != nil {
			return nil, "", err
		}
		head = string(c.Buffer)
	}
	return &Source{Chunker: c, Layout: l}, head, nil
}

// chooseLineEnd tells lines that end in carriage returns from a long first line
// that holds one, by looking further for a line feed.
func chooseLineEnd(c *Chunker, l *batch.Layout) error {
	for !c.AtEnd && len(c.Buffer) < batch.EagerSize {
		looked := len(c.Buffer)
		if err := c.More(); err != nil || bytes.IndexByte(c.Buffer[looked:], '\n') >= 0 {
			return err
		}
	}
	if bytes.IndexByte(c.Buffer, '\r') < 0 {
		return nil
	}
	c.UseCR()
	if !c.AtEnd {
		l.Options.Warn(l.Name + ": taking carriage returns for line ends, as the first MiB has no line feed; if they are part of the text, remove them")
	}
	return nil
}
