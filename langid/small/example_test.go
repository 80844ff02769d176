package small_test

import (
	"fmt"

	"github.com/gramsift/gramsift/langid/small"
)

func ExampleDetect() {
	fmt.Println(small.Detect("Paris vaut bien une messe").Name)
	// Output: French
}
