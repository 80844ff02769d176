package counts_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func count(tb testing.TB, job counts.Job, documents []counts.Document) []byte {
	tb.Helper()
	var file bytes.Buffer
	must(tb, job.Count(tb.Context(), &file, func(yield func(counts.Document, error) bool) {
		for _, document := range documents {
			if !yield(document, nil) {
				return
			}
		}
	}))
	return file.Bytes()
}

func partsOf(files ...[]byte) (parts []counts.Part) {
	for i, file := range files {
		parts = append(parts, counts.ReaderPart(fmt.Sprint("part", i), bytes.NewReader(file)))
	}
	return parts
}

func randomDocuments(random *rand.Rand, n int) []counts.Document {
	words := strings.Fields("the Cats cat running runs é 天气 很好 😀 , a\x00b \xff " + strings.Repeat("long", 80))
	labels := [][]string{nil, {}, {"b"}, {"b"}, {"a"}, {"é"}, {"a", "c"}}
	documents := make([]counts.Document, n)
	for i := range documents {
		var text []string
		for range random.IntN(12) {
			text = append(text, words[random.IntN(len(words))], fmt.Sprint("w", random.IntN(n)))
		}
		documents[i] = counts.Document{Text: strings.Join(text, " "), Labels: labels[random.IntN(len(labels))]}
	}
	return documents
}

var (
	bigrams = analysis.Config{Words: analysis.Range{Min: 1, Max: 2}}
	mixed   = analysis.Config{Words: bigrams.Words, Chars: analysis.Range{Min: 2, Max: 3}, Stemmer: "en"}
	jobs    = map[string]counts.Job{
		"two tables": {Tables: []counts.Settings{{}, {Analysis: bigrams}}},
		"ordered":    {Tables: []counts.Settings{{Analysis: mixed, Ordered: true}}},
		"stems":      {Tables: []counts.Settings{{Analysis: analysis.Classic(), Ordered: true}}},
		"hashed":     {Tables: []counts.Settings{{Analysis: mixed, HashColumns: 300}}},
	}
)

func TestAnySplitGivesTheSameBytes(t *testing.T) {
	for name, job := range jobs {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			documents := randomDocuments(random, 2500)
			job.Threads = 1
			whole := count(t, job, documents)
			job.Threads = 3
			if !bytes.Equal(count(t, job, documents), whole) || !bytes.Equal(count(t, job.Spilling(), documents), whole) {
				t.Error("threads or temporary files change the bytes")
			}
			// Tiny parts lack some labels, or all of them.
			cuts := []int{0, 0, 1, 2, 3, 4, 5, 6, 7, random.IntN(2500), random.IntN(2500), 2500, 2500}
			slices.Sort(cuts)
			var files [][]byte
			for i := range cuts[1:] {
				files = append(files, count(t, job, documents[cuts[i]:cuts[i+1]]))
			}
			var atOnce, inPairs bytes.Buffer
			_, err := counts.Merge(t.Context(), &atOnce, partsOf(files...))
			must(t, errors.Join(err, counts.MergeInPairs(t.Context(), &inPairs, partsOf(files...))))
			if !bytes.Equal(atOnce.Bytes(), whole) || !bytes.Equal(inPairs.Bytes(), whole) {
				t.Error("the merged parts differ from the whole")
			}
		})
	}
}

// describe lists each entry's documents and total, overall and by label.
func describe(t *testing.T, data []byte) (counts.Header, map[string][2]int64) {
	t.Helper()
	file, err := counts.NewReader(bytes.NewReader(data))
	must(t, err)
	found := map[string][2]int64{}
	for file.Next() {
		e := &file.Entry
		name := fmt.Sprint(e.Table(), ":", lex.Spell(e.Term()))
		found[name] = [2]int64{e.Documents, e.Total}
		for _, cell := range e.Cells {
			found[name+"/"+file.Labels[cell.Label].Name] = [2]int64{cell.Documents, cell.Total}
		}
	}
	must(t, file.Err())
	return file.Header, found
}

var small = []counts.Document{
	{Text: "sun sun", Labels: []string{"day"}},
	{Text: "sun sky", Labels: []string{"day", "blue"}},
	{Text: "sky", Labels: []string{}},
	{Text: "Sun"},
}

