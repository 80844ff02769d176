package engine

import (
	"iter"
	"slices"
	"strconv"

	"github.com/gramsift/gramsift/classify"
)

// Example is a labelled text, and where it is in the input.
type Example struct {
	Text   string
	Labels []string
	Group  string
	Weight float64

	ID     string
	Number int // among all records, from 1
	File   string
	Line   int // 0 if File says it all
}

// Place returns FILE:LINE.
func (e Example) Place() string {
	if e.Line == 0 {
		return e.File
	}
	return e.File + ":" + strconv.Itoa(e.Line)
}

func (e Example) plain() classify.Example {
	if e.Labels == nil {
		e.Labels = []string{}
	}
	return classify.Example{Text: e.Text, Labels: e.Labels, Group: e.Group, Weight: e.Weight}
}

// plain yields the examples as the library takes them, and shows each to note.
func plain(examples iter.Seq2[Example, error], note func(Example)) iter.Seq2[classify.Example, error] {
	return func(yield func(classify.Example, error) bool) {
		for example, err := range examples {
			if err == nil {
				note(example)
			}
			if !yield(example.plain(), err) {
				return
			}
		}
	}
}

// peek reads the first example, and returns them all. Call stop afterwards.
func peek(examples iter.Seq2[Example, error]) (all iter.Seq2[Example, error], stop func(), _ error) {
	next, stop := iter.Pull2(examples)
	example, err, more := next()
	return func(yield func(Example, error) bool) {
		for more && yield(example, err) {
			example, err, more = next()
		}
	}, stop, err
}

// LabelSet returns the distinct labels, in order.
func LabelSet(labels []string) []string { return slices.Compact(slices.Sorted(slices.Values(labels))) }
