package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gramsift/gramsift/classify"
)

// Quote is a labelled text to show.
type Quote struct {
	Place string   `json:"place"`
	Text  string   `json:"text"`
	Want  []string `json:"labels"`
}

// Cut returns t with no more than the start of a long text.
func (t Quote) Cut() Quote {
	const longest = 300
	if start := fmt.Sprintf("%.*s", longest, t.Text); len(start) < len(t.Text) {
		t.Text = start + "…"
	}
	return t
}

// Mistake is a text with its wrong answer.
type Mistake struct {
	Quote
	Got []string
	// Disputed has the probabilities of the labels that were missed or wrongly given. A
	// detector has only that of its best guess.
	Disputed []classify.Prediction

	number int
	lead   float64 // of the wrong label over the missed one, in the confusion that it is filed under
}

// Probability returns that of a disputed label, or else 0.
func (m Mistake) Probability(label string) float64 {
	if at := slices.IndexFunc(m.Disputed, func(p classify.Prediction) bool { return p.Label == label }); at >= 0 {
		return m.Disputed[at].Probability
	}
	return 0
}

func surestFirst(a, b Mistake) int {
	return cmp.Or(cmp.Compare(b.lead, a.lead), cmp.Compare(a.number, b.number))
}

// Mistakes keeps the most confident few of each confusion. The zero value is empty.
type Mistakes struct {
	byPair map[[2]string][]Mistake // by Want and Got of a classify.Confusion
	count  int
}

const keptOfPair = 25

// Add takes a text whose answer is wrong, or only partly right.
func (m *Mistakes) Add(text Quote, got []string, probabilities []classify.Prediction) {
	m.count++
	if m.byPair == nil {
		m.byPair = map[[2]string][]Mistake{}
	}
	one := Mistake{Quote: text.Cut(), Got: got, number: m.count}
	for _, p := range probabilities {
		if slices.Contains(text.Want, p.Label) != slices.Contains(got, p.Label) {
			one.Disputed = append(one.Disputed, p)
		}
	}
	for _, missed := range without(text.Want, got) {
		for _, extra := range without(got, text.Want) {
			one.lead = one.Probability(extra) - one.Probability(missed)
			m.keep([2]string{missed, extra}, one)
		}
	}
}

// without returns the labels that are not among others, or else just "".
func without(labels, others []string) []string {
	rest := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return slices.Contains(others, label) })
	if len(rest) == 0 {
		return []string{""}
	}
	return rest
}

func (m *Mistakes) keep(pair [2]string, one Mistake) {
	kept := m.byPair[pair]
	if at, _ := slices.BinarySearchFunc(kept, one, surestFirst); at < keptOfPair {
		m.byPair[pair] = slices.Insert(kept[:min(len(kept), keptOfPair-1)], at, one)
	}
}

// rename files the mistakes under the labels that their answers count for.
func (m *Mistakes) rename(labelOf func(answer string) string) {
	old := maps.Clone(m.byPair)
	clear(m.byPair)
	for pair, mistakes := range old {
		if pair[1] != "" {
			pair[1] = labelOf(pair[1])
		}
		for _, one := range mistakes {
			m.keep(pair, one)
		}
	}
}

// Len returns the number of all mistakes.
func (m *Mistakes) Len() int { return m.count }

// Varied returns up to n mistakes, taking from each of the confusions in turn.
func (m *Mistakes) Varied(confusions []classify.Confusion, n int) (chosen []Mistake) {
	for rank := range keptOfPair {
		for _, c := range confusions {
			kept := m.byPair[[2]string{c.Want, c.Got}]
			if rank < len(kept) && len(chosen) < n && !slices.ContainsFunc(chosen, func(other Mistake) bool { return other.number == kept[rank].number }) {
				chosen = append(chosen, kept[rank])
			}
		}
	}
	slices.SortFunc(chosen, surestFirst)
	return chosen
}
