package postings

import (
	"cmp"
	"math"
	"slices"
)

// Hit is a document and its score.
type Hit struct {
	Document int
	Score    float64
}

// BestFirst orders hits by score, and those that tie by document.
func BestFirst(a, b Hit) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Document, b.Document))
}

func (h Hit) beats(other Hit) bool {
	return h.Score > other.Score || h.Score == other.Score && h.Document < other.Document
}

// Best keeps the best few of the hits that it is offered.
type Best struct {
	n    int
	heap []Hit // once it has n, each is no better than its two children
}

// Reset empties b, and makes room for n.
func (b *Best) Reset(n int) { b.n, b.heap = n, b.heap[:0] }

// Bar returns the score below which an offer is sure to lose.
func (b *Best) Bar() float64 {
	switch {
	case b.n <= 0:
		return math.Inf(1)
	case len(b.heap) < b.n:
		return math.Inf(-1)
	}
	return b.heap[0].Score
}

// Offer reports whether hit is among the best so far.
func (b *Best) Offer(hit Hit) bool {
	switch {
	case len(b.heap) < b.n:
		b.heap = append(b.heap, hit)
		if len(b.heap) == b.n {
			for i := b.n / 2; i >= 0; i-- {
				b.sink(i)
			}
		}
	case b.n > 0 && hit.beats(b.heap[0]):
		b.heap[0] = hit
		b.sink(0)
	default:
		return false
	}
	return true
}

func (b *Best) sink(i int) {
	heap := b.heap
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child].beats(heap[child+1]) {
			child++
		}
		if !heap[i].beats(heap[child]) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}

// Sorted ends the offers, and returns the best first. They last until Reset.
func (b *Best) Sorted() []Hit {
	slices.SortFunc(b.heap, BestFirst)
	return b.heap
}
