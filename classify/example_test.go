package classify_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gramsift/gramsift/classify"
)

func reviews() []classify.Example {
	return []classify.Example{
		{Text: "A wonderful film, warm and funny", Label: "good"},
		{Text: "Funny from start to end", Label: "good"},
		{Text: "The acting is wonderful", Label: "good"},
		{Text: "A boring film, slow and dull", Label: "bad"},
		{Text: "Dull from start to end", Label: "bad"},
		{Text: "The plot is boring", Label: "bad"},
	}
}

func Example() {
	model, _, err := classify.Train(context.Background(), classify.Examples(reviews()), classify.Config{})
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"Wonderfully acted", "What a bore", "日本"} {
		fmt.Printf("%q\n", model.Predict(text).Label)
	}
	// Output:
	// "good"
	// "bad"
	// ""
}

func ExampleModel_Explain() {
	model, _, err := classify.Train(context.Background(), classify.Examples(reviews()), classify.Config{})
	if err != nil {
		log.Fatal(err)
	}
	const text = "WONDERFUL but slow"
	explanation, err := model.Explain(text, "good")
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range explanation.Words {
		if word.Weight > 0.1 {
			fmt.Println("for:", text[word.Start:word.End])
		} else if word.Weight < -0.05 {
			fmt.Println("against:", text[word.Start:word.End])
		}
	}
	// Output:
	// for: WONDERFUL
	// against: slow
}

func ExampleModel_Update() {
	ctx := context.Background()
	model, _, err := classify.Train(ctx, classify.Examples([]classify.Example{
		{Text: "the weather is fine today", Label: "en"},
		{Text: "il fait beau aujourd'hui", Label: "fr"},
	}), classify.LetterNGrams())
	if err != nil {
		log.Fatal(err)
	}
	model, err = model.Update(ctx, classify.Examples([]classify.Example{{Text: "heute ist das Wetter schön", Label: "de"}}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Labels(), model.Predict("das ist schöner").Label)
	// Output: [de en fr] de
}

func ExampleEvaluator() {
	var evaluator classify.Evaluator
	evaluator.Add([]string{"good"}, []string{"good"}, 0.9)
	evaluator.Add([]string{"bad"}, []string{"good"}, 0.6)
	evaluation := evaluator.Evaluation()
	fmt.Printf("%.2f %+v\n", evaluation.Accuracy, evaluation.Confusions)
	// Output: 0.50 [{Want:bad Got:good Count:1}]
}
