package topics

import (
	"context"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/pile"
	"github.com/gramsift/gramsift/classify/internal/wordvec"
)

// space gives a text a point of length 1: the direction of the sum of its words' vectors,
// seen from the mean of those directions.
type space struct {
	pile    *pile.Pile
	vectors linear.Factor
	weights []float32 // of the words
	mean    []float32
}

// newSpace also returns the points of the sample's texts, of which there is at least one.
func newSpace(ctx context.Context, sample *pile.Pile, threads int) (_ *space, points [][]float32, _ error) {
	vectors, err := sample.Vectors(ctx, threads)
	if err != nil {
		return nil, nil, err
	}
	if err := (&wordvec.Table{Vectors: vectors}).Whiten(ctx); err != nil {
		return nil, nil, err
	}
	s := &space{pile: sample, vectors: linear.NewFactor(vectors), mean: make([]float32, pile.Dimensions)}
	for place := range int32(len(vectors)) {
		s.weights = append(s.weights, wordvec.Weight(place))
	}
	l := s.newLocator()
	for _, text := range sample.Texts {
		if point := make([]float32, pile.Dimensions); l.sum(point, l.reader.Distinct(text)) {
			points = append(points, point)
		}
	}
	for _, point := range points {
		for j, x := range point {
			s.mean[j] += x / float32(len(points))
		}
	}
	for _, point := range points {
		s.centre(point)
	}
	return s, points, nil
}

func (s *space) centre(point []float32) {
	for j, x := range s.mean {
		point[j] -= x
	}
	wordvec.Normalize(point)
}

// locator finds the points of texts, on one goroutine.
type locator struct {
	*space
	reader *pile.Reader
	row    []linear.Entry
}

func (s *space) newLocator() *locator { return &locator{space: s, reader: s.pile.NewReader()} }

// locate sets point, and reports whether the text has one.
func (l *locator) locate(point []float32, text string) bool {
	hasWords := l.sum(point, l.reader.Places(text))
	l.centre(point)
	return hasWords
}

func (l *locator) sum(point []float32, places []int32) (hasWords bool) {
	l.row = l.row[:0]
	for _, place := range places {
		l.row = append(l.row, linear.Entry{Column: uint32(place), Value: l.weights[place]})
	}
	l.vectors.Multiply(point, l.row)
	wordvec.Normalize(point)
	return len(places) > 0
}
