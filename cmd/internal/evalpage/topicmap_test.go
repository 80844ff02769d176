package evalpage

import (
	"math"
	"slices"
	"strings"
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

func TestADiscHasTheBestPhraseThatFits(t *testing.T) {
	row := topicRow{Topic: topics.Topic{Phrases: []string{"exchange rate", "wrong"}}}
	for radius, want := range map[float64][]string{50: {"exchange rate"}, 33: {"exchange", "rate"}, 20: {"wrong"}, 11: nil} {
		if got := linesFor(row, radius); !slices.Equal(got, want) {
			t.Errorf("a radius of %g has %q, want %q", radius, got, want)
		}
	}
}

// topicsOf has two like topics, whose phrase and typical text are word.
func topicsOf(word string) Topics {
	topic := topics.Topic{Size: 1, Phrases: []string{word}, Typical: []topics.Text{{Text: word}}, Likeness: []float64{0.5, 0.5}}
	return Topics{Result: &topics.Result{Topics: []topics.Topic{topic, topic}, Of: []int{0, 1}}, Data: word}
}

func TestPageOfTopics(t *testing.T) {
	page := topicsOf("<img src=x>")
	for inPython, advice := range map[bool]string{false: ">-n<", true: "the argument n"} {
		page.InPython = inPython
		html := written(t, page.Write)
		for text, want := range map[string]bool{advice: true, "topic 2</a>: <bdi>&lt;img": true, "<img": false, "NaN": false} {
			if strings.Contains(html, text) != want {
				t.Errorf("whether the page has %q should be %t", text, want)
			}
		}
	}
}
