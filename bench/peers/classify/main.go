// Command classify times our own library's predictions as sklearn_classify.py
// times its peer's. Its argument is a model, and its input is JSON Lines.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/gramsift/gramsift/bench/internal/timed"
	"github.com/gramsift/gramsift/classify"
)

const queries = 100

func main() {
	texts := timed.Texts()
	file, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	model, err := classify.Read(file)
	if err != nil {
		log.Fatal(err)
	}
	secondsEach := func(texts []string) float64 {
		start := timed.CPU()
		for _, text := range texts {
			if model.MultiLabel() {
				model.PredictAll(text)
			} else {
				model.Predict(text)
			}
		}
		return (timed.CPU() - start).Seconds() / float64(len(texts))
	}
	// The single queries come first, so that they find the caches cold.
	report := map[string]float64{"query_seconds": secondsEach(texts[:queries])}
	report["batch_seconds"] = secondsEach(texts)
	if err := json.NewEncoder(os.Stdout).Encode(report); err != nil {
		log.Fatal(err)
	}
}
