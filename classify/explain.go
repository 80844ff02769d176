package classify

import (
	"cmp"
	"fmt"
	"slices"
)

// Explanation says why a text has its score for a label: Score is Base plus the
// weights of Words.
type Explanation struct {
	Score float64
	// Base is the part that no word accounts for: the label's bias and, in naive
	// Bayes, what the words cost an average label.
	Base float64
	// Words are those that have a weight, in the order of the text.
	Words []Contribution
}

// Contribution is how far the word text[Start:End] pushed for a label, or against
// it if Weight is negative. It includes the word's share of pairs and n-grams.
type Contribution struct {
	Start, End int
	Weight     float64
}

// Explain takes apart text's score for a label, which must be one of the model's.
// For a numeric model the label is "", and the score is the Value before it is held to the range.
func (m *Model) Explain(text, label string) (Explanation, error) {
	var words []Contribution
	e, err := m.ExplainEach(text, label, func(c Contribution) { words = append(words, c) })
	e.Words = words
	return e, err
}

// ExplainEach is Explain for a text too long to list. It passes each word to visit,
// in place of adding it to Words.
func (m *Model) ExplainEach(text, label string, visit func(Contribution)) (Explanation, error) {
	if m.Numeric() && label == "" {
		return m.explainNumber(text, visit), nil
	} else if m.Numeric() {
		return Explanation{}, errNumeric
	}
	index, known := m.facts.labelIndex(label)
	if !known {
		return Explanation{}, fmt.Errorf("the model has no label %q", label)
	}
	w := m.workers.Get().(*worker)
	defer m.workers.Put(w)
	hasTerms := m.score(w, text)
	e := Explanation{Score: w.scores[index], Base: m.facts.Bias[min(index, len(m.facts.Bias)-1)]}
	if len(m.facts.Bias) == 1 && index == 0 {
		e.Base = -e.Base
	}
	if m.counts != nil {
		e.Base += mean(w.scores) - mean(m.facts.Bias)
	}
	if hasTerms {
		m.trace(w, text, index, visit)
	}
	return e, nil
}

func (m *Model) explainNumber(text string, visit func(Contribution)) Explanation {
	w, line := m.workers.Get().(*worker), m.facts.Line
	defer m.workers.Put(w)
	if !m.score(w, text) {
		return Explanation{Score: line.Mean, Base: line.Mean}
	}
	e := Explanation{Score: line.Unheld(w.scores[higher]), Base: line.Unheld(m.facts.Bias[0])}
	m.trace(w, text, higher, visit)
	return e
}

// trace visits the words of the text that w has scored. It overwrites the scores.
func (m *Model) trace(w *worker, text string, label int, visit func(Contribution)) {
	weight := func(term int32) float64 { return m.termWeights(w.scores, term)[label] }
	m.features.trace(text, w.vector, weight, func(c Contribution) {
		if c.Weight != 0 {
			visit(c)
		}
	})
}

// termWeights sets row to how far a term pushes for each label, and returns it.
func (m *Model) termWeights(row []float64, term int32) []float64 {
	clear(row)
	m.weights.Add(row[:len(m.facts.Bias)], []int32{term}, []float64{1})
	if m.Numeric() {
		row[0] *= m.facts.Line.Slope
	}
	if len(m.facts.Bias) < len(row) {
		row[0], row[1] = -row[0], row[0]
	}
	if m.counts != nil {
		average := mean(row)
		for label := range row {
			row[label] -= average
		}
	}
	return row
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// Term is a word, phrase or n-gram, and how far it pushes for a label. In the
// built-in features, ^ is the start of a text, $ its end, and … a gap of a word or two.
type Term struct {
	Text   string
	Weight float64
}

// StrongestTerms returns, for each of Labels, up to n terms that push most for it,
// strongest first. A numeric model has two lists: the terms that lower its value, and those
// that raise it. Hashed features have none to show, and no term of only one example is shown.
func (m *Model) StrongestTerms(n int) [][]Term {
	strongest, row := make([][]Term, len(m.facts.Labels)), make([]float64, len(m.facts.Labels))
	for term := int32(0); int(term) < m.features.len() && n > 0; term++ {
		for label, weight := range m.termWeights(row, term) {
			terms := strongest[label]
			if weight <= 0 || len(terms) == n && weight <= terms[n-1].Weight {
				continue
			}
			text := m.features.spell(term)
			if text == "" {
				break
			}
			at, _ := slices.BinarySearchFunc(terms, weight, func(t Term, weight float64) int { return cmp.Or(cmp.Compare(weight, t.Weight), -1) })
			terms = slices.Insert(terms, at, Term{text, weight})
			strongest[label] = terms[:min(n, len(terms))]
		}
	}
	return strongest
}