func TestFormat1StillOpensAndIsStillWritten(t *testing.T) {
	golden, err := os.ReadFile("testdata/v1.counts")
	must(t, err)
	job := jobs["two tables"]
	job.Tables = slices.Clone(job.Tables)
	for i := range job.Tables {
		job.Tables[i].Analysis.Version = 1
	}
	if !bytes.Equal(count(t, job, small), golden) {
		t.Error("the same documents give other bytes than format 1 had")
	}
	header, found := describe(t, golden)
	wantHeader := counts.Header{
		Analyzer: 1, Tables: job.Tables, Documents: 4, Labelled: 3, NoLabels: 1, SeveralLabels: 1,
		Labels: []counts.Label{{Name: "blue", Documents: 1}, {Name: "day", Documents: 2}},
	}
	if !reflect.DeepEqual(header, wantHeader) {
		t.Errorf("the header is %+v", header)
	}
	want := map[string][2]int64{
		"0:sky": {2, 2}, "0:sky/blue": {1, 1}, "0:sky/day": {1, 1},
		"0:sun": {3, 4}, "0:sun/blue": {1, 1}, "0:sun/day": {2, 3},
		"1:sky": {2, 2}, "1:sky/blue": {1, 1}, "1:sky/day": {1, 1},
		"1:sun": {2, 3}, "1:sun/blue": {1, 1}, "1:sun/day": {2, 3},
		"1:sun sky": {1, 1}, "1:sun sky/blue": {1, 1}, "1:sun sky/day": {1, 1},
		"1:sun sun": {1, 1}, "1:sun sun/day": {1, 1},
	}
	if !maps.Equal(found, want) {
		t.Errorf("the entries are %v", found)
	}
}

func TestMergeRefuses(t *testing.T) {
	of := func(tables ...counts.Settings) []byte { return count(t, counts.Job{Tables: tables}, small) }
	plain := of(counts.Settings{})
	flipped := slices.Clone(plain)
	flipped[len(flipped)-128]++
	for want, other := range map[string][]byte{
		`stemmer: default in the first, "en" in the second`: of(counts.Settings{Analysis: analysis.Config{Stemmer: "en"}}),
		"hash-columns":                   of(counts.Settings{HashColumns: 8}),
		"order-of-appearance":            of(counts.Settings{Ordered: true}),
		"built-in features":              of(counts.Settings{}, counts.Settings{Analysis: bigrams}),
		"part1: model file is truncated": plain[:len(plain)-64],
		"part1: model file is damaged":   flipped,
		"upgrade gramsift":               seal(`{"analyzer":99}`),
		"pass 2^53":                      seal(fmt.Sprintf(`{"analyzer":%d,"tables":[{}],"documents":9007199254740992}`, lex.Version)),
		"analysis-version":               of(counts.Settings{Analysis: analysis.Config{Version: 1}}),
	} {
		if _, err := counts.Merge(t.Context(), io.Discard, partsOf(plain, other)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// seal puts right checksums on any header and blocks.
func seal(header string, blocks ...[]byte) []byte {
	var data bytes.Buffer
	file := modelfile.NewWriter(&data, modelfile.Counts, 1)
	file.Section("corpus", []byte(header))
	for _, block := range blocks {
		file.Section("terms", block)
	}
	_, _ = file.Finish() // A Buffer takes everything.
	return data.Bytes()
}

func TestReaderChecksEveryEntry(t *testing.T) {
	const header = `{"analyzer":1,"tables":[{}],"documents":2,"labelled":2,"labels":[{"name":"a","documents":1},{"name":"b","documents":1}]}`
	const good = "\x00\x02\x00m\x02\x00"
	for flaw, entry := range map[string]string{
		"":                    "\x01\x01n\x04\x02\x00\x02\x01\x02",
		"out of order":        "\x01\x01a\x02\x00",
		"repeated":            "\x01\x01m\x02\x00",
		"no such table":       "\x00\x02\x01n\x02\x00",
		"not UTF-8":           "\x01\x02\xffn\x02\x00",
		"shares too much":     "\x03\x01n\x02\x00",
		"in no document":      "\x01\x01n\x00\x00",
		"too many documents":  "\x01\x01n\x06\x00",
		"no such label":       "\x01\x01n\x02\x01\x02\x02",
		"labels out of order": "\x01\x01n\x04\x02\x01\x02\x00\x02",
		"cell above its term": "\x01\x01n\x02\x01\x00\x03\x05",
		"cut short":           "\x01\x01n\x02",
	} {
		_, err := counts.Merge(t.Context(), io.Discard, partsOf(seal(header, []byte(good+entry))))
		if errors.Is(err, fault.ErrDamaged) != (flaw != "") {
			t.Errorf("%q gives %v", flaw, err)
		}
	}
}

// liveHeap is a writer that notes the most memory in use at any write.
type liveHeap struct{ most uint64 }

func (h *liveHeap) Write(data []byte) (int, error) {
	if len(data) > 1000 {
		h.most = max(h.most, heapInUse())
	}
	return len(data), nil
}

func heapInUse() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestMergeHoldsOneBlockOfEachPart(t *testing.T) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "%x ", uint64(i)*0x9E3779B97F4A7C15)
	}
	file := count(t, counts.Job{Tables: []counts.Settings{{}}}, []counts.Document{{Text: text.String()}})
	text.Reset()
	heap, before := new(liveHeap), heapInUse()
	_, err := counts.Merge(t.Context(), heap, partsOf(file, file))
	must(t, err)
	if grown := int64(heap.most - before); heap.most == 0 || grown > int64(len(file))/3 {
		t.Errorf("merging parts of %d bytes took %d", len(file), grown)
	}
}
