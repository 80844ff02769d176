package rank

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/twmb/murmur3"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/rank/internal/shelf"
)

// Document is a text in a [Collection], and what is kept with it.
type Document struct {
	// ID, if it is empty, becomes one more than the highest number among the ids before it.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Fields, in place of Text, are its parts. Text then becomes those that are not empty, with a space between.
	Fields  []Field  `json:"fields,omitempty"`
	Columns []Column `json:"columns,omitempty"`
}

// Column is a named value, which comes back with a [Result] and which [Query].Where can ask for.
type Column struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A slot is the id, as number 0, or a column, numbered from 1.
const idSlot = 0

// store gathers documents, and for each value of each slot the documents that have it.
type store struct {
	documents       shelf.Builder
	columns, fields numbering
	keepsFields     bool
	highestID       uint64
	repeatIDs       bool
	dropsText       bool

	idCopies, textCopies copies

	values  *vocab.Table
	valueOf []int32 // for each slot of each document
	holders []int32 // the document of each of those
	key     []byte
}

func newStore(config CollectionConfig) *store {
	return &store{keepsFields: config.findsNear() && !config.DropText, values: vocab.NewTable(), repeatIDs: config.RepeatIDs, dropsText: config.DropText}
}

// keep adds each document, and yields it with its Text.
func (s *store) keep(documents iter.Seq2[Document, error]) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		for document, err := range documents {
			if err == nil {
				document, err = document.joined()
			}
			if err == nil {
				err = s.add(document)
			}
			document.Fields, document.Columns = slices.Clone(document.Fields), nil // The caller may reuse them.
			if !yield(document, err) || err != nil {
				return
			}
		}
	}
}

func (s *store) add(d Document) error {
	if s.documents.Len() == math.MaxInt32 {
		return errTooManyDocuments
	}
	if d.ID == "" {
		d.ID = strconv.FormatUint(s.highestID+1, 10)
	}
	s.highestID = max(s.highestID, wholeNumber(d.ID))
	s.idCopies.note(d.ID, d.Columns)
	s.textCopies.note(d.Text, d.Columns)
	if s.dropsText {
		d.Text = ""
	}
	s.documents.Reserve(len(d.ID) + len(d.Text))
	item := shelf.AppendField(shelf.AppendField(s.documents.Data, d.ID), d.Text)
	if id, isNew := s.note(idSlot, d.ID); !isNew && !s.repeatIDs {
		return repeatedID(d.ID, int(s.holders[slices.Index(s.valueOf, id)]), s.documents.Len())
	}
	if s.keepsFields && len(d.Fields) > 0 {
		s.key = appendFields(s.key[:0], d.Fields, &s.fields)
		item = shelf.AppendField(append(item, idSlot), s.key)
	}
	for _, column := range d.Columns {
		slot := s.columns.number(column.Name) + 1
		item = shelf.AppendField(binary.AppendUvarint(item, uint64(slot)), column.Value)
		s.note(slot, column.Value)
	}
	s.documents.Data = item
	s.documents.End()
	if s.values.Overflowed() {
		return fmt.Errorf("%w: the distinct ids and values pass 4 GiB; keep fewer columns, or split the corpus", fault.ErrLimit)
	}
	return nil
}

// copies is the columns that have so far held the same as some slot, wherever it was not empty.
type copies struct {
	names   []string
	started bool
}

func (t *copies) note(value string, columns []Column) {
	switch {
	case value == "":
	case t.started:
		t.names = slices.DeleteFunc(t.names, func(name string) bool { return !slices.Contains(columns, Column{name, value}) })
	default:
		t.started = true
		for _, column := range columns {
			if column.Value == value {
				t.names = append(t.names, column.Name)
			}
		}
	}
}

// choose returns one of the columns, if it can the one with the usual name, or else "".
func (t *copies) choose(usual string) string {
	if len(t.names) == 0 {
		return ""
	}
	return t.names[max(slices.Index(t.names, usual), 0)]
}

// wholeNumber returns the number that id spells, or 0. Unlike strconv, it makes no error.
func wholeNumber(id string) (n uint64) {
	const mostDigits = 18
	for i := range len(id) {
		if id[i] < '0' || id[i] > '9' || i == mostDigits {
			return 0
		}
		n = 10*n + uint64(id[i]-'0')
	}
	return n
}

// note records that the next document has a value.
func (s *store) note(slot int, value string) (id int32, isNew bool) {
	s.key = appendValueKey(s.key[:0], slot, value)
	known := s.values.Len()
	id = s.values.Add(s.key)
	if id == vocab.None {
		return id, true
	}
	s.valueOf, s.holders = append(s.valueOf, id), append(s.holders, int32(s.documents.Len()))
	return id, int(id) == known
}

func (s *store) dictionary() *shelf.Shelf {
	return shelf.NewDictionary(&s.values.Keys, s.valueOf, func(i int) int32 { return s.holders[i] })
}

// appendValueKey stands a long value's hash in for its end, so that it is not stored twice.
func appendValueKey(dst []byte, slot int, value string) []byte {
	const longest = 48
	dst = append(binary.AppendUvarint(dst, uint64(slot)), value[:min(len(value), longest)]...)
	if len(value) <= longest {
		return dst
	}
	first, second := murmur3.StringSum128(value)
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(dst, first), second)
}

// readDocument returns a copy of a document, from c's shelf or a copy of that.
func (c *Collection) readDocument(documents *shelf.Shelf, number int) (Document, error) {
	item, err := documents.Get(number)
	if err != nil {
		return Document{}, err
	}
	id, item, _ := shelf.CutField(item)
	text, item, ok := shelf.CutField(item)
	d := Document{ID: string(id), Text: string(text)}
	for ok && len(item) > 0 {
		slot, width := binary.Uvarint(item)
		if width <= 0 || slot > uint64(len(c.columns)) {
			ok = false
			break
		}
		var value []byte
		value, item, ok = shelf.CutField(item[width:])
		if slot != idSlot {
			d.Columns = append(d.Columns, Column{c.columns[slot-1], string(value)})
		} else if ok {
			d.Fields, ok = cutFields(value, d.Text, c.fields)
		}
	}
	if !ok {
		return Document{}, modelfile.Damaged("bad document %d", number+1)
	}
	return d, nil
}
