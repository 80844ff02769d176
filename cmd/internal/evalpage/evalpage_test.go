package evalpage

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/browsertest"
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

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var html strings.Builder
	if err := write(&html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

// pageOf reports on texts that each have the labels want, and these predictions.
func pageOf(want [][]string, predictions [][]classify.Prediction) Page {
	var evaluator classify.Evaluator
	mistakes := new(engine.Mistakes)
	for i, all := range predictions {
		var got []string
		for _, p := range all {
			if p.Accepted {
				got = append(got, p.Label)
			}
		}
		evaluator.Add(want[i], got, 0.9)
		evaluator.AddProbabilities(want[i], all)
		if !slices.Equal(want[i], got) {
			mistakes.Add(engine.Quote{Text: fmt.Sprint("text ", i), Want: want[i]}, got, all)
		}
	}
	return Page{Scores: &engine.Scores{Evaluation: evaluator.Evaluation(), Mistakes: mistakes, NoLabel: "unknown"}}
}

func TestALabelsErrorsShowItsOwnProbability(t *testing.T) {
	predictions := func(joy, love float64) []classify.Prediction {
		return []classify.Prediction{{Label: "joy", Probability: joy, Accepted: joy > 0.3}, {Label: "love", Probability: love, Accepted: true}}
	}
	page := pageOf([][]string{{"love"}, {"love"}, {"joy"}, {"joy", "love"}},
		[][]classify.Prediction{predictions(0.4, 0.99), predictions(0.6, 0.7), predictions(0.2, 0.98), predictions(0.1, 0.8)})
	page.MultiLabel = true
	_, joy, _ := strings.Cut(written(t, page.Write), `<summary class="row"><span><bdi>joy`)
	joy, _, _ = strings.Cut(joy, "</details>")
	got := strings.Join(regexp.MustCompile(`of <bdi>\w+</bdi> [\d.]+\d`).FindAllString(joy, -1), "")
	// First the missed and then the wrongly given, each from the worst.
	if got = strings.ReplaceAll(got, "of <bdi>joy</bdi>", ""); got != " 0.100 0.200 0.600 0.400" {
		t.Errorf("got %s", got)
	}
}

func TestAdviceInPython(t *testing.T) {
	asked := engine.Evaluate{Rejection: engine.Rejection{RejectRate: new(0.05), Thresholds: map[string]float64{"a": 0.5, "b": 0.1}}}
	got := Page{Scores: &engine.Scores{Asked: asked}, InPython: true}.advise("b", 0.25).Options
	if want := `reject_rate=0.05, thresholds={"a":0.5,"b":0.25}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPagesInABrowser(t *testing.T) {
	var want [][]string
	var predictions [][]classify.Prediction
	labelOf := func(i int) string { return fmt.Sprintf("%s%02d", strings.Repeat("w", 61), i%40) }
	for i := range 160 {
		want = append(want, []string{labelOf(i)})
		predictions = append(predictions, []classify.Prediction{{Label: labelOf(i + i/120), Probability: 1 - float64(i+1)*1e-11, Accepted: true}})
	}
	page := pageOf(want, predictions)
	page.Thresholds = map[string]float64{labelOf(0): 0.5}
	uneven := pageOf([][]string{{labelOf(0)}}, [][]classify.Prediction{{{Label: "negative", Probability: 0.9, Accepted: true}}})
	pages := map[string]string{
		"/labels":  written(t, page.Write),
		"/uneven":  written(t, uneven.Write),
		"/numbers": written(t, numbersOf([]float64{1, 2, 3}, []float64{2, 2, 4}).Write),
		"/topics":  written(t, topicsOf(labelOf(0)).Write),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, pages[r.URL.Path]) }))
	t.Cleanup(server.Close)

	browsertest.InEach(t, func(t *testing.T, browser *browsertest.Browser) {
		t.Helper()
		for path := range pages {
			t.Run(path[1:]+" on a phone", func(t *testing.T) {
				tab := browser.Open(t, server.URL+path)
				tab.Resize(390, 700)
				tab.Expect(`document.querySelectorAll("details").forEach((row) => row.open = true), innerWidth`, 390)
				tab.Expect(`document.documentElement.scrollWidth <= innerWidth`, true)
				tab.Expect(`getComputedStyle(document.body).color.match(/\d+/)[0] > 128`, browser.PrefersDark)
			})
		}
		t.Run("a long label breaks no short one", func(t *testing.T) {
			browser.Open(t, server.URL+"/uneven").Expect(`$(".list td:last-child bdi").getClientRects().length`, 1)
		})
		t.Run("the focused row is seen", func(t *testing.T) {
			tab := browser.Open(t, server.URL+"/labels")
			for _, width := range []int{1200, 390} {
				tab.Resize(width, 400)
				tab.Expect(`$("details:last-child summary").focus()`, nil)
				for range 15 {
					tab.Press(browsertest.Shift, browsertest.TabKey)
					tab.Expect(`document.activeElement.getBoundingClientRect().top >= $(".head").getBoundingClientRect().bottom`, true)
				}
			}
		})
	})
}
