// Package small holds a built-in model of 226 languages in 2 MB, for programs
// that count bytes. It is less accurate than package full on a word or two.
//
// The model is licensed CC BY-SA 4.0. ../recipe/README.md credits its sources.
package small

import (
	_ "embed" // for the model
	"sync"

	"github.com/gramsift/gramsift/langid"
)

//go:embed small.model
var model []byte

var detector = sync.OnceValue(func() *langid.Detector {
	d, err := langid.Embedded(model)
	if err != nil {
		panic("the built-in language model: " + err.Error())
	}
	return d
})

// Detector returns the model's detector.
func Detector() *langid.Detector { return detector() }

// Detect is short for Detector().Detect(text).
func Detect(text string) langid.Result { return detector().Detect(text) }
