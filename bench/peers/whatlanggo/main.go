// Command whatlanggo prints whatlanggo's answer for each line, or with the
// argument "languages", the languages that it knows.
package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/abadojack/whatlanggo"

	"github.com/gramsift/gramsift/bench/peers/lines"
)

func tag(language whatlanggo.Lang) string {
	return cmp.Or(language.Iso6391(), language.Iso6393(), "und")
}

func main() {
	if len(os.Args) > 1 {
		for language := range whatlanggo.Langs {
			fmt.Println(tag(language))
		}
		return
	}
	lines.Answer(func(text string) string { return tag(whatlanggo.DetectLang(text)) })
}
