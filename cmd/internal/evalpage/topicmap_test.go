package evalpage

import (
	"math"
	"testing"

	"github.com/gramsift/gramsift/classify/topics"
)

func TestLikeTopicsLieTogetherAndNoneOverlap(t *testing.T) {
	const families = 3
	rows := make([]topicRow, 30)
	for i := range rows {
		rows[i] = topicRow{Number: i + 1, Topic: topics.Topic{Size: 1000 / (i + 1), Likeness: make([]float64, len(rows))}}
		for j := i % families; j < len(rows); j += families {
			rows[i].Likeness[j] = 0.6
		}
	}
	discs := mapOf(rows).Discs
	var sums, pairs [2]float64 // within a family, and between
	for i, a := range discs {
		for j, b := range discs[:i] {
			distance, apart := math.Hypot(a.X-b.X, a.Y-b.Y), min((i-j)%families, 1)
			sums[apart], pairs[apart] = sums[apart]+distance, pairs[apart]+1
			if !(distance >= a.Radius+b.Radius-1) {
				t.Errorf("topics %d and %d overlap", a.Number, b.Number)
			}
		}
	}
	if within, between := sums[0]/pairs[0], sums[1]/pairs[1]; within > 0.7*between {
		t.Errorf("like topics are %.0f apart, and others %.0f", within, between)
	}
}
