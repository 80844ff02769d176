package rank_test

import (
	"bytes"
	"encoding/csv"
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

// readTable returns a CSV file's first column, and the given ones joined.
func readTable(t *testing.T, name string, columns ...int) (ids, texts []string) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(testenv.ReadShared(t, "data/similar/"+name))).ReadAll()
	must(t, err)
	for _, row := range rows[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[column])
		}
		ids, texts = append(ids, row[0]), append(texts, strings.Join(cells, " "))
	}
	return ids, texts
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

func TestMatchQuality(t *testing.T) {
	leftIDs, left := readTable(t, "abt.csv", 1)
	rightIDs, right := readTable(t, "buy.csv", 1)
	correct := 0
	for _, pair := range match(t, left, right, rank.MatchConfig{}) {
		if leftIDs[pair.Left] == rightIDs[pair.Right] {
			correct++
		}
	}
	atLeast(t, "the share of first matches that are right", float64(correct)/float64(len(left)), 0.88)
}

func TestDedupeQuality(t *testing.T) {
	const name, address = 3, 4
	ids, texts := readTable(t, "sites.csv", name, address)
	groups := dedupe(t, texts, rank.DedupeConfig{})
	var right, wrong float64
	for i := range ids {
		for k := range i {
			if found, wanted := groups[i] == groups[k], ids[i] == ids[k]; found != wanted {
				wrong++
			} else if found {
				right++
			}
		}
	}
	atLeast(t, "pairwise F1", 2*right/(2*right+wrong), 0.81)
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
	atLeast(t, "F1 of ten phrases", sum/float64(len(abstracts)), 0.22)
}
