package analysis_test

import (
	"fmt"
	"log"

	"github.com/gramsift/gramsift/analysis"
)

func Example() {
	analyzer, err := analysis.New(analysis.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(analyzer.Terms("C++ isn't 😡 in हिन्दी or 中文"))
	// Output: [c++ isn't 😡 in हिन्दी or 中 文 中文]
}

func ExampleAnalyzer_Spans() {
	analyzer, err := analysis.New(analysis.Classic())
	if err != nil {
		log.Fatal(err)
	}
	text := "<p>The Ponies cost $300.</p>"
	for span := range analyzer.Spans(text) {
		fmt.Println(span.Term, text[span.Start:span.End])
	}
	// Output:
	// poni Ponies
	// cost cost
	// _currency_ $
	// _number_ 300
}

func ExampleStopWords() {
	french, err := analysis.StopWords("fr")
	if err != nil {
		log.Fatal(err)
	}
	analyzer, err := analysis.New(analysis.Config{StopWords: french, Stemmer: "fr", Words: analysis.Range{Min: 1, Max: 2}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", analyzer.Terms("Les fleurs de l'hiver"))
	// Output: ["fleur" "hiv" "fleur hiv"]
}
