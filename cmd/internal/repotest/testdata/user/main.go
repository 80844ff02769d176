// A program of another module, which uses every public package.
package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/classify/topics"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
	"github.com/gramsift/gramsift/langid/small"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func main() {
	ctx := context.Background()
	for _, detector := range []*langid.Detector{full.Detector(), small.Detector()} {
		fmt.Println(detector.Detect("Das Wetter ist heute wirklich schön").Language)
	}

	config := tfidf.Config{Analysis: analysis.Config{Stemmer: "en"}}
	vectorizer, err := tfidf.Fit(ctx, tfidf.Texts([]string{"the sun shines", "the sun sets"}), config)
	check(err)
	fmt.Println(rank.Keywords(vectorizer, "The sun is shining", 1)[0].Text)

	examples := []classify.Example{{Text: "a wonderful film", Label: "good"}, {Text: "a boring film", Label: "bad"}}
	model, _, err := classify.Train(ctx, classify.Examples(examples), classify.Config{})
	check(err)
	var file bytes.Buffer
	_, err = model.WriteTo(&file)
	check(err)
	what, err := kind.Peek(bufio.NewReader(bytes.NewReader(file.Bytes())))
	check(err)
	_, err = langid.Read(bytes.NewReader(file.Bytes()))
	fmt.Println(what, errors.Is(err, fault.ErrWrongKind))
	model, err = classify.Read(&file)
	check(err)
	fmt.Println(model.Predict("boring").Label)

	pile := []string{"reset my password", "password reset failed", "parcel is late", "late parcel"}
	found, err := topics.Find(ctx, tfidf.Texts(pile), topics.Config{Count: 2})
	check(err)
	fmt.Println(found.Of)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
