package similar

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/tfidf"
)

func vectorsOf(t *testing.T, texts []string) ([]tfidf.Vector, int) {
	t.Helper()
	read, err := Read(t.Context(), slices.Collect(slices.Chunk(texts, 1)))
	if err != nil {
		t.Fatal(err)
	}
	return read.Vectors, read.Columns
}

func TestLinksEqualComparingEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func() string {
		return strings.Map(func(rune) rune { return 'a' + random.Int32N(6) }, strings.Repeat("a", 1+random.IntN(5)))
	}
	var texts []string
	for range 150 {
		words := make([]string, []int{1, 3, 6, 50, 400}[random.IntN(5)])
		for i := range words {
			words[i] = word()
		}
		for range 3 {
			texts = append(texts, strings.Join(words, " "))
			for range 1 + random.IntN(1+len(words)/4) {
				words[random.IntN(len(words))] = word()
			}
		}
	}
	vectors, columns := vectorsOf(t, texts)
	var all []Link
	for a := range vectors {
		for b := a + 1; b < len(vectors); b++ {
			all = append(all, Link{A: int32(a), B: int32(b), Score: Rounded(vectors[a].Dot(vectors[b]))})
		}
	}
	slices.SortStableFunc(all, func(x, y Link) int { return cmp.Compare(y.Score, x.Score) })
	for i, least := range []float64{0.2, 0.5, 0.7, 0.9, 1} {
		want := all[:slices.IndexFunc(all, func(l Link) bool { return l.Score < least })]
		got, err := Links(t.Context(), vectors, columns, least, len(texts), 1+i%3)
		if err != nil || len(want) == 0 || !slices.EqualFunc(got, want, func(x, y Link) bool { return x.key() == y.key() && x.Score == y.Score }) {
			t.Errorf("from %v there are %d links (%v), want %d", least, len(got), err, len(want))
		}
	}
}

func TestCrowdsOfCopiesHaveFewLinksAndOneGroupEach(t *testing.T) {
	const enough = 8
	forms := []string{"Your parcel is on its way, and will arrive tomorrow", "Payment failed: please check the details of the card"}
	texts := make([]string, 3000)
	for i := range texts {
		// Marks make the texts distinct, and a word sets a few apart.
		texts[i] = forms[i%2] + strings.Repeat("!", i/2)
		if i%100 < 2 {
			texts[i] += []string{" q", " y"}[i%2]
		}
	}
	vectors, columns := vectorsOf(t, texts)
	links, err := Links(t.Context(), vectors, columns, 0.5, enough, 2)
	if err != nil || len(links) > 2*enough*len(texts) {
		t.Fatalf("%d links, %v", len(links), err)
	}
	leaders, _, err := Groups(t.Context(), vectors, links)
	for i, leader := range leaders {
		if int(leader) != i%2 {
			t.Fatalf("text %d is in the group of %d", i, leader)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
