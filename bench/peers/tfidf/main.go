// Command tfidf times our own library in the same frame as its peers. Its argument
// is JSON that changes tfidf.Sklearn, and GOMAXPROCS sets the threads.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/gramsift/gramsift/bench/internal/timed"
	"github.com/gramsift/gramsift/tfidf"
)

func main() {
	config := tfidf.Sklearn()
	if err := json.Unmarshal([]byte(os.Args[1]), &config); err != nil {
		log.Fatal(err)
	}
	timed.Run(func(texts []string) (int, error) {
		v, _, err := tfidf.FitTransform(context.Background(), tfidf.Texts(texts), config)
		if err != nil {
			return 0, err
		}
		return v.Len(), nil
	})
}
