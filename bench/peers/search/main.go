// Command search times our own index in the same frame as its peers. A third
// argument names a language whose stop words to drop.
package main

import (
	"context"
	"os"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/bench/internal/timed"
	"github.com/gramsift/gramsift/rank"
)

func main() {
	timed.Search(func(texts []string) (_ func(string) (int, error), err error) {
		var config rank.CollectionConfig
		if len(os.Args) > 3 {
			config.Analysis.StopWords, err = analysis.StopWords(os.Args[3])
			if err != nil {
				return nil, err
			}
		}
		collection, err := rank.NewCollection(context.Background(), func(yield func(rank.Document, error) bool) {
			for _, text := range texts {
				if !yield(rank.Document{Text: text}, nil) {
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
