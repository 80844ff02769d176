package rank_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/rank"
)

func readLines[T any](t *testing.T, name string) (all []T) {
	t.Helper()
	for line := range bytes.Lines(testenv.ReadShared(t, "data/"+name+".jsonl")) {
		var record T
		must(t, json.Unmarshal(line, &record))
		all = append(all, record)
	}
	return all
}

type sharedRecord struct {
	ID          any
	Title, Text string
	Relevant    []any
}

func collectShared(t *testing.T, config rank.CollectionConfig, name string) *rank.Collection {
	t.Helper()
	var documents []rank.Document
	for _, record := range readLines[sharedRecord](t, name) {
		document := rank.Document{Text: record.Text}
		if record.Title != "" {
			document = titled(record.Title, record.Text)
		}
		document.ID = fmt.Sprint(record.ID)
		documents = append(documents, document)
	}
	return collect(t, config, documents...)
}

// meanGain is nDCG at 10.
func meanGain(t *testing.T, c *rank.Collection, name string) (mean float64) {
	t.Helper()
	queries := readLines[sharedRecord](t, name)
	for _, query := range queries {
		var gained, ideal float64
		for place, hit := range find(t, c, rank.Query{Text: query.Text}) {
			if slices.ContainsFunc(query.Relevant, func(id any) bool { return fmt.Sprint(id) == hit.ID }) {
				gained += 1 / math.Log2(float64(place+2))
			}
		}
		for place := range min(10, len(query.Relevant)) {
			ideal += 1 / math.Log2(float64(place+2))
		}
		mean += gained / ideal / float64(len(queries))
	}
	return mean
}

func TestDefaultSearchQuality(t *testing.T) {
	languages, questions := []string{"ar", "de", "en", "mixed", "ru", "vi", "zh"}, 0.0
	for _, language := range languages {
		folder := "search/xquad-" + language
		questions += meanGain(t, collectShared(t, rank.CollectionConfig{}, folder+"/documents"), folder+"/questions")
	}
	atLeast(t, "questions", questions/float64(len(languages)), 0.967)
	manuals := collectShared(t, rank.CollectionConfig{}, "search/manuals/documents")
	for kind, floor := range map[string]float64{"titles": 0.93, "typos": 0.92, "prefixes": 0.92} {
		atLeast(t, kind, meanGain(t, manuals, "search/manuals/"+kind), floor)
	}
	atLeast(t, "Cranfield", meanGain(t, collectShared(t, rank.CollectionConfig{}, "similar/cranfield"), "similar/cranfield-queries"), 0.375)
}

func TestSearchAnswers(t *testing.T) {
	type answer struct {
		Documents []string
		Query     string
		Want      int
	}
	for _, c := range readLines[answer](t, "cases/answers/search") {
		got := numbersOf(find(t, collect(t, rank.CollectionConfig{}, documentsOf(c.Documents...)...), rank.Query{Text: c.Query}))
		if len(got) == 0 || got[0] != c.Want {
			t.Errorf("%+v finds %v", c, got)
		}
	}
}
