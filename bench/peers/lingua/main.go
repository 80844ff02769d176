// Command lingua prints lingua-go's answer, in its high-accuracy mode, for each line.
package main

import (
	"strings"

	"github.com/pemistahl/lingua-go"

	"github.com/gramsift/gramsift/bench/peers/lines"
)

func main() {
	detector := lingua.NewLanguageDetectorBuilder().FromAllLanguages().Build()
	lines.Answer(func(text string) string {
		if language, ok := detector.DetectLanguageOf(text); ok {
			return strings.ToLower(language.IsoCode639_1().String())
		}
		return "und"
	})
}
