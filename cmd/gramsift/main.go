// Gramsift detects languages, computes TF-IDF vectors, and trains and serves
// text classifiers. Run "gramsift --help" for its commands.
package main

import (
	"os"

	"github.com/gramsift/gramsift/cmd/internal/cli"
	"github.com/gramsift/gramsift/internal/pages"
)

func main() {
	pages.AllowHuge()
	os.Exit(cli.Main())
}
