package counts

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Entry is what a corpus holds of one term.
type Entry struct {
	// Key is the table's number in one byte, and then the term.
	Key []byte
	vocab.Stat
	First Place  // if the table is ordered
	Cells []Cell // in order of label
}

// Place is where a term first appears: the document, and how many distinct terms precede it there.
type Place struct{ Document, Rank int64 }

// Cell counts a term in one label's documents.
type Cell struct {
	Label int32
	vocab.Stat
}

// Table returns the number of the entry's table.
func (e *Entry) Table() int { return int(e.Key[0]) }

// Term returns the term, as a key of package lex.
func (e *Entry) Term() []byte { return e.Key[1:] }

// ColumnIn returns the entry's column, or vocab.None, in a space with its table's settings.
func (e *Entry) ColumnIn(space *vocab.Space) int32 {
	if space.Hashed() {
		return int32(binary.BigEndian.Uint32(e.Term()))
	}
	return space.Find(e.Term())
}

// A block of entries ends once it has this size. A merge holds one for each part.
const blockBytes = 64 << 10

var errTooLarge = fmt.Errorf("%w: the counts pass 2^53, the most that a file can hold", fault.ErrLimit)

// writer takes entries in order of key.
type writer struct {
	header      *Header
	file        *modelfile.Writer
	block       []byte
	previous    []byte
	occurrences int64
}

func newWriter(w io.Writer, header *Header) *writer {
	file := modelfile.NewWriter(w, modelfile.Counts, formatVersion)
	// The version stands once, as Analyzer, and a table that only names it has no analysis to write.
	stored := *header
	stored.Tables = slices.Clone(header.Tables)
	for i := range stored.Tables {
		stored.Tables[i].Analysis.Version = 0
	}
	file.JSON("corpus", stored)
	return &writer{header: header, file: file}
}

func (w *writer) write(e *Entry) error {
	w.occurrences += e.Total
	if w.occurrences > maxCount {
		return errTooLarge
	}
	shared := 0
	for most := min(len(e.Key), len(w.previous), math.MaxUint8); shared < most && e.Key[shared] == w.previous[shared]; {
		shared++
	}
	block := binary.AppendUvarint(append(w.block, byte(shared)), uint64(len(e.Key)-shared))
	block = appendStat(append(block, e.Key[shared:]...), e.Stat)
	if w.header.Tables[e.Table()].Ordered {
		block = binary.AppendUvarint(binary.AppendUvarint(block, uint64(e.First.Document)), uint64(e.First.Rank))
	}
	if len(w.header.Labels) > 0 {
		block = binary.AppendUvarint(block, uint64(len(e.Cells)))
		for _, cell := range e.Cells {
			block = appendStat(binary.AppendUvarint(block, uint64(cell.Label)), cell.Stat)
		}
	}
	w.block, w.previous = block, append(w.previous[:shared], e.Key[shared:]...)
	if len(w.block) >= blockBytes {
		w.flush()
	}
	return w.file.Err()
}

// appendStat takes one byte for the usual term, which is never repeated in a document.
func appendStat(dst []byte, s vocab.Stat) []byte {
	if s.Total == s.Documents {
		return binary.AppendUvarint(dst, uint64(s.Documents)<<1)
	}
	return binary.AppendUvarint(binary.AppendUvarint(dst, uint64(s.Documents)<<1|1), uint64(s.Total-s.Documents))
}

func (w *writer) flush() {
	if len(w.block) > 0 {
		w.file.Section("terms", w.block)
		w.block = w.block[:0]
	}
}

func (w *writer) finish() error {
	w.flush()
	_, err := w.file.Finish()
	return err
}

// Reader gives a file's entries in order of key, and checks each.
type Reader struct {
	Header
	// Entry is the one that Next found. Its slices last until the next call.
	Entry Entry

	file        *modelfile.Reader
	block       []byte
	broken      bool // a number was cut short or out of range
	occurrences int64
	err         error
}

// NewReader reads the header.
func NewReader(r io.Reader) (*Reader, error) {
	file, err := modelfile.NewReader(r, modelfile.Counts, formatVersion)
	if err != nil {
		return nil, err
	}
	name, data, err := file.Next()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	reader := &Reader{file: file}
	if name != "corpus" || json.Unmarshal(data, &reader.Header) != nil {
		return nil, modelfile.Damaged(`no section "corpus" of JSON comes first`)
	}
	if err := reader.adoptVersion(); err != nil {
		return nil, err
	}
	return reader, reader.check()
}

// Next moves to the next entry. Once it reports false, check Err.
func (r *Reader) Next() bool {
	for len(r.block) == 0 && r.err == nil {
		var name string
		name, r.block, r.err = r.file.Next()
		if r.err == nil && name != "terms" {
			r.err = modelfile.Damaged("unknown section %q", name)
		}
	}
	if r.err == nil && (!r.readKey() || !r.readCounts()) {
		r.err = modelfile.Damaged("bad entry at or after %.40q", r.Entry.Key[min(1, len(r.Entry.Key)):])
	}
	return r.err == nil
}

// Err returns what ended the entries, unless that was the end of the file.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

func (r *Reader) readKey() bool {
	e, shared := &r.Entry, int(r.block[0])
	r.block = r.block[1:]
	size := r.number(1, maxCount)
	if r.broken || shared > len(e.Key) || size > int64(len(r.block)) || bytes.Compare(r.block[:size], e.Key[shared:]) <= 0 {
		return false
	}
	e.Key, r.block = append(e.Key[:shared], r.block[:size]...), r.block[size:]
	if e.Table() >= len(r.Tables) {
		return false
	}
	table, term := &r.Tables[e.Table()], e.Term()
	if table.HashColumns > 0 {
		return len(term) == 4 && binary.BigEndian.Uint32(term) < uint32(table.HashColumns)
	}
	if vocab.IsMarked(term) && table.Analysis.Words.Max > 0 && table.Analysis.Chars.Max > 0 {
		term = term[1:]
	}
	return len(term) > 0 && utf8.Valid(term)
}

func (r *Reader) readCounts() bool {
	e := &r.Entry
	e.Stat, e.Cells = r.stat(r.Documents), e.Cells[:0]
	if r.Tables[e.Table()].Ordered {
		e.First = Place{r.number(0, maxCount), r.number(0, math.MaxInt32)}
	}
	if labels := int64(len(r.Labels)); labels > 0 {
		label := int64(-1)
		for range r.number(0, labels) {
			label = r.number(label+1, labels-1)
			if r.broken {
				return false
			}
			cell := Cell{int32(label), r.stat(min(e.Documents, r.Labels[label].Documents))}
			e.Cells, r.broken = append(e.Cells, cell), r.broken || cell.Total > e.Total
		}
	}
	r.occurrences += e.Total
	return !r.broken && r.occurrences <= maxCount
}

func (r *Reader) stat(mostDocuments int64) vocab.Stat {
	marked := r.number(2, 2*mostDocuments+1)
	s := vocab.Stat{Documents: marked >> 1, Total: marked >> 1}
	if marked&1 == 1 {
		s.Total += r.number(1, maxCount)
	}
	return s
}

func (r *Reader) number(least, most int64) int64 {
	n, size := binary.Uvarint(r.block)
	if size <= 0 || n < uint64(least) || n > uint64(most) {
		r.broken = true
		return 0
	}
	r.block = r.block[size:]
	return int64(n)
}
