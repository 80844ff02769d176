package evalpage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

// numbersOf gives each value an interval of 1 either way.
func numbersOf(values, truths []float64) Numbers {
	trial := &engine.NumberTrial{NumberScores: new(classify.NumberScores), Decimals: 2}
	for i, value := range values {
		trial.Examples = append(trial.Examples, engine.Example{Text: "<b>" + strings.Repeat("w", 100), Labels: []string{fmt.Sprint(truths[i])}})
		trial.Answers = append(trial.Answers, classify.Number{Value: value, Low: value - 1, High: value + 1})
	}
	return Numbers{NumberTrial: trial}
}

func TestPictureOfNumbers(t *testing.T) {
	// Thirty texts get 2 and are 0 or 3. Thirty get 8, and are 10.
	values := slices.Concat(slices.Repeat([]float64{2}, 30), slices.Repeat([]float64{8}, 30))
	truths := slices.Concat(slices.Repeat([]float64{0, 3}, 15), slices.Repeat([]float64{10}, 30))
	html := written(t, numbersOf(values, truths).Write)
	for _, wanted := range []string{
		`cx="60" cy="300"`, `cx="60" cy="210"`, `cx="240" cy="0" r="11"><title>30 texts`,
		`<polyline points="60,255 240,0"`, `<polygon points="240,90 60,270 60,210 240,30"`,
		"<td>2.0</td><td>1.5</td><td>1.5</td><td>50.0%</td><td>30</td>", "&lt;b&gt;w",
	} {
		if !strings.Contains(html, wanted) {
			t.Errorf("the page lacks %q", wanted)
		}
	}
}

func TestAxesSuitAnyNumbers(t *testing.T) {
	for _, c := range []struct {
		numbers []float64
		want    string
	}{
		{[]float64{0}, "-1 -0.5 0 0.5 1"},
		{[]float64{-0.3, 0.29}, "-0.4 -0.2 0 0.2 0.4"},
		{[]float64{1999, 2024}, "1995 2000 2005 2010 2015 2020 2025"},
		{append(slices.Repeat([]float64{1, 5}, 200), 1e9), "1 2 3 4 5"},
	} {
		var outcomes []outcome
		for _, x := range c.numbers {
			outcomes = append(outcomes, outcome{Number: classify.Number{Value: x}, Truth: x})
		}
		var texts []string
		for _, tick := range scaleFor(outcomes).ticks() {
			texts = append(texts, tick.Text)
		}
		if got := strings.Join(texts, " "); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
