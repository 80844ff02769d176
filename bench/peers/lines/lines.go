// Package lines runs a Go peer as a filter.
package lines

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"os"
)

// Answer prints what detect says of each line of standard input.
func Answer(detect func(text string) string) {
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	for in.Scan() {
		fmt.Fprintln(out, detect(in.Text()))
	}
	if err := errors.Join(in.Err(), out.Flush()); err != nil {
		log.Fatal(err)
	}
}
