package records

import (
	"bytes"
	"io"
	"os"
)

// pipe is an input that can be read once, though its start can be looked at before.
type pipe struct {
	file *os.File
	head []byte // what has been looked at
	err  error  // what followed the head; a terminal would wait again after its end
	used bool
}

// look returns the bytes from the start, and keeps those that are read.
func (p *pipe) look() io.Reader { return io.MultiReader(bytes.NewReader(p.head), looker{p}) }

type looker struct{ *pipe }

func (l looker) Read(data []byte) (n int, err error) {
	if l.err == nil {
		n, l.err = l.file.Read(data)
		l.head = append(l.head, data[:n]...)
	}
	return n, l.err
}

// use returns the bytes from the start, for the last time.
func (p *pipe) use() io.Reader {
	p.used = true
	if p.err != nil {
		return p.look()
	}
	head := p.head
	p.head = nil
	return io.MultiReader(bytes.NewReader(head), p.file)
}

func (p *pipe) close() {
	if p.file != os.Stdin {
		_ = p.file.Close()
	}
}
