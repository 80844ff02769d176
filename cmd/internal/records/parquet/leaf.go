package parquet

import (
	"errors"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// leafReader gives the values of a chunk, a row at a time.
type leafReader struct {
	pages  *pageReader
	page   page
	values []parquet.Value
	at     int // the first of values that is not yet taken
}

// next returns the values of a row, in a slice that is valid until the next call, or io.EOF.
func (r *leafReader) next() ([]parquet.Value, error) {
	for length := 0; length == 0 || r.pages.leaf.MaxRepetitionLevel() > 0; length++ {
		if r.at+length == len(r.values) {
			if err := r.readValues(); errors.Is(err, io.EOF) && length > 0 {
				return r.take(length), nil
			} else if err != nil {
				return nil, err
			}
		}
		if length > 0 && r.values[r.at+length].RepetitionLevel() == 0 {
			return r.take(length), nil
		}
	}
	return r.take(1), nil
}

func (r *leafReader) take(length int) []parquet.Value {
	r.at += length
	return r.values[r.at-length : r.at]
}

// readValues adds at least one value to those that are not yet taken.
func (r *leafReader) readValues() (err error) {
	const atOnce = 64
	r.values, r.at = slices.Delete(r.values, 0, r.at), 0
	if int64(len(r.values))*valueCost > *r.pages.room {
		return errNoRoom
	}
	for r.page.count == 0 {
		r.page, err = r.pages.next()
		if err != nil {
			return err
		}
	}
	for range min(atOnce, r.page.count) {
		r.values = append(r.values, r.page.next())
	}
	return nil
}

// page is what is left of a page of values.
type page struct {
	count                    int
	repetitions, definitions []uint8 // nil where all are zero
	present                  uint8   // the definition level of what is not null

	// The values that are not null are those of the dictionary at the indexes, or else in order.
	dictionary parquet.Dictionary
	indexes    []int32
	taken      int32
}

func (p *page) next() (v parquet.Value) {
	var repetition, definition uint8
	if p.repetitions != nil {
		repetition, p.repetitions = p.repetitions[0], p.repetitions[1:]
	}
	if p.definitions != nil {
		definition, p.definitions = p.definitions[0], p.definitions[1:]
	}
	p.count--
	if definition == p.present {
		index := p.taken
		p.taken++
		if p.indexes != nil {
			index = p.indexes[index]
		}
		v = p.dictionary.Index(index)
	}
	return v.Level(int(repetition), int(definition), 0)
}
