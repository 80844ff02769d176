package rank_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func collect(tb testing.TB, config rank.CollectionConfig, documents ...rank.Document) *rank.Collection {
	tb.Helper()
	c, err := rank.NewCollection(tb.Context(), rank.Documents(documents), config)
	must(tb, err)
	return c
}

func saved(tb testing.TB, c *rank.Collection) []byte {
	tb.Helper()
	var file bytes.Buffer
	_, err := c.WriteTo(&file)
	must(tb, err)
	return file.Bytes()
}

func open(data []byte) (*rank.Collection, error) {
	return rank.OpenCollection(bytes.NewReader(data), int64(len(data)))
}

func reopened(tb testing.TB, c *rank.Collection) *rank.Collection {
	tb.Helper()
	c, err := open(saved(tb, c))
	must(tb, err)
	return c
}

func find(tb testing.TB, c *rank.Collection, query rank.Query) []rank.Result {
	tb.Helper()
	results, err := c.Search(query)
	must(tb, err)
	return results
}

func randomDocuments(seed uint64, n int) []rank.Document {
	documents := make([]rank.Document, n)
	for i, text := range randomTexts(seed, n) {
		documents[i] = rank.Document{ID: fmt.Sprint("d", i), Text: text, Columns: []rank.Column{
			{Name: "third", Value: strconv.Itoa(i % 3)}, {Name: "long", Value: strings.Repeat("x", 60) + strconv.Itoa(i%2)},
		}}
	}
	return documents
}

func variedConfigs() []tfidf.Config {
	both := analysis.Config{Words: analysis.Range{Min: 1, Max: 2}, Chars: analysis.Range{Min: 2, Max: 3}}
	return []tfidf.Config{
		{},
		{Weighting: tfidf.Weighting{TF: tfidf.BinaryTF, IDF: tfidf.ClassicIDF}, MinDF: 5, Order: tfidf.ByAppearance},
		{Weighting: tfidf.Weighting{TF: tfidf.SublinearTF, LogBase: 2}, HashColumns: 7},
		{Weighting: tfidf.Weighting{Balance: true, Norm: tfidf.L1}, Analysis: both},
		{Weighting: tfidf.Weighting{Balance: true}, Analysis: both, HashColumns: 64},
		{Vocabulary: []string{"b", "a", "unseen"}},
	}
}

func TestASavedCosineIsThatOfTheVectors(t *testing.T) {
	documents := randomDocuments(1, 150)
	for _, config := range variedConfigs() {
		v, vectors, err := tfidf.FitTransform(t.Context(), tfidf.Texts(randomTexts(1, 150)), config)
		must(t, err)
		c := reopened(t, collect(t, rank.CollectionConfig{TFIDF: &config}, documents...))
		for _, text := range randomTexts(2, 20) {
			query, sharing := v.Transform(text+"unseen"), 0
			for _, vector := range vectors {
				if vector.Dot(query) != 0 {
					sharing++
				}
			}
			results := find(t, c, rank.Query{Text: text + "unseen", Top: math.MaxInt})
			if len(results) != sharing {
				t.Fatalf("%+v: %d results for %q, want %d", config, len(results), text, sharing)
			}
			for _, r := range results {
				d := vectors[r.Number]
				if want := d.Dot(query) / math.Sqrt(d.Dot(d)*query.Dot(query)); math.Abs(r.Score-want) > 1e-12 || !reflect.DeepEqual(r.Document, documents[r.Number]) {
					t.Fatalf("%+v: %q finds %+v, want a score of %v", config, text, r, want)
				}
			}
		}
	}
}

func TestUpdateEqualsBuildingAtOnce(t *testing.T) {
	old, changed := randomDocuments(1, 60), randomDocuments(2, 90)[40:]
	slices.Reverse(changed[:20])
	whole := slices.Concat(old[:40], randomDocuments(2, 90)[40:])
	fitted, err := tfidf.Fit(t.Context(), tfidf.Texts(randomTexts(3, 9)), tfidf.Config{})
	must(t, err)
	configs := []rank.CollectionConfig{{Threads: 1}, {Vectorizer: fitted}}
	for _, config := range variedConfigs() {
		configs = append(configs, rank.CollectionConfig{TFIDF: &config})
	}
	for i, config := range configs {
		updated, err := reopened(t, collect(t, config, old...)).Update(t.Context(), rank.Documents(changed), rank.UpdateConfig{Threads: 3})
		must(t, err)
		if !bytes.Equal(saved(t, updated), saved(t, collect(t, config, whole...))) {
			t.Errorf("config %d: the files differ", i)
		}
	}
}

