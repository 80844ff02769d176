// Command nlp times TF-IDF in github.com/james-bowman/nlp.
package main

import (
	"github.com/james-bowman/nlp"

	"github.com/gramsift/gramsift/bench/internal/timed"
)

func main() {
	timed.Run(func(texts []string) (int, error) {
		counter := nlp.NewCountVectoriser()
		_, err := nlp.NewPipeline(counter, nlp.NewTfidfTransformer()).FitTransform(texts...)
		return len(counter.Vocabulary), err
	})
}
