package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// writeExplanation explains a label, which is "" for a text with no known term.
func (w *predictor) writeExplanation(r *result.Result, text, label string) {
	var words wordTally
	e, err := w.model.ExplainEach(text, label, func(c classify.Contribution) { words.add(text, c) })
	if err != nil {
		label = UnknownLabel
	}
	summary := "no known term"
	if err == nil {
		summary = label + " " + words.summarize(e, usualDecimals-1)
	}
	r.Show(result.InJSON)
	r.Object("explanation")
	if err != nil && w.NullLabel {
		r.Null("label")
	} else {
		r.String("label", label)
	}
	words.write(r, text, e, summary, 2*usualDecimals)
}

// write ends the object of an explanation. It has more decimals than other fields, so
// that a long text's weights still add up.
func (t *wordTally) write(r *result.Result, text string, e classify.Explanation, summary string, decimals int) {
	exact := func(name string, x float64) { r.Number(name, strconv.FormatFloat(x, 'f', decimals, 64)) }
	t.keepHeaviest()
	exact("score", e.Score)
	exact("base", e.Base+t.dropped)
	r.List("words")
	for _, word := range t.kept {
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

const mostWords = 10_000

// wordTally gathers an explanation in memory that does not grow with a text's repeats.
type wordTally struct {
	kept     []classify.Contribution
	dropped  float64 // the weight of the lesser words of a very long text
	parts    []part  // of the distinct words
	position map[string]int
}

type part struct {
	word   string
	weight float64
}

func (t *wordTally) add(text string, c classify.Contribution) {
	t.kept = append(t.kept, c)
	if len(t.kept) == 4*mostWords {
		t.keepHeaviest()
	}
	if t.position == nil {
		t.position = map[string]int{}
	}
	word := text[c.Start:c.End]
	at, seen := t.position[word]
	if !seen {
		at = len(t.parts)
		t.position[word], t.parts = at, append(t.parts, part{word: word})
	}
	t.parts[at].weight += c.Weight
}

func (t *wordTally) keepHeaviest() {
	if len(t.kept) <= mostWords {
		return
	}
	slices.SortFunc(t.kept, func(a, b classify.Contribution) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	for _, word := range t.kept[mostWords:] {
		t.dropped += word.Weight
	}
	t.kept = t.kept[:mostWords]
	slices.SortFunc(t.kept, func(a, b classify.Contribution) int { return cmp.Compare(a.Start, b.Start) })
}

// summarize writes the sum with its largest parts by name.
func (t *wordTally) summarize(e classify.Explanation, decimals int) string {
	const shown = 8
	parts := t.parts
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(math.Abs(b.weight), math.Abs(a.weight)) })
	named, others := parts[:min(shown, len(parts))], parts[min(shown, len(parts)):]
	slices.SortStableFunc(named, func(a, b part) int { return cmp.Compare(b.weight, a.weight) })

	var line strings.Builder
	fmt.Fprintf(&line, "%.*f =", decimals, e.Score)
	for _, p := range named {
		fmt.Fprintf(&line, " %+.*f %s ", decimals, p.weight, p.word)
	}
	if len(others) > 0 {
		rest := 0.0
		for _, p := range others {
			rest += p.weight
		}
		fmt.Fprintf(&line, " %+.*f (%d more) ", decimals, rest, len(others))
	}
	fmt.Fprintf(&line, " %+.*f (base)", decimals, e.Base)
	return line.String()
}
