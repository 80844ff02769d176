package langid_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

func ExampleDetector_Detect() {
	result := full.Detector().Detect("Paris vaut bien une messe")
	fmt.Printf("%s %s %.1f\n", result.Language, result.Name, result.Confidence)
	// Output: fr French 1.0
}

func ExampleDetector_Rank() {
	for _, result := range full.Detector().Rank("jeg har ikke tid", 2) {
		fmt.Println(result.Name)
	}
	// Unordered output:
	// Danish
	// Norwegian Bokmål
}

func ExampleDetector_With() {
	detector, err := full.Detector().With(langid.Config{Languages: []string{"en", "fr"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(detector.Detect("merci beaucoup").Language)
	fmt.Println(detector.Detect("Das Wetter ist heute wirklich schön").Language)
	// Output:
	// fr
	// und
}

func ExampleDetector_Spans() {
	text := "Thank you for your order. Vielen Dank für Ihre Bestellung."
	for _, span := range full.Detector().Spans(text) {
		fmt.Printf("%s %q\n", span.Language, text[span.Start:span.End])
	}
	// Output:
	// en "Thank you for your order. "
	// de "Vielen Dank für Ihre Bestellung."
}

func ExampleTrain() {
	source := func(text string) []langid.Source {
		return []langid.Source{{Texts: func(yield func(string, error) bool) { yield(text, nil) }}}
	}
	detector, err := langid.Train(context.Background(), []langid.Corpus{
		{Tag: "en", Name: "English", Sources: source("The children are playing by the water, and I want to eat.")},
		{Tag: "tok", Name: "Toki Pona", Sources: source("jan lili li musi lon poka telo. mi wile moku.")},
	}, langid.TrainConfig{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(detector.Detect("mi musi").Name)
	// Output: Toki Pona
}
