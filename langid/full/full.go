// Package full holds the built-in model of 1,193 languages. It adds 48 MB to a
// program, of which only the parts in use are ever read into memory.
//
// The model is licensed CC BY-SA 4.0. ../recipe/README.md credits its sources.
package full

import (
	_ "embed" // for the model
	"sync"

	"github.com/gramsift/gramsift/langid"
)

//go:embed full.model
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
