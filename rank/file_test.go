package rank_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank"
)

// The file is examples/articles.jsonl, indexed with --stem en.
func TestVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/index-v1.index")
	must(t, err)
	c, err := open(data)
	must(t, err)
	results := find(t, c, rank.Query{Text: "solar batteries"})
	if len(results) != 2 || results[0].ID != "battery" || math.Abs(results[0].Score-3.2672) > 1e-4 {
		t.Errorf("got %+v", results)
	}
	if again := saved(t, c); len(again) != len(data) || !reflect.DeepEqual(reopened(t, c).Info(), c.Info()) {
		t.Error("saving again gives another index")
	}
}

var articles = rank.Source{TextColumns: []string{"title", "body"}, IDColumn: "slug"}

// The file has the documents "the sun" and "the sky", whose ids are their nouns.
func TestVersion2StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/index-v2.index")
	must(t, err)
	c, err := open(data)
	must(t, err)
	results := find(t, c, rank.Query{Text: "sky"})
	if len(results) != 1 || results[0].ID != "sky" || !reflect.DeepEqual(c.Info().Source, articles) {
		t.Errorf("got %+v from %+v", results, c.Info())
	}
	if !bytes.Equal(saved(t, c), data) {
		t.Error("saving again gives other bytes")
	}
}

// The file has a title and a body in English, and another in German.
func TestVersion3StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/index-v3.index")
	must(t, err)
	c, err := open(data)
	must(t, err)
	results := find(t, c, rank.Query{Text: "library wifi Rechnung"})
	if len(results) != 2 || results[0].Fields[0] != (rank.Field{Name: "title", Text: "Stromrechnung"}) ||
		math.Abs(results[0].Score-1.1808) > 1e-4 || math.Abs(results[1].Score-0.9037) > 1e-4 {
		t.Errorf("got %+v", results)
	}
	if !bytes.Equal(saved(t, c), data) {
		t.Error("saving again gives other bytes")
	}
}

func TestACollectionKeepsItsSource(t *testing.T) {
	plain := collect(t, rank.CollectionConfig{}, rank.Document{Text: "the sun"})
	c := plain.WithSource(articles)
	c.Info().Source.TextColumns[0] = "changed"
	c, err := reopened(t, c).Update(t.Context(), rank.Documents([]rank.Document{{Text: "the sky"}}), rank.UpdateConfig{})
	must(t, err)
	source := reopened(t, c).Info().Source
	if !reflect.DeepEqual(source, articles) || source.TextColumns[0] != "title" || plain.Info().Source.IDColumn != "" {
		t.Errorf("the sources are %+v and %+v", source, plain.Info().Source)
	}
}

type countingReader struct {
	io.ReaderAt
	read int
}

func (r *countingReader) ReadAt(data []byte, at int64) (int, error) {
	r.read += len(data)
	return r.ReaderAt.ReadAt(data, at)
}

func TestASearchReadsLittleOfTheFile(t *testing.T) {
	data := saved(t, collect(t, rank.CollectionConfig{}, randomDocuments(1, 5000)...))
	file := &countingReader{ReaderAt: bytes.NewReader(data)}
	c, err := rank.OpenCollection(file, int64(len(data)))
	must(t, err)
	if results := find(t, c, rank.Query{Text: "t u"}); len(results) != 10 || file.read > len(data)/100 {
		t.Errorf("%d results took %d of %d bytes", len(results), file.read, len(data))
	}
}

func TestDamageIsNeverAWrongAnswer(t *testing.T) {
	data := saved(t, collect(t, rank.CollectionConfig{}, randomDocuments(1, 6)...))
	query := rank.Query{Text: "a b c d e", Where: map[string][]string{"third": {"0", "1"}}}
	search := func(data []byte) ([]rank.Result, error) {
		c, err := open(data)
		if err != nil {
			return nil, err
		}
		return c.Search(query)
	}
	want, err := search(data)
	must(t, err)
	for at := range data {
		if _, err := open(data[:at]); !errors.Is(err, fault.ErrTruncated) {
			t.Fatalf("cut at %d: %v", at, err)
		}
		data[at] ^= 1 << (at % 8)
		if got, err := search(data); !errors.Is(err, fault.ErrDamaged) && !reflect.DeepEqual(got, want) {
			t.Fatalf("a change at %d gives %v, %v", at, got, err)
		}
		if _, err := rank.ReadCollection(bytes.NewReader(data)); !errors.Is(err, fault.ErrDamaged) {
			t.Fatalf("reading all with a change at %d: %v", at, err)
		}
		data[at] ^= 1 << (at % 8)
	}
}

// FuzzCollection seals its sections with valid checksums, and uses what it can read.
func FuzzCollection(f *testing.F) {
	names := []string{"index", "terms", "postings", "values", "documents", "vectorizer", "spellings", "forms", "trigrams"}
	seeds := []*rank.Collection{collect(f, rank.CollectionConfig{}, oddDocuments(4)...)}
	for _, config := range variedConfigs() {
		seeds = append(seeds, collect(f, rank.CollectionConfig{TFIDF: &config}, randomDocuments(1, 12)...))
	}
	for _, c := range seeds {
		file, err := modelfile.Parse(saved(f, c), modelfile.Index, 3)
		must(f, err)
		seed := make([][]byte, len(names))
		for i, name := range names {
			if file.Has(name) {
				seed[i], err = file.Section(name)
				must(f, err)
			}
		}
		f.Add(seed[0], seed[1], seed[2], seed[3], seed[4], seed[5], seed[6], seed[7], seed[8], "a b <i>ç</i> 我们 plants")
	}
	f.Fuzz(func(t *testing.T, index, terms, postings, values, documents, vectorizer, spellings, forms, trigrams []byte, text string) {
		var data bytes.Buffer
		file := modelfile.NewWriter(&data, modelfile.Index, 1)
		file.Section("analyzer", []byte(`{"version":1}`))
		for i, section := range [][]byte{index, terms, postings, values, documents, vectorizer, spellings, forms, trigrams} {
			file.Section(names[i], section)
		}
		_, err := file.Finish()
		must(t, err)
		opened, openErr := open(data.Bytes())
		loaded, err := rank.ReadCollection(&data)
		if (err == nil) != (openErr == nil) {
			t.Fatalf("reading gives %v, and opening %v", err, openErr)
		} else if err != nil {
			return
		}
		for _, c := range []*rank.Collection{opened, loaded} {
			for _, query := range []rank.Query{{Text: text, Top: 2, Excerpt: true, Matches: true}, {Like: "d1", Where: map[string][]string{"third": {"0"}}}} {
				results, _ := c.Search(query)
				for _, r := range results {
					if math.IsNaN(r.Score) || math.IsInf(r.Score, 0) || r.Number >= c.Info().Documents {
						t.Errorf("got %+v", r)
					}
				}
			}
		}
		if updated, err := loaded.Update(t.Context(), rank.Documents([]rank.Document{{Text: text}}), rank.UpdateConfig{Threads: 1}); err == nil {
			find(t, reopened(t, updated), rank.Query{Text: text, Excerpt: true})
		}
	})
}
