package engine

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

func TestLongExplanationIsCutAndStillAddsUp(t *testing.T) {
	examples := []classify.Example{{Text: "good film", Label: "yes"}, {Text: "awful plot", Label: "no"}}
	model, _, err := classify.Train(t.Context(), classify.Examples(examples), classify.Config{})
	if err != nil {
		t.Fatal(err)
	}
	answers := answer(t, &Model{Classifier: model}, &Predict{Explain: true}, strings.Repeat("good film plot ", 5000)+"awful")
	var got struct {
		Explanation struct {
			Score, Base float64
			Words       []struct {
				Text   string
				Weight float64
			}
		}
	}
	if err := json.Unmarshal([]byte(answers[0]), &got); err != nil {
		t.Fatal(err)
	}
	e, sum := got.Explanation, got.Explanation.Base
	for _, word := range e.Words {
		sum += word.Weight
	}
	if len(e.Words) != 10_000 || e.Words[9999].Text != "awful" || math.Abs(sum-e.Score) > 1e-4 {
		t.Errorf("%d words add up to %g, want %g", len(e.Words), sum, e.Score)
	}
}
