package subword

import (
	"math"

	"github.com/gramsift/gramsift/internal/features"
	"github.com/gramsift/gramsift/internal/lex"
)

// Encoder finds the terms of one text at a time, on one goroutine.
type Encoder struct {
	*Vocabulary
	scanner *lex.Scanner
	receive func([]lex.Word)
	buffer  gramBuffer

	sequence []int32 // the text's words between two edges, None where unknown
	terms    []int32
	seen     []uint64        // a bit for each word and pair in terms
	unknown  *features.Table // the text's unknown words
	missing  float64         // the mass of its terms that the vocabulary lacks
}

// NewEncoder returns an Encoder for v.
func (v *Vocabulary) NewEncoder() *Encoder {
	e := &Encoder{Vocabulary: v, scanner: v.analyzer.NewScanner(), seen: make([]uint64, v.Len()/64+1), unknown: features.NewTable()}
	e.receive = e.addWords
	return e
}

// Encode returns the terms of text, which last until the next call, and the value
// that they all have. An n-gram may repeat. A text with no known word or n-gram has none.
// Novelty is about the share of its squared length that no training text had.
func (e *Encoder) Encode(text string) (terms []int32, value, novelty float64) {
	e.reset()
	e.scanner.Reset(text)
	e.scanner.Words(e.receive)
	if len(e.terms) == 0 {
		return nil, 0, 1
	}
	e.sequence = append(e.sequence, edge)
	e.addPairs()
	mass := e.missing
	for _, term := range e.terms {
		mass += e.massOf[e.masses[term]]
		e.seen[term/64] = 0
	}
	mass = max(mass, 1)
	return e.terms, e.settings.Gain / math.Sqrt(mass), e.missing/mass - e.settings.Pruned
}

func (e *Encoder) reset() {
	const slowToClear = 512
	e.sequence, e.terms, e.missing = append(e.sequence[:0], edge), e.terms[:0], 0
	if e.unknown.Len() > slowToClear {
		e.unknown = features.NewTable()
	} else if e.unknown.Len() > 0 {
		e.unknown.Clear()
	}
}

// addOnce adds a word or pair, unless the text had it before.
func (e *Encoder) addOnce(term int32) {
	if word, bit := &e.seen[term/64], uint64(1)<<(term&63); *word&bit == 0 {
		*word |= bit
		e.terms = append(e.terms, term)
	}
}

func (e *Encoder) addWords(words []lex.Word) {
	for _, word := range words {
		term := spelling(e.scanner, word)
		if term == nil {
			continue
		}
		id := e.words.Find(term)
		e.sequence = append(e.sequence, id)
		if id != features.None {
			e.addOnce(id)
		} else if before := e.unknown.Len(); int(e.unknown.Add(term)) == before {
			e.addUnknown(term)
		}
	}
}

func (e *Encoder) addUnknown(word []byte) {
	firstGram, missing := int32(e.Phrases()), 0
	for gram := range e.buffer.grams(word) {
		if id := e.grams.Find(gram); id != features.None {
			e.terms = append(e.terms, firstGram+id)
		} else {
			missing++
		}
	}
	e.addMissing(1 + float64(missing)*gramValue*gramValue)
}

// addMissing lengthens the vector by terms that the vocabulary lacks, given the
// sum of their squared values. So a text of mostly new words scores low.
func (e *Encoder) addMissing(squares float64) {
	e.missing += squares * e.settings.RareIDF * e.settings.RareIDF
}

func (e *Encoder) addPairs() {
	firstPair := int32(e.words.Len())
	for d := 1; d <= e.settings.Distance && d < len(e.sequence); d++ {
		missing := 0
		for i, second := range e.sequence[d:] {
			if id := e.findPair(e.sequence[i], second, d); id != features.None {
				e.addOnce(firstPair + id)
			} else {
				missing++
			}
		}
		value := makePair(edge, edge, d > 1).value()
		e.addMissing(float64(missing) * value * value)
	}
}

func (v *Vocabulary) findPair(first, second int32, distance int) int32 {
	if first == features.None || second == features.None {
		return features.None
	}
	return v.pairs.find(makePair(first, second, distance > 1))
}
