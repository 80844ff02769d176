// Package weights stores a linear model's weights in little space: pruned, in
// eight bits each, and in a form that is used just as it is read from a file.
package weights

import (
	"encoding/binary"
	"math"

	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/pages"
)

// MaxWidth is the most weights that a row can have.
const MaxWidth = math.MaxUint16

const (
	// A row's step between quantised values is the table's largest step, halved
	// once for every stepsPerOctave in the row's step byte.
	stepsPerOctave = 8
	headerSize     = 8
)

// Table has a row of weights for each term. docs/model-format.md gives its bytes.
type Table struct {
	width   int
	data    []byte
	offsets []uint32 // where each row starts, and the last ends
	singles []single // in place of offsets, if the width is 1
	steps   [256]float64
}

// single is a row of one weight. It is smaller than an offset to it would be.
type single struct {
	step  uint8
	value int8
}

// Parse returns the table in data, which it keeps.
func Parse(data []byte, rows, width int) (*Table, error) {
	if len(data) < headerSize+rows || uint64(len(data)) > math.MaxUint32 || width < 1 || width > MaxWidth {
		return nil, modelfile.Damaged("the weights have the wrong size")
	}
	largest := math.Float64frombits(binary.LittleEndian.Uint64(data))
	if !(largest >= 0 && largest <= math.MaxFloat32) {
		return nil, modelfile.Damaged("the weights have no scale")
	}
	t := &Table{width: width, data: data, steps: stepsFrom(largest)}
	if width == 1 {
		t.singles = pages.Make[single](rows)
	} else {
		t.offsets = pages.Make[uint32](rows + 1)
		t.offsets[0] = headerSize
	}
	at := headerSize
	for row := range rows {
		size := t.checkRow(data[at:])
		if size == 0 {
			return nil, modelfile.Damaged("bad row %d of the weights", row)
		}
		if width > 1 {
			t.offsets[row+1] = uint32(at + size)
		} else if data[at] != 0 {
			t.singles[row] = single{data[at+1], int8(data[at+2])}
		}
		at += size
	}
	if at != len(data) {
		return nil, modelfile.Damaged("the weights have too many rows")
	}
	return t, nil
}

func stepsFrom(largest float64) (steps [256]float64) {
	for i := range steps {
		steps[i] = largest * math.Exp2(-float64(i)/stepsPerOctave)
	}
	return steps
}

// numberSize returns the bytes that a row's count, and each of its labels, takes.
func numberSize(width int) int {
	if width > math.MaxUint8 {
		return 2
	}
	return 1
}

func (t *Table) number(data []byte) int {
	if t.width > math.MaxUint8 {
		return int(binary.LittleEndian.Uint16(data))
	}
	return int(data[0])
}

// checkRow returns the size of the row that data starts with, or 0 if it is bad.
func (t *Table) checkRow(data []byte) int {
	number := numberSize(t.width)
	if len(data) < number {
		return 0
	}
	count := t.number(data)
	size := rowSize(count, t.width)
	if count > t.width || size > len(data) {
		return 0
	}
	for at := number + 1; at < size && count < t.width; at += number + 1 {
		if t.number(data[at:]) >= t.width {
			return 0
		}
	}
	return size
}

// rowSize returns the size of a row of count weights. A full row names no labels.
func rowSize(count, width int) int {
	number := numberSize(width)
	switch count {
	case 0:
		return number
	case width:
		return number + 1 + width
	}
	return number + 1 + count*(number+1)
}

// Bytes returns what Parse reads.
func (t *Table) Bytes() []byte { return t.data }

// Width returns the number of weights in a row.
func (t *Table) Width() int { return t.width }

// Add adds each of the rows, times its factor, to sums, which has Width elements.
func (t *Table) Add(sums []float64, rows []int32, factors []float64) {
	if t.width == 1 {
		sums[0] = t.addSingles(sums[0], rows, factors)
		return
	}
	const batch = 128
	var starts, ends [batch]uint32
	for ; len(rows) > 0; rows, factors = rows[min(batch, len(rows)):], factors[min(batch, len(rows)):] {
		some := rows[:min(batch, len(rows))]
		for i, row := range some {
			starts[i], ends[i] = t.offsets[row], t.offsets[row+1]
		}
		prefetch(t.data, starts[:len(some)], ends[:len(some)])
		t.addRows(sums[:t.width], starts[:len(some)], factors[:len(some)])
	}
}

// addSingles is Add for rows of one weight, which are too small to be worth prefetching.
func (t *Table) addSingles(sum float64, rows []int32, factors []float64) float64 {
	for i, row := range rows {
		weight := t.singles[row]
		sum += float64(factors[i] * t.steps[weight.step] * float64(weight.value))
	}
	return sum
}

// addRowsGo is the portable version of the assembly, and rounds as it does.
func (t *Table) addRowsGo(sums []float64, starts []uint32, factors []float64) {
	for i, start := range starts {
		t.addRow(sums, t.data[start:], factors[i])
	}
}

func (t *Table) addRow(sums []float64, data []byte, factor float64) {
	count := t.number(data)
	if count == 0 {
		return
	}
	data = data[numberSize(t.width):rowSize(count, t.width)]
	step, data := factor*t.steps[data[0]], data[1:]
	switch {
	case count == t.width:
		for i, value := range data[:len(sums)] {
			sums[i] += float64(step * float64(int8(value)))
		}
	case t.width <= math.MaxUint8:
		for ; len(data) >= 2; data = data[2:] {
			sums[data[0]] += float64(step * float64(int8(data[1])))
		}
	default:
		for ; len(data) >= 3; data = data[3:] {
			sums[binary.LittleEndian.Uint16(data)] += float64(step * float64(int8(data[2])))
		}
	}
}
