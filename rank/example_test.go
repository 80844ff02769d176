package rank_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

var notes = []string{
	"Bees visit the garden. The bees make Honey.",
	"The garden needs rain.",
	"Rain fell on the harbour.",
}

func ExampleKeywords() {
	vectorizer, err := tfidf.Fit(context.Background(), tfidf.Texts(notes), tfidf.Config{Analysis: analysis.Classic()})
	if err != nil {
		log.Fatal(err)
	}
	for _, keyword := range rank.Keywords(vectorizer, notes[0], 2) {
		fmt.Println(keyword.Text, keyword.Term)
	}
	// Output:
	// Bees bee
	// visit visit
}

func ExampleIndex_Search() {
	bm25 := tfidf.Config{Weighting: tfidf.Weighting{TF: tfidf.BM25TF}}
	index, err := rank.NewIndex(context.Background(), tfidf.Texts(notes), bm25)
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range index.Search("garden rain", 2) {
		fmt.Println(notes[hit.Document])
	}
	// Output:
	// The garden needs rain.
	// Rain fell on the harbour.
}
