package tfidf_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/gramsift/gramsift/tfidf"
)

func Example() {
	corpus := tfidf.Texts([]string{"red apples", "green apples", "red wine"})
	vectorizer, rows, err := tfidf.FitTransform(context.Background(), corpus, tfidf.Config{})
	if err != nil {
		log.Fatal(err)
	}
	query := vectorizer.Transform("Green, green apples!")
	for i, column := range query.Columns {
		fmt.Printf("%s %.3f\n", vectorizer.Term(int(column)), query.Values[i])
	}
	fmt.Printf("similarity to the second document: %.3f\n", query.Dot(rows[1]))
	// Output:
	// apples 0.355
	// green 0.935
	// similarity to the second document: 0.959
}

func ExampleClassic() {
	config := tfidf.Classic()
	config.MinCount = 0
	corpus := tfidf.Texts([]string{"The sun in the sky is bright.", "We can see the shining sun, the bright sun."})
	vectorizer, rows, err := tfidf.FitTransform(context.Background(), corpus, config)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range rows {
		fmt.Printf("%.3f\n", row.Dense(vectorizer.Len()))
	}
	// Output:
	// [-0.405 0.000 -0.405 0.000 0.000]
	// [-0.811 0.000 -0.405 0.000 0.000]
}

func ExampleRead() {
	fitted, err := tfidf.Fit(context.Background(), tfidf.Texts([]string{"red apples", "red wine"}), tfidf.Sklearn())
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if _, err := fitted.WriteTo(&file); err != nil {
		log.Fatal(err)
	}

	loaded, err := tfidf.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Transform("white wine").Dense(loaded.Len()))
	// Output: [0 0 1]
}
