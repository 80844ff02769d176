package rank_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/rank"
)

func numbersOf(results []rank.Result) (numbers []int) {
	for _, r := range results {
		numbers = append(numbers, r.Number)
	}
	return numbers
}

func TestAnExactWordOutranksANearOne(t *testing.T) {
	for exact, nearWords := range map[string]string{
		"rechnung":  "Stromrechnung Rechnungen Rehcnung Rechnungsnummer",
		"necessary": "neccesary",
		"cafe":      "Café cafes cafeteria",
		"café":      "cafe",
		"wifi":      "Wi-Fi wi_fi",
		"email":     "e-mail emails",
		"wi fi":     "wifi",
		"wi-fi":     "wifi",
		"running":   "run runs",
		"retry":     "retrying maxRetryCount",
		"3.11":      "3.11.4 v3.11",
		"도서관":       "도서관에서",
		"βιβλίο":    "βιβλιο βιβλία",
		"พยาบาล":    "พยบาล",
		"किताब":     "किताबें",
		"api":       "getApiKey parseAPIKey",
		"id":        "getUserById",
		"차":         "차가 차에서",
		"football":  "foot ball",
		"25000":     "25,000 ٢٥٠٠٠",
		"1,500":     "1500",
		"książka":   "ksiazka książki",
	} {
		for word := range strings.FieldsSeq(nearWords) {
			// The near word is much the rarer, and comes first.
			texts := append([]string{"this is the " + word, "this is the other"}, slices.Repeat([]string{"this is the " + exact}, 8)...)
			got := numbersOf(find(t, collect(t, rank.CollectionConfig{}, documentsOf(texts...)...), rank.Query{Text: exact}))
			if want := []int{2, 3, 4, 5, 6, 7, 8, 9, 0}; !slices.Equal(got, want) {
				t.Errorf("%s beside %s finds %v", exact, word, got)
			}
		}
	}
}

func TestAQueryThatIsLikeNothingFindsNothing(t *testing.T) {
	c := collect(t, rank.CollectionConfig{}, documentsOf("The station and the education of a cart", "Version 12.45 of 1990, and XR500", "โรงพยาบาล コーヒー 창문 7,25", "Affected by phan capital")...)
	for query := range strings.FieldsSeq("zzqqx sandwich theory vacation cot 2.4 12.4 1991 199 xr50 xr600 1245 giraffe elephant api 725 차 ลง ヒコ 我 - _") {
		if hits := find(t, c, rank.Query{Text: query, Matches: true}); len(hits) > 0 {
			t.Errorf("%s finds %+v", query, hits[0])
		}
	}
}

func TestEverySlipAndBeginningIsFound(t *testing.T) {
	const word = "plant"
	c := collect(t, rank.CollectionConfig{}, documentsOf("other", word)...)
	queries := []string{word[:3], word[:4]}
	for i := range word {
		queries = append(queries, word[:i]+word[i+1:], word[:i]+"x"+word[i+1:], word[:i]+"x"+word[i:])
		if i > 0 {
			queries = append(queries, word[:i-1]+word[i:i+1]+word[i-1:i]+word[i+1:])
		}
	}
	for _, query := range queries {
		if got := numbersOf(find(t, c, rank.Query{Text: query})); !slices.Equal(got, []int{1}) {
			t.Errorf("%s finds %v", query, got)
		}
	}
}

func TestALongQueryGetsOnlyOtherForms(t *testing.T) {
	c := collect(t, rank.CollectionConfig{}, documentsOf("all the batteries", "all the lighthouses", "all the Stromrechnung")...)
	query := "battery rechnung"
	for i := range 100 {
		query = fmt.Sprint(query, " ", i)
	}
	if got := numbersOf(find(t, c, rank.Query{Text: query})); !slices.Equal(got, []int{0}) {
		t.Errorf("got %v", got)
	}
}

// The forms share too few letters to be near without a stemmer.
func TestTheStemmerFollowsEachDocument(t *testing.T) {
	c := reopened(t, collect(t, rank.CollectionConfig{}, documentsOf(
		"They are tying it to the mast", "Sie wohnen in den Bädern und der Stadt", "Он говорит с ними о делах", "Ellos están en la casa y comieron")...))
	if got := c.Info().Languages; !slices.Equal(got, []string{"en", "de", "es", "ru"}) {
		t.Errorf("the languages are %q", got)
	}
	for want, query := range []string{"ties", "Bades", "делом", "comamos"} {
		if got := numbersOf(find(t, c, rank.Query{Text: query})); !slices.Equal(got, []int{want}) {
			t.Errorf("%s finds %v", query, got)
		}
	}
}

func titled(title, body string) rank.Document {
	return rank.Document{Fields: []rank.Field{{Name: "title", Text: title}, {Name: "body", Text: body}}}
}

