package stream

import (
	"bytes"
	"errors"
	"io"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// A cutter finds the whole records at the start of data, adds them to b.Spans, and
// returns the bytes that it is done with. At the end of the input it takes all.
type cutter func(b *batch.Batch, data string, atEnd bool) (int, error)

// Chunker cuts a stream of text into batches. It reads no more than it needs for
// one record, so a co-process gets its answer at once.
type Chunker struct {
	r       io.Reader
	options *batch.Options
	waits   bool // r is a pipe or a terminal
	Buffer  []byte
	Line    int // of the start of buffer
	tried   int // the length of buffer when a cut last failed
	AtEnd   bool
	err     error
	loneCR  bool // lines end in a carriage return alone
}

// More reads at least one byte, or meets the end.
func (c *Chunker) More() error {
	if c.err != nil {
		return c.err
	}
	start := len(c.Buffer)
	goal := start - start%batch.Size + batch.Size
	if goal > cap(c.Buffer) {
		c.grow(goal)
	}
	for len(c.Buffer) < goal && c.err == nil && !c.AtEnd && (!c.waits || len(c.Buffer) == start) {
		n, err := c.r.Read(c.Buffer[len(c.Buffer):goal])
		c.Buffer = c.Buffer[:len(c.Buffer)+n]
		c.AtEnd = errors.Is(err, io.EOF)
		if !c.AtEnd {
			c.err = err
		}
	}
	if c.loneCR {
		replaceCR(c.Buffer[start:])
	}
	return nil
}

// grow takes long strides, since each leaves its old buffer as garbage, while the
// part of a new one that is not used costs no memory.
func (c *Chunker) grow(least int) {
	size, largest := int64(2*least), c.options.MaxRecordSize+batch.Size
	if least > batch.EagerSize {
		size = 8 * int64(least)
	}
	c.Buffer = append(make([]byte, 0, max(min(size, largest), int64(least))), c.Buffer...)
}

// Head returns the start of the stream, as soon as enough accepts it or a batch
// is full.
func (c *Chunker) Head(enough func(string) bool) (string, error) {
	for !c.AtEnd && len(c.Buffer) < batch.Size && !enough(batch.View(c.Buffer)) {
		if err := c.More(); err != nil {
			return "", err
		}
	}
	return string(c.Buffer), nil
}

// UseCR takes carriage returns for line ends, as old Macs wrote them.
func (c *Chunker) UseCR() {
	c.loneCR = true
	replaceCR(c.Buffer)
}

func replaceCR(data []byte) {
	for i, char := range data {
		if char == '\r' {
			data[i] = '\n'
		}
	}
}

// Skip drops n bytes that are in the buffer.
func (c *Chunker) Skip(n int) {
	c.Line += bytes.Count(c.Buffer[:n], []byte{'\n'})
	c.Buffer = c.Buffer[:copy(c.Buffer, c.Buffer[n:])]
}

// errTooLong is from a record that outgrew the limit before its end was seen.
var errTooLong = errors.New("record too long")

// Fill moves the next whole records to b, or returns io.EOF. A nil cut takes lines.
func (c *Chunker) Fill(b *batch.Batch, cut cutter) error {
	b.FirstLine, b.ByLine, c.tried = c.Line, cut == nil, 0
	for looked := 0; ; {
		if c.AtEnd && len(c.Buffer) == 0 {
			return io.EOF
		}
		n, err := c.tryCut(b, cut, looked)
		if n > 0 {
			spare := b.Data
			b.Data = c.Buffer[:n]
			c.Buffer = append(spare[:0], c.Buffer[n:]...)
			c.Line += bytes.Count(b.Data, []byte{'\n'})
			return nil
		}
		if err != nil {
			return err
		}
		looked = len(c.Buffer)
		if c.OverLimit() {
			return errTooLong
		}
		if err := c.More(); err != nil {
			return err
		}
	}
}

// OverLimit reports whether the buffer holds more than one record may.
func (c *Chunker) OverLimit() bool {
	return int64(len(c.Buffer)) > c.options.MaxRecordSize+int64(len("\r\n"))
}

// tryCut looks for records, if what came after the first looked bytes may end one.
func (c *Chunker) tryCut(b *batch.Batch, cut cutter, looked int) (int, error) {
	hasLineEnd := bytes.IndexByte(c.Buffer[looked:], '\n') >= 0
	switch {
	case cut == nil && c.AtEnd:
		return fewerLines(c.Buffer), nil
	case cut == nil && hasLineEnd:
		return fewerLines(c.Buffer[:bytes.LastIndexByte(c.Buffer, '\n')+1]), nil
	case cut == nil:
		return 0, nil
	case c.AtEnd, c.err != nil, c.OverLimit(), len(c.Buffer) >= max(2*c.tried, batch.Size), hasLineEnd && len(c.Buffer) < batch.EagerSize:
		c.tried = len(c.Buffer)
		return cut(b, batch.View(c.Buffer), c.AtEnd)
	}
	return 0, nil
}

// fewerLines returns how much of data to take, so that a batch of very short lines
// does not yield megabytes of output.
func fewerLines(data []byte) int {
	for bytes.Count(data, []byte{'\n'}) > batch.MostRecords {
		half := bytes.LastIndexByte(data[:len(data)/2], '\n') + 1
		if half == 0 {
			break
		}
		data = data[:half]
	}
	return len(data)
}

// skipLine drops the rest of a line, however long.
func (c *Chunker) skipLine() error {
	for {
		if end := bytes.IndexByte(c.Buffer, '\n'); end >= 0 {
			c.Buffer = bytes.Clone(c.Buffer[end+1:])
			c.Line++
			return nil
		}
		c.Buffer = c.Buffer[:0]
		if c.AtEnd {
			return nil
		}
		if err := c.More(); err != nil {
			return err
		}
	}
}
