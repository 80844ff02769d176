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

func ExampleFindKeywords() {
	keywords, err := rank.FindKeywords(context.Background(), notes, rank.KeywordConfig{Top: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(keywords[0][0].Text, keywords[2][1].Text)
	// Output: Bees harbour
}

func ExampleCollection_Search() {
	collection, err := rank.NewCollection(context.Background(), rank.Documents([]rank.Document{
		{ID: "a", Text: "The garden needs rain.", Columns: []rank.Column{{Name: "place", Value: "home"}}},
		{ID: "b", Text: "Rain fell on the harbour.", Columns: []rank.Column{{Name: "place", Value: "town"}}},
	}), rank.CollectionConfig{})
	if err != nil {
		log.Fatal(err)
	}
	results, err := collection.Search(rank.Query{Text: "rain", Where: map[string][]string{"place": {"town"}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Println(result.ID, result.Text)
	}
	// Output: b Rain fell on the harbour.
}

func ExampleMatch() {
	payees, vendors := []string{"ACME Corp.", "Muller Sohne"}, []string{"Müller & Söhne GmbH", "Acme Corporation"}
	pairs, err := rank.Match(context.Background(), payees, vendors, rank.MatchConfig{MinScore: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	for _, pair := range pairs {
		fmt.Println(payees[pair.Left], "is", vendors[pair.Right])
	}
	// Output:
	// ACME Corp. is Acme Corporation
	// Muller Sohne is Müller & Söhne GmbH
}

func ExampleDedupe() {
	groups, err := rank.Dedupe(context.Background(), []string{"Acme Tools Ltd", "Northwind Ferries", "ACME Tool Limited"}, rank.DedupeConfig{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(groups)
	// Output: [0 1 0]
}
