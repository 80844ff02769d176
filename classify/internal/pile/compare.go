package pile

import (
	"slices"

	"github.com/gramsift/gramsift/internal/vocab"
)

// Comparison is how a Pile stands to some examples.
type Comparison struct {
	// IsExample marks the pile's Texts that are among them, and Others counts the rest.
	IsExample []bool
	Others    int
	// Known is the share of the examples' words that other texts of the pile have.
	Known float64
	// Foreign is the share that the other examples explain better than the pile does. It is near
	// 0 for a pile of the examples' kind, and is the most likely μ in
	//
	//	P(word) = μ × P(word | other examples) + (1 − μ) × P(word | pile)
	Foreign float64
}

// Compare needs no labels.
func (p *Pile) Compare(examples []string) Comparison {
	c := Comparison{IsExample: make([]bool, len(p.Texts)), Others: len(p.Texts)}
	var uses []use
	var holders, lastText []int
	words, r, seen := vocab.NewTable(), p.NewReader(), map[uint64]bool{}
	for i, text := range examples {
		list := r.split(text)
		hash := hashOf(list)
		if seen[hash] {
			continue
		}
		seen[hash] = true
		position, isInPile := slices.BinarySearch(p.hashes, hash)
		if isInPile {
			c.IsExample[position], c.Others = true, c.Others-1
		}
		for word := range eachWord(list) {
			id := words.Add(word)
			if int(id) == len(holders) {
				holders, lastText = append(holders, 0), append(lastText, -1)
			}
			if lastText[id] != i {
				holders[id], lastText[id] = holders[id]+1, i
				uses = append(uses, use{id, p.holdersOf(word, isInPile)})
			}
		}
	}
	for _, u := range uses {
		c.Known += float64(oneIf(u.inPile >= 1)) / float64(len(uses))
	}
	c.Foreign = p.foreignShare(uses, holders)
	return c
}

// use is one of an example's distinct words.
type use struct {
	word   int32
	inPile float64 // its holders there, but for that example
}

// foreignShare finds μ by expectation maximisation, given how many examples hold each word.
func (p *Pile) foreignShare(uses []use, holders []int) float64 {
	const steps = 20
	total, share := 1.0, 0.5
	for _, count := range p.Holders {
		total += float64(count)
	}
	for range steps {
		sum := 0.0
		for _, u := range uses {
			if own := share * float64(holders[u.word]-1) / float64(len(uses)); own > 0 {
				sum += own / (own + float64((1-share)*u.inPile/total))
			}
		}
		share = sum / float64(max(len(uses), 1))
	}
	return share
}

// holdersOf returns how many texts have a word, perhaps but for one that does.
func (p *Pile) holdersOf(word []byte, butOne bool) float64 {
	const ofRareWord = 0.3
	if place := p.Words.Find(word); place != vocab.None {
		return float64(int(p.Holders[place]) - oneIf(butOne))
	}
	return ofRareWord
}
