// Package bayes is multinomial and complement naive Bayes, computed in float64
// from counts that can be added to later.
package bayes

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/gramsift/gramsift/internal/modelfile"
)

// Counts is all that naive Bayes learns from a corpus.
type Counts struct {
	Documents []float64 // by label
	Terms     [][]Cell  // by term, each in order of label
}

// Cell is the sum of a term's values over one label's documents. It is above zero.
type Cell struct {
	Label int32
	Count float64
}

// NewCounts returns the counts of no documents.
func NewCounts(labels, terms int) *Counts {
	return &Counts{Documents: make([]float64, labels), Terms: make([][]Cell, terms)}
}

// AddDocument counts a document's vector, weight times.
func (c *Counts) AddDocument(label int32, terms []int32, values []float64, weight float64) {
	c.Documents[label] += weight
	for i, term := range terms {
		c.Add(term, label, weight*values[i])
	}
}

// Add adds to one count.
func (c *Counts) Add(term, label int32, count float64) {
	if count == 0 {
		return
	}
	cells := c.Terms[term]
	at, found := slices.BinarySearchFunc(cells, label, func(c Cell, label int32) int { return cmp.Compare(c.Label, label) })
	if found {
		cells[at].Count += count
	} else {
		c.Terms[term] = slices.Insert(cells, at, Cell{label, count})
	}
}

// Total returns a term's count over all labels.
func (c *Counts) Total(term int32) float64 {
	total := 0.0
	for _, cell := range c.Terms[term] {
		total += cell.Count
	}
	return total
}

// Subset returns the counts of some terms, renumbered. It shares memory with c.
func (c *Counts) Subset(terms []int32) *Counts {
	subset := &Counts{Documents: c.Documents, Terms: make([][]Cell, len(terms))}
	for i, term := range terms {
		subset.Terms[i] = c.Terms[term]
	}
	return subset
}

// Relabelled returns a copy for more labels, among which those of c have the given positions. These ascend.
func (c *Counts) Relabelled(labels int, positions []int32) *Counts {
	wider := NewCounts(labels, len(c.Terms))
	for label, documents := range c.Documents {
		wider.Documents[positions[label]] = documents
	}
	for term, cells := range c.Terms {
		wider.Terms[term] = slices.Clone(cells)
		for i, cell := range cells {
			wider.Terms[term][i].Label = positions[cell.Label]
		}
	}
	return wider
}

// maxCount keeps every sum of counts finite.
const maxCount = 1 << 53

// Bytes returns what Parse reads. docs/model-format.md gives the layout.
func (c *Counts) Bytes() []byte {
	var data []byte
	for _, documents := range c.Documents {
		data = appendCount(data, documents)
	}
	for _, cells := range c.Terms {
		data = binary.AppendUvarint(data, uint64(len(cells)))
		for _, cell := range cells {
			data = appendCount(binary.AppendUvarint(data, uint64(cell.Label)), cell.Count)
		}
	}
	return data
}

// appendCount writes a whole number as itself, and any other as 0 and its bits.
func appendCount(data []byte, count float64) []byte {
	if count >= 1 && count == math.Trunc(count) {
		return binary.AppendUvarint(data, uint64(count))
	}
	return binary.LittleEndian.AppendUint64(append(data, 0), math.Float64bits(count))
}

// Parse reads the counts of the given numbers of labels and terms.
func Parse(data []byte, labels, terms int) (*Counts, error) {
	if labels+terms > len(data) {
		return nil, modelfile.Damaged("too few counts")
	}
	c, d := NewCounts(labels, terms), decoder{data: data}
	for label := range c.Documents {
		c.Documents[label] = d.count()
	}
	cells := make([]Cell, 0, (len(data)-labels-terms)/2)
	for term := 0; term < terms && !d.failed; term++ {
		start, least := len(cells), uint64(0)
		for n := d.number(); n > 0 && !d.failed; n-- {
			label := d.number()
			d.failed = d.failed || label < least || label >= uint64(labels)
			cells, least = append(cells, Cell{int32(label), d.count()}), label+1
		}
		c.Terms[term] = slices.Clip(cells[start:])
	}
	if d.failed || len(d.data) > 0 {
		return nil, modelfile.Damaged("bad counts")
	}
	return c, nil
}

type decoder struct {
	data   []byte
	failed bool
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.failed = true
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) count() float64 {
	count := float64(d.number())
	if count == 0 && len(d.data) >= 8 {
		count, d.data = math.Float64frombits(binary.LittleEndian.Uint64(d.data)), d.data[8:]
	}
	if !(count > 0 && count <= maxCount) {
		d.failed = true
	}
	return count
}
