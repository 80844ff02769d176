// Package shelf holds numbered byte strings in a section of a model file, so that
// one can be read and checked without the rest. docs/model-format.md gives the layout.
package shelf

import (
	"encoding/binary"
	"hash/crc32"
	"sync"

	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/pages"
)

const (
	sumBytes, offsetBytes = 4, 8
	// Reading a smaller item again costs less than the memory to keep it.
	worthKeeping = 16 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum starts from the item's number, so that a wrong offset is noticed too.
func checksum(number int, item []byte) uint32 {
	return crc32.Update(uint32(number)+1, castagnoli, item)
}

// Builder makes a Shelf. Append an item to Data, and then call End.
type Builder struct {
	Data []byte

	offsets []byte
	start   int
}

// Reserve makes room for about size more bytes by doubling, which copies less than append does.
func (b *Builder) Reserve(size int) {
	const slack = 64
	size += slack
	if cap(b.Data)-len(b.Data) < size {
		b.Data = append(make([]byte, 0, 2*len(b.Data)+size), b.Data...)
	}
}

// End closes the item that was appended.
func (b *Builder) End() {
	b.Data = binary.LittleEndian.AppendUint32(b.Data, checksum(b.Len(), b.Data[b.start:]))
	b.offsets = binary.LittleEndian.AppendUint64(b.offsets, uint64(b.start))
	b.start = len(b.Data)
}

// Len returns the number of items.
func (b *Builder) Len() int { return len(b.offsets) / offsetBytes }

// Shelf returns the items. The Builder must not be used again.
func (b *Builder) Shelf() *Shelf {
	data := binary.LittleEndian.AppendUint64(append(b.Data, b.offsets...), uint64(b.start))
	return &Shelf{section: modelfile.InMemory(data), items: b.Len(), offsetsAt: int64(b.start)}
}

// Shelf is a list of byte strings. It is safe for concurrent use.
type Shelf struct {
	section   *modelfile.Section
	items     int
	offsetsAt int64

	// KeepLarge, set before use, keeps the large items that were read from a file.
	KeepLarge bool
	kept      sync.Map
}

// Open returns the Shelf of so many items in a section, and reads none of it.
func Open(section *modelfile.Section, items int) (*Shelf, error) {
	if items < 0 || int64(items) >= section.Size()/offsetBytes {
		return nil, modelfile.Damaged("section %q cannot hold %d items", section.Name, items)
	}
	return &Shelf{section: section, items: items, offsetsAt: section.Size() - (int64(items)+1)*offsetBytes}, nil
}

// Len returns the number of items.
func (s *Shelf) Len() int { return s.items }

// Section returns what holds the items.
func (s *Shelf) Section() *modelfile.Section { return s.section }

// Load returns the same items in memory.
func (s *Shelf) Load() (*Shelf, error) {
	data, err := s.section.Bytes()
	if err != nil {
		return nil, err
	}
	return Open(modelfile.InMemory(data), s.items)
}

// Get returns an item, which must not be changed.
func (s *Shelf) Get(number int) ([]byte, error) {
	if number < 0 || number >= s.items {
		return nil, s.damaged(number)
	}
	if s.KeepLarge && !s.section.Loaded() {
		if item, ok := s.kept.Load(number); ok {
			return item.([]byte), nil
		}
	}
	offsets, err := s.read(s.offsetsAt+int64(number)*offsetBytes, 2*offsetBytes)
	if err != nil {
		return nil, err
	}
	start, end := binary.LittleEndian.Uint64(offsets), binary.LittleEndian.Uint64(offsets[offsetBytes:])
	if end > uint64(s.offsetsAt) || start > end || end-start < sumBytes {
		return nil, s.damaged(number)
	}
	sealed, err := s.read(int64(start), int(end-start))
	if err != nil {
		return nil, err
	}
	item, sum := sealed[:len(sealed)-sumBytes], sealed[len(sealed)-sumBytes:]
	if s.section.Loaded() {
		return item, nil // The section was checked as a whole.
	}
	if checksum(number, item) != binary.LittleEndian.Uint32(sum) {
		return nil, s.damaged(number)
	}
	if s.KeepLarge && len(item) >= worthKeeping {
		s.kept.Store(number, item)
	}
	return item, nil
}

func (s *Shelf) read(offset int64, size int) ([]byte, error) {
	if s.section.Loaded() {
		data, err := s.section.Bytes()
		return data[offset:][:size], err
	}
	data := pages.Make[byte](size)
	return data, s.section.ReadAt(data, offset)
}

func (s *Shelf) damaged(number int) error {
	return modelfile.Damaged("bad item %d in section %q", number, s.section.Name)
}

// AppendField appends data with its length.
func AppendField[T string | []byte](dst []byte, data T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(data))), data...)
}

// CutField is the inverse of AppendField. It is false of an item that is cut short.
func CutField(item []byte) (field, rest []byte, ok bool) {
	size, width := binary.Uvarint(item)
	if width <= 0 || size > uint64(len(item)-width) {
		return nil, nil, false
	}
	return item[width:][:size], item[width+int(size):], true
}
