package server

import (
	"context"
	"net/http"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

func starsFile() []byte {
	examples := []classify.Example{{Text: "superb sound", Value: 5}, {Text: "superb screen", Value: 5}, {Text: "awful sound", Value: 1}, {Text: "awful screen", Value: 1}}
	model, _, err := classify.Train(context.Background(), classify.Examples(examples), classify.Config{Numeric: true})
	return fileOf(must(model, err))
}

func TestNumbers(t *testing.T) {
	f := start(t, only(t, "stars", starsFile()))
	wantIn(t, f.get("/v1/models").body, `"numeric":true`)
	wantIn(t, f.post("/v1/models/stars/predict", `{"texts": ["привет", "superb"], "explain": true}`).body,
		`{"value":3.0000,"low":1.0000,"high":5.0000,"explanation":{"score":3.00000000,"base":3.00000000,"words":[]}}`, `"text":"superb"`)
	wantProblem(t, f.post("/v1/models/stars/predict", `{"texts": ["superb"], "top": 2}`), http.StatusBadRequest, "predicts a number")
}
