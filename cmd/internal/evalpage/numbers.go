package evalpage

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

//go:embed numbers.html
var numbersSource string

// Numbers is the page for a model that predicts a number.
type Numbers struct {
	*engine.NumberTrial
	Data string
}

type miss struct {
	engine.Example
	Answer classify.Number
	Truth  float64
}

// Write writes a page that needs no other file.
func (p Numbers) Write(w io.Writer) error {
	head, _, _ := strings.Cut(source, "<body>")
	page, err := template.New("numbers").Funcs(template.FuncMap{
		"number":  func(x float64) string { return strconv.FormatFloat(x, 'f', p.Decimals-1, 64) },
		"percent": func(x float64) string { return strconv.FormatFloat(100*x, 'f', 1, 64) + "%" },
	}).Parse(head + numbersSource)
	if err != nil {
		return err
	}
	misses := make([]miss, len(p.Answers))
	for i, example := range p.Examples {
		misses[i] = miss{Example: example, Answer: p.Answers[i]}
		misses[i].Truth, err = example.Value()
		if err != nil {
			return err
		}
	}
	const shown = 50
	slices.SortStableFunc(misses, func(a, b miss) int {
		return cmp.Compare(math.Abs(b.Truth-b.Answer.Value), math.Abs(a.Truth-a.Answer.Value))
	})
	return page.Execute(w, struct {
		Numbers
		Claimed float64
		Misses  []miss
	}{p, classify.Coverage, misses[:min(shown, len(misses))]})
}
