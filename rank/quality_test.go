package rank_test

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/rank"
)

func atLeast(t *testing.T, name string, got, floor float64) {
	t.Helper()
	t.Logf("%s is %.4f", name, got)
	if !(got >= floor) {
		t.Errorf("that is below %v", floor)
	}
}

type judged struct {
	ID       json.Number
	Text     string
	Relevant []json.Number
	Phrases  []string
}

func readJudged(t *testing.T, name string) (all []judged, texts []string) {
	t.Helper()
	for line := range bytes.Lines(testenv.ReadShared(t, "data/similar/"+name)) {
		var record judged
		must(t, json.Unmarshal(line, &record))
		all, texts = append(all, record), append(texts, record.Text)
	}
	return all, texts
}

func TestSearchQuality(t *testing.T) {
	documents, texts := readJudged(t, "cranfield.jsonl")
	queries, _ := readJudged(t, "cranfield-queries.jsonl")
	stopWords, err := analysis.StopWords("en")
	must(t, err)
	index := collect(t, rank.CollectionConfig{Analysis: analysis.Config{Stemmer: "en", StopWords: stopWords}}, documentsOf(texts...)...)
	sum := 0.0
	for _, query := range queries {
		var gained, ideal float64
		for place, hit := range find(t, index, rank.Query{Text: query.Text}) {
			if slices.Contains(query.Relevant, documents[hit.Number].ID) {
				gained += 1 / math.Log2(float64(place+2))
			}
		}
		for place := range min(10, len(query.Relevant)) {
			ideal += 1 / math.Log2(float64(place+2))
		}
		sum += gained / ideal
	}
	atLeast(t, "nDCG at 10", sum/float64(len(queries)), 0.381)
}

func TestPhraseQuality(t *testing.T) {
	abstracts, texts := readJudged(t, "inspec.jsonl")
	distinct := func(phrases []string) (folded []string) {
		for _, phrase := range phrases {
			folded = append(folded, strings.Join(strings.Fields(strings.ToLower(phrase)), " "))
		}
		slices.Sort(folded)
		return slices.Compact(folded)
	}
	found, err := rank.FindKeywords(t.Context(), texts, rank.KeywordConfig{Phrases: true})
	must(t, err)
	sum := 0.0
	for i, abstract := range abstracts {
		got, wanted := distinct(textsOf(found[i])), distinct(abstract.Phrases)
		shared := len(got) + len(wanted) - len(distinct(slices.Concat(got, wanted)))
		sum += 2 * float64(shared) / float64(len(got)+len(wanted))
	}
	atLeast(t, "F1 of ten phrases", sum/float64(len(abstracts)), 0.2505)
}
