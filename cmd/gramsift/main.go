// Gramsift detects languages, computes TF-IDF vectors, and trains and serves
// text classifiers. Run "gramsift --help" for its commands.
package main

import (
	"os"

	"github.com/gramsift/gramsift/internal/cli"
)

func main() { os.Exit(cli.Main()) }