func idsOf(results []rank.Result) (ids []string) {
	for _, r := range results {
		ids = append(ids, r.ID)
	}
	return ids
}

func TestDocumentsWithoutIDsAreNumberedOn(t *testing.T) {
	c := collect(t, rank.CollectionConfig{}, rank.Document{Text: "a"}, rank.Document{ID: "7", Text: "a"})
	c, err := c.Update(t.Context(), rank.Documents([]rank.Document{{Text: "a"}, {Text: "a"}}), rank.UpdateConfig{})
	must(t, err)
	if got := idsOf(find(t, c, rank.Query{Text: "a"})); !slices.Equal(got, []string{"1", "7", "8", "9"}) {
		t.Errorf("the ids are %q", got)
	}
}

func TestConditionsOnlyLeaveResultsOut(t *testing.T) {
	documents := randomDocuments(1, 300)
	c := reopened(t, collect(t, rank.CollectionConfig{}, documents...))
	all := find(t, c, rank.Query{Text: documents[5].Text, Top: 300})
	for _, test := range []struct {
		query rank.Query
		keeps func(rank.Result) bool
	}{
		{rank.Query{Like: "d5"}, func(r rank.Result) bool { return r.Number != 5 }},
		{rank.Query{MinScore: all[3].Score}, func(r rank.Result) bool { return r.Score >= all[3].Score }},
		{rank.Query{Where: map[string][]string{"id": {all[50].ID, "none"}}}, func(r rank.Result) bool { return r.ID == all[50].ID }},
		{
			rank.Query{Where: map[string][]string{"third": {"0", "2"}, "long": {documents[1].Columns[1].Value}}},
			func(r rank.Result) bool { return r.Number%3 != 1 && r.Number%2 == 1 },
		},
	} {
		if test.query.Like == "" {
			test.query.Text = documents[5].Text
		}
		want := slices.DeleteFunc(slices.Clone(all), func(r rank.Result) bool { return !test.keeps(r) })
		if got := find(t, c, test.query); !reflect.DeepEqual(got, want[:min(10, len(want))]) {
			t.Errorf("%+v finds %q, want the first of %q", test.query, idsOf(got), idsOf(want))
		}
	}
}

func TestBadQueriesAndIDsNameTheirOption(t *testing.T) {
	sameID := []rank.Document{{ID: "x", Text: "a"}, {ID: "x", Text: "b"}}
	c := collect(t, rank.CollectionConfig{RepeatIDs: true}, sameID...)
	check := func(option fault.Option, err error) {
		t.Helper()
		if bad, ok := errors.AsType[*fault.OptionError](err); !ok || bad.Option != option {
			t.Errorf("%s: got %v", option, err)
		}
	}
	for option, query := range map[fault.Option]rank.Query{
		"top": {Top: -1}, "min-score": {MinScore: math.NaN()}, "like": {Like: "y"}, "id-column": {Like: "x"},
		"where": {Where: map[string][]string{"colour": {"red"}}},
	} {
		_, err := c.Search(query)
		check(option, err)
	}
	_, err := rank.NewCollection(t.Context(), rank.Documents(sameID), rank.CollectionConfig{})
	check("id-column", err)
	_, err = collect(t, rank.CollectionConfig{}, sameID[0]).Update(t.Context(), rank.Documents(sameID), rank.UpdateConfig{})
	check("id-column", err)
}

func TestExcerptsSurroundTheQuery(t *testing.T) {
	filler := strings.Repeat("lorem ipsum\n", 30)
	for _, test := range []struct{ text, query, start, middle, end string }{
		{"Solar  panels\n", "solar", "Solar", " ", "panels"},
		{"Solar power. " + filler + "New Solar Panels work. " + filler, "panels solar", "…", " New Solar Panels work. ", "m…"},
		{filler + "the end", "end", "…", "ipsum the", " end"},
		{strings.Repeat("天气很好", 60) + "太阳能" + strings.Repeat("天气很好", 60), "太阳能", "…", "好太阳能天", "…"},
		{filler + strings.Repeat("w", 500) + " x", strings.Repeat("w", 500), "…ww", "w", "w…"},
	} {
		c := collect(t, rank.CollectionConfig{}, rank.Document{Text: test.text})
		got := find(t, c, rank.Query{Text: test.query, Excerpt: true})[0].Excerpt
		if !strings.HasPrefix(got, test.start) || !strings.Contains(got, test.middle) || !strings.HasSuffix(got, test.end) || len([]rune(got)) > 122 {
			t.Errorf("%.20q gives %q", test.query, got)
		}
	}
}
