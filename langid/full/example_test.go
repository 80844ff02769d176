package full_test

import (
	"fmt"

	"github.com/gramsift/gramsift/langid/full"
)

func ExampleDetect() {
	fmt.Println(full.Detect("Paris vaut bien une messe").Name)
	// Output: French
}
