package subword

import (
	"github.com/gramsift/gramsift/internal/features"
	"github.com/gramsift/gramsift/internal/lex"
)

// Trace shares out the weights of text's terms among its words, and passes each
// word to visit with its place in text. A term's weight is split evenly over its
// occurrences, and a pair's between its two words.
func (v *Vocabulary) Trace(text string, weight func(term int32) float64, visit func(start, end int, share float64)) {
	type token struct {
		start, end int
		id         int32
		spelling   string
	}
	tokens, repeats := []token{{id: edge}}, map[string]float64{}
	scanner := v.analyzer.NewScanner()
	scanner.TrackOrigin = true
	scanner.Reset(text)
	scanner.Words(func(words []lex.Word) {
		for _, word := range words {
			if term := spelling(scanner, word); term != nil {
				start, end := scanner.Origin(word.Start, word.End)
				tokens = append(tokens, token{min(start, end), end, v.words.Find(term), string(term)})
				repeats[string(term)]++
			}
		}
	})
	tokens = append(tokens, token{id: edge})

	eachPair := func(do func(term int32, first, second int)) {
		for i, second := range tokens {
			for d := 1; d <= min(i, v.settings.Distance); d++ {
				if id := v.pairs.find(makePair(tokens[i-d].id, second.id, d > 1)); id != features.None {
					do(int32(v.words.Len())+id, i-d, i)
				}
			}
		}
	}
	shares, pairRepeats := make([]float64, len(tokens)), map[int32]float64{}
	eachPair(func(term int32, _, _ int) { pairRepeats[term]++ })
	eachPair(func(term int32, first, second int) {
		half := weight(term) / pairRepeats[term] / 2
		if first == 0 && second < len(tokens)-1 {
			first = second
		} else if second == len(tokens)-1 && first > 0 {
			second = first
		}
		shares[max(first, 1)] += half
		shares[min(second, len(tokens)-2)] += half
	})

	for i := 1; i < len(tokens)-1; i++ {
		t := tokens[i]
		visit(t.start, t.end, shares[i]+v.wordWeight(t.id, t.spelling, weight)/repeats[t.spelling])
	}
}

func (v *Vocabulary) wordWeight(id int32, word string, weight func(term int32) float64) float64 {
	if id != features.None {
		return weight(id)
	}
	var cutter gramCutter
	sum := 0.0
	for _, place := range cutter.cut([]byte(word)) {
		if id := v.grams.Find(cutter.gram(place)); id != features.None {
			sum += weight(int32(v.Phrases()) + id)
		}
	}
	return sum
}
