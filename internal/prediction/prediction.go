// Package prediction lays out what a classifier says about a text, in the same
// fields for the command line and the server. docs/classification.md lists them.
package prediction

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/result"
)

// Unknown stands for the label of a text that the model gives none.
const Unknown = "unknown"

// Options ask for more than the label and its probability.
type Options struct {
	Top     int // candidates to list
	Explain bool
}

// Writer answers one text at a time, on one goroutine.
type Writer struct {
	Options
	model  *classify.Model
	labels int
	ranked []classify.Prediction
}

// NewWriter returns a Writer for a model, with any minimum confidence that it has.
func NewWriter(model *classify.Model, options Options) *Writer {
	return &Writer{Options: options, model: model, labels: len(model.Labels())}
}

// Write adds the fields for text, which must stay unchanged until r is encoded.
// They are the same for every text.
func (w *Writer) Write(text string, r *result.Result) {
	multiLabel := w.model.MultiLabel()
	if w.Options == (Options{}) && !multiLabel {
		writeAnswer(r, w.model.Predict(text))
		return
	}
	wanted := max(w.Top, 1)
	if multiLabel {
		wanted = w.labels
	}
	w.ranked = w.model.AppendRank(w.ranked[:0], text, wanted)
	var best classify.Prediction
	if len(w.ranked) > 0 {
		best = w.ranked[max(0, slices.IndexFunc(w.ranked, func(p classify.Prediction) bool { return p.Accepted }))]
	}

	// A line of text starts with "unknown", or else lists labels only once.
	if best.Accepted && (w.Top > 0 || multiLabel) {
		r.Show(result.InJSON)
	}
	writeAnswer(r, best)
	if multiLabel {
		w.writeAccepted(r)
	}
	if w.Top > 0 {
		w.writeCandidates(r)
	}
	if w.Explain {
		w.writeExplanation(r, text, best.Label)
	}
	r.Show(result.Everywhere)
}

func writeAnswer(r *result.Result, p classify.Prediction) {
	if !p.Accepted {
		p.Label = Unknown
	}
	r.String("label", p.Label)
	r.Probability("probability", p.Probability)
}

func (w *Writer) writeAccepted(r *result.Result) {
	r.Show(result.InJSON)
	r.List("labels")
	for _, p := range w.ranked {
		if p.Accepted {
			r.String("", p.Label)
		}
	}
	r.End()
	r.List("probabilities")
	for _, p := range w.ranked {
		if p.Accepted {
			r.Probability("", p.Probability)
		}
	}
	r.End()
	r.Show(result.InText)
	for _, p := range w.ranked {
		if p.Accepted && w.Top == 0 {
			writeAnswer(r, p)
		}
	}
}

func (w *Writer) writeCandidates(r *result.Result) {
	r.Show(result.Everywhere)
	r.List("candidates")
	for _, p := range w.ranked[:min(w.Top, len(w.ranked))] {
		r.Object("")
		r.String("label", p.Label)
		r.Probability("probability", p.Probability)
		r.Show(result.InJSON)
		r.Float("score", p.Score)
		r.Show(result.Everywhere)
		r.End()
	}
	r.End()
}

// writeExplanation explains a label, which is "" for a text with no known term.
func (w *Writer) writeExplanation(r *result.Result, text, label string) {
	e, err := w.model.Explain(text, label)
	if err != nil {
		label = Unknown
	}
	// More decimals than elsewhere, so that a long text's weights still add up.
	exact := func(name string, x float64) { r.Number(name, strconv.FormatFloat(x, 'f', 8, 64)) }
	summary := "no known term"
	if err == nil {
		summary = summarize(text, label, e)
	}
	keepHeaviest(&e)
	r.Show(result.InJSON)
	r.Object("explanation")
	r.String("label", label)
	exact("score", e.Score)
	exact("base", e.Base)
	r.List("words")
	for _, word := range e.Words {
		r.Object("")
		r.String("text", text[word.Start:word.End])
		r.Int("start", word.Start)
		r.Int("end", word.End)
		exact("weight", word.Weight)
		r.End()
	}
	r.End()
	r.End()
	r.Show(result.InText)
	r.String("explanation", summary)
}

// keepHeaviest moves the lesser words of a very long text into the base.
func keepHeaviest(e *classify.Explanation) {
	const mostWords = 10_000
	if len(e.Words) <= mostWords {
		return
	}
	slices.SortFunc(e.Words, func(a, b classify.Contribution) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	for _, word := range e.Words[mostWords:] {
		e.Base += word.Weight
	}
	e.Words = e.Words[:mostWords]
	slices.SortFunc(e.Words, func(a, b classify.Contribution) int { return cmp.Compare(a.Start, b.Start) })
}

// summarize writes the sum with its largest parts by name.
func summarize(text, label string, e classify.Explanation) string {
	const shown = 8
	type part struct {
		word   string
		weight float64
	}
	var parts []part
	position := map[string]int{}
	for _, c := range e.Words {
		word := text[c.Start:c.End]
		if _, seen := position[word]; !seen {
			position[word], parts = len(parts), append(parts, part{word: word})
		}
		parts[position[word]].weight += c.Weight
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(math.Abs(b.weight), math.Abs(a.weight)) })
	named, others := parts[:min(shown, len(parts))], parts[min(shown, len(parts)):]
	slices.SortStableFunc(named, func(a, b part) int { return cmp.Compare(b.weight, a.weight) })

	var line strings.Builder
	fmt.Fprintf(&line, "%s %.3f =", label, e.Score)
	for _, p := range named {
		fmt.Fprintf(&line, " %+.3f %s ", p.weight, p.word)
	}
	if len(others) > 0 {
		rest := 0.0
		for _, p := range others {
			rest += p.weight
		}
		fmt.Fprintf(&line, " %+.3f (%d more) ", rest, len(others))
	}
	fmt.Fprintf(&line, " %+.3f (base)", e.Base)
	return line.String()
}
