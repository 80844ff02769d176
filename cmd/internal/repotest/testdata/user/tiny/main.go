// A program that counts bytes, and so takes the small model.
package main

import (
	"fmt"

	"github.com/gramsift/gramsift/langid/small"
)

func main() { fmt.Println(small.Detect("Das Wetter ist heute wirklich schön").Language) }
