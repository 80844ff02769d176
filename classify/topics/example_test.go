package topics_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gramsift/gramsift/classify/topics"
	"github.com/gramsift/gramsift/tfidf"
)

func ExampleFind() {
	texts := []string{
		"reset my password", "password reset failed", "forgot my password, reset it",
		"parcel delivery is late", "late parcel", "parcel lost in delivery",
	}
	found, err := topics.Find(context.Background(), tfidf.Texts(texts), topics.Config{Count: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Of)
	// Output: [0 0 0 1 1 1]
}
