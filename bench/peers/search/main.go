// Command search times our own index in the same frame as its peers. A third argument
// is "titled", to take a document's first three words for its title; "exact", for no near
// words; or a language whose stop words to drop, which also means no near words.
package main

import (
	"context"
	"os"
	"strings"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/bench/internal/timed"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func titled(text string) rank.Document {
	const titleWords = 3
	body := text
	for range titleWords {
		_, body, _ = strings.Cut(body, " ")
	}
	title := strings.TrimSuffix(text[:len(text)-len(body)], " ")
	return rank.Document{Fields: []rank.Field{{Name: "title", Text: title}, {Name: "body", Text: body}}}
}

func main() {
	timed.Search(func(texts []string) (_ func(string) (int, error), err error) {
		var config rank.CollectionConfig
		document := func(text string) rank.Document { return rank.Document{Text: text} }
		switch mode := strings.Join(os.Args[3:], ""); mode {
		case "":
		case "titled":
			document = titled
		case "exact":
			config.TFIDF = &tfidf.Config{Weighting: tfidf.Weighting{TF: tfidf.BM25TF}}
		default:
			config.Analysis.StopWords, err = analysis.StopWords(mode)
			if err != nil {
				return nil, err
			}
		}
		collection, err := rank.NewCollection(context.Background(), func(yield func(rank.Document, error) bool) {
			for _, text := range texts {
				if !yield(document(text), nil) {
					return
				}
			}
		}, config)
		return func(query string) (int, error) {
			results, err := collection.Search(rank.Query{Text: query})
			return len(results), err
		}, err
	})
}