func TestFieldsScoreByBM25F(t *testing.T) {
	documents := []rank.Document{titled("lighthouse", "a b c lighthouse"), titled("d e f", "lighthouse g h i j k l m n o p q"), titled("", "r s t u v w x y")}
	const meanTitle, meanBody = 2, 8
	for weight, given := range map[float64]map[string]float64{meanBody / meanTitle: nil, 0.5: {"title": 0.5}} {
		c := reopened(t, collect(t, rank.CollectionConfig{FieldWeights: given}, documents...))
		f := weight/(0.25+0.75*1/meanTitle) + 1/(0.25+0.75*4/meanBody)
		want := math.Log(1+1.5/2.5) * 2.2 * f / (f + 1.2)
		hit := find(t, c, rank.Query{Text: "lighthouse"})[0]
		if math.Abs(hit.Score-want) > 1e-12 || hit.Text != "lighthouse a b c lighthouse" || !slices.Equal(hit.Fields, documents[0].Fields) {
			t.Errorf("got %+v, want the score %v", hit, want)
		}
	}
	for _, config := range []rank.CollectionConfig{
		{FieldWeights: map[string]float64{"name": 2}},
		{FieldWeights: map[string]float64{"title": math.NaN()}},
		{FieldWeights: map[string]float64{"title": 2}, Analysis: analysis.Config{Stemmer: "en"}},
	} {
		_, err := rank.NewCollection(t.Context(), rank.Documents(documents), config)
		wantBadOption(t, "field-weight", err)
	}
	documents[0].Text = "another text"
	_, err := rank.NewCollection(t.Context(), rank.Documents(documents), rank.CollectionConfig{})
	wantBadOption(t, "fields", err)
}

func oddTexts(seed uint64, n, longest int) []string {
	random := rand.New(rand.NewPCG(seed, 1))
	pieces := strings.Split("plant|s |ing |Café|the |der |-|_|.|'s | | |ﬃ|İ|我|们|โร|ง|도서관|에서 |7|2.4|\n|\xff|مكتبة |\u0301", "|")
	texts := make([]string, n)
	for i := range texts {
		for range random.IntN(longest) {
			texts[i] += pieces[random.IntN(len(pieces))]
		}
	}
	return texts
}

func oddDocuments(n int) (documents []rank.Document) {
	bodies := oddTexts(2, n, 60)
	for i, title := range oddTexts(1, n, 4) {
		documents = append(documents, titled(title, bodies[i]))
	}
	return documents
}

func TestNearWordsDoNotDependOnThreadsOrUpdates(t *testing.T) {
	documents, config := oddDocuments(3500), rank.CollectionConfig{FieldWeights: map[string]float64{"title": 3}, Threads: 1}
	documents[7].Fields, documents[7].Text = nil, "a text with no fields"
	want := saved(t, collect(t, config, documents...))
	config.Threads = 4
	updated, err := reopened(t, collect(t, config, documents[:100]...)).Update(t.Context(), rank.Documents(documents[100:]), rank.UpdateConfig{Threads: 3})
	must(t, err)
	if !bytes.Equal(saved(t, updated), want) {
		t.Error("the files differ")
	}
}

func TestPagesAndMatchesOfAnyText(t *testing.T) {
	c := collect(t, rank.CollectionConfig{}, oddDocuments(200)...)
	for _, text := range oddTexts(3, 40, 6) {
		query := rank.Query{Text: text, Top: math.MaxInt, Matches: true, Excerpt: true}
		all := find(t, c, query)
		for _, hit := range all {
			end := -1
			for _, match := range hit.Matches {
				if match.Start <= end || match.End <= match.Start || match.End > len(hit.Text) {
					t.Fatalf("%q in %q: %v", text, hit.Text, hit.Matches)
				}
				end = match.End
			}
			if end < 0 {
				t.Fatalf("%q finds %q, but nothing in it", text, hit.Text)
			}
		}
		for _, offset := range []int{0, 7, 14, math.MaxInt} {
			query.Top, query.Offset = 7, offset
			rest := all[min(offset, len(all)):]
			if got, want := find(t, c, query), rest[:min(7, len(rest))]; !reflect.DeepEqual(got, want) {
				t.Fatalf("%q from %d: got %v, want %v", text, offset, numbersOf(got), numbersOf(want))
			}
		}
	}
	_, err := c.Search(rank.Query{Offset: -1})
	wantBadOption(t, "offset", err)
}

func TestMatchesAreTheWordsAsWritten(t *testing.T) {
	document := titled("CAFÉS with Wi-Fi", "在图书馆 and a cafe")
	for want, config := range map[string]rank.CollectionConfig{"CAFÉS|Wi-Fi|图书|cafe": {}, "图书|cafe": {Analysis: analysis.Config{Stemmer: "en"}}} {
		hit := find(t, collect(t, config, document), rank.Query{Text: "cafe wifi 图书", Matches: true})[0]
		var got []string
		for _, match := range hit.Matches {
			got = append(got, hit.Text[match.Start:match.End])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestDeletingEqualsLeavingOut(t *testing.T) {
	a, b, c := rank.Document{ID: "a", Text: "sun"}, rank.Document{ID: "b", Text: "sky"}, rank.Document{ID: "c", Text: "sea"}
	for _, config := range []rank.CollectionConfig{{}, {Analysis: analysis.Config{Stemmer: "en"}}} {
		old := collect(t, config, a, b)
		update := func(ids []string, added ...rank.Document) (*rank.Collection, error) {
			return old.Update(t.Context(), rank.Documents(added), rank.UpdateConfig{Delete: ids})
		}
		updated, err := update([]string{"a", "a"}, c)
		must(t, err)
		if !bytes.Equal(saved(t, updated), saved(t, collect(t, config, b, c))) {
			t.Error("the files differ")
		}
		_, err = update([]string{"c"})
		wantBadOption(t, "delete", err)
		_, err = update([]string{"a", "b"})
		wantBadOption(t, "delete", err)
		_, err = update([]string{"a"}, a)
		wantBadOption(t, "delete", err)
	}
}
