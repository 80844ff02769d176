package records

import (
	"bytes"
	"errors"
	"io"
)

const (
	// batchSize fits a core's cache, yet makes the cost of a batch negligible.
	batchSize    = 64 << 10
	batchRecords = 4096

	// Past this size, a record of many lines is looked at again only once it has
	// doubled, which keeps the time linear.
	eagerSize = 1 << 20
)

// A cutter finds the whole records at the start of data, adds them to b.spans, and
// returns the bytes that it is done with. At the end of the input it takes all.
type cutter func(b *batch, data string, atEnd bool) (int, error)

// chunker cuts a stream of text into batches. It reads no more than it needs for
// one record, so a co-process gets its answer at once.
type chunker struct {
	r       io.Reader
	options *Options
	waits   bool // r is a pipe or a terminal
	buffer  []byte
	line    int // of the start of buffer
	tried   int // the length of buffer when a cut last failed
	atEnd   bool
	err     error
	loneCR  bool // lines end in a carriage return alone
}

// more reads at least one byte, or meets the end.
func (c *chunker) more() error {
	if c.err != nil {
		return c.err
	}
	start := len(c.buffer)
	goal := start - start%batchSize + batchSize
	if goal > cap(c.buffer) {
		c.grow(goal)
	}
	for len(c.buffer) < goal && c.err == nil && !c.atEnd && (!c.waits || len(c.buffer) == start) {
		n, err := c.r.Read(c.buffer[len(c.buffer):goal])
		c.buffer = c.buffer[:len(c.buffer)+n]
		if c.atEnd = errors.Is(err, io.EOF); !c.atEnd {
			c.err = err
		}
	}
	if c.loneCR {
		replaceCR(c.buffer[start:])
	}
	return nil
}

// grow takes long strides, since each leaves its old buffer as garbage, while the
// part of a new one that is not used costs no memory.
func (c *chunker) grow(least int) {
	size, largest := int64(2*least), c.options.MaxRecordSize+batchSize
	if least > eagerSize {
		size = 8 * int64(least)
	}
	c.buffer = append(make([]byte, 0, max(min(size, largest), int64(least))), c.buffer...)
}

// head returns the start of the stream, as soon as enough accepts it or a batch
// is full.
func (c *chunker) head(enough func(string) bool) (string, error) {
	for !c.atEnd && len(c.buffer) < batchSize && !enough(view(c.buffer)) {
		if err := c.more(); err != nil {
			return "", err
		}
	}
	return string(c.buffer), nil
}

// useCR takes carriage returns for line ends, as old Macs wrote them.
func (c *chunker) useCR() {
	c.loneCR = true
	replaceCR(c.buffer)
}

func replaceCR(data []byte) {
	for i, char := range data {
		if char == '\r' {
			data[i] = '\n'
		}
	}
}

// skip drops n bytes that are in the buffer.
func (c *chunker) skip(n int) {
	c.line += bytes.Count(c.buffer[:n], []byte{'\n'})
	c.buffer = c.buffer[:copy(c.buffer, c.buffer[n:])]
}

// errTooLong is from a record that outgrew the limit before its end was seen.
var errTooLong = errors.New("record too long")

// fill moves the next whole records to b, or returns io.EOF. A nil cut takes lines.
func (c *chunker) fill(b *batch, cut cutter) error {
	b.firstLine, b.byLine, c.tried = c.line, cut == nil, 0
	for looked := 0; ; {
		if c.atEnd && len(c.buffer) == 0 {
			return io.EOF
		}
		n, err := c.tryCut(b, cut, looked)
		if n > 0 {
			spare := b.data
			b.data = c.buffer[:n]
			c.buffer = append(spare[:0], c.buffer[n:]...)
			c.line += bytes.Count(b.data, []byte{'\n'})
			return nil
		}
		if err != nil {
			return err
		}
		looked = len(c.buffer)
		if c.overLimit() {
			return errTooLong
		}
		if err := c.more(); err != nil {
			return err
		}
	}
}

func (c *chunker) overLimit() bool {
	return int64(len(c.buffer)) > c.options.MaxRecordSize+int64(len("\r\n"))
}

// tryCut looks for records, if what came after the first looked bytes may end one.
func (c *chunker) tryCut(b *batch, cut cutter, looked int) (int, error) {
	hasLineEnd := bytes.IndexByte(c.buffer[looked:], '\n') >= 0
	switch {
	case cut == nil && c.atEnd:
		return fewerLines(c.buffer), nil
	case cut == nil && hasLineEnd:
		return fewerLines(c.buffer[:bytes.LastIndexByte(c.buffer, '\n')+1]), nil
	case cut == nil:
		return 0, nil
	case c.atEnd, c.err != nil, c.overLimit(), len(c.buffer) >= max(2*c.tried, batchSize), hasLineEnd && len(c.buffer) < eagerSize:
		c.tried = len(c.buffer)
		return cut(b, view(c.buffer), c.atEnd)
	}
	return 0, nil
}

// fewerLines returns how much of data to take, so that a batch of very short lines
// does not yield megabytes of output.
func fewerLines(data []byte) int {
	for bytes.Count(data, []byte{'\n'}) > batchRecords {
		half := bytes.LastIndexByte(data[:len(data)/2], '\n') + 1
		if half == 0 {
			break
		}
		data = data[:half]
	}
	return len(data)
}

// skipLine drops the rest of a line, however long.
func (c *chunker) skipLine() error {
	for {
		if end := bytes.IndexByte(c.buffer, '\n'); end >= 0 {
			c.buffer = bytes.Clone(c.buffer[end+1:])
			c.line++
			return nil
		}
		if c.buffer = c.buffer[:0]; c.atEnd {
			return nil
		}
		if err := c.more(); err != nil {
			return err
		}
	}
}

// cutLine splits off the first line of data, without its LF or CRLF.
func cutLine(data string) (line, rest string) {
	end := lineEnd(data, 0)
	return trimCR(data[:end]), data[min(end+1, len(data)):]
}

// trimCR takes off several, as CRLF written in text mode on Windows becomes CR CR LF.
func trimCR(line string) string {
	for line != "" && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return line
}

func isBlank(s string) bool { return skipSpace(s, 0) == len(s) }
