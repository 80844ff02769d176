// Package wordvec reads word vectors, and prepares them for a linear model.
package wordvec

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"
)

// Table is words and their vectors, in the order of their file.
type Table struct {
	Words   []string
	Vectors [][]float32 // at least one, all of one length
}

const (
	maxDimensions = 1024 // Whitening takes time in proportion to their cube.
	maxLineSize   = 1 << 20
)

// Read reads up to maxWords lines of a word and its numbers, and no further. They may
// follow a line that gives the number of each, and be compressed with gzip or bzip2.
func Read(ctx context.Context, r io.Reader, maxWords int) (*Table, error) {
	text, err := expand(bufio.NewReader(r))
	if err != nil {
		return nil, err
	}
	var p parser
	for number := 1; len(p.Words) < maxWords; number++ {
		line, err := text.ReadSlice('\n')
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, bufio.ErrBufferFull):
			return nil, fmt.Errorf("line %d is longer than 1 MiB; %s", number, giveText)
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, fmt.Errorf("the file is cut short at line %d; copy or download it again", number)
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		}
		if err := p.parse(line); err != nil {
			return nil, fmt.Errorf("line %d %w", number, err)
		}
		if err != nil {
			break
		}
	}
	switch read := len(p.Words); {
	case read == 0:
		return nil, errors.New("there are no vectors; " + giveText)
	case read < min(p.promised, maxWords):
		return nil, fmt.Errorf("the first line promises %d words, and there are %d; download the file again, or remove that line if it was shortened on purpose", p.promised, read)
	}
	return &p.Table, nil
}

const giveText = "give a text file with a word and its numbers on each line, such as fastText's .vec"

func expand(r *bufio.Reader) (*bufio.Reader, error) {
	var text io.Reader = r
	switch head, _ := r.Peek(4); {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		var err error
		text, err = gzip.NewReader(r)
		if err != nil {
			return nil, err
		}
	case len(head) == 4 && string(head[:3]) == "BZh" && head[3] >= '1' && head[3] <= '9':
		text = bzip2.NewReader(r)
	case string(head) == "\x28\xb5\x2f\xfd", string(head) == "PK\x03\x04":
		return nil, errors.New("the vectors are in a Zstandard or zip file; unpack it first")
	}
	return bufio.NewReaderSize(text, maxLineSize), nil
}

type parser struct {
	Table
	dimensions int // 0 until the first line
	promised   int // by a header
	fields     [][]byte
}

// parse returns errors that continue "line 7".
func (p *parser) parse(line []byte) error {
	if p.dimensions == 0 {
		line = bytes.TrimPrefix(line, []byte("\uFEFF"))
	}
	// Other kinds of space occur as words.
	isSpace := func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' }
	p.fields = slices.AppendSeq(p.fields[:0], bytes.FieldsFuncSeq(line, isSpace))
	if len(p.fields) == 0 {
		return nil
	}
	err := p.take(p.fields, isSpace(rune(line[0])))
	if err != nil && (!utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0) {
		return errors.New("is not text, as in a .bin file; " + giveText)
	}
	return err
}

func (p *parser) take(fields [][]byte, isIndented bool) error {
	if p.dimensions == 0 {
		if isHeader, err := p.start(fields); isHeader || err != nil {
			return err
		}
	}
	// GloVe has a few words with spaces in them, and some files have a space for a word.
	words := len(fields) - p.dimensions
	if words < 0 || words == 0 && !isIndented || words > 1 && isNumber(fields[words-1]) {
		return fmt.Errorf("has %d numbers after its word, not %d; correct or remove it, or download the file again", len(fields)-1, p.dimensions)
	}
	vector := make([]float32, p.dimensions)
	for i, field := range fields[words:] {
		x, err := strconv.ParseFloat(string(field), 32)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("has %.20q in place of a number; %s", field, giveText)
		}
		vector[i] = float32(x)
	}
	p.Words, p.Vectors = append(p.Words, string(bytes.Join(fields[:words], []byte(" ")))), append(p.Vectors, vector)
	return nil
}

// start takes the dimensions from the first line.
func (p *parser) start(fields [][]byte) (isHeader bool, _ error) {
	p.dimensions = len(fields) - 1
	if len(fields) == 2 {
		words, errWords := strconv.Atoi(string(fields[0]))
		dimensions, errDimensions := strconv.Atoi(string(fields[1]))
		isHeader = errWords == nil && errDimensions == nil
		if isHeader {
			p.promised, p.dimensions = words, dimensions
		}
	}
	switch {
	case p.dimensions < 2:
		return false, errors.New("is not a word and its vector; " + giveText)
	case p.dimensions > maxDimensions:
		return false, fmt.Errorf("gives vectors of %d numbers; give ones of at most %d", p.dimensions, maxDimensions)
	}
	return isHeader, nil
}

func isNumber(field []byte) bool {
	_, err := strconv.ParseFloat(string(field), 64)
	return err == nil
}
