package subword

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

func TestGrams(t *testing.T) {
	for word, want := range map[string]string{
		"東":    "",
		"où":   " o| où| où |où|où |ù ",
		"cats": " c| ca| cat| cats|ca|cat|cats|cats |at|ats|ats |ts|ts |s ",
	} {
		var cutter gramCutter
		var got []string
		for _, place := range cutter.cut([]byte(word)) {
			got = append(got, string(cutter.gram(place)))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q has the n-grams %q", word, got)
		}
	}
	var cutter gramCutter
	if n := len(cutter.cut([]byte(strings.Repeat("a", 1000)))); n != 49+48+47+46 {
		t.Errorf("a long word has %d n-grams", n)
	}
}

func TestPairTableMatchesAMap(t *testing.T) {
	random, table, want := rand.New(rand.NewPCG(1, 1)), newPairTable(nil, wholeDigest), map[pair]int32{}
	draw := func() pair { return makePair(random.Int32N(300), random.Int32N(300), random.IntN(2) == 0) }
	for range 100_000 {
		p := draw()
		if _, seen := want[p]; !seen {
			want[p] = int32(len(want))
		}
		if got := table.add(p); got != want[p] {
			t.Fatalf("add gives %d, want %d", got, want[p])
		}
	}
	var finder pairFinder
	for range 1000 {
		for i := range finder.wanted {
			finder.wanted[i] = draw()
		}
		finder.wanted[0], finder.wanted[1] = makePair(vocab.None, 1, false), makePair(1, vocab.None, true)
		for i, got := range finder.find(table, pairBatch) {
			if id, seen := want[finder.wanted[i]]; seen && got != id || !seen && got != vocab.None {
				t.Fatalf("find gives %d, want %d (%t)", got, id, seen)
			}
		}
	}
}

func newTestCorpus(t *testing.T, texts []string) (*Corpus, *Vocabulary, []int32) {
	t.Helper()
	analyzer, err := lex.New(lex.Options{Normalize: true, KeepPunctuation: true, Words: lex.Range{Min: 1, Max: 1}, StopWords: []string{"um"}})
	if err != nil {
		t.Fatal(err)
	}
	corpus, err := NewCorpus(t.Context(), analyzer, texts, make([]bool, len(texts)), 100)
	if err != nil {
		t.Fatal(err)
	}
	all := make([]int32, corpus.Terms())
	for i := range all {
		all[i] = int32(i)
	}
	vocabulary, terms := corpus.Select(all)
	return corpus, vocabulary, terms
}

func TestTermsThatOccurAlikeShareAColumn(t *testing.T) {
	corpus, _, _ := newTestCorpus(t, []string{"xyz", "xyz", "qrs", "xyz qrs"})
	matrix, err := corpus.Matrix(t.Context(), 1, math.MaxInt, 1)
	if err != nil {
		t.Fatal(err)
	}
	// The texts' sets are 124 (xyz), 34 (qrs), 12 (xyz $), 3, 4, the 123 of "^ … $", the
	// unused edge, and the intercept.
	if matrix.Columns != 8 {
		t.Errorf("%d terms have %d columns", corpus.Terms(), matrix.Columns)
	}
}

// A model scores with folded rows, and was trained on the matrix.
func TestFoldedScoresMatchTheMatrix(t *testing.T) {
	texts := []string{"The cat sat, um, on the mat.", "banana bandana banana", "", "x", "東京 the cats", strings.Repeat("the cat sat on a hat ", 50) + "now"}
	corpus, vocabulary, terms := newTestCorpus(t, texts)
	matrix, err := corpus.Matrix(t.Context(), 0, 0, 2)
	if err != nil {
		t.Fatal(err)
	}
	random, weights := rand.New(rand.NewPCG(2, 2)), make([]linear.Lanes, matrix.Columns)
	for j := range weights {
		weights[j][0] = random.Float32()
	}
	folding, encoder := corpus.Folding(), vocabulary.NewEncoder()
	for i, text := range texts {
		var want, row linear.Lanes
		matrix.Dot(&want, i, weights)
		found, value, _ := encoder.Encode(text)
		got := 0.0
		for _, term := range found {
			folding.Dot(&row, int(terms[term]), weights)
			got += value * float64(row[0])
		}
		// Masses are rounded by up to 3%, and a score depends on their root.
		if math.Abs(got-float64(want[0])) > 0.015*got {
			t.Errorf("%.20q scores %g, want %g", text, got, want[0])
		}
	}
}

func TestEncodeNewText(t *testing.T) {
	_, vocabulary, _ := newTestCorpus(t, []string{"the cat sat down", "dogs bark", "the cat sat down", "dogs bark"})
	encoder := vocabulary.NewEncoder()
	terms, _, novelty := encoder.Encode("The cats sat, cats")
	var phrases []string
	for _, term := range terms {
		if int(term) < vocabulary.Phrases() {
			phrases = append(phrases, vocabulary.Phrase(term))
		}
	}
	if want := []string{"the", "sat", "^ the", "the … sat", "^ … sat", "sat … $"}; !slices.Equal(phrases, want) {
		t.Errorf("got %q, want %q", phrases, want)
	}
	// Of "cats", once: " c", " ca", " cat", "ca", "cat", "at" and "s ".
	const typicalWords = 2
	want := (2*(1-math.Log(2.2/0.2)/math.Log(4.2/0.2)) + 1) / (3 + typicalWords)
	if grams := len(terms) - len(phrases); grams != 7 || math.Abs(novelty-want) > 0.002 {
		t.Errorf("got %d n-grams and novelty %g", grams, novelty)
	}
	if terms, _, _ := encoder.Encode("привет um"); len(terms) > 0 {
		t.Errorf("a foreign text has the terms %v", terms)
	}
}

func TestShapes(t *testing.T) {
	var shapes shaper
	for word, want := range map[string]string{
		"14.03.2021": "##.##.####", "7": "#", "3,000": "#,###", "a3f9c01": hashShape, "0x7ffe0010": hashShape, "6y1x2zr21n": hashShape,
		"utf8": "utf8", "i18n": "i18n", "ed25519": "ed25519", "12th": "12th", "deadbeef": "deadbeef", "v1.2.3": "v1.2.3", "où": "où",
	} {
		if got := string(shapes.of([]byte(word))); got != want {
			t.Errorf("%q has the shape %q, want %q", word, got, want)
		}
	}
}
