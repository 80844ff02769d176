package classify

import (
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"github.com/twmb/murmur3"

	"github.com/gramsift/gramsift/classify/internal/shuffle"
)

// spool is a dataset whose examples are on disk. Its texts and labelsOf are empty.
type spool struct {
	dataset
	examples   int64
	textBytes  int64
	neverEmpty bool

	deck     *shuffle.Deck
	position []int32 // in labels, of each id in the records
}

// spooled is an example that has been read back.
type spooled struct {
	text   string
	labels []int32 // ascending
}

// fill writes each example as its number of labels, their ids, and its text.
func (s *spool) fill(ctx context.Context, examples iter.Seq2[Example, error], maxLabels int) error {
	census := newLabelCensus(maxLabels)
	var record []byte
	var sizes []float64
	s.neverEmpty = true
	for example, err := range examples {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		census.examples++
		labels, err := census.add(example)
		if err != nil {
			return err
		}
		sizes = append(sizes, make([]float64, len(census.ids)-len(sizes))...)
		record = binary.LittleEndian.AppendUint16(record[:0], uint16(len(labels)))
		for _, label := range labels {
			record = binary.LittleEndian.AppendUint16(record, uint16(census.ids[label]))
			sizes[census.ids[label]]++
		}
		record = append(record, example.Text...)
		s.textBytes += int64(len(example.Text))
		if err := s.deck.Add(record); err != nil {
			return err
		}
		s.multiLabel, s.neverEmpty = s.multiLabel || len(labels) != 1, s.neverEmpty && len(labels) > 0
	}
	s.examples, s.labels, s.position = census.examples, slices.Sorted(maps.Keys(census.ids)), make([]int32, len(sizes))
	for i, label := range s.labels {
		s.position[census.ids[label]], s.sizes = int32(i), append(s.sizes, sizes[census.ids[label]])
	}
	return checkEnough(s.examples, s.labels)
}

// selection chooses examples by their text, so that copies stay together.
type selection func(text []byte) bool

func everything([]byte) bool { return true }

func (s selection) others(text []byte) bool { return !s(text) }

func oneIn(n int64) selection {
	return func(text []byte) bool { return murmur3.Sum64(text)%uint64(n) == 0 }
}

// deal yields the chosen examples in an order that depends on seed.
func (s *spool) deal(seed int, chosen selection) iter.Seq2[spooled, error] {
	return func(yield func(spooled, error) bool) {
		for record, err := range s.deck.Deal(uint64(seed)) {
			if err != nil {
				yield(spooled{}, err)
				return
			}
			count := int(binary.LittleEndian.Uint16(record))
			ids, text := record[2:], record[2+2*count:]
			if !chosen(text) {
				continue
			}
			example := spooled{string(text), make([]int32, count)}
			for i := range example.labels {
				example.labels[i] = s.position[binary.LittleEndian.Uint16(ids[2*i:])]
			}
			if !yield(example, nil) {
				return
			}
		}
	}
}

// sampleBytes is enough text for the statistics of terms.
const sampleBytes = 256 << 20

// sample is deal that stops after sampleBytes.
func (s *spool) sample(chosen selection) iter.Seq2[spooled, error] {
	return func(yield func(spooled, error) bool) {
		left := sampleBytes
		for example, err := range s.deal(0, chosen) {
			left -= len(example.text)
			if !yield(example, err) || left < 0 {
				return
			}
		}
	}
}
