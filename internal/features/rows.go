package features

import (
	"math"
	"math/bits"
	"slices"
)

// Rows are the counts of consecutive documents.
type Rows struct {
	Ends []int
	IDs  []int32

	counts   []uint8  // by place in IDs; 0 stands for the next of large
	large    []uint32 // counts that do not fit in a byte
	renumber *[]int32 // from the worker's ids to the Tally's, unless they are the same
}

func (r *Rows) keep(ids []int32, counts []uint32) {
	small := make([]uint8, len(counts))
	for i, count := range counts {
		if count <= math.MaxUint8 {
			small[i] = uint8(count)
		} else {
			r.large = append(r.large, count)
		}
	}
	r.IDs, r.counts = slices.Clone(ids), small
}

// Arranger turns the ids of Rows into columns. The zero Arranger is ready.
type Arranger struct {
	cells, spare []cell
	next         []int
}

type cell struct{ column, row, count uint32 }

// Arrange replaces each id with columnOf[id], drops those that become None, sorts
// each row, and returns the count that goes with each. One radix sort of all the
// rows together, with the row as the last digit, is quicker than a sort for each.
func (a *Arranger) Arrange(rows *Rows, columnOf []int32, columns int) []float64 {
	if renumber := *rows.renumber; renumber != nil {
		for i, id := range rows.IDs {
			rows.IDs[i] = renumber[id]
		}
	}
	cells := slices.Grow(a.cells[:0], len(rows.IDs))[:len(rows.IDs)]
	a.next = a.next[:0]
	start, n, large := 0, 0, rows.large
	for row, end := range rows.Ends {
		a.next = append(a.next, n)
		counts := rows.counts[start:end]
		for i, id := range rows.IDs[start:end] {
			column, count := columnOf[id], uint32(counts[i])
			if count == 0 {
				count, large = large[0], large[1:]
			}
			cells[n] = cell{uint32(column), uint32(row), count}
			n += oneIf(column != None)
		}
		start, rows.Ends[row] = end, n
	}
	cells, spare := cells[:n], slices.Grow(a.spare[:0], n)[:n]
	// Digits of equal width write to the fewest places at once.
	columnBits := max(1, bits.Len(uint(columns-1)))
	passes := (columnBits + maxDigitBits - 1) / maxDigitBits
	width := (columnBits + passes - 1) / passes
	for pass := range passes {
		sortByDigit(spare, cells, uint(pass*width), uint(width))
		cells, spare = spare, cells
	}
	ids, counts, next := rows.IDs, make([]float64, n), a.next
	for _, c := range cells {
		at := next[c.row]
		ids[at], counts[at], next[c.row] = int32(c.column), float64(c.count), at+1
	}
	a.cells, a.spare, rows.counts = cells, spare, nil
	return counts
}

const maxDigitBits = 11

func sortByDigit(dst, cells []cell, shift, width uint) {
	var next [1 << maxDigitBits]uint32
	mask := (uint32(1)<<width - 1) % uint32(len(next))
	shift &= 31
	for i := range cells {
		next[cells[i].column>>shift&mask]++
	}
	var place uint32
	for digit, n := range next[:mask+1] {
		next[digit], place = place, place+n
	}
	for _, c := range cells {
		digit := c.column >> shift & mask
		dst[next[digit]] = c
		next[digit]++
	}
}
