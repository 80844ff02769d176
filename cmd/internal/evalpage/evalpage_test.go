package evalpage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

func TestUsersTextStaysText(t *testing.T) {
	const markup = `"><img src=x onerror=alert(1)>`
	var evaluator classify.Evaluator
	evaluator.Add([]string{markup}, []string{"b"}, 0.7)
	evaluator.Add([]string{"b"}, nil, 0)
	var html strings.Builder
	page := Page{Scores: &engine.Scores{Model: markup, NoLabel: "unknown", Evaluation: evaluator.Evaluation(), Mistakes: new(engine.Mistakes), Thresholds: map[string]float64{markup: 0.3}}}
	page.Mistakes.Add(engine.Quote{Place: markup, Text: markup, Want: []string{markup}}, []string{"b"}, []classify.Prediction{{Label: markup, Probability: 0.3}})
	if err := page.Write(&html); err != nil {
		t.Fatal(err)
	}
	for _, unwanted := range []string{"<img", "<script", "http:", "https:", "ZgotmplZ", "NaN"} {
		if strings.Contains(html.String(), unwanted) {
			t.Errorf("the page has %q", unwanted)
		}
	}
	for _, wanted := range []string{"&lt;img src=x", `title="b → unknown">1<`, `<circle cx="210" cy="300"`} {
		if !strings.Contains(html.String(), wanted) {
			t.Errorf("the page lacks %q", wanted)
		}
	}
}

func TestHeatMapOfManyLabelsShowsTheConfused(t *testing.T) {
	var evaluator classify.Evaluator
	for i := range 100 {
		label := []string{fmt.Sprint(i)}
		evaluator.Add(label, label, 1)
	}
	evaluator.Add([]string{"98"}, []string{"99"}, 1)
	h := Page{Scores: &engine.Scores{Evaluation: evaluator.Evaluation()}}.heatMap()
	want := []heatCell{{"98", 1, true, 4}, {"99", 1, false, 4}, {"0", 0, false, 0}}
	if !h.Partial || len(h.Rows) != 30 || !slices.Equal(h.Rows[0].Cells[:3], want) {
		t.Errorf("got %d rows, starting with %+v", len(h.Rows), h.Rows[0])
	}
}
